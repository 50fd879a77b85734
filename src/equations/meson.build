equations_sources = files(run_command(list_files, meson.current_source_dir(), '', check: true).stdout().split())
equations_uses = [analysis_dep]
equations_dep = declare_dependency(
  link_with: static_library('ha-equations', equations_sources, dependencies: equations_uses, include_directories: includes),
  dependencies: equations_uses,
  include_directories: includes,
)
