specimens = static_library('specimens', 'specimens.c', dependencies: [causality_dep, glib])
foreach name : ['causality', 'judge']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [causality_dep, glib], link_with: specimens)
  test(name, program, suite: 'causality', env: test_env, protocol: 'tap', timeout: 120)
endforeach
