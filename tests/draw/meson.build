foreach name : ['chart', 'diagram', 'drawing', 'formula', 'picture', 'scene', 'showing']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [draw_dep, textbook_dep, glib])
  test(name, program, suite: 'draw', env: test_env, protocol: 'tap', timeout: 120)
endforeach
