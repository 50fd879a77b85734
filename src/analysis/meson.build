analysis_sources = files(run_command(list_files, meson.current_source_dir(), '', check: true).stdout().split())
analysis_uses = [run_dep, cminpack]
analysis_dep = declare_dependency(
  link_with: static_library('ha-analysis', analysis_sources, dependencies: analysis_uses, include_directories: includes),
  dependencies: analysis_uses,
  include_directories: includes,
)
