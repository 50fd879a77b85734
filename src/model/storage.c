/* Documents on disk. */
#include "model/document-private.h"

#include "base/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

enum { MOST_LINKS = 40, LARGEST_FILE_MIB = 256, PERMISSION_BITS = 07777, NEW_FILE_MODE = 0666 };

static void set_file_error(GError **error, int code, const char *what) {
  g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code), "%s: %s", what, g_strerror(code));
}

/* These return 0, or an errno value. */

static int read_all(const char *path, GString *bytes) {
  int file = g_open(path, O_RDONLY | O_CLOEXEC, 0);
  if (file < 0)
    return errno;
  int code = 0;
  char block[1 << 16];
  for (gssize count = 0; !code && (count = read(file, block, sizeof block));) {
    if (count > 0)
      g_string_append_len(bytes, block, count);
    else if (errno != EINTR)
      code = errno;
    if (bytes->len > (gsize)LARGEST_FILE_MIB << 20)
      code = EFBIG;
  }
  close(file);
  return code;
}

static int write_all(int file, const char *text) {
  for (gsize left = strlen(text); left;) {
    gssize count = write(file, text, left);
    if (count < 0 && errno != EINTR)
      return errno;
    text += MAX(count, 0);
    left -= MAX(count, 0);
  }
  return fsync(file) && errno != EINVAL ? errno : 0;
}

/* Some file systems have no owners or modes, which is no reason not to save. */
static void copy_access(int file, const GStatBuf *old) {
  if (fchown(file, old->st_uid, old->st_gid) && fchown(file, -1, old->st_gid))
    g_debug("The file’s owner was not kept: %s", g_strerror(errno));
  if (fchmod(file, old->st_mode & PERMISSION_BITS))
    g_debug("The file’s mode was not kept: %s", g_strerror(errno));
}

static int replace_file(const char *path, const char *text) {
  GStatBuf old;
  bool exists = !g_stat(path, &old);
  if (!exists && errno != ENOENT)
    return errno;
  if (exists && !S_ISREG(old.st_mode))
    return S_ISDIR(old.st_mode) ? EISDIR : ENOTSUP;
  if (exists && g_access(path, W_OK))
    return errno;
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *draft = g_build_filename(folder, ".halfarrow-XXXXXX", NULL);
  int file = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
  if (file < 0)
    return errno;
  if (exists)
    copy_access(file, &old);
  int code = write_all(file, text);
  if (close(file) && !code)
    code = errno;
  if (!code && g_rename(draft, path))
    code = errno;
  if (code)
    g_unlink(draft);
  return code;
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

HaDocument *ha_document_load(const char *path, GError **error) {
  g_autoptr(GString) bytes = g_string_new(NULL);
  int code = read_all(path, bytes);
  if (!code)
    return ha_document_read(bytes->str, bytes->len, path);
  g_autofree char *name = g_filename_display_name(path);
  g_autofree char *what = g_strdup_printf(_("“%s” cannot be read"), name);
  set_file_error(error, code, what);
  return NULL;
}

bool ha_document_save(HaDocument *document, const char *path, GError **error) {
  g_autofree char *text = ha_document_write(document);
  g_autofree char *target = follow_links(path);
  int code = replace_file(target, text);
  if (code) {
    g_autofree char *name = g_filename_display_name(path);
    g_autofree char *what = g_strdup_printf(_("“%s” cannot be written"), name);
    set_file_error(error, code, what);
    return false;
  }
  char *copy = g_strdup(path);
  g_free(document->path);
  document->path = copy;
  ha_history_mark_saved(document->history);
  return true;
}
