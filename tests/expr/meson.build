textbook_dep = declare_dependency(sources: 'textbook.c', include_directories: '.', dependencies: expr_dep)
foreach name : ['algebra', 'notation']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [textbook_dep, glib])
  test(name, program, suite: 'expr', env: test_env, protocol: 'tap', timeout: 120)
endforeach
