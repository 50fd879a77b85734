foreach name : [
  'chart',
]
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [draw_dep, glib])
  test(name, program, suite: 'draw', env: test_env, protocol: 'tap', timeout: 120)
endforeach
