#include "app/plot-lines.h"

#include "model/edit.h"

GPtrArray *ha_plot_lines_names(const HaChart *chart) {
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; chart && i < chart->n_curves; i++)
    g_ptr_array_add(names, g_strdup(chart->curves[i].name));
  return names;
}

HaId ha_plot_lines_add(HaDocument *document, const GPtrArray *names, GError **error) {
  if (names->len == 0)
    return HA_NO_ID;
  g_autoptr(GString) text = g_string_new("plot");
  for (guint i = 0; i < names->len; i++)
    g_string_append_printf(text, "%s %s", i ? "," : "", (const char *)names->pdata[i]);
  return ha_edit_add_statement(document, HA_NO_ID, text->str, error);
}

bool ha_plot_lines_are_implied(const HaJob *job) {
  return job->charts->len > 0 && g_array_index(job->chart_ids, HaId, 0) == HA_NO_ID;
}

HaId ha_plot_lines_write_implied(HaDocument *document, const HaJob *job, guint chart,
                                 GError **error) {
  HaId wanted = HA_NO_ID;
  for (guint i = 0; i < job->charts->len; i++) {
    g_autoptr(GPtrArray) names = ha_plot_lines_names(&g_array_index(job->charts, HaChart, i));
    HaId line = ha_plot_lines_add(document, names, error);
    if (line == HA_NO_ID)
      break;
    if (i == chart)
      wanted = line;
  }
  return wanted;
}
