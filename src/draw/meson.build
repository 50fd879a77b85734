draw_sources = files(
)
draw_uses = [run_dep, pangocairo]
draw_dep = declare_dependency(
  link_with: static_library('ha-draw', draw_sources, dependencies: draw_uses, include_directories: includes),
  dependencies: draw_uses,
  include_directories: includes,
)
