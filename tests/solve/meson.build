foreach name : [
  'linear',
  'newton',
]
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [solve_dep, glib])
  test(name, program, suite: 'solve', env: test_env, protocol: 'tap', timeout: 120)
endforeach
