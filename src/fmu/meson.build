# What every exported FMU carries: these sources, those of solve and tape, and the object made of
# them all, so that an export compiles only its model. They are embedded in the programs.
fmu_own = run_command(list_files, meson.current_source_dir(), '', check: true).stdout().split()
fmu_wrappers = []
fmu_entries = []
fmu_entry = '<file compressed="true" alias="sources/@0@">@0@</file>'
foreach folder : ['solve', 'tape', 'fmu']
  path = meson.project_source_root() / 'src' / folder
  foreach name : run_command(list_files, path, '', '.h', check: true).stdout().split()
    fmu_entries += fmu_entry.format(folder / name)
  endforeach
  foreach name : run_command(list_files, path, '', check: true).stdout().split()
    if folder / name == 'solve/backend.c'
      continue
    endif
    fmu_entries += fmu_entry.format(folder / name)
    if folder != 'fmu'
      wrapper = '@0@-@1@'.format(folder, name)
      fmu_wrappers += configure_file(input: 'wrapper.c.in', output: wrapper, configuration: {'SOURCE': folder / name})
      fmu_entries += fmu_entry.format(wrapper)
    endif
  endforeach
endforeach

fmu_runtime = static_library(
  'ha-fmu',
  fmu_own,
  fmu_wrappers,
  include_directories: includes,
  c_args: ['-g0', '-fno-lto', '-fno-sanitize=all'],
  gnu_symbol_visibility: 'hidden',
  override_options: ['optimization=2'],
  pic: true,
)
fmu_object = custom_target(
  input: fmu_runtime.extract_all_objects(recursive: false),
  output: 'runtime.o',
  command: [cc.cmd_array(), '-r', '-nostdlib', '-o', '@OUTPUT@', '@INPUT@'],
)
fmu_resources = gnome.compile_resources(
  'fmu-resources',
  configure_file(
    input: 'fmu.gresource.xml.in',
    output: 'fmu.gresource.xml',
    configuration: {'SOURCES': '\n    '.join(fmu_entries)},
  ),
  c_name: 'ha_fmu',
  dependencies: fmu_object,
  source_dir: ['..', meson.project_source_root(), meson.current_build_dir()],
)
