app_sources = []
foreach name : run_command(list_files, meson.current_source_dir(), '', check: true).stdout().split()
  if name != 'main.c'
    app_sources += files(name)
  endif
endforeach
app_uses = [draw_dep, exchange_dep, realtime_dep, run_dep, adwaita, source_view]
app_dep = declare_dependency(
  link_with: static_library('ha-app', app_sources, dependencies: app_uses, include_directories: includes),
  dependencies: [app_uses, resources_dep],
  include_directories: includes,
)

app_program = executable('halfarrow', 'main.c', dependencies: app_dep, install: true)
