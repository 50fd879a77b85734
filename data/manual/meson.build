# The pages of docs/ and their pictures, embedded in the application.
docs = meson.project_source_root() / 'docs'
manual_inputs = files('../../README.md')
manual_outputs = ['contents']
foreach name : run_command(list_files, docs, '', '.md', check: true).stdout().split()
  manual_inputs += files(docs / name)
  manual_outputs += name.replace('.md', '.ui')
endforeach
manual_pages = custom_target(
  'manual-pages',
  output: manual_outputs,
  command: [
    find_program('../../build-aux/make-manual.py'),
    find_program('cmark-gfm'),
    meson.project_source_root(),
    '@OUTDIR@',
  ],
  depend_files: manual_inputs,
)

manual_entries = []
foreach name : manual_outputs
  manual_entries += '<file compressed="true">@0@</file>'.format(name)
endforeach
foreach name : run_command(list_files, docs, '', '.png', check: true).stdout().split()
  manual_entries += '<file>@0@</file>'.format(name)
endforeach
manual_resources = gnome.compile_resources(
  'manual-resources',
  configure_file(
    input: 'manual.gresource.xml.in',
    output: 'manual.gresource.xml',
    configuration: {'FILES': '\n    '.join(manual_entries)},
  ),
  c_name: 'ha_manual',
  dependencies: manual_pages,
  source_dir: [docs, meson.current_build_dir()],
)
