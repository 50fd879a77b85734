solve_sources = files(
  'backend.c',
  'block.c',
  'linear.c',
  'newton-rescue.c',
  'newton.c',
  'small-lu.c',
)
solve_uses = [libm, lapack, klu]
solve_dep = declare_dependency(
  link_with: static_library('ha-solve', solve_sources, dependencies: solve_uses, include_directories: includes),
  dependencies: solve_uses,
  include_directories: includes,
)
