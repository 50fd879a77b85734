derive_sources = files(run_command(list_files, meson.current_source_dir(), '', check: true).stdout().split())
derive_uses = [causality_dep, tape_dep]
derive_dep = declare_dependency(
  link_with: static_library('ha-derive', derive_sources, dependencies: derive_uses, include_directories: includes),
  dependencies: derive_uses,
  include_directories: includes,
)
