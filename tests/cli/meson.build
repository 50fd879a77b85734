foreach name : ['cli']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [glib, json_glib, libm])
  test(name, program, args: [cli], suite: 'cli', env: test_env, protocol: 'tap', timeout: 120)
endforeach

test(
  'manual',
  find_program('test_manual.py'),
  args: [cli, controller],
  suite: 'manual',
  env: test_env,
  protocol: 'tap',
  timeout: 400,
)
