stopwatch = executable('stopwatch', 'stopwatch.c', dependencies: run_dep, build_by_default: false)

foreach name, programs : {
  'whole': [cli],
  'solves': [stopwatch],
  'sweep': [cli],
  'scale': [stopwatch, cli],
}
  benchmark(name, find_program(name + '.py'), args: programs, timeout: 0, verbose: true)
endforeach

# solves.py compiles these anew for each problem. They are here for clang-tidy.
static_library('peers', 'peers/cvode.c', 'peers/dopri5.c', build_by_default: false)
