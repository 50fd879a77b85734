foreach name : ['cli']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [glib, json_glib, libm])
  test(name, program, args: [cli], suite: 'cli', env: test_env, protocol: 'tap', timeout: 120)
endforeach

limits = find_program('test_limits.py')
test('limits', limits, args: [cli], suite: 'cli', env: test_env, protocol: 'tap', timeout: 240)
benchmark('limits', limits, args: [cli, '--timed'], protocol: 'tap', verbose: true)

test(
  'languages',
  find_program('test_languages.py'),
  args: [cli],
  suite: 'cli',
  env: test_env,
  depends: comma_locale,
  protocol: 'tap',
  timeout: 240,
)

test(
  'manual',
  find_program('test_manual.py'),
  args: [cli, controller],
  suite: 'manual',
  env: test_env,
  protocol: 'tap',
  timeout: 400,
)
