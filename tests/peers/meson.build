# Checks against other tools, which the default run leaves out: meson test --suite peers
# Each is skipped unless its tool is on PATH, or in $HA_PEERS/bin.
add_test_setup('default', exclude_suites: ['peers'], is_default: true)

foreach name : run_command(list_files, meson.current_source_dir(), 'check_', '.py', check: true).stdout().split()
  test(
    name.substring(6, -3),
    files(name)[0],
    args: [cli],
    suite: 'peers',
    env: test_env,
    protocol: 'tap',
    timeout: 1800,
    is_parallel: false,
  )
endforeach
