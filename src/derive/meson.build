derive_sources = files(
)
derive_uses = [causality_dep, tape_dep]
derive_dep = declare_dependency(
  link_with: static_library('ha-derive', derive_sources, dependencies: derive_uses, include_directories: includes),
  dependencies: derive_uses,
  include_directories: includes,
)
