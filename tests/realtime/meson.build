foreach name : ['closed-loop', 'loop']
  program = executable('test-' + name, 'test-' + name + '.c', 'allocations.c', dependencies: realtime_dep)
  test(name, program, args: [cli, controller], suite: 'realtime', env: test_env, protocol: 'tap', timeout: 120)
endforeach
