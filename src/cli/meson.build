cli = executable(
  'halfarrow-cli',
  files(
    'check.c',
    'command.c',
    'main.c',
    'model.c',
    'output.c',
    'run.c',
  ),
  dependencies: [exchange_dep, json_glib],
  install: true,
)
