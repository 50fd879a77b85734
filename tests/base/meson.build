foreach name : [
  'base',
]
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [base_dep, glib])
  test(name, program, suite: 'base', env: test_env, protocol: 'tap', timeout: 120)
endforeach
