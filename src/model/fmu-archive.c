/* Reading and unpacking the zip archive of an FMU, which may be hostile. Only plain files and
 * folders are ever made, and the bytes are counted as they come, whatever the headers claim. */
#include "base/i18n.h"
#include "model/fmu-reading.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum {
  MOST_ENTRIES = 20000,
  LONGEST_PATH = 1024,
  MOST_UNPACKED = 1024, /* MiB, as is the next */
  LARGEST_DESCRIPTION = 32,
  CHUNK = 1 << 16,
};

typedef struct {
  struct archive *zip;
  char *path; /* of the present entry, which is a file; NULL at the end */
  gint64 n_entries, claimed, unpacked;
} Walk;

static void clear_walk(Walk *walk) {
  archive_read_free(walk->zip);
  g_free(walk->path);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Walk, clear_walk)

static bool refuse_damage(GError **error) {
  return ha_fmu_refuse_file(error, _("It is no zip archive, or a damaged or encrypted one."));
}

static bool refuse_size(GError **error) {
  return ha_fmu_refuse_file(error, _("It would unpack to more than %d MiB, which is the limit."),
                            MOST_UNPACKED);
}

static bool begin_walk(Walk *walk, GBytes *bytes, GError **error) {
  gsize size = 0;
  const void *data = g_bytes_get_data(bytes, &size);
  walk->zip = archive_read_new();
  archive_read_support_format_zip_seekable(walk->zip);
  return (size > 0 && archive_read_open_memory(walk->zip, data, size) == ARCHIVE_OK) ||
         refuse_damage(error);
}

/* NULL if it could lead out of the folder. Some tools write Windows's separators. */
static char *make_safe_path(const char *name) {
  if (!*name || strlen(name) > LONGEST_PATH || strchr("/\\", *name))
    return NULL;
  g_auto(GStrv) parts = g_strsplit_set(name, "/\\", -1);
  g_autoptr(GString) path = g_string_new(NULL);
  for (char **part = parts; *part; part++) {
    if (g_str_equal(*part, ".."))
      return NULL;
    if (**part && !g_str_equal(*part, "."))
      g_string_append_printf(path, "%s%s", path->len ? "/" : "", *part);
  }
  return g_string_free(g_steal_pointer(&path), FALSE);
}

static bool check_entry(Walk *walk, struct archive_entry *entry, GError **error) {
  const char *name = archive_entry_pathname(entry);
  name = name ? name : archive_entry_pathname_utf8(entry);
  if (!name)
    return refuse_damage(error);
  g_autofree char *shown = g_utf8_make_valid(name, (gssize)MIN(strlen(name), LONGEST_PATH));
  mode_t type = archive_entry_filetype(entry);
  walk->path = make_safe_path(name);
  if (!walk->path)
    return ha_fmu_refuse_file(error, _("Its entry “%s” would lie outside its folder."), shown);
  if ((type != AE_IFREG && type != AE_IFDIR) || archive_entry_hardlink(entry))
    return ha_fmu_refuse_file(error, _("Its entry “%s” is a link or a device, not a plain file."),
                              shown);
  if (++walk->n_entries > MOST_ENTRIES)
    return ha_fmu_refuse_file(error, _("It has more than %d entries, which is the limit."),
                              MOST_ENTRIES);
  gint64 size = archive_entry_size(entry);
  if (size < 0 || size > (gint64)MOST_UNPACKED * HA_MEBIBYTE - walk->claimed)
    return refuse_size(error);
  walk->claimed += size;
  return true;
}

static bool next_file(Walk *walk, GError **error) {
  for (;;) {
    g_clear_pointer(&walk->path, g_free);
    struct archive_entry *entry = NULL;
    int status = archive_read_next_header(walk->zip, &entry);
    if (status == ARCHIVE_EOF)
      return true;
    if (status < ARCHIVE_WARN)
      return refuse_damage(error);
    if (!check_entry(walk, entry, error))
      return false;
    if (archive_entry_filetype(entry) == AE_IFREG)
      return true;
  }
}

/* How many bytes of the present file were read: 0 at its end, and -1 on failure. */
static gssize read_chunk(Walk *walk, guint8 *chunk, GError **error) {
  gssize count = archive_read_data(walk->zip, chunk, CHUNK);
  walk->unpacked += count;
  bool read = count < 0
                  ? refuse_damage(error)
                  : walk->unpacked <= (gint64)MOST_UNPACKED * HA_MEBIBYTE || refuse_size(error);
  return read ? count : -1;
}

static bool read_description(Walk *walk, GByteArray *text, GError **error) {
  guint8 chunk[CHUNK];
  gssize count = 0;
  while ((count = read_chunk(walk, chunk, error)) > 0)
    if (g_byte_array_append(text, chunk, count)->len > LARGEST_DESCRIPTION * HA_MEBIBYTE)
      return ha_fmu_refuse_file(
          error, _("Its model description is larger than %d MiB, which is the limit."),
          LARGEST_DESCRIPTION);
  return count == 0;
}

static bool inspect(GBytes *bytes, GHashTable *paths, GByteArray *text, GError **error) {
  g_auto(Walk) walk = {0};
  if (!begin_walk(&walk, bytes, error))
    return false;
  while (next_file(&walk, error)) {
    if (!walk.path)
      return text->len > 0 || ha_fmu_refuse_file(error, _("It holds no modelDescription.xml."));
    if (!g_hash_table_add(paths, g_strdup(walk.path)))
      return ha_fmu_refuse_file(error, _("It holds two files of the same name."));
    if (g_str_equal(walk.path, "modelDescription.xml") && !read_description(&walk, text, error))
      return false;
  }
  return false;
}

GBytes *ha_fmu_inspect_archive(GBytes *bytes, GHashTable *paths, GError **error) {
  g_autoptr(GByteArray) text = g_byte_array_new();
  return inspect(bytes, paths, text, error) ? g_byte_array_free_to_bytes(g_steal_pointer(&text))
                                            : NULL;
}

static bool refuse_writing(GError **error) {
  return ha_fmu_refuse_file(error, _("It cannot be unpacked into “%s”: %s."), g_get_tmp_dir(),
                            g_strerror(errno));
}

static bool write_file(Walk *walk, const HaScratchFolder *folder, GError **error) {
  g_autofree char *path = ha_scratch_folder_prepare(folder, walk->path);
  int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_NOFOLLOW | O_CLOEXEC, 0700);
  FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
  if (!stream)
    return refuse_writing(error);
  guint8 chunk[CHUNK];
  gssize count = 0;
  while ((count = read_chunk(walk, chunk, error)) > 0 &&
         fwrite(chunk, 1, count, stream) == (gsize)count)
    continue;
  bool written = fclose(stream) == 0 && count == 0;
  return count >= 0 && (written || refuse_writing(error));
}

static bool unpack(GBytes *bytes, const HaScratchFolder *folder, GError **error) {
  g_auto(Walk) walk = {0};
  if (!begin_walk(&walk, bytes, error))
    return false;
  while (next_file(&walk, error)) {
    if (!walk.path)
      return true;
    bool needed =
        !g_str_has_prefix(walk.path, "sources/") && !g_str_has_prefix(walk.path, "documentation/");
    if (needed && !write_file(&walk, folder, error))
      return false;
  }
  return false;
}

HaScratchFolder *ha_fmu_file_unpack(const HaFmuFile *file, GError **error) {
  g_autoptr(HaScratchFolder) folder = ha_scratch_folder_new(error);
  return folder && unpack(file->bytes, folder, error) ? g_steal_pointer(&folder) : NULL;
}
