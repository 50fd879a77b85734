/* The personal library: a folder with a file for each component. */
#include "base/i18n.h"
#include "model/importer.h"
#include "model/passage.h"
#include "model/rework.h"

#include <errno.h>

enum { FOLDER_MODE = 0700 };

static char *bring(HaDocument *target, const HaLibrary *source, const HaComponent *component) {
  g_autoptr(HaImporter) importer = ha_importer_new(target, source);
  ha_edit_begin(target, C_("edit", "Add"), 0);
  char *name = g_strdup(ha_importer_bring(importer, component));
  ha_edit_end(target);
  return name;
}

static bool holds_other_text(const char *path, const HaDocument *document) {
  g_autofree char *wanted = ha_document_write(document), *present = NULL;
  return g_file_test(path, G_FILE_TEST_EXISTS) &&
         !(g_file_get_contents(path, &present, NULL, NULL) && g_str_equal(present, wanted));
}

bool ha_personal_save(const HaDocument *document, const char *type, bool replace, GError **error) {
  g_autoptr(HaLibrary) library = ha_library_new(document, NULL);
  const HaComponent *component = ha_library_find(library, type);
  if (!component)
    return ha_refuse(error, _("There is no component “%s”."), type);
  g_autoptr(HaDocument) alone = ha_document_new();
  g_free(bring(alone, library, component));
  if (!ha_document_find_component(alone, type))
    return ha_refuse(error, _("“%s” is built in, so every model has it already."), type);

  g_autofree char *folder = ha_library_personal_folder();
  g_autofree char *file = g_strconcat(type, ".bgraph", NULL);
  g_autofree char *path = g_build_filename(folder, file, NULL);
  if (!replace && holds_other_text(path, alone)) {
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_EXIST,
                _("Your library has another component called “%s”."), type);
    return false;
  }
  if (g_mkdir_with_parents(folder, FOLDER_MODE) != 0) {
    const char *cause = g_strerror(errno);
    g_autofree char *shown = g_filename_display_name(folder);
    return ha_refuse(error, _("The folder “%s” cannot be made: %s"), shown, cause);
  }
  return ha_document_save(alone, path, error);
}

char *ha_edit_adopt_personal(HaDocument *document, const char *type, GError **error) {
  g_autoptr(HaLibrary) library = ha_library_new(document, NULL);
  g_autoptr(GPtrArray) components = ha_library_list_personal(library);
  for (guint i = 0; i < components->len; i++) {
    const HaComponent *component = components->pdata[i];
    if (g_str_equal(component->name, type))
      return bring(document, library, component);
  }
  ha_refuse(error, _("“%s” is no longer in your library."), type);
  return NULL;
}
