resource_sources = gnome.compile_resources(
  'resources',
  'halfarrow.gresource.xml',
  source_dir: ['.', '../data'],
  c_name: 'ha',
)
# Nothing refers to the resources by symbol: they register themselves when the program starts.
resources_dep = declare_dependency(
  link_whole: static_library('ha-resources', resource_sources, manual_resources, dependencies: glib),
)
