realtime_sources = files(
  'cable-open.c',
  'cable.c',
  'figures.c',
  'handover.c',
  'link-frame.c',
  'link-open.c',
  'link.c',
  'pacer.c',
  'realtime-loop.c',
  'realtime-prepare.c',
  'realtime.c',
  'trail.c',
)
realtime_uses = [run_dep]
realtime_dep = declare_dependency(
  link_with: static_library(
    'ha-realtime',
    realtime_sources,
    c_pch: core_pch,
    dependencies: realtime_uses,
    include_directories: includes,
  ),
  dependencies: realtime_uses,
  include_directories: includes,
)
