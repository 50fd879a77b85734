solve_test_support = static_library('ha-solve-test', 'ode.c', dependencies: [solve_dep, glib])

foreach file : run_command(list_files, meson.current_source_dir(), 'test-', check: true).stdout().split()
  name = file.substring(5, -2)
  program = executable(
    'test-' + name,
    'test-' + name + '.c',
    link_whole: solve_test_support,
    link_args: '-Wl,--wrap=calloc',
    dependencies: [solve_dep, glib],
  )
  test(name, program, suite: 'solve', env: test_env, protocol: 'tap', timeout: 120)
endforeach
