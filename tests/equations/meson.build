oracle = static_library('oracle', 'oracle.c', dependencies: equations_dep)
foreach name : ['truth', 'worksheets']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [draw_dep, glib], link_with: [oracle, trial])
  test(name, program, suite: 'equations', env: test_env, protocol: 'tap', timeout: 120)
endforeach
