solve_test_support = static_library('ha-solve-test', 'ode.c', dependencies: [solve_dep, glib])

foreach name : ['events', 'linear', 'methods', 'newton', 'robustness', 'tableau', 'thin']
  program = executable(
    'test-' + name,
    'test-' + name + '.c',
    link_whole: solve_test_support,
    link_args: '-Wl,--wrap=calloc',
    dependencies: [solve_dep, glib],
  )
  test(name, program, suite: 'solve', env: test_env, protocol: 'tap', timeout: 120)
endforeach
