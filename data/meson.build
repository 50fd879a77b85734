i18n.merge_file(
  type: 'desktop',
  input: application_id + '.desktop.in',
  output: application_id + '.desktop',
  po_dir: '../po',
  install: true,
  install_dir: get_option('datadir') / 'applications',
)
install_data(
  'icons/scalable/apps' / application_id + '.svg',
  install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps',
)
subdir('library')
subdir('export')
subdir('manual')
