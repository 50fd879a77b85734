# Man pages and completions are made by running the programs, which a cross build may not be able to.
if not meson.can_run_host_binaries()
  subdir_done()
endif

foreach name, program : {'halfarrow': app_program, 'halfarrow-cli': cli, 'halfarrow-motor-controller': controller}
  custom_target(
    name + '-descriptions',
    output: [name + '.1', name, '_' + name, name + '.fish'],
    command: [find_program('../../build-aux/describe-commands.py'), '@OUTDIR@', release_date, program],
    install: true,
    install_dir: [
      get_option('mandir') / 'man1',
      get_option('datadir') / 'bash-completion/completions',
      get_option('datadir') / get_option('zsh_completions'),
      get_option('datadir') / 'fish/vendor_completions.d',
    ],
  )
endforeach
