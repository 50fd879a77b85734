fmus = static_library('fmus', 'fmus.c', dependencies: exchange_dep)
foreach name : ['co-simulation', 'code', 'csv', 'fmu-export', 'modelica']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [exchange_dep, glib], link_with: fmus)
  test(name, program, suite: 'exchange', env: test_env, protocol: 'tap', timeout: 120)
endforeach
