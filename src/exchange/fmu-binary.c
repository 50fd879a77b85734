/* An FMU's shared library, made by the system's C compiler. */
#include "base/i18n.h"
#include "base/scratch-folder.h"
#include "exchange/fmu-private.h"

/* The one that CC names, else the first of the usual ones. */
static GStrv find_compiler(GError **error) {
  const char *chosen = g_getenv("CC");
  const char *const names[] = {chosen && *chosen ? chosen : "cc", "gcc", "clang"};
  for (guint i = 0; i < (chosen && *chosen ? 1 : G_N_ELEMENTS(names)); i++) {
    g_auto(GStrv) words = NULL;
    g_autofree char *found =
        g_shell_parse_argv(names[i], NULL, &words, NULL) ? g_find_program_in_path(words[0]) : NULL;
    if (found)
      return g_steal_pointer(&words);
  }
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _("No C compiler was found."));
  return NULL;
}

static bool put(const HaScratchFolder *folder, const char *name, GBytes *bytes, GError **error) {
  gsize size = 0;
  const char *data = g_bytes_get_data(bytes, &size);
  g_autofree char *path = ha_scratch_folder_prepare(folder, name);
  return g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, error);
}

static bool put_inputs(const HaFmuExport *export, const HaScratchFolder *folder, GTree *files,
                       GBytes *runtime, GError **error) {
  for (GTreeNode *node = g_tree_node_first(files); node; node = g_tree_node_next(node)) {
    const char *name = g_tree_node_key(node);
    if ((g_str_has_suffix(name, ".h") || g_str_equal(name, "sources/model.c")) &&
        !put(folder, name, g_tree_node_value(node), error))
      return false;
  }
  g_autofree char *text = g_strdup_printf("{ global: fmi%d*; local: *; };\n", export->version);
  g_autoptr(GBytes) exports = g_bytes_new(text, strlen(text));
  return put(folder, "runtime.o", runtime, error) && put(folder, "exports", exports, error);
}

static bool compile(GStrv compiler, const char *folder, GCancellable *cancellable, GError **error) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_addv(builder, (const char **)compiler);
  g_strv_builder_add_many(builder, "-shared", "-fPIC", "-s", "-w", "-Isources", "sources/model.c",
                          "runtime.o", "-Wl,--version-script=exports", "-lm", "-o", "model.so",
                          NULL);
  g_auto(GStrv) command = g_strv_builder_end(builder);
  g_autoptr(GSubprocessLauncher) launcher =
      g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
  g_subprocess_launcher_set_cwd(launcher, folder);
  g_autoptr(GSubprocess) process =
      g_subprocess_launcher_spawnv(launcher, (const char *const *)command, error);
  g_autoptr(GBytes) said = NULL;
  if (!process)
    return false;
  if (!g_subprocess_communicate(process, NULL, cancellable, &said, NULL, error)) {
    g_subprocess_force_exit(process);
    g_subprocess_wait(process, NULL, NULL);
    return false;
  }
  if (g_subprocess_get_successful(process))
    return true;
  gsize size = 0;
  const char *data = g_bytes_get_data(said, &size);
  g_autofree char *text = g_utf8_make_valid(data ? data : "", (gssize)size);
  text[strcspn(text, "\n")] = '\0';
  g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("The C compiler “%s” failed: “%s”."),
              compiler[0], text);
  return false;
}

GBytes *ha_fmu_link(const HaFmuExport *export, GTree *files, GBytes *runtime, GError **error) {
  g_auto(GStrv) compiler = find_compiler(error);
  g_autoptr(HaScratchFolder) folder = compiler ? ha_scratch_folder_new(error) : NULL;
  if (!folder || !put_inputs(export, folder, files, runtime, error) ||
      !compile(compiler, ha_scratch_folder_path(folder), export->request->cancellable, error))
    return NULL;
  g_autofree char *path = ha_scratch_folder_prepare(folder, "model.so");
  char *data = NULL;
  gsize size = 0;
  return g_file_get_contents(path, &data, &size, error) ? g_bytes_new_take(data, size) : NULL;
}
