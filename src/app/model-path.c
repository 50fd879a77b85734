#include "app/model-path.h"

char *ha_path_to_write(const HaDocument *document, GFile *file) {
  if (!ha_document_path(document))
    return g_file_get_path(file);
  g_autoptr(GFile) model = g_file_new_for_path(ha_document_path(document));
  g_autoptr(GFile) folder = g_file_get_parent(model);
  char *relative = g_file_get_relative_path(folder, file);
  return relative ? relative : g_file_get_path(file);
}
