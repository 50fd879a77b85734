equations_sources = files(
  'law-book.c',
  'linearity.c',
  'matrices.c',
  'owners.c',
  'power-states.c',
  'state-space.c',
  'steps.c',
  'text.c',
  'vocabulary.c',
  'worksheet.c',
)
equations_uses = [analysis_dep]
equations_dep = declare_dependency(
  link_with: static_library(
    'ha-equations',
    equations_sources,
    c_pch: core_pch,
    dependencies: equations_uses,
    include_directories: includes,
  ),
  dependencies: equations_uses,
  include_directories: includes,
)
