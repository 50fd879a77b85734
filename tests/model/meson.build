graphs_dep = declare_dependency(
  link_with: static_library('graphs', 'graphs.c', dependencies: model_dep),
  dependencies: model_dep,
)
foreach name : [
  'data',
  'document',
  'edit',
  'faults',
  'formulas',
  'graph',
  'rework',
  'set-value',
  'text',
  'units',
]
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [graphs_dep, glib])
  test(name, program, suite: 'model', env: test_env, protocol: 'tap', timeout: 120)
endforeach
