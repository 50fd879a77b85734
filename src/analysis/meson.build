analysis_sources = files(
  'channel-zeros.c',
  'channel.c',
  'course.c',
  'energy-ledger.c',
  'energy.c',
  'fit-errors.c',
  'fit-runs.c',
  'fit-solve.c',
  'fit.c',
  'kronrod.c',
  'lab.c',
  'linear-kinks.c',
  'linear-ports.c',
  'linear-shift.c',
  'linear.c',
  'modes.c',
  'region.c',
  'response.c',
  'roots.c',
  'transfer.c',
)
analysis_uses = [run_dep, cminpack]
analysis_dep = declare_dependency(
  link_with: static_library(
    'ha-analysis',
    analysis_sources,
    c_pch: core_pch,
    dependencies: analysis_uses,
    include_directories: includes,
  ),
  dependencies: analysis_uses,
  include_directories: includes,
)
