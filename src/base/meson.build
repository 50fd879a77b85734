base_sources = files(
  'arena.c',
  'diagnostic.c',
  'draft-file.c',
  'fmi-platform.c',
  'i18n.c',
  'number.c',
  'scratch-folder.c',
  'shortest.cpp',
)
base_uses = [glib, libm]
base_dep = declare_dependency(
  link_with: static_library('ha-base', base_sources, dependencies: base_uses, include_directories: includes),
  dependencies: base_uses,
  include_directories: includes,
)
