foreach name : [
  'csv',
]
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [exchange_dep, glib])
  test(name, program, suite: 'exchange', env: test_env, protocol: 'tap', timeout: 120)
endforeach
