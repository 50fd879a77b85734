draw_sources = files(
  'chart.c',
  'chart-axis.c',
  'chart-curves.c',
  'chart-envelope.c',
  'chart-layout.c',
)
draw_uses = [run_dep, pangocairo]
draw_dep = declare_dependency(
  link_with: static_library('ha-draw', draw_sources, dependencies: draw_uses, include_directories: includes),
  dependencies: draw_uses,
  include_directories: includes,
)
