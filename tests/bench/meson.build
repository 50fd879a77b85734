stopwatch = executable('stopwatch', 'stopwatch.c', dependencies: run_dep, build_by_default: false)

foreach name, programs : {
  'whole': [cli],
  'solves': [stopwatch],
  'sweep': [cli],
  'scale': [stopwatch, cli],
}
  benchmark(name, find_program(name + '.py'), args: programs, timeout: 0, verbose: true)
endforeach
