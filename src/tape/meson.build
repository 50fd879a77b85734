tape_sources = files(run_command(list_files, meson.current_source_dir(), '', check: true).stdout().split())
tape_uses = [solve_dep]
tape_dep = declare_dependency(
  link_with: static_library('ha-tape', tape_sources, c_args: vector_args, dependencies: tape_uses, include_directories: includes),
  dependencies: tape_uses,
  include_directories: includes,
)
