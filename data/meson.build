i18n.merge_file(
  type: 'desktop',
  input: application_id + '.desktop.in',
  output: application_id + '.desktop',
  po_dir: '../po',
  install: true,
  install_dir: get_option('datadir') / 'applications',
)
i18n.merge_file(
  input: application_id + '.metainfo.xml.in',
  output: application_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: get_option('datadir') / 'metainfo',
)
install_data(
  application_id + '.mime.xml',
  rename: application_id + '.xml',
  install_dir: get_option('datadir') / 'mime/packages',
)
install_subdir('examples', install_dir: get_option('datadir') / meson.project_name())
install_subdir(
  '../docs/files',
  strip_directory: true,
  install_dir: get_option('datadir') / meson.project_name() / 'examples',
)
install_data(
  'icons/scalable/apps' / application_id + '.svg',
  install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps',
)
subdir('library')
subdir('export')
subdir('manual')

# A package leaves these to the system that installs it: they are skipped under DESTDIR.
gnome.post_install(
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)
