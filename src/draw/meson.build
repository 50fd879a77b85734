draw_sources = files(run_command(list_files, meson.current_source_dir(), '', check: true).stdout().split())
draw_uses = [equations_dep, exchange_dep, pangocairo]
draw_dep = declare_dependency(
  link_with: static_library('ha-draw', draw_sources, dependencies: draw_uses, include_directories: includes),
  dependencies: draw_uses,
  include_directories: includes,
)
