app_sources = files(
  'application.c',
  'canvas-actions.c',
  'canvas-bonding.c',
  'canvas-edits.c',
  'canvas-paint.c',
  'canvas-rename.c',
  'canvas-status.c',
  'canvas-tools.c',
  'canvas-view.c',
  'canvas.c',
  'diagnostic-row.c',
  'examples.c',
  'palette-components.c',
  'palette.c',
  'problems-pane.c',
  'sameness.c',
  'session.c',
  'start-page.c',
  'window-actions.c',
  'window-files.c',
  'window.c',
)
app_uses = [draw_dep, exchange_dep, run_dep, adwaita]
app_dep = declare_dependency(
  link_with: static_library('ha-app', app_sources, dependencies: app_uses, include_directories: includes),
  dependencies: [app_uses, resources_dep],
  include_directories: includes,
)
