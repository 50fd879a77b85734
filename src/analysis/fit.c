/* What a fit is of, and what is done with its values. The search is in fit-solve.c. */
#include "analysis/fit.h"

#include "base/i18n.h"
#include "base/number.h"
#include "model/edit.h"

#include <math.h>

G_DEFINE_QUARK(ha_fit_error, ha_fit_error)

enum { FEWEST_DIGITS = 3, MOST_DIGITS = 9, ERROR_DIGITS = 2, SHOWN_DIGITS = 6, SPARE_DIGITS = 2 };
static const double LARGEST_PLAIN = 1e7;

static void free_column(gpointer data) {
  HaFitColumn *column = data;
  g_free(column->variable);
  g_free(column->column);
  g_free(column->unit);
  g_array_unref(column->times);
  g_array_unref(column->values);
  g_free(column);
}

HaFit *ha_fit_new(void) {
  HaFit *fit = g_new0(HaFit, 1);
  fit->knobs = g_ptr_array_new_with_free_func((GDestroyNotify)ha_knob_free);
  fit->columns = g_ptr_array_new_with_free_func(free_column);
  fit->warnings = g_ptr_array_new_with_free_func(g_free);
  return fit;
}

void ha_fit_free(HaFit *fit) {
  g_ptr_array_unref(fit->knobs);
  g_ptr_array_unref(fit->columns);
  g_ptr_array_unref(fit->warnings);
  g_free(fit->values);
  g_free(fit->errors);
  g_free(fit->correlations);
  g_clear_pointer(&fit->before, ha_results_free);
  g_clear_pointer(&fit->after, ha_results_free);
  g_free(fit);
}

bool ha_fit_add_knob(HaFit *fit, const HaDocument *document, const HaGraph *graph, const char *name,
                     GError **error) {
  const HaKnob *knob = ha_knob_add(fit->knobs, document, graph, name, error);
  if (knob && !isfinite(knob->value))
    g_set_error(error, HA_FIT_ERROR, HA_FIT_ERROR_REQUEST,
                _("“%s” is not a constant number, so it cannot be fitted. Put a parameter in its "
                  "formula, and fit that."),
                name);
  return knob && isfinite(knob->value);
}

static HaFitColumn *add_column(HaFit *fit, const HaGraph *graph, const char *name,
                               const char *variable) {
  HaVariable found = {0};
  ha_graph_find_variable(graph, variable, &found);
  HaFitColumn *column = g_new(HaFitColumn, 1);
  *column = (HaFitColumn){
      .variable = g_strdup(variable),
      .column = g_strdup(name),
      .unit = found.unit && *found.unit ? g_strdup(found.unit) : NULL,
      .times = g_array_new(FALSE, FALSE, sizeof(double)),
      .values = g_array_new(FALSE, FALSE, sizeof(double)),
  };
  g_ptr_array_add(fit->columns, column);
  return column;
}

bool ha_fit_add_column(HaFit *fit, const HaGraph *graph, const HaData *data, const char *column,
                       const char *variable, GError **error) {
  if (!ha_graph_find_variable(graph, variable, &(HaVariable){0})) {
    g_autofree char *why = ha_graph_explain_unknown(graph, variable);
    g_set_error_literal(error, HA_FIT_ERROR, HA_FIT_ERROR_REQUEST, why);
    return false;
  }
  g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GArray) points = ha_data_history(data, column, remarks, error);
  if (!points)
    return false;
  /* Each column repeats what there is to say of the time. */
  for (guint i = 0; i < remarks->len; i++)
    if (!g_ptr_array_find_with_equal_func(fit->warnings, remarks->pdata[i], g_str_equal, NULL))
      g_ptr_array_add(fit->warnings, g_strdup(remarks->pdata[i]));
  HaFitColumn *added = add_column(fit, graph, column, variable);
  for (guint i = 0; i < points->len; i++)
    g_array_append_val(i % 2 ? added->values : added->times, g_array_index(points, double, i));
  return true;
}

/* Two charts may show the same points, which are no more evidence for that. */
static bool has_points(const HaFit *fit, const HaMeasured *measured) {
  for (guint i = 0; i < fit->columns->len; i++) {
    const HaFitColumn *column = fit->columns->pdata[i];
    if (g_str_equal(column->variable, measured->variable) &&
        column->values->len == measured->n_rows &&
        memcmp(column->values->data, measured->values, measured->n_rows * sizeof(double)) == 0)
      return true;
  }
  return false;
}

void ha_fit_add_overlays(HaFit *fit, const HaGraph *graph) {
  for (const HaPlot *plot = graph->plots; plot < graph->plots + graph->n_plots; plot++)
    for (guint i = 0; !plot->against && i < plot->n_measured; i++) {
      const HaMeasured *measured = &plot->measured[i];
      if (has_points(fit, measured))
        continue;
      HaFitColumn *added = add_column(fit, graph, measured->column, measured->variable);
      g_array_append_vals(added->times, measured->xs, measured->n_rows);
      g_array_append_vals(added->values, measured->values, measured->n_rows);
    }
}

static bool is_variable(const char *name, gconstpointer graph) {
  return ha_graph_find_variable(graph, name, &(HaVariable){0});
}

