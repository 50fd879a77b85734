#include "base/fmi-platform.h"
#include "base/i18n.h"
#include "model/fmu-reading.h"
#include "model/spelling.h"

#include <errno.h>
#include <glib/gstdio.h>

enum { LARGEST_FILE = 256 /* MiB */, MOST_REMEMBERED = 8 };

/* A model is studied again at every keystroke, and an FMU may be large. */
static GMutex lock;
static struct {
  GStatBuf status;
  HaFmuFile *file;
} remembered[MOST_REMEMBERED];
static guint next_place;

static void clear_file(gpointer data) {
  HaFmuFile *file = data;
  ha_arena_free(file->arena);
  g_bytes_unref(file->bytes);
  g_free(file->hash);
}

HaFmuFile *ha_fmu_file_ref(HaFmuFile *file) {
  return g_atomic_rc_box_acquire(file);
}

void ha_fmu_file_unref(HaFmuFile *file) {
  g_atomic_rc_box_release_full(file, clear_file);
}

static HaFmuFile *read_file(const char *path, GError **error) {
  char *data = NULL;
  gsize size = 0;
  if (!g_file_get_contents(path, &data, &size, error))
    return NULL;
  g_autoptr(HaFmuFile) file = g_atomic_rc_box_new0(HaFmuFile);
  file->arena = ha_arena_new();
  file->bytes = g_bytes_new_take(data, size);
  g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GBytes) text = ha_fmu_inspect_archive(file->bytes, paths, error);
  if (!text || !ha_fmu_read_description(file, text, error))
    return NULL;
  g_autofree char *binary = ha_fmi_binary_path(file->version, file->identifier);
  file->has_binary = g_hash_table_contains(paths, binary);
  file->hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, file->bytes);
  return g_steal_pointer(&file);
}

static bool is_unchanged(const GStatBuf *a, const GStatBuf *b) {
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino && a->st_size == b->st_size &&
         a->st_ctim.tv_sec == b->st_ctim.tv_sec && a->st_ctim.tv_nsec == b->st_ctim.tv_nsec;
}

static bool check_status(const char *path, GStatBuf *status, GError **error) {
  if (g_stat(path, status) != 0)
    return ha_fmu_refuse_file(error, "%s.", g_strerror(errno));
  if (!S_ISREG(status->st_mode))
    return ha_fmu_refuse_file(error, _("It is not a plain file."));
  return status->st_size <= (gint64)LARGEST_FILE * HA_MEBIBYTE ||
         ha_fmu_refuse_file(error, _("It is larger than %d MiB, which is the limit."),
                            LARGEST_FILE);
}

static HaFmuFile *recall_or_read(const char *path, GError **error) {
  GStatBuf status;
  if (!check_status(path, &status, error))
    return NULL;
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  for (guint i = 0; i < MOST_REMEMBERED; i++)
    if (remembered[i].file && is_unchanged(&remembered[i].status, &status))
      return ha_fmu_file_ref(remembered[i].file);
  HaFmuFile *file = read_file(path, error);
  if (!file)
    return NULL;
  guint place = next_place++ % MOST_REMEMBERED;
  g_clear_pointer(&remembered[place].file, ha_fmu_file_unref);
  remembered[place].file = ha_fmu_file_ref(file);
  remembered[place].status = status;
  return file;
}

HaFmuFile *ha_fmu_file_load(const char *path, GError **error) {
  g_autoptr(GError) reason = NULL;
  HaFmuFile *file = recall_or_read(path, &reason);
  if (reason) {
    g_autofree char *name = g_filename_display_basename(path);
    /* Translators: the file, then a sentence with the reason. */
    g_set_error(error, reason->domain, reason->code, _("“%s” cannot be used as an FMU. %s"), name,
                reason->message);
  }
  return file;
}

static int compare_with_port(const void *name, const void *port) {
  return ha_natural_compare(name, ((const HaFmuPort *)port)->name);
}

const HaFmuPort *ha_fmu_file_find(const HaFmuFile *file, const char *name) {
  return bsearch(name, file->ports, file->n_ports, sizeof(HaFmuPort), compare_with_port);
}

bool ha_fmu_port_follows(const HaFmuPort *port, const HaFmuPort *input) {
  for (guint i = 0; i < port->n_sources; i++)
    if (port->sources[i] == input->ref)
      return true;
  return !port->sources && port->kind >= HA_PORT_OUTPUT;
}
