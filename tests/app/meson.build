harness_uses = [
  app_dep,
  dependency('gtk4-x11', include_type: 'system'),
  dependency('x11', include_type: 'system'),
]
harness_dep = declare_dependency(
  link_with: static_library(
    'ha-harness',
    ['harness.c', 'harness-find.c', 'harness-input.c'],
    dependencies: harness_uses,
  ),
  dependencies: harness_uses,
)

window_env = test_env
window_env.set(
  'LSAN_OPTIONS',
  'print_suppressions=0:suppressions="@0@"'.format(meson.current_source_dir() / 'toolkit-leaks.supp'),
)

foreach name : [
]
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: harness_dep)
  test(name, program, suite: 'app', env: window_env, protocol: 'tap', timeout: 400, priority: 1)
endforeach
