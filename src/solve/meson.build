solve_sources = files(run_command(list_files, meson.current_source_dir(), '', check: true).stdout().split())
solve_uses = [libm, lapack, klu]
solve_dep = declare_dependency(
  link_with: static_library('ha-solve', solve_sources, c_args: vector_args, dependencies: solve_uses, include_directories: includes),
  dependencies: solve_uses,
  include_directories: includes,
)
