#include "cli/linear-report.h"

#include "base/i18n.h"
#include "exchange/linear-text.h"

enum { MOST_NAMED = 6, GAP = 2 };

/* Cells by rows, set in columns. Takes them. */
static void append_table(GString *text, GPtrArray *cells, guint width) {
  g_autoptr(GPtrArray) taken = cells;
  g_autofree glong *widths = g_new0(glong, width);
  for (guint k = 0; k < taken->len; k++)
    widths[k % width] = MAX(widths[k % width], g_utf8_strlen(taken->pdata[k], -1));
  glong padding = 0;
  for (guint k = 0; k < taken->len; k++) {
    const char *cell = taken->pdata[k];
    bool last = (k + 1) % width == 0;
    g_string_append_printf(text, "%*s%s%s", (int)(*cell ? padding + GAP : 0), "", cell,
                           last ? "\n" : "");
    padding = last ? 0 : (*cell ? 0 : padding + GAP) + widths[k % width] - g_utf8_strlen(cell, -1);
  }
}

static char *figure(double value) {
  return ha_figure_text(value, HA_FIGURES_TO_PASTE);
}

static void append_values(GString *text, const char *title, const HaLinearVariable *variables,
                          guint count) {
  if (!count)
    return;
  GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < count; i++) {
    g_ptr_array_add(cells, g_strdup(variables[i].name));
    g_ptr_array_add(cells, figure(variables[i].value));
    g_ptr_array_add(cells, g_strdup(variables[i].unit ? variables[i].unit : ""));
  }
  g_string_append_printf(text, "\n%s\n", title);
  append_table(text, cells, 3);
}

static void append_matrix(GString *text, const char *name, const double *matrix, guint n_rows,
                          guint n_columns) {
  if (!n_rows || !n_columns)
    return;
  GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
  for (gsize k = 0; k < (gsize)n_rows * n_columns; k++)
    g_ptr_array_add(cells, figure(matrix[k]));
  g_string_append_printf(text, "\n%s =\n", name);
  append_table(text, cells, n_columns);
}

static void append_matrices(GString *text, const HaLinearModel *model) {
  const gsize n = model->n_states, m = model->n_inputs, p = model->n_outputs;
  append_matrix(text, "A", model->a, n, n);
  append_matrix(text, "B", model->b, n, m);
  append_matrix(text, "C", model->c, p, n);
  for (guint k = 0; k < model->n_d; k++) {
    g_autofree char *name = k ? g_strdup_printf("D%u", k) : g_strdup("D");
    append_matrix(text, name, model->d + k * p * m, p, m);
  }
  for (guint k = 0; k < model->n_shifts; k++) {
    g_autofree char *name = g_strdup_printf("S%u", k);
    append_matrix(text, name, model->shifts + k * n * m, n, m);
  }
}

static void append_modes(GString *text, const HaModes *modes) {
  const char *headings[] = {_("Eigenvalue"), "rad/s", "Hz", _("Damping"), _("Elements")};
  GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
  for (guint k = 0; modes->count && k < G_N_ELEMENTS(headings); k++)
    g_ptr_array_add(cells, g_strdup(headings[k]));
  for (guint k = 0; k < modes->count; k++) {
    const HaNaturalMode *mode = &modes->modes[k];
    g_ptr_array_add(cells, ha_root_text(mode->real, mode->imaginary, HA_FIGURES_TO_PASTE));
    g_ptr_array_add(cells, figure(mode->frequency));
    g_ptr_array_add(cells, figure(mode->frequency / (2 * G_PI)));
    g_ptr_array_add(cells, figure(mode->damping));
    g_ptr_array_add(cells, ha_participants_text(mode, MOST_NAMED));
  }
  g_autofree char *verdict = ha_modes_verdict(modes);
  g_string_append_printf(text, "\n%s\n", verdict);
  append_table(text, cells, G_N_ELEMENTS(headings));
}

static void append_transfer(GString *text, const HaTransfer *transfer, const char *input,
                            const char *output) {
  g_autofree char *above = NULL, *below = NULL;
  g_string_append_printf(text, "\n%s / %s", output, input);
  if (ha_transfer_text(transfer, HA_FIGURES_TO_PASTE, &above, &below))
    g_string_append_printf(text, transfer->n_poles ? " = (%s) / (%s)" : " = %s", above, below);
  g_string_append_c(text, '\n');
  if (!transfer->factors_hold) {
    g_string_append_printf(text, "  %s\n", ha_transfer_doubt_text());
    return;
  }
  char *cells[] = {g_strdup(_("Poles")),
                   ha_roots_text(transfer->poles, transfer->n_poles, HA_FIGURES_TO_PASTE),
                   g_strdup(_("Zeros")),
                   ha_roots_text(transfer->zeros, transfer->n_zeros, HA_FIGURES_TO_PASTE),
                   g_strdup(_("Static gain")),
                   figure(transfer->static_gain)};
  GPtrArray *table = g_ptr_array_new_with_free_func(g_free);
  for (guint k = 0; k < G_N_ELEMENTS(cells); k++)
    g_ptr_array_add(table, cells[k]);
  append_table(text, table, 2);
}

GString *ha_linear_report_text(const HaLinearReport *report) {
  const HaLinearModel *model = report->model;
  g_autofree char *point = ha_linear_point_text(model);
  GString *text = g_string_append_c(g_string_new(point), '\n');
  append_values(text, _("States"), model->states, model->n_states);
  append_values(text, _("Inputs"), model->inputs, model->n_inputs);
  append_values(text, _("Outputs"), model->outputs, model->n_outputs);
  append_matrices(text, model);
  append_modes(text, report->modes);
  for (guint k = 0; report->transfers && k < model->n_outputs * model->n_inputs; k++)
    append_transfer(text, report->transfers[k], model->inputs[k % model->n_inputs].name,
                    model->outputs[k / model->n_inputs].name);
  return text;
}
