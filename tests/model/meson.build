foreach name : [
  'document',
  'edit',
]
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [model_dep, glib])
  test(name, program, suite: 'model', env: test_env, protocol: 'tap', timeout: 120)
endforeach
