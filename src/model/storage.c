/* Documents on disk. */
#include "model/storage.h"

#include "model/document-private.h"

#include "base/draft-file.h"
#include "base/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

enum { LARGEST_FILE_MIB = 256 };

/* Returns 0, or an errno value. */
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

GString *ha_read_model_file(const char *path, GError **error) {
  g_autoptr(GString) bytes = g_string_new(NULL);
  int code = read_all(path, bytes);
  if (!code)
    return g_steal_pointer(&bytes);
  g_autofree char *name = g_filename_display_name(path);
  g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code), _("“%s” cannot be read: %s"),
              name, g_strerror(code));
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
