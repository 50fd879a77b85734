# These need clang. See build-aux/fuzz.
foreach name, uses : {
  'model': run_dep,
  'expression': model_dep,
  'data': model_dep,
  'modelica': exchange_dep,
  'fmu': model_dep,
}
  executable('fuzz-' + name, name + '.c', dependencies: uses, link_args: '-fsanitize=fuzzer', build_by_default: false)
endforeach
