graphs_dep = declare_dependency(
  link_with: static_library('graphs', 'graphs.c', dependencies: model_dep),
  dependencies: model_dep,
)
foreach file : run_command(list_files, meson.current_source_dir(), 'test-', check: true).stdout().split()
  name = file.substring(5, -2)
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [graphs_dep, glib])
  test(name, program, suite: 'model', env: test_env, protocol: 'tap', timeout: 120)
endforeach
