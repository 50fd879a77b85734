test_env = environment()
test_env.set('G_DEBUG', 'fatal-warnings')
test_env.set('G_SLICE', 'always-malloc')
test_env.set('LC_ALL', 'C.UTF-8')
test_env.set('HA_SOURCE_ROOT', meson.project_source_root())
test_env.set(
  'LSAN_OPTIONS',
  'print_suppressions=0:suppressions="@0@"'.format(meson.current_source_dir() / 'toolkit-leaks.supp'),
)
# Filling the usual 256 MB with freed blocks takes a tenth of the tests' time.
test_env.set('ASAN_OPTIONS', 'quarantine_size_mb=64')
test_env.set('UBSAN_OPTIONS', 'halt_on_error=1:print_stacktrace=1')

# A locale with a decimal comma, whatever the system has installed.
comma_locale = []
localedef = find_program('localedef', required: false)
if localedef.found() and import('fs').exists('/usr/share/i18n/locales/de_DE')
  comma_locale = custom_target(
    output: 'de_DE.UTF-8',
    command: [localedef, '--inputfile=de_DE', '--charmap=UTF-8', '@OUTPUT@'],
    build_by_default: true,
  )
  test_env.set('LOCPATH', meson.current_build_dir())
endif

subdir('base')
subdir('expr')
subdir('model')
subdir('causality')
subdir('solve')
subdir('derive')
subdir('run')
subdir('analysis')
subdir('equations')
subdir('exchange')
subdir('draw')
subdir('cli')
subdir('frozen')
subdir('fuzz')
subdir('races')
subdir('realtime')
subdir('app')
subdir('bench')
subdir('peers')
