specimens = static_library('specimens', 'specimens.c', dependencies: [causality_dep, glib])
foreach file : run_command(list_files, meson.current_source_dir(), 'test-', check: true).stdout().split()
  name = file.substring(5, -2)
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [causality_dep, glib], link_with: specimens)
  test(name, program, suite: 'causality', env: test_env, protocol: 'tap', timeout: 120)
endforeach
