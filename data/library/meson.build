library_resources = gnome.compile_resources('library-resources', 'library.gresource.xml', c_name: 'ha_library')
