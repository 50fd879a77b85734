foreach name : ['examples-by-hand', 'examples', 'library', 'rows', 'run', 'sweep']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [run_dep, glib])
  test(name, program, suite: 'run', env: test_env, protocol: 'tap', timeout: 120)
endforeach
