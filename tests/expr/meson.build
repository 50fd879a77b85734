foreach name : [
]
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [expr_dep, glib])
  test(name, program, suite: 'expr', env: test_env, protocol: 'tap', timeout: 120)
endforeach