GStrv ha_fit_list_columns(const HaGraph *graph, const HaData *data) {
  g_auto(GStrv) names = ha_data_bare_names(data, is_variable, graph);
  g_autoptr(GStrvBuilder) others = g_strv_builder_new();
  guint time = ha_data_time_column(data);
  for (guint i = 0; names[i]; i++)
    if (i != time && *names[i])
      g_strv_builder_add(others, names[i]);
  return g_strv_builder_end(others);
}

/* As a data file's columns are found: in any letter case, if that leaves one and it is no mere
 * letter or two. */
static char *find_in_any_case(const HaGraph *graph, const char *column) {
  g_auto(GStrv) names = ha_graph_list_variables(graph);
  const char *found = NULL;
  guint count = 0;
  for (char **name = names; *name; name++)
    if (strlen(column) > 2 && g_ascii_strcasecmp(*name, column) == 0) {
      found = *name;
      count++;
    }
  return count == 1 ? g_strdup(found) : NULL;
}

char *ha_fit_guess_variable(const HaStudy *study, char **columns, guint index) {
  if (is_variable(columns[index], study->graph))
    return g_strdup(columns[index]);
  char *alike = find_in_any_case(study->graph, columns[index]);
  if (alike)
    return alike;
  g_auto(GStrv) plotted = ha_run_default_names(study);
  return g_strv_length(columns) == 1 && g_strv_length(plotted) == 1 ? g_strdup(plotted[0]) : NULL;
}

/* The digits that show a value as far as its error is shown. */
static int digits_for(double value, double error) {
  if (!isfinite(error))
    return SHOWN_DIGITS;
  double digits = floor(log10(fabs(value))) - floor(log10(error)) + ERROR_DIGITS;
  return (int)fmax(1, fmin(digits, MOST_DIGITS));
}

static double written_error(const HaFit *fit, guint index) {
  const HaKnob *knob = fit->knobs->pdata[index];
  return fit->errors[index] / knob->unit.factor / pow(10, knob->unit.decades);
}

static bool set_values(const HaFit *fit, HaDocument *document, GError **error) {
  for (guint i = 0; i < fit->knobs->len; i++) {
    const HaKnob *knob = fit->knobs->pdata[i];
    double value = ha_knob_as_written(knob, fit->values[i]);
    int digits = digits_for(value, written_error(fit, i)) + SPARE_DIGITS;
    char number[HA_NUMBER_SIZE];
    ha_number_round(number, value, CLAMP(digits, FEWEST_DIGITS, MOST_DIGITS));
    g_autofree char *text = knob->written_unit
                                ? g_strdup_printf("%s [%s]", number, knob->written_unit)
                                : g_strdup(number);
    if (!ha_edit_set_value(document, knob->name, text, error))
      return false;
  }
  return true;
}

bool ha_fit_apply(const HaFit *fit, HaDocument *document, GError **error) {
  g_autoptr(HaDocument) trial = ha_document_snapshot(document);
  if (!set_values(fit, trial, error))
    return false;
  ha_edit_begin(document, C_("edit", "Apply Fit"), 0);
  set_values(fit, document, NULL);
  ha_edit_end(document);
  return true;
}

/* Both to the same decimal place, unless that makes them long. */
static void write_pair(char texts[2][HA_NUMBER_SIZE], double value, double error) {
  double decimals = ERROR_DIGITS - 1 - floor(log10(error));
  if (decimals >= 0 && decimals <= SHOWN_DIGITS && fabs(value) < LARGEST_PLAIN) {
    char format[] = "%.0f";
    format[2] += (char)decimals;
    g_ascii_formatd(texts[0], HA_NUMBER_SIZE, format, value);
    g_ascii_formatd(texts[1], HA_NUMBER_SIZE, format, error);
    return;
  }
  ha_number_round(texts[0], value, digits_for(value, error));
  if (isfinite(error))
    ha_number_round(texts[1], error, ERROR_DIGITS);
  else
    g_strlcpy(texts[1], "∞", HA_NUMBER_SIZE);
}

char *ha_fit_describe_value(const HaFit *fit, guint knob) {
  char texts[2][HA_NUMBER_SIZE];
  write_pair(texts, ha_knob_as_written(fit->knobs->pdata[knob], fit->values[knob]),
             written_error(fit, knob));
  const char *unit = ha_knob_shown_unit(fit->knobs->pdata[knob]);
  return g_strdup_printf("%s ± %s%s%s", texts[0], texts[1], unit ? " " : "", unit ? unit : "");
}

char *ha_fit_describe_column(const HaFit *fit, guint column) {
  const HaFitColumn *it = fit->columns->pdata[column];
  char number[HA_NUMBER_SIZE];
  g_autofree char *rms = g_strconcat(ha_number_round(number, it->rms, FEWEST_DIGITS),
                                     it->unit ? " " : NULL, it->unit, NULL);
  return g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "“%s” is within %s RMS of the %u point of “%s”.",
                  "“%s” is within %s RMS of the %u points of “%s”.", it->times->len),
      it->variable, rms, it->times->len, it->column);
}
