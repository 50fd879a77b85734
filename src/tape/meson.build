tape_sources = files(
)
tape_uses = [solve_dep]
tape_dep = declare_dependency(
  link_with: static_library('ha-tape', tape_sources, dependencies: tape_uses, include_directories: includes),
  dependencies: tape_uses,
  include_directories: includes,
)
