#include "exchange/csv.h"

#include "base/number.h"

#include <errno.h>
#include <string.h>

struct HaCsvWriter {
  FILE *stream;
  HaCsvStyle style;
  const HaGraph *graph;
  guint n_columns;
  GStrv names; /* NULL once the header is written */
  char *line;  /* room for the longest row */
  int failure; /* errno of the first write that failed */
};

void ha_csv_append_text(GString *line, HaCsvStyle style, const char *text) {
  bool quoted = strpbrk(text, "\"\r\n") || strchr(text, style.separator);
  g_string_append(line, quoted ? "\"" : "");
  g_string_append(line, *text && strchr("=+-@", *text) ? "'" : "");
  for (; *text; text++) {
    if (*text == '"')
      g_string_append_c(line, '"');
    g_string_append_c(line, *text);
  }
  g_string_append(line, quoted ? "\"" : "");
}

gsize ha_csv_format_number(char *text, HaCsvStyle style, double value) {
  gsize length = ha_number_format(text, value);
  char *point = style.decimal_mark == '.' ? NULL : memchr(text, '.', length);
  if (point)
    *point = style.decimal_mark;
  return length;
}

HaCsvWriter *ha_csv_writer_new(FILE *stream, const char *const *names) {
  HaCsvWriter *writer = g_new(HaCsvWriter, 1);
  *writer = (HaCsvWriter){.stream = stream,
                          .style = HA_CSV_PLAIN,
                          .n_columns = 1 + g_strv_length((char **)names),
                          .names = g_strdupv((char **)names)};
  writer->line = g_malloc_n(writer->n_columns, HA_NUMBER_SIZE);
  return writer;
}

void ha_csv_writer_free(HaCsvWriter *writer) {
  g_strfreev(writer->names);
  g_free(writer->line);
  g_free(writer);
}

void ha_csv_writer_set_style(HaCsvWriter *writer, HaCsvStyle style, const HaGraph *graph) {
  g_assert(writer->names && style.separator != style.decimal_mark);
  writer->style = style;
  writer->graph = graph;
}

static void put(HaCsvWriter *writer, const char *bytes, gsize length) {
  if (!writer->failure && fwrite(bytes, 1, length, writer->stream) != length)
    writer->failure = errno ? errno : EIO;
}

static void append_heading(const HaCsvWriter *writer, GString *line, const char *name) {
  g_autoptr(GString) text = g_string_new(name);
  HaVariable variable;
  if (writer->style.units && ha_graph_find_variable(writer->graph, name, &variable) &&
      variable.unit && *variable.unit)
    g_string_append_printf(text, " [%s]", variable.unit);
  ha_csv_append_text(g_string_append_c(line, writer->style.separator), writer->style, text->str);
}

static void put_header(HaCsvWriter *writer) {
  g_autoptr(GString) line = g_string_new(writer->style.units ? "time [s]" : "time");
  for (char **name = writer->names; *name; name++)
    append_heading(writer, line, *name);
  g_string_append_c(line, '\n');
  put(writer, line->str, line->len);
  g_clear_pointer(&writer->names, g_strfreev);
}

bool ha_csv_writer_take_row(const double *row, gpointer data) {
  HaCsvWriter *writer = data;
  if (writer->names)
    put_header(writer);
  char *end = writer->line;
  for (guint i = 0; i < writer->n_columns; i++) {
    end += ha_csv_format_number(end, writer->style, row[i]);
    *end++ = writer->style.separator;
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
