foreach name : [
  'document',
  'edit',
  'rework',
  'formulas',
  'text',
]
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [model_dep, glib])
  test(name, program, suite: 'model', env: test_env, protocol: 'tap', timeout: 120)
endforeach

graphs_dep = declare_dependency(
  link_with: static_library('graphs', 'graphs.c', dependencies: model_dep),
  dependencies: model_dep,
)
foreach name : ['faults', 'graph', 'units']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [graphs_dep, glib])
  test(name, program, suite: 'model', env: test_env, protocol: 'tap', timeout: 120)
endforeach
