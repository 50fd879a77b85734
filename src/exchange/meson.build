exchange_sources = files(run_command(list_files, meson.current_source_dir(), '', check: true).stdout().split())
exchange_sources += [export_resources, fmu_resources]
exchange_uses = [analysis_dep, libarchive, libxml]
exchange_dep = declare_dependency(
  link_with: static_library('ha-exchange', exchange_sources, dependencies: exchange_uses, include_directories: includes),
  dependencies: exchange_uses,
  include_directories: includes,
)
