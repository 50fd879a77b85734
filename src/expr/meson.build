expr_sources = files(run_command(list_files, meson.current_source_dir(), '', check: true).stdout().split())
expr_uses = [base_dep]
expr_dep = declare_dependency(
  link_with: static_library('ha-expr', expr_sources, dependencies: expr_uses, include_directories: includes),
  dependencies: expr_uses,
  include_directories: includes,
)
