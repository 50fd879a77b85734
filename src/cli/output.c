#include "cli/output.h"

#include <errno.h>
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

static bool open_output(HaOutput *output, const char *path, bool draft_new_file, GError **error) {
  *output = (HaOutput){0};
  /* Devices, pipes and links such as /dev/stdout are written through, as is a file in a folder that
   * takes no draft. */
  GStatBuf old;
  if (path && (g_lstat(path, &old) == 0 ? S_ISREG(old.st_mode) : draft_new_file))
    output->draft = ha_draft_file_new(path, NULL);
  if (output->draft) {
    output->stream = ha_draft_file_stream(output->draft);
    drop_when_interrupted(g_intern_string(ha_draft_file_path(output->draft)));
  } else {
    output->stream = path ? fopen(path, "we") : stdout;
  }
  return output->stream || fail(error);
}

bool ha_output_open(HaOutput *output, const char *path, GError **error) {
  return open_output(output, path, false, error);
}

bool ha_output_commit(HaOutput *output, GError **error) {
  FILE *stream = g_steal_pointer(&output->stream);
  if (output->draft)
    return ha_draft_file_close(output->draft, error) && ha_draft_file_commit(output->draft, error);
  return fclose(stream) == 0 || fail(error);
}

void ha_output_clear(HaOutput *output) {
  if (output->draft)
    ha_draft_file_free(output->draft);
  else if (output->stream)
    fclose(output->stream);
  unfinished_draft = NULL;
  *output = (HaOutput){0};
}

bool ha_output_write_whole(const char *path, GBytes *bytes, GError **error) {
  gsize size = 0;
  const void *data = g_bytes_get_data(bytes, &size);
  HaOutput output;
  bool done = open_output(&output, path, true, error) &&
              (fwrite(data, 1, size, output.stream) == size || fail(error)) &&
              ha_output_commit(&output, error);
  ha_output_clear(&output);
  return done;
}
