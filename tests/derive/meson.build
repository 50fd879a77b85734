trial = static_library('trial', 'trial.c', 'random-graph.c', dependencies: run_dep)
foreach file : run_command(list_files, meson.current_source_dir(), 'test-', check: true).stdout().split()
  name = file.substring(5, -2)
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: run_dep, link_with: trial)
  test(name, program, suite: 'derive', env: test_env, protocol: 'tap', timeout: 120)
endforeach
