/* The measured data that a `plot` line lays over its chart. Nothing computed depends on it, so its
 * faults are only warnings. */
#include "model/builder.h"

#include "base/i18n.h"
#include "expr/lexer.h"
#include "model/data.h"
#include "model/library.h"

typedef struct {
  HaBuilder *builder;
  HaSite site;
  const HaArgument *file;
  const HaData *data;
  GArray *along; /* the points of the column that the chart is against */
  GArray *measured;
} Reader;

#define warn(reader, ...)                                                                          \
  ha_builder_report((reader)->builder, HA_SEVERITY_WARNING, (reader)->site, (reader)->file->start, \
                    NULL, __VA_ARGS__)

static GArray *read_points(Reader *reader, const char *column) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
  GArray *points = ha_data_history(reader->data, column, remarks, &error);
  for (guint i = 0; i < remarks->len; i++)
    ha_builder_report(reader->builder, HA_SEVERITY_NOTE, reader->site, reader->file->start, NULL,
                      "%s", (const char *)remarks->pdata[i]);
  if (error)
    warn(reader, "%s", error->message);
  return points;
}

/* Empty cells are passed over, so two columns are paired by what the time column says. */
static void read_column(Reader *reader, const char *column, const char *variable) {
  g_autoptr(GArray) points = read_points(reader, column);
  if (!points)
    return;
  HaArena *arena = reader->builder->arena;
  double *xs = ha_arena_array(arena, double, points->len / 2);
  double *values = ha_arena_array(arena, double, points->len / 2);
  const GArray *along = reader->along;
  gsize count = 0;
  for (guint i = 0, k = 0; i < points->len; i += 2) {
    double x = g_array_index(points, double, i);
    while (along && k < along->len && g_array_index(along, double, k) < x)
      k += 2;
    if (along && (k == along->len || g_array_index(along, double, k) > x))
      continue;
    xs[count] = along ? g_array_index(along, double, k + 1) : x;
    values[count++] = g_array_index(points, double, i + 1);
    k += 2;
  }
  HaMeasured measured = {ha_arena_strdup(arena, column), variable, count, xs, values};
  g_array_append_val(reader->measured, measured);
}

static void ask_for_column(Reader *reader, const char *const *names) {
  g_autofree char *list = ha_quote_names(names, g_strv_length((char **)names));
  HaDiagnostic *diagnostic =
      warn(reader,
           _("“%s” has no column named after a variable of this chart. It has %s. Choose one by "
             "adding column = \"…\"."),
           reader->file->value->text, list);
  if (!names[0])
    return;
  g_autofree char *label = g_strdup_printf(_("Show “%s”"), names[0]);
  g_autofree char *quoted = ha_text_quote(names[0]);
  g_autofree char *text = g_strconcat(", column = ", quoted, NULL);
  ha_site_offer_text(reader->site, diagnostic, label, reader->file->end, 0, text);
}

static bool find_along(Reader *reader, const char *against) {
  if (!against)
    return true;
  if (ha_data_has(reader->data, against))
    reader->along = read_points(reader, against);
  else
    warn(reader, _("This chart is against “%s”, but “%s” has no such column. Name one so."),
         against, reader->file->value->text);
  return reader->along != NULL;
}

static void read_columns(Reader *reader, const HaPlot *plot) {
  const HaArgument *column = ha_statement_argument(reader->site.statement, "column");
  if (column) {
    read_column(reader, column->value->text, plot->names[0]);
    return;
  }
  bool matched = false;
  for (guint i = 0; i < plot->n_names; i++)
    if (ha_data_has(reader->data, plot->names[i])) {
      read_column(reader, plot->names[i], plot->names[i]);
      matched = true;
    }
  if (matched)
    return;
  g_autoptr(GPtrArray) others = g_ptr_array_new();
  for (guint i = 0; ha_data_names(reader->data)[i]; i++)
    if (i != ha_data_time_column(reader->data))
      g_ptr_array_add(others, (gpointer)ha_data_names(reader->data)[i]);
  g_ptr_array_add(others, NULL);
  const char *const *names = (const char *const *)others->pdata;
  if (names[0] && !names[1])
    read_column(reader, names[0], plot->names[0]);
  else
    ask_for_column(reader, names);
}

void ha_builder_read_measured(HaBuilder *builder, HaSite site, HaPlot *plot) {
  Reader reader = {builder, site, .file = ha_statement_argument(site.statement, "data")};
  if (!reader.file || plot->n_names == 0)
    return;
  g_autoptr(GError) error = NULL;
  g_autofree char *path = ha_library_locate(builder->document, reader.file->value->text, &error);
  g_autoptr(HaData) data = path ? ha_data_load(path, &error) : NULL;
  if (!data) {
    warn(&reader, "%s", error->message);
    return;
  }
  g_autoptr(GArray) measured = g_array_new(FALSE, FALSE, sizeof(HaMeasured));
  reader.data = data;
  reader.measured = measured;
  if (find_along(&reader, plot->against))
    read_columns(&reader, plot);
  g_clear_pointer(&reader.along, g_array_unref);
  plot->n_measured = measured->len;
  plot->measured =
      ha_arena_copy(builder->arena, measured->data, measured->len * sizeof(HaMeasured));
}
