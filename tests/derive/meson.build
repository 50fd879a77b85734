foreach name : [
]
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [derive_dep, glib])
  test(name, program, suite: 'derive', env: test_env, protocol: 'tap', timeout: 120)
endforeach
