#include "exchange/csv.h"

#include "base/number.h"

#include <errno.h>
#include <string.h>

struct HaCsvWriter {
  FILE *stream;
  guint n_columns;
  GString *header; /* NULL once written */
  char *line;      /* room for the longest row */
  int failure;     /* errno of the first write that failed */
};

static void append_field(GString *line, const char *text) {
  if (!strpbrk(text, ",\"\r\n")) {
    g_string_append(line, text);
    return;
  }
  g_autoptr(GString) escaped = g_string_new(text);
  g_string_replace(escaped, "\"", "\"\"", 0);
  g_string_append_printf(line, "\"%s\"", escaped->str);
}

HaCsvWriter *ha_csv_writer_new(FILE *stream, const char *const *names) {
  HaCsvWriter *writer = g_new(HaCsvWriter, 1);
  *writer = (HaCsvWriter){.stream = stream, .n_columns = 1, .header = g_string_new("time")};
  for (; *names; names++, writer->n_columns++)
    append_field(g_string_append_c(writer->header, ','), *names);
  g_string_append_c(writer->header, '\n');
  writer->line = g_malloc_n(writer->n_columns, HA_NUMBER_SIZE);
  return writer;
}

void ha_csv_writer_free(HaCsvWriter *writer) {
  if (writer->header)
    g_string_free(writer->header, TRUE);
  g_free(writer->line);
  g_free(writer);
}

static void put(HaCsvWriter *writer, const char *bytes, gsize length) {
  if (!writer->failure && fwrite(bytes, 1, length, writer->stream) != length)
    writer->failure = errno ? errno : EIO;
}

bool ha_csv_writer_take_row(const double *row, gpointer data) {
  HaCsvWriter *writer = data;
  if (writer->header) {
    put(writer, writer->header->str, writer->header->len);
    g_string_free(g_steal_pointer(&writer->header), TRUE);
  }
  char *end = writer->line;
  for (guint i = 0; i < writer->n_columns; i++) {
    end += ha_number_format(end, row[i]);
    *end++ = ',';
  }
  end[-1] = '\n';
  put(writer, writer->line, end - writer->line);
  return !writer->failure;
}

bool ha_csv_writer_finish(HaCsvWriter *writer, GError **error) {
  if (!writer->failure && fflush(writer->stream) != 0)
    writer->failure = errno;
  if (writer->failure)
    g_set_error_literal(error, G_IO_ERROR, g_io_error_from_errno(writer->failure),
                        g_strerror(writer->failure));
  return !writer->failure;
}
