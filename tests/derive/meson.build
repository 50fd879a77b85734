trial = static_library('trial', 'trial.c', 'random-graph.c', dependencies: run_dep)
foreach name : [
  'invariance',
  'lanes',
  'large',
  'live',
  'pins',
  'properties',
  'structure',
  'switching',
]
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: run_dep, link_with: trial)
  test(name, program, suite: 'derive', env: test_env, protocol: 'tap', timeout: 120)
endforeach
