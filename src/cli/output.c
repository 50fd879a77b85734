#include "cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <unistd.h>

static const char *volatile unfinished_draft;

static void drop_draft_and_end(int number) {
  if (unfinished_draft)
    unlink(unfinished_draft);
  signal(number, SIG_DFL);
  raise(number);
}

static void drop_when_interrupted(const char *draft) {
  static const int numbers[] = {SIGHUP, SIGINT, SIGTERM};
  unfinished_draft = draft;
  for (guint i = 0; i < G_N_ELEMENTS(numbers); i++)
    if (signal(numbers[i], drop_draft_and_end) == SIG_IGN)
      signal(numbers[i], SIG_IGN);
}

static bool fail(GError **error) {
  int code = errno;
  g_set_error_literal(error, G_IO_ERROR, g_io_error_from_errno(code), g_strerror(code));
  return false;
}

/* A device, a pipe or a link is written through, since a rename would replace it. */
static void open_draft(HaOutput *output) {
  GStatBuf old;
  if (g_lstat(output->path, &old) != 0 || !S_ISREG(old.st_mode) || old.st_nlink > 1 ||
      g_access(output->path, W_OK) != 0)
    return;
  g_autofree char *folder = g_path_get_dirname(output->path);
  g_autofree char *draft = g_build_filename(folder, ".halfarrow-XXXXXX", NULL);
  int file = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file < 0)
    return;
  fchmod(file, old.st_mode & ACCESSPERMS);
  output->stream = fdopen(file, "w");
  output->draft = g_steal_pointer(&draft);
  drop_when_interrupted(output->draft);
}

bool ha_output_open(HaOutput *output, const char *path, GError **error) {
  *output = (HaOutput){.stream = path ? NULL : stdout, .path = path};
  if (path)
    open_draft(output);
  if (path && !output->draft)
    output->stream = fopen(path, "we");
  return output->stream || fail(error);
}

static void forget_draft(HaOutput *output) {
  unfinished_draft = NULL;
  g_clear_pointer(&output->draft, g_free);
}

bool ha_output_commit(HaOutput *output, GError **error) {
  FILE *stream = g_steal_pointer(&output->stream);
  if ((output->path ? fclose(stream) : fflush(stream)) != 0 ||
      (output->draft && g_rename(output->draft, output->path) != 0))
    return fail(error);
  forget_draft(output);
  return true;
}

void ha_output_clear(HaOutput *output) {
  if (output->stream && output->path)
    fclose(output->stream);
  if (output->draft)
    g_unlink(output->draft);
  forget_draft(output);
}
