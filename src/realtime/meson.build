realtime_sources = files(run_command(list_files, meson.current_source_dir(), '', check: true).stdout().split())
realtime_uses = [run_dep]
realtime_dep = declare_dependency(
  link_with: static_library('ha-realtime', realtime_sources, dependencies: realtime_uses, include_directories: includes),
  dependencies: realtime_uses,
  include_directories: includes,
)
