cli = executable(
  'halfarrow-cli',
  files(run_command(list_files, meson.current_source_dir(), '', check: true).stdout().split()),
  dependencies: [draw_dep, exchange_dep, realtime_dep, json_glib],
  install: true,
)
