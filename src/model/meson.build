model_sources = files(
  'document.c',
  'edit-arguments.c',
  'edit-bonds.c',
  'edit-fixes.c',
  'edit-names.c',
  'edit.c',
  'encoding.c',
  'history.c',
  'kind.c',
  'line.c',
  'reader.c',
  'splice.c',
  'storage.c',
)
model_sources += files(
  'csv.c',
  'data.c',
  'domain.c',
  'faults.c',
  'flatten.c',
  'graph.c',
  'laws.c',
  'library.c',
  'links.c',
  'lower.c',
  'names.c',
  'parameters.c',
  'settings.c',
  'shape.c',
  'signals.c',
  'spelling.c',
  'symbols.c',
  'tables.c',
  'variables.c',
  'wiring.c',
)
model_sources += library_resources
model_uses = [expr_dep]
model_dep = declare_dependency(
  link_with: static_library('ha-model', model_sources, dependencies: model_uses, include_directories: includes),
  dependencies: model_uses,
  include_directories: includes,
)
