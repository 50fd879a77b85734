test_env = environment()
test_env.set('G_DEBUG', 'fatal-warnings')
test_env.set('G_SLICE', 'always-malloc')
test_env.set('LC_ALL', 'C.UTF-8')
test_env.set('HA_SOURCE_ROOT', meson.project_source_root())
test_env.set(
  'LSAN_OPTIONS',
  'print_suppressions=0:suppressions="@0@"'.format(meson.current_source_dir() / 'toolkit-leaks.supp'),
)
test_env.set('UBSAN_OPTIONS', 'halt_on_error=1:print_stacktrace=1')

subdir('base')
subdir('expr')
subdir('model')
subdir('causality')
subdir('solve')
subdir('derive')
subdir('run')
subdir('analysis')
subdir('exchange')
subdir('draw')
subdir('cli')
subdir('app')
subdir('bench')
