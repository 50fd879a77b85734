/* Documents on disk. */
#include "model/storage.h"

#include "model/document-private.h"

#include "base/draft-file.h"
#include "base/i18n.h"
#include "model/most.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

enum { MOST_LINES = 4000000 };

/* Returns 0, or an errno value. A pipe or a device tells no size, so the bytes are counted too. */
static int read_all(const char *path, gsize most, GString *bytes) {
  int file = g_open(path, O_RDONLY | O_CLOEXEC, 0);
  if (file < 0)
    return errno;
  struct stat status;
  int code = fstat(file, &status) == 0 && (guint64)status.st_size > most ? EFBIG : 0;
  char block[1 << 16];
  for (gssize count = 0; !code && (count = read(file, block, sizeof block));) {
    if (count < 0)
      code = errno == EINTR ? 0 : errno;
    else if (bytes->len + count > most)
      code = EFBIG;
    else
      g_string_append_len(bytes, block, count);
  }
  close(file);
  return code;
}

GString *ha_read_file(const char *path, int most_mib, GError **error) {
  g_autoptr(GString) bytes = g_string_new(NULL);
  int code = read_all(path, (gsize)most_mib << 20, bytes);
  if (!code)
    return g_steal_pointer(&bytes);
  g_autofree char *name = g_filename_display_name(path);
  if (code == EFBIG)
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED,
                _("“%s” is larger than %d MiB, which is the limit. Check that it is the right "
                  "file, or make it smaller."),
                name, most_mib);
  else
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code), _("“%s” cannot be read: %s"),
                name, g_strerror(code));
  return NULL;
}

static bool has_too_many(const GString *bytes, char line_break) {
  const char *at = bytes->str, *end = at + bytes->len;
  for (guint count = 0; (at = memchr(at, line_break, end - at)); at++)
    if (++count > MOST_LINES)
      return true;
  return false;
}

/* Even an empty line takes a few hundred bytes once it is read. */
GString *ha_read_model_file(const char *path, GError **error) {
  g_autoptr(GString) bytes = ha_read_file(path, HA_MOST_MODEL_MIB, error);
  if (!bytes || !(has_too_many(bytes, '\n') || has_too_many(bytes, '\r')))
    return g_steal_pointer(&bytes);
  g_autofree char *name = g_filename_display_name(path);
  g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED,
              _("“%s” has more than %d lines, which is the limit. Check that it is the right "
                "file, or make it smaller."),
              name, MOST_LINES);
  return NULL;
}

HaDocument *ha_document_load(const char *path, GError **error) {
  g_autoptr(GString) bytes = ha_read_model_file(path, error);
  return bytes ? ha_document_read(bytes->str, bytes->len, path) : NULL;
}

static bool replace_file(const char *path, const char *text, GError **error) {
  g_autoptr(HaDraftFile) draft = ha_draft_file_new(path, error);
  if (!draft)
    return false;
  if (fputs(text, ha_draft_file_stream(draft)) == EOF) {
    int code = errno;
    g_set_error_literal(error, G_IO_ERROR, g_io_error_from_errno(code), g_strerror(code));
    return false;
  }
  return ha_draft_file_close(draft, error) && ha_draft_file_commit(draft, error);
}

bool ha_document_save(HaDocument *document, const char *path, GError **error) {
  g_autofree char *text = ha_document_write(document);
  if (!replace_file(path, text, error)) {
    g_autofree char *name = g_filename_display_name(path);
    g_prefix_error(error, _("“%s” cannot be written: "), name);
    return false;
  }
  char *copy = g_strdup(path);
  g_free(document->path);
  document->path = copy;
  ha_history_mark_saved(document->history);
  return true;
}
