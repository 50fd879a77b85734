#include "app/examples.h"

#include <gio/gio.h>
#include <stdlib.h>

#define FOLDER "/org/halfarrow/Halfarrow/examples/"
#define SUFFIX ".bgraph"

static int compare_names(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

GStrv ha_example_names(void) {
  GStrv names = g_resources_enumerate_children(FOLDER, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  if (!names)
    return g_new0(char *, 1);
  for (char **name = names; *name; name++)
    (*name)[strlen(*name) - strlen(SUFFIX)] = '\0';
  qsort(names, g_strv_length(names), sizeof *names, compare_names);
  return names;
}

HaDocument *ha_example_read(const char *name) {
  g_autofree char *path = g_strconcat(FOLDER, name, SUFFIX, NULL);
  g_autoptr(GBytes) bytes = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  if (!bytes)
    return NULL;
  return ha_document_read(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL);
}

const char *ha_example_title(const HaDocument *example) {
  for (guint i = 0; i < ha_document_n_statements(example); i++) {
    const HaStatement *statement = ha_document_statement(example, i);
    if (statement->kind == HA_STATEMENT_TITLE)
      return statement->description;
  }
  g_return_val_if_reached("");
}
