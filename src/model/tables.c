/* table() and data(). */
#include "base/i18n.h"
#include "base/number.h"
#include "expr/walk.h"
#include "model/builder.h"
#include "model/data.h"
#include "model/spelling.h"

#include <math.h>

/* Piece 0 lies before the first point, and piece `count` after the last. */
static const HaExpr *piece(HaPool *pool, const HaExpr *x, const HaExpr *const *points, guint count,
                           guint index) {
  if (index == 0)
    return points[1];
  const HaExpr *const *p = &points[2 * (index - 1)];
  if (index == count || p[0] == p[2])
    return p[1];
  const HaExpr *rise = ha_sub(pool, p[3], p[1]);
  const HaExpr *slope = ha_div(pool, rise, ha_sub(pool, p[2], p[0]));
  return ha_add(pool, p[1], ha_mul(pool, slope, ha_sub(pool, x, p[0])));
}

static const HaExpr *choose_piece(HaPool *pool, const HaExpr *x, const HaExpr *const *points,
                                  guint count, guint first, guint last) {
  if (first == last)
    return piece(pool, x, points, count, first);
  guint middle = (first + last) / 2;
  const HaExpr *before = choose_piece(pool, x, points, count, first, middle);
  const HaExpr *after = choose_piece(pool, x, points, count, middle + 1, last);
  return ha_if(pool, ha_binary(pool, HA_OP_LESS, x, points[2 * middle]), before, after);
}

static bool check_points(HaBuilder *builder, const HaContext *context, const HaSyntax *call,
                         const HaExpr *const *args) {
  double previous = -INFINITY;
  for (guint i = 1; i < call->n_args; i++) {
    if (!args[i]->constant)
      continue;
    double value = ha_expr_evaluate(args[i], builder->graph->values);
    if (!isfinite(value)) {
      ha_context_error(builder, context, call->args[i]->start,
                       _("In “%s”, this point of the table is not a finite number."),
                       context->path);
      return false;
    }
    if (i % 2 == 0)
      continue;
    if (value < previous) {
      char texts[2][HA_NUMBER_SIZE];
      ha_context_error(builder, context, call->args[i]->start,
                       _("In “%s”, the table goes back from x = %s to x = %s. List its points as "
                         "x1, y1, x2, y2, … with x rising."),
                       context->path, ha_number_round(texts[0], previous, HA_SHOWN_DIGITS),
                       ha_number_round(texts[1], value, HA_SHOWN_DIGITS));
      return false;
    }
    previous = value;
  }
  return true;
}

const HaExpr *ha_builder_lower_table(HaBuilder *builder, const HaContext *context,
                                     const HaSyntax *call, const HaExpr *const *args) {
  HaPool *pool = builder->graph->pool;
  if (!check_points(builder, context, call, args))
    return NULL;
  guint count = call->n_args / 2;
  if (count == 1)
    return args[2];
  for (guint i = 1; i < call->n_args; i++)
    if (!args[i]->constant)
      return choose_piece(pool, args[0], args + 1, count, 0, count);
  return ha_apply(pool, HA_OP_TABLE, args, call->n_args);
}

/* Each file is read, and its fault reported, once. */
static const HaData *open_data(HaBuilder *builder, const HaContext *context, const HaSyntax *file) {
  g_autoptr(GError) error = NULL;
  g_autofree char *path = ha_library_locate(context->site.scope->document, file->text, &error);
  const char *key = path ? path : file->text;
  gpointer data = NULL;
  if (g_hash_table_lookup_extended(builder->data, key, NULL, &data))
    return data;
  data = path ? ha_data_load(path, &error) : NULL;
  if (!data)
    ha_context_error(builder, context, file->start, "%s", error->message);
  g_hash_table_insert(builder->data, g_strdup(key), data);
  return data;
}

static void report_unknown_column(HaBuilder *builder, const HaContext *context,
                                  const HaSyntax *call, const HaData *data) {
  const HaSyntax *column = call->args[1];
  const char *const *names = ha_data_names(data);
  g_autofree char *list = ha_quote_names(names, g_strv_length((char **)names));
  g_autofree char *advice = g_strdup_printf(_("It has %s."), list);
  HaDiagnostic *diagnostic =
      ha_context_error(builder, context, column->start, _("“%s” has no column “%s”."),
                       call->args[0]->text, column->text);
  ha_site_suggest(context->site, diagnostic, column->start, column->text,
                  ha_nearest_of(column->text, names), advice);
}

/* data() is against the first column. Where that cannot be, a column called time will do for t. */
static GArray *read_points(const HaData *data, const HaSyntax *call, bool by_time,
                           GPtrArray *remarks, GError **error) {
  const char *file = call->args[0]->text, *column = call->args[1]->text;
  guint time = by_time ? ha_data_time_column(data) : 0;
  if (time == 0)
    return ha_data_points(data, column, remarks, error);
  GArray *points = ha_data_points(data, column, remarks, NULL);
  if (points) {
    g_ptr_array_add(remarks,
                    g_strdup_printf(_("“%s” is read against its first column, though column %u "
                                      "seems to be the time. If it is, put it first."),
                                    file, time + 1));
    return points;
  }
  g_ptr_array_set_size(remarks, 0);
  g_ptr_array_add(
      remarks,
      g_strdup_printf(
          _("“%s” is read against the time in column %u, since its first column will not do."),
          file, time + 1));
  return ha_data_history(data, column, remarks, error);
}

const HaExpr *ha_builder_lower_data(HaBuilder *builder, const HaContext *context,
                                    const HaSyntax *call, const HaExpr *x) {
  HaPool *pool = builder->graph->pool;
  const HaData *data = open_data(builder, context, call->args[0]);
  if (!data)
    return NULL;
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GArray) points = read_points(data, call, x == builder->graph->time, remarks, &error);
  for (guint i = 0; i < remarks->len; i++)
    ha_builder_report(builder, HA_SEVERITY_WARNING, context->site, call->start, NULL, "%s",
                      (const char *)remarks->pdata[i]);
  if (g_error_matches(error, HA_DATA_ERROR, HA_DATA_ERROR_NO_COLUMN))
    report_unknown_column(builder, context, call, data);
  else if (error)
    ha_context_error(builder, context, call->args[0]->start, "%s", error->message);
  if (!points || !x)
    return NULL;
  g_autofree const HaExpr **args = g_new(const HaExpr *, points->len + 1);
  args[0] = x;
  for (guint i = 0; i < points->len; i++)
    args[i + 1] = ha_number(pool, g_array_index(points, double, i));
  return points->len == 2 ? args[2] : ha_apply(pool, HA_OP_TABLE, args, points->len + 1);
}
