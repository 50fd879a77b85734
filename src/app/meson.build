app_sources = files(
  'diagnostic-row.c',
)
app_uses = [draw_dep, exchange_dep, run_dep, adwaita]
app_dep = declare_dependency(
  link_with: static_library('ha-app', app_sources, dependencies: app_uses, include_directories: includes),
  dependencies: [app_uses, resources_dep],
  include_directories: includes,
)
