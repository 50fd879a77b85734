foreach file : run_command(list_files, meson.current_source_dir(), 'test-', check: true).stdout().split()
  name = file.substring(5, -2)
  program = executable('test-' + name, 'test-' + name + '.c', 'allocations.c', dependencies: realtime_dep)
  test(name, program, args: [cli, controller], suite: 'realtime', env: test_env, protocol: 'tap', timeout: 120)
endforeach
