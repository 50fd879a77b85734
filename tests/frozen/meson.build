program = executable('test-frozen', 'test-frozen.c', dependencies: [exchange_dep, glib])
test('frozen', program, suite: 'frozen', env: test_env, protocol: 'tap', timeout: 120)
