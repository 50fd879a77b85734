foreach name : [
]
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [expr_dep, glib])
  test(name, program, suite: 'expr', env: test_env, protocol: 'tap', timeout: 120)
endforeach

textbook_dep = declare_dependency(sources: 'textbook.c', include_directories: '.', dependencies: expr_dep)
test('notation', executable('test-notation', 'test-notation.c', dependencies: [textbook_dep, glib]),
     suite: 'expr', env: test_env, protocol: 'tap', timeout: 120)
