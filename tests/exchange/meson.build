fmus = static_library('fmus', 'fmus.c', dependencies: exchange_dep)
foreach file : run_command(list_files, meson.current_source_dir(), 'test-', check: true).stdout().split()
  name = file.substring(5, -2)
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [exchange_dep, glib], link_with: fmus)
  test(name, program, suite: 'exchange', env: test_env, protocol: 'tap', timeout: 120)
endforeach
