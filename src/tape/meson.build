tape_sources = files(
  'changes.c',
  'choice.c',
  'evaluate.c',
  'events.c',
  'frame.c',
  'linearity.c',
  'live.c',
  'loop.c',
  'machine.c',
  'pivot.c',
  'quadrature.c',
  'rest.c',
  'runs.c',
  'settle.c',
  'sliding.c',
  'slopes.c',
  'switches.c',
  'tangent.c',
)
tape_uses = [solve_dep]
tape_dep = declare_dependency(
  link_with: static_library(
    'ha-tape',
    tape_sources,
    c_args: vector_args,
    dependencies: tape_uses,
    include_directories: includes,
    # Unoptimised, it would take much of the tests' time.
    override_options: get_option('optimization') == '0' ? ['optimization=1'] : [],
  ),
  dependencies: tape_uses,
  include_directories: includes,
)
