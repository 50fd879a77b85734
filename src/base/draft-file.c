#include "base/draft-file.h"

#include "base/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

enum { MOST_LINKS = 40, PERMISSION_BITS = 0777, NEW_FILE_MODE = 0666 };

struct HaDraftFile {
  char *destination;
  char *path; /* NULL while there is no draft on the disk */
  FILE *stream;
};

/* Passes on `done`, with errno as the reason if it is false. */
static bool check(bool done, GError **error) {
  int reason = errno;
  if (!done)
    g_set_error_literal(error, G_IO_ERROR, g_io_error_from_errno(reason), g_strerror(reason));
  return done;
}

/* Also to a file that does not exist yet. */
static char *follow_links(const char *path) {
  char *target = g_strdup(path);
  for (int i = 0; i < MOST_LINKS; i++) {
    g_autofree char *link = g_file_read_link(target, NULL);
    if (!link)
      break;
    g_autofree char *folder = g_path_get_dirname(target);
    g_free(target);
    target = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
  }
  return target;
}

/* Some file systems have no owners or modes, which is no reason not to save. */
static void copy_access(int file, const GStatBuf *old) {
  if (fchown(file, old->st_uid, old->st_gid) && fchown(file, -1, old->st_gid))
    g_debug("The file’s owner was not kept: %s", g_strerror(errno));
  if (fchmod(file, old->st_mode & PERMISSION_BITS))
    g_debug("The file’s mode was not kept: %s", g_strerror(errno));
}

HaDraftFile *ha_draft_file_new(const char *path, GError **error) {
  g_autoptr(HaDraftFile) draft = g_new0(HaDraftFile, 1);
  /* A link stays a link. */
  draft->destination = follow_links(path);
  GStatBuf old;
  bool exists = g_stat(draft->destination, &old) == 0;
  if (!check(exists || errno == ENOENT, error))
    return NULL;
  if (exists && !S_ISREG(old.st_mode)) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
                        _("It is not an ordinary file"));
    return NULL;
  }
  if (exists && !check(g_access(draft->destination, W_OK) == 0, error))
    return NULL;

  g_autofree char *folder = g_path_get_dirname(draft->destination);
  g_autofree char *pattern = g_build_filename(folder, ".halfarrow-XXXXXX", NULL);
  int descriptor = g_mkstemp_full(pattern, O_WRONLY | O_CLOEXEC,
                                  exists ? (int)(old.st_mode & PERMISSION_BITS) : NEW_FILE_MODE);
  if (!check(descriptor >= 0, error))
    return NULL;
  draft->path = g_steal_pointer(&pattern);
  if (exists)
    copy_access(descriptor, &old);
  draft->stream = fdopen(descriptor, "w");
  if (check(draft->stream != NULL, error))
    return g_steal_pointer(&draft);
  close(descriptor);
  return NULL;
}

void ha_draft_file_free(HaDraftFile *draft) {
  if (draft->stream)
    fclose(draft->stream);
  if (draft->path)
    g_unlink(draft->path);
  g_free(draft->path);
  g_free(draft->destination);
  g_free(draft);
}

FILE *ha_draft_file_stream(const HaDraftFile *draft) {
  return draft->stream;
}

const char *ha_draft_file_path(const HaDraftFile *draft) {
  return draft->path;
}

bool ha_draft_file_close(HaDraftFile *draft, GError **error) {
  return check(fflush(draft->stream) == 0 && fsync(fileno(draft->stream)) == 0 &&
                   fclose(g_steal_pointer(&draft->stream)) == 0,
               error);
}

bool ha_draft_file_commit(HaDraftFile *draft, GError **error) {
  g_assert(!draft->stream);
  if (!check(g_rename(draft->path, draft->destination) == 0, error))
    return false;
  g_clear_pointer(&draft->path, g_free);
  return true;
}

bool ha_draft_file_write_whole(const char *path, GBytes *bytes, GError **error) {
  g_autoptr(HaDraftFile) draft = ha_draft_file_new(path, error);
  if (!draft)
    return false;
  gsize size = 0;
  const void *data = g_bytes_get_data(bytes, &size);
  if (fwrite(data, 1, size, ha_draft_file_stream(draft)) == size)
    return ha_draft_file_close(draft, error) && ha_draft_file_commit(draft, error);
  int code = errno;
  g_set_error_literal(error, G_IO_ERROR, g_io_error_from_errno(code), g_strerror(code));
  return false;
}
