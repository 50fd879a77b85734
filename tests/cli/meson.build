test(
  'cli',
  executable('test-cli', 'test-cli.c', dependencies: [glib, json_glib, libm]),
  args: [cli],
  suite: 'cli',
  env: test_env,
  protocol: 'tap',
  timeout: 120,
)
