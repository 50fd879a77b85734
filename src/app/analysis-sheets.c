#include "app/analysis-sheets.h"

#include "base/i18n.h"
#include "base/number.h"
#include "exchange/linear-text.h"

enum { COLUMN_GAP = 18, ROW_GAP = 4, PART_GAP = 12, VALUE_DIGITS = 6 };

GtkWidget *ha_sheet_label_new(const char *text, const char *style) {
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "yalign", 0.0, NULL);
  if (style)
    gtk_widget_add_css_class(label, style);
  return label;
}

/* Takes the text. */
static GtkWidget *new_figures(char *text) {
  g_autofree char *taken = text;
  GtkWidget *label = ha_sheet_label_new(taken, "numeric");
  g_object_set(label, "wrap", TRUE, "selectable", TRUE, NULL);
  return label;
}

static GtkGrid *new_grid(void) {
  return g_object_new(GTK_TYPE_GRID, "column-spacing", COLUMN_GAP, "row-spacing", ROW_GAP, NULL);
}

static GtkWidget *new_sheet(GtkWidget *top, GtkGrid *grid) {
  GtkWidget *sheet = gtk_box_new(GTK_ORIENTATION_VERTICAL, PART_GAP);
  gtk_widget_add_css_class(sheet, "sheet");
  gtk_box_append(GTK_BOX(sheet), top);
  gtk_box_append(GTK_BOX(sheet), GTK_WIDGET(grid));
  return sheet;
}

static void add_values(GtkGrid *grid, int *row, const char *title,
                       const HaLinearVariable *variables, guint count) {
  if (count)
    gtk_grid_attach(grid, ha_sheet_label_new(title, "dim-label"), 0, *row, 1, 1);
  for (guint i = 0; i < count; i++, ++*row) {
    char digits[HA_NUMBER_SIZE];
    GString *value = g_string_new(ha_number_round(digits, variables[i].value + 0.0, VALUE_DIGITS));
    g_string_replace(value, "-", "−", 0);
    if (variables[i].unit)
      g_string_append_printf(value, "\u00a0%s", variables[i].unit);
    GtkWidget *figures = new_figures(g_string_free(value, FALSE));
    gtk_widget_set_focusable(figures, FALSE);
    gtk_grid_attach(grid, ha_sheet_label_new(variables[i].name, NULL), 1, *row, 1, 1);
    gtk_grid_attach(grid, figures, 2, *row, 1, 1);
  }
}

GtkWidget *ha_point_sheet_new(const HaLinearModel *model) {
  g_autofree char *point = ha_linear_point_text(model);
  GtkGrid *grid = new_grid();
  int row = 0;
  add_values(grid, &row, _("States"), model->states, model->n_states);
  add_values(grid, &row, _("Input"), model->inputs, model->n_inputs);
  add_values(grid, &row, _("Output"), model->outputs, model->n_outputs);
  return new_sheet(ha_sheet_label_new(point, "heading"), grid);
}

static GtkWidget *new_fraction(const char *above, const char *below) {
  GtkWidget *fraction = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                     "valign", GTK_ALIGN_CENTER, "spacing", 2, NULL);
  const char *parts[] = {above, g_str_equal(below, "1") ? NULL : below};
  for (guint i = 0; i < G_N_ELEMENTS(parts) && parts[i]; i++) {
    if (i)
      gtk_box_append(GTK_BOX(fraction), gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    gtk_box_append(GTK_BOX(fraction), g_object_new(GTK_TYPE_LABEL, "label", parts[i], "wrap", TRUE,
                                                   "justify", GTK_JUSTIFY_CENTER, NULL));
  }
  return fraction;
}

static GtkWidget *new_formula(const HaTransfer *transfer, const char *name) {
  g_autofree char *above = NULL, *below = NULL;
  if (!ha_transfer_text(transfer, HA_FIGURES_TO_READ, &above, &below))
    return ha_sheet_label_new(name, "heading");
  GtkWidget *formula = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, PART_GAP);
  gtk_widget_add_css_class(formula, "fraction");
  g_auto(GStrv) names = g_strsplit(name, " / ", 2);
  gtk_box_append(GTK_BOX(formula), new_fraction(names[0], names[1]));
  gtk_box_append(GTK_BOX(formula), gtk_label_new("="));
  gtk_box_append(GTK_BOX(formula), new_fraction(above, below));
  return formula;
}

GtkWidget *ha_transfer_sheet_new(const HaTransfer *transfer, const char *name) {
  const char *titles[] = {_("Poles"), _("Zeros"), _("Static gain")};
  char *figures[] = {ha_roots_text(transfer->poles, transfer->n_poles, HA_FIGURES_TO_READ),
                     ha_roots_text(transfer->zeros, transfer->n_zeros, HA_FIGURES_TO_READ),
                     ha_figure_text(transfer->static_gain, HA_FIGURES_TO_READ)};
  GtkGrid *grid = new_grid();
  for (int i = 0; i < (int)G_N_ELEMENTS(titles); i++) {
    gtk_grid_attach(grid, ha_sheet_label_new(titles[i], "dim-label"), 0, i, 1, 1);
    gtk_grid_attach(grid, new_figures(figures[i]), 1, i, 1, 1);
  }
  return new_sheet(new_formula(transfer, name), grid);
}
