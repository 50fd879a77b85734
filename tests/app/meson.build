harness_uses = [
  app_dep,
  dependency('gtk4-x11', include_type: 'system'),
  dependency('x11', include_type: 'system'),
]
harness_dep = declare_dependency(
  link_with: static_library(
    'ha-harness',
    ['chooser-leaks.c', 'harness.c', 'harness-canvas.c', 'harness-find.c', 'harness-input.c'],
    dependencies: harness_uses,
  ),
  dependencies: harness_uses,
)

test_env.set('HA_PROGRAM', app_program.full_path())

foreach name : [
  'analysis',
  'arranging',
  'canvas',
  'charts',
  'equations',
  'explanations',
  'export',
  'files',
  'fmu',
  'inspector',
  'lessons',
  'manual',
  'realtime',
  'results',
  'reworking',
  'session',
  'studies',
  'teaching',
  'typing',
  'window',
]
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: harness_dep)
  test(
    name,
    program,
    suite: 'app',
    env: test_env,
    depends: [app_program, comma_locale],
    protocol: 'tap',
    timeout: 400,
    priority: 1,
  )
endforeach

benchmark(
  'window',
  executable('bench-window', '../bench/bench-window.c', dependencies: harness_dep, build_by_default: false),
  timeout: 0,
  verbose: true,
)
