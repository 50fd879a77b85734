#include "exchange/linear-text.h"

#include "base/i18n.h"
#include "base/number.h"

#include <complex.h>
#include <math.h>

enum { DIGITS_TO_READ = 4, DIGITS_TO_PASTE = 6, TIME_DIGITS = 9, MOST_DEGREE = 12 };

char *ha_figure_text(double value, HaFigures figures) {
  const bool to_read = figures == HA_FIGURES_TO_READ;
  char digits[HA_NUMBER_SIZE];
  if (isnan(value))
    return g_strdup(to_read ? "–" : "-");
  /* Rounded first, so that 22500 need not become 2.25e4. */
  if (to_read && isfinite(value))
    ha_number_parse(ha_number_round(digits, value, DIGITS_TO_READ), &value);
  GString *text = g_string_new(value < 0 ? "-" : "");
  g_string_append(text, isinf(value) ? (to_read ? "∞" : "inf")
                                     : ha_number_round(digits, fabs(value), DIGITS_TO_PASTE));
  if (to_read)
    g_string_replace(text, "-", "−", 0);
  return g_string_free(text, FALSE);
}

char *ha_root_text(double real, double imaginary, HaFigures figures) {
  if (imaginary == 0)
    return ha_figure_text(real, figures);
  g_autofree char *first = ha_figure_text(real, figures);
  g_autofree char *second = ha_figure_text(fabs(imaginary), figures);
  const char *sign = figures == HA_FIGURES_TO_READ ? "±" : "+-";
  return real == 0 ? g_strdup_printf("%s%sj", sign, second)
                   : g_strdup_printf("%s %s %sj", first, sign, second);
}

char *ha_roots_text(const HaComplex *roots, guint count, HaFigures figures) {
  GString *text = g_string_new(count ? "" : C_("poles or zeros", "none"));
  for (guint k = 0; k < count; k++) {
    g_autofree char *root = ha_root_text(creal(roots[k]), cimag(roots[k]), figures);
    if (cimag(roots[k]) >= 0)
      g_string_append_printf(text, "%s%s", text->len ? ", " : "", root);
  }
  return g_string_free(text, FALSE);
}

static void append_power(GString *text, guint power, HaFigures figures) {
  static const char *const RAISED[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  if (power > 0)
    g_string_append_c(text, 's');
  if (power > 1 && figures == HA_FIGURES_TO_PASTE)
    g_string_append_printf(text, "^%u", power);
  else if (power > 1)
    g_string_append_printf(text, "%s%s", power >= 10 ? RAISED[power / 10] : "", RAISED[power % 10]);
}

/* NULL if a coefficient is out of range. */
static char *polynomial_text(long double lead, const HaComplex *roots, guint degree,
                             HaFigures figures) {
  const bool to_read = figures == HA_FIGURES_TO_READ;
  const char *minus = to_read ? "−" : "-";
  g_autofree double *coefficients = ha_polynomial_of_roots(lead, roots, degree);
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i <= degree; i++) {
    if (!isfinite(coefficients[i]))
      return NULL;
    if (coefficients[i] == 0)
      continue;
    if (text->len)
      g_string_append_printf(text, to_read ? " %s\u00a0" : " %s ",
                             coefficients[i] < 0 ? minus : "+");
    else if (coefficients[i] < 0)
      g_string_append(text, minus);
    g_autofree char *size = ha_figure_text(fabs(coefficients[i]), figures);
    if (i == degree || !g_str_equal(size, "1"))
      g_string_append_printf(text, "%s%s", size, i == degree ? "" : to_read ? "\u202f" : "*");
    append_power(text, degree - i, figures);
  }
  return g_strdup(text->len ? text->str : "0");
}

bool ha_transfer_text(const HaTransfer *transfer, HaFigures figures, char **above, char **below) {
  if (!transfer->factors_hold || MAX(transfer->n_poles, transfer->n_zeros) > MOST_DEGREE)
    return false;
  *above = polynomial_text(transfer->gain, transfer->zeros, transfer->n_zeros, figures);
  *below = polynomial_text(1, transfer->poles, transfer->n_poles, figures);
  return *above && *below;
}

const char *ha_transfer_doubt_text(void) {
  return _("Rounding hides the poles and zeros of this transfer function, so they are not given. "
           "The frequency response is found without them, but its phase may be whole turns out.");
}

char *ha_participants_text(const HaNaturalMode *mode, guint most) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < MIN(mode->n_participants, most); i++) {
    char share[HA_NUMBER_SIZE];
    double percent = 100 * mode->participants[i].share;
    ha_number_round(share, percent, percent >= 99.5 ? 3 : percent >= 9.5 ? 2 : 1);
    g_string_append(text, i ? ", " : "");
    /* Translators: an element, and its share in a mode. */
    g_string_append_printf(text, _("%s %s%%"), mode->participants[i].state->owner, share);
  }
  if (mode->n_participants > most)
    g_string_append(text, ", …");
  return g_string_free(text, FALSE);
}

char *ha_modes_verdict(const HaModes *modes) {
  if (!modes->count)
    return g_strdup(_("The model has no states, and so no modes."));
  const char *fate = modes->fate == HA_MODES_DECAY     ? _("Stable: every mode decays.")
                     : modes->fate == HA_MODES_PERSIST ? _("Marginal: a mode does not decay.")
                                                       : _("Unstable: a mode grows.");
  if (isnan(modes->stiffness))
    return g_strdup(fate);
  g_autofree char *ratio = ha_figure_text(modes->stiffness, HA_FIGURES_TO_READ);
  g_autofree char *stiffness = g_strdup_printf(_("The stiffness ratio is %s."), ratio);
  return g_strjoin(" ", fate, stiffness, NULL);
}

char *ha_linear_point_text(const HaLinearModel *model) {
  char time[HA_NUMBER_SIZE];
  return g_strdup_printf(model->steady ? _("At the steady state, with the sources of t = %s")
                                       : _("At t = %s"),
                         ha_number_round(time, model->time, TIME_DIGITS));
}

/* The names of the rows in which any of some matrices has an entry; NULL if there are none. */
static char *quote_rows(const HaLinearModel *model, const HaLinearVariable *rows, guint n_rows,
                        const double *matrices, guint count) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (gsize i = 0; i < n_rows; i++) {
    bool used = false;
    for (gsize k = 0; k < count; k++)
      for (gsize j = 0; j < model->n_inputs; j++)
        used |= matrices[(k * n_rows + i) * model->n_inputs + j] != 0;
    if (used)
      g_ptr_array_add(names, rows[i].name);
  }
  return names->len ? ha_quote_names((const char *const *)names->pdata, names->len) : NULL;
}

void ha_linear_add_caveats(const HaLinearModel *model, HaDiagnostics *diagnostics) {
  g_autofree char *states =
      quote_rows(model, model->states, model->n_states, model->shifts, model->n_shifts);
  g_autofree char *outputs =
      quote_rows(model, model->outputs, model->n_outputs,
                 model->d + (gsize)model->n_outputs * model->n_inputs, model->n_d - 1);
  if (states)
    ha_diagnostics_add(diagnostics, HA_SEVERITY_NOTE, (HaPosition){0},
                       _("A jump of an input moves %s at once. So that A, B, C and D hold, the "
                         "linear model’s states are the model’s less S0·u."),
                       states);
  if (outputs)
    ha_diagnostics_add(diagnostics, HA_SEVERITY_WARNING, (HaPosition){0},
                       _("A, B, C and D alone do not give %s: an input’s rate takes part, so add "
                         "D1·du/dt. Transfer functions and frequency responses include it."),
                       outputs);
}
