exchange_sources = files(
  'csv.c',
  'sources.c',
  'summary.c',
)
exchange_uses = [run_dep]
exchange_dep = declare_dependency(
  link_with: static_library('ha-exchange', exchange_sources, dependencies: exchange_uses, include_directories: includes),
  dependencies: exchange_uses,
  include_directories: includes,
)
