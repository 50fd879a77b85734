causality_sources = files(
  'board.c',
  'causality.c',
  'completion.c',
  'cover.c',
  'explain.c',
  'judge-words.c',
  'judge.c',
  'pins.c',
  'practice.c',
  'repair.c',
  'report.c',
  'sequence.c',
  'trace.c',
  'words.c',
)
causality_uses = [model_dep]
causality_dep = declare_dependency(
  link_with: static_library(
    'ha-causality',
    causality_sources,
    c_pch: core_pch,
    dependencies: causality_uses,
    include_directories: includes,
  ),
  dependencies: causality_uses,
  include_directories: includes,
)
