expr_sources = files(
  'calculus.c',
  'expand.c',
  'expr.c',
  'invert.c',
  'lexer.c',
  'memo.c',
  'numeral.c',
  'op.c',
  'parser.c',
  'polynomial.c',
  'pool.c',
  'presentation.c',
  'ratio.c',
  'syntax.c',
  'text.c',
  'tidy.c',
  'typed.c',
  'unit-dimension.c',
  'unit.c',
  'walk.c',
)
expr_uses = [base_dep]
expr_dep = declare_dependency(
  link_with: static_library(
    'ha-expr',
    expr_sources,
    c_pch: core_pch,
    dependencies: expr_uses,
    include_directories: includes,
  ),
  dependencies: expr_uses,
  include_directories: includes,
)
