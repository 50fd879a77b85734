causality_sources = files(run_command(list_files, meson.current_source_dir(), '', check: true).stdout().split())
causality_uses = [model_dep]
causality_dep = declare_dependency(
  link_with: static_library('ha-causality', causality_sources, dependencies: causality_uses, include_directories: includes),
  dependencies: causality_uses,
  include_directories: includes,
)
