tape_sources = files(
  'choice.c',
  'evaluate.c',
  'events.c',
  'frame.c',
  'loop.c',
  'machine.c',
  'pivot.c',
  'quadrature.c',
  'settle.c',
  'sliding.c',
  'switches.c',
  'tangent.c',
)
tape_uses = [solve_dep]
tape_dep = declare_dependency(
  link_with: static_library('ha-tape', tape_sources, dependencies: tape_uses, include_directories: includes),
  dependencies: tape_uses,
  include_directories: includes,
)
