draw_sources = files(
  'chart-axis.c',
  'chart-curves.c',
  'chart-envelope.c',
  'chart-layout.c',
  'chart-series.c',
  'chart.c',
  'embedding.c',
  'formula-box.c',
  'formula-line.c',
  'formula-parts.c',
  'formula.c',
  'geometry.c',
  'layout.c',
  'lettering.c',
  'placer.c',
  'scene-annotate.c',
  'scene-arrange.c',
  'scene-paint.c',
  'scene-pick.c',
  'scene.c',
  'space.c',
)
draw_uses = [run_dep, pangocairo]
draw_dep = declare_dependency(
  link_with: static_library('ha-draw', draw_sources, dependencies: draw_uses, include_directories: includes),
  dependencies: draw_uses,
  include_directories: includes,
)
