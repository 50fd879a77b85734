#include "app/analysis-sheets.h"

#include "base/i18n.h"
#include "exchange/linear-text.h"

#include <float.h>
#include <math.h>

enum { COLUMN_GAP = 12, ROW_GAP = 2, PART_GAP = 6, LARGEST_DENOMINATOR = 400000 };
/* The embedded weights are differences, and so a few roundings out. */
static const double ROUNDING = 4 * DBL_EPSILON;

/* As a fraction, if a continued fraction comes to one; else as a decimal. */
static char *coefficient_text(double value) {
  double rest = fabs(value), above[] = {0, 1}, below[] = {1, 0};
  for (;;) {
    double whole = floor(rest);
    double next_above = whole * above[1] + above[0], next_below = whole * below[1] + below[0];
    if (!(next_below <= LARGEST_DENOMINATOR))
      return ha_figure_text(value, HA_FIGURES_TO_READ);
    if (fabs(next_above / next_below - fabs(value)) <= ROUNDING * MAX(fabs(value), 0.1)) {
      const char *sign = value < 0 && next_above > 0 ? "−" : "";
      return next_below == 1 ? g_strdup_printf("%s%.0f", sign, next_above)
                             : g_strdup_printf("%s%.0f/%.0f", sign, next_above, next_below);
    }
    above[0] = above[1];
    below[0] = below[1];
    above[1] = next_above;
    below[1] = next_below;
    rest = 1 / (rest - whole);
  }
}

static void add_row(GtkGrid *grid, int row, int first_column, const double *values, int count) {
  for (int j = 0; j < count; j++) {
    g_autofree char *text = coefficient_text(values[j]);
    gtk_grid_attach(grid, gtk_label_new(text), first_column + j, row, 1, 1);
  }
}

/* The zeros above the diagonal are left out, as they are in print. */
static int row_length(const double *row, int index, int stages) {
  int length = stages;
  while (length > index && row[length - 1] == 0)
    length--;
  return length;
}

static GtkGrid *new_grid(void) {
  return g_object_new(GTK_TYPE_GRID, "column-spacing", COLUMN_GAP, "row-spacing", ROW_GAP, "halign",
                      GTK_ALIGN_START, "css-classes",
                      (const char *[]){"numeric", "fraction", "tableau", NULL}, NULL);
}

static GtkWidget *new_butcher(const HaTableau *tableau) {
  const int n = tableau->stages;
  GtkGrid *grid = new_grid();
  for (int i = 0; i < n; i++) {
    add_row(grid, i, 0, &tableau->c[i], 1);
    add_row(grid, i, 2, tableau->a[i], row_length(tableau->a[i], i, n));
  }
  add_row(grid, n + 1, 2, tableau->b, n);
  double embedded[HA_MAX_STAGES];
  for (int j = 0; j < n; j++)
    embedded[j] = tableau->b[j] - tableau->error[j];
  if (tableau->embedded_order)
    add_row(grid, n + 2, 2, embedded, n);
  gtk_grid_attach(grid, gtk_separator_new(GTK_ORIENTATION_VERTICAL), 1, 0, 1,
                  n + 2 + (tableau->embedded_order > 0));
  gtk_grid_attach(grid, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL), 0, n, n + 2, 1);
  return GTK_WIDGET(grid);
}

static GtkWidget *new_gamma(const HaTableau *tableau) {
  GtkGrid *grid = new_grid();
  gtk_grid_attach(grid, gtk_label_new("Γ ="), 0, 0, 1, tableau->stages);
  for (int i = 0; i < tableau->stages; i++)
    add_row(grid, i, 1, tableau->gamma[i], i + 1);
  return GTK_WIDGET(grid);
}

static const char *remark_on(const HaMethodInfo *method) {
  const HaTableau *tableau = ha_method_tableau(method);
  if (!tableau)
    return method->adaptive ? _("A multistep method has no tableau. With backward differences ∇, "
                                "and the order k from 1 to 5:")
                            : _("A multistep method has no tableau. Its formula is:");
  if (ha_method_in_effect(method, true) != method)
    return _("This is tsit5. While the model is stiff, radau5 takes over.");
  return tableau->embedded_order ? _("The last row gives a second result, of lower order, to "
                                     "estimate the error.")
                                 : NULL;
}

GtkWidget *ha_tableau_sheet_new(const HaMethodInfo *method) {
  const HaTableau *tableau = ha_method_tableau(method);
  GtkBox *sheet = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, PART_GAP));
  /* Translators: a method's title, and its order. */
  g_autofree char *title = g_strdup_printf(_("%s, order %d"), _(method->title), method->order);
  gtk_box_append(sheet, ha_sheet_label_new(title, "heading"));
  if (remark_on(method)) {
    GtkWidget *remark = ha_sheet_label_new(remark_on(method), "dim-label");
    gtk_label_set_wrap(GTK_LABEL(remark), TRUE);
    gtk_box_append(sheet, remark);
  }
  const char *formula = method->adaptive ? "∇xₙ + ∇²xₙ / 2 + … + ∇ᵏxₙ / k = h·f(tₙ, xₙ)"
                                         : "3/2·xₙ − 2·xₙ₋₁ + 1/2·xₙ₋₂ = h·f(tₙ, xₙ)";
  gtk_box_append(sheet, tableau ? new_butcher(tableau) : ha_sheet_label_new(formula, "fraction"));
  if (tableau && tableau->gamma[0][0] != 0)
    gtk_box_append(sheet, new_gamma(tableau));
  return GTK_WIDGET(sheet);
}
