stopwatch = executable('stopwatch', 'stopwatch.c', dependencies: run_dep)

benchmark('solves', files('solves.py')[0], args: stopwatch, timeout: 0, verbose: true)
