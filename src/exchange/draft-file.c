#include "exchange/draft-file.h"

#include "base/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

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

HaDraftFile *ha_draft_file_new(const char *path, GError **error) {
  g_autoptr(HaDraftFile) draft = g_new0(HaDraftFile, 1);
  /* A link stays a link. */
  g_autofree char *real = realpath(path, NULL);
  draft->destination = g_strdup(real ? real : path);
  GStatBuf old;
  bool exists = g_stat(draft->destination, &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
                        _("It is not an ordinary file"));
    return NULL;
  }
  if (exists && !check(g_access(draft->destination, W_OK) == 0, error))
    return NULL;

  g_autofree char *folder = g_path_get_dirname(draft->destination);
  g_autofree char *pattern = g_build_filename(folder, ".halfarrow-XXXXXX", NULL);
  int descriptor =
      g_mkstemp_full(pattern, O_WRONLY | O_CLOEXEC, exists ? (int)(old.st_mode & 0777) : 0666);
  if (!check(descriptor >= 0, error))
    return NULL;
  draft->path = g_steal_pointer(&pattern);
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
