/* Puts an FMU together: the model, the runtime's sources, a binary and the descriptions. */
#include "base/fmi-platform.h"
#include "base/i18n.h"
#include "derive/drive.h"
#include "exchange/fmu-private.h"
#include "fmu-resources.h"

#include <archive.h>
#include <archive_entry.h>

#define RESOURCE_FOLDER "/org/halfarrow/Halfarrow/fmu/"

enum { LONGEST_IDENTIFIER = 64, TOKEN_LENGTH = 32 };
/* Files carry this date, 1 January 2000, so that equal models give equal archives. */
static const time_t FIXED_DATE = 946728000;

const HaExportVariant ha_fmu_versions[] = {
    {"2", N_("FMU for FMI 2.0")},
    {"3", N_("FMU for FMI 3.0")},
    {0},
};

/* It must be a name in C. */
static const char *make_identifier(HaArena *arena, const char *name) {
  g_autofree char *ascii = g_str_to_ascii(name, "C");
  g_strcanon(ascii, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
  return ha_arena_printf(arena, "%s%.*s", g_ascii_isalpha(*ascii) ? "" : "model_",
                         LONGEST_IDENTIFIER, ascii);
}

static int compare_paths(gconstpointer a, gconstpointer b, gpointer data) {
  return strcmp(a, b);
}

static void add_text(GTree *files, const char *path, char *text) {
  g_tree_insert(files, g_strdup(path), g_bytes_new_take(text, strlen(text)));
}

static GBytes *read_resource(const char *path) {
  g_autofree char *whole = g_strconcat(RESOURCE_FOLDER, path, NULL);
  return g_resource_lookup_data(ha_fmu_get_resource(), whole, 0, NULL);
}

static void add_resources(GTree *files, const char *folder) {
  g_autofree char *whole = g_strconcat(RESOURCE_FOLDER, folder, NULL);
  g_auto(GStrv) names = g_resource_enumerate_children(ha_fmu_get_resource(), whole, 0, NULL);
  for (guint i = 0; names[i]; i++) {
    g_autofree char *path = g_strconcat(folder, names[i], NULL);
    if (g_str_has_suffix(path, "/"))
      add_resources(files, path);
    else
      g_tree_insert(files, g_strdup(path), read_resource(path));
  }
}

/* The token tells whether a description and a binary belong together. */
static void add_model(HaFmuExport *export, GTree *files) {
  export->model.token = "";
  g_autofree char *unsigned_source = ha_fmu_write_source(&export->model);
  g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, unsigned_source, -1);
  export->model.token = ha_arena_printf(export->arena, "{%.*s}", TOKEN_LENGTH, hash);
  add_text(files, "sources/model.c", ha_fmu_write_source(&export->model));
}

/* The files of solve/ and tape/ are compiled through the wrappers beside model.c. */
static void add_descriptions(const HaFmuExport *export, GTree *files) {
  g_autoptr(GPtrArray) sources = g_ptr_array_new();
  for (GTreeNode *node = g_tree_node_first(files); node; node = g_tree_node_next(node)) {
    const char *path = g_tree_node_key(node);
    if (!g_str_has_suffix(path, ".c"))
      continue;
    const char *name = path + strlen("sources/");
    if (!strchr(name, '/') || g_str_has_prefix(name, "fmu/"))
      g_ptr_array_add(sources, (gpointer)name);
  }
  g_ptr_array_add(sources, NULL);
  const char *const *names = (const char *const *)sources->pdata;
  add_text(files, "modelDescription.xml", ha_fmu_describe_model(export, names));
  if (export->version >= 3)
    add_text(files, "sources/buildDescription.xml", ha_fmu_describe_build(export, names));
}

static void add_binary(const HaFmuExport *export, GTree *files, HaDiagnostics *notes) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) runtime = read_resource("runtime.o");
  GBytes *binary = ha_fmu_link(export, files, runtime, &error);
  if (binary)
    g_tree_insert(files, ha_fmi_binary_path(export->version, export->identifier), binary);
  else
    ha_diagnostics_add(notes, HA_SEVERITY_WARNING, (HaPosition){0},
                       /* Translators: begins with a sentence that gives the cause. */
                       _("%s The FMU holds sources alone, which its importer must compile. For a "
                         "binary too, install gcc and export again."),
                       error->message);
}

static la_ssize_t take_bytes(struct archive *archive, void *array, const void *data, size_t size) {
  g_byte_array_append(array, data, size);
  return (la_ssize_t)size;
}

static bool pack_file(struct archive *zip, const char *path, GBytes *bytes) {
  gsize size = 0;
  const void *data = g_bytes_get_data(bytes, &size);
  struct archive_entry *entry = archive_entry_new();
  archive_entry_set_pathname(entry, path);
  archive_entry_set_mode(entry, AE_IFREG | 0644);
  archive_entry_set_size(entry, (la_int64_t)size);
  archive_entry_set_mtime(entry, FIXED_DATE, 0);
  bool packed = archive_write_header(zip, entry) == ARCHIVE_OK &&
                archive_write_data(zip, data, size) == (la_ssize_t)size;
  archive_entry_free(entry);
  return packed;
}

static GBytes *pack(GTree *files, HaDiagnostics *notes) {
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  struct archive *zip = archive_write_new();
  archive_write_set_format_zip(zip);
  archive_write_set_bytes_in_last_block(zip, 1);
  bool packed = archive_write_open(zip, bytes, NULL, take_bytes, NULL) == ARCHIVE_OK;
  for (GTreeNode *node = g_tree_node_first(files); packed && node; node = g_tree_node_next(node))
    packed = pack_file(zip, g_tree_node_key(node), g_tree_node_value(node));
  packed = packed && archive_write_close(zip) == ARCHIVE_OK;
  if (!packed)
    ha_diagnostics_add(notes, HA_SEVERITY_ERROR, (HaPosition){0},
                       _("The FMU could not be packed: %s"), archive_error_string(zip));
  archive_write_free(zip);
  return packed ? g_byte_array_free_to_bytes(g_steal_pointer(&bytes)) : NULL;
}

GBytes *ha_write_fmu(const HaExportRequest *request, HaDiagnostics *notes) {
  g_autoptr(HaArena) arena = ha_arena_new();
  g_autoptr(HaStudy) study = ha_study_new_driven(request->document);
  HaFmuExport export = {.request = request,
                        .version = g_str_equal(request->variant, "3") ? 3 : 2,
                        .arena = arena,
                        .study = study,
                        .identifier = make_identifier(arena, request->name)};
  if (!study->system) {
    ha_diagnostics_add_copies(notes, study->diagnostics);
    return NULL;
  }
  if (!ha_fmu_gather(&export, notes))
    return NULL;
  g_autoptr(GTree) files =
      g_tree_new_full(compare_paths, NULL, g_free, (GDestroyNotify)g_bytes_unref);
  add_resources(files, "sources/");
  add_resources(files, "documentation/");
  add_model(&export, files);
  add_descriptions(&export, files);
  add_binary(&export, files, notes);
  return pack(files, notes);
}
