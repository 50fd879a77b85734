model_sources = files(run_command(list_files, meson.current_source_dir(), '', check: true).stdout().split())
model_sources += library_resources
model_uses = [expr_dep, libarchive, libxml]
model_dep = declare_dependency(
  link_with: static_library('ha-model', model_sources, dependencies: model_uses, include_directories: includes),
  dependencies: model_uses,
  include_directories: includes,
)
