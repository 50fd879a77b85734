# Checks against other tools, which the default run leaves out: meson test --suite peers
# Each is skipped unless its tool is on PATH, or in $HA_PEERS/bin.
add_test_setup('default', exclude_suites: ['peers'], is_default: true)

foreach name : ['c', 'fmpy', 'modelica', 'octave', 'openmodelica_fmu', 'round_trip', 'scipy']
  test(
    name,
    find_program('check_' + name + '.py'),
    args: [cli],
    suite: 'peers',
    env: test_env,
    protocol: 'tap',
    timeout: 1800,
    is_parallel: false,
  )
endforeach
