run_sources = files(
  'grid.c',
  'options.c',
  'report.c',
  'results.c',
  'run.c',
  'tally.c',
  'tracer.c',
)
run_uses = [derive_dep]
run_dep = declare_dependency(
  link_with: static_library('ha-run', run_sources, dependencies: run_uses, include_directories: includes),
  dependencies: run_uses,
  include_directories: includes,
)
