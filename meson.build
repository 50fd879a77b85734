project(
  'halfarrow',
  'c', 'cpp',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'cpp_std=c++17', 'warning_level=2', 'buildtype=debugoptimized'],
)

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

application_id = 'org.halfarrow.Halfarrow'
release_date = '2026-12-25'

config = configuration_data()
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('HA_APPLICATION_ID', application_id)
config.set_quoted('HA_LOCALEDIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('HA_VERSION', meson.project_version())
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  # Fused multiply-adds would make results differ from one processor to the next.
  '-ffp-contract=off',
  '-Wformat=2',
  '-Wmissing-prototypes',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wvla',
  # Callbacks have their signatures set by the toolkit.
  '-Wno-unused-parameter',
  language: 'c',
)

# See solve/lanes.h. None of these links a library or changes a result.
vector_args = ['-DHA_HAS_SIMD_PRAGMAS', '-fopenmp-simd', '-ftree-vectorize', '-fno-trapping-math']

libm = cc.find_library('m')
glib = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
json_glib = dependency('json-glib-1.0', include_type: 'system')
pangocairo = dependency('pangocairo', include_type: 'system')
adwaita = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')
source_view = declare_dependency(
  dependencies: dependency('gtksourceview-5', version: '>= 5.6', include_type: 'system'),
  compile_args: [
    '-DGTK_SOURCE_VERSION_MIN_REQUIRED=GTK_SOURCE_VERSION_5_6',
    '-DGTK_SOURCE_VERSION_MAX_ALLOWED=GTK_SOURCE_VERSION_5_6',
  ],
)
lapack = dependency('lapack')
klu = cc.find_library('klu', has_headers: 'suitesparse/klu.h')
cminpack = dependency('cminpack', include_type: 'system')
libarchive = dependency('libarchive', include_type: 'system')
libxml = dependency('libxml-2.0', include_type: 'system')

list_files = files('build-aux/list-files')
includes = include_directories('.', 'src')

subdir('data')
subdir('ui')
subdir('src')
subdir('data/shell')
if get_option('tests')
  subdir('tests')
endif
subdir('po')
