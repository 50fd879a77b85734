foreach name : [
  'causality',
]
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [causality_dep, glib])
  test(name, program, suite: 'causality', env: test_env, protocol: 'tap', timeout: 120)
endforeach
