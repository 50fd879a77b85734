foreach name : [
  'chart',
  'picture',
  'drawing',
  'scene',
]
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [draw_dep, glib])
  test(name, program, suite: 'draw', env: test_env, protocol: 'tap', timeout: 120)
endforeach

test('formula', executable('test-formula', 'test-formula.c', dependencies: [draw_dep, textbook_dep, glib]),
     suite: 'draw', env: test_env, protocol: 'tap', timeout: 120)
