# build-aux/races compiles this itself. It is here for clang-tidy.
static_library('glib-order', 'glib-order.c', dependencies: glib, build_by_default: false)
