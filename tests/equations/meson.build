oracle = static_library('oracle', 'oracle.c', dependencies: equations_dep)
foreach file : run_command(list_files, meson.current_source_dir(), 'test-', check: true).stdout().split()
  name = file.substring(5, -2)
  program = executable('test-' + name, file, dependencies: [draw_dep, glib], link_with: [oracle, trial])
  test(name, program, suite: 'equations', env: test_env, protocol: 'tap', timeout: 120)
endforeach
