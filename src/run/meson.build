run_sources = files(run_command(list_files, meson.current_source_dir(), '', check: true).stdout().split())
run_uses = [derive_dep, dependency('dl')]
run_dep = declare_dependency(
  link_with: static_library('ha-run', run_sources, dependencies: run_uses, include_directories: includes),
  dependencies: run_uses,
  include_directories: includes,
)
