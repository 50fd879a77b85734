foreach name : ['energy', 'fit', 'lab', 'linear']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [analysis_dep, glib])
  test(name, program, suite: 'analysis', env: test_env, protocol: 'tap', timeout: 120)
endforeach
