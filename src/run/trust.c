#include "run/trust.h"

#include <errno.h>
#include <glib/gstdio.h>

static GMutex lock;
static bool trusts_all;
static GHashTable *unrecorded; /* a set of hashes, or NULL */

/* One empty file each, so that two programs never write the same one. */
static char *record_of(const HaFmuFile *file) {
  return g_build_filename(g_get_user_data_dir(), "halfarrow", "allowed-fmus", file->hash, NULL);
}

bool ha_trust_allows(const HaFmuFile *file) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  g_autofree char *record = record_of(file);
  return trusts_all || (unrecorded && g_hash_table_contains(unrecorded, file->hash)) ||
         g_file_test(record, G_FILE_TEST_IS_REGULAR);
}

static bool withdraw(const HaFmuFile *file, const char *record, GError **error) {
  if (unrecorded)
    g_hash_table_remove(unrecorded, file->hash);
  if (g_unlink(record) == 0 || errno == ENOENT)
    return true;
  int code = errno;
  g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(code), g_strerror(code));
  return false;
}

bool ha_trust_set(const HaFmuFile *file, bool allowed, GError **error) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  g_autofree char *record = record_of(file);
  if (!allowed)
    return withdraw(file, record, error);
  g_autofree char *folder = g_path_get_dirname(record);
  g_mkdir_with_parents(folder, 0700);
  if (g_file_set_contents(record, "", 0, error))
    return true;
  if (!unrecorded)
    unrecorded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_hash_table_add(unrecorded, g_strdup(file->hash));
  return false;
}

void ha_trust_all(void) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  trusts_all = true;
}
