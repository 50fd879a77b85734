cli = executable(
  'halfarrow-cli',
  files(
    'check.c',
    'command.c',
    'export.c',
    'main.c',
    'model.c',
    'output.c',
    'run.c',
  ),
  dependencies: [draw_dep, exchange_dep, json_glib],
  install: true,
)
