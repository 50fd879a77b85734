#include "oracle.h"

#include "expr/notation.h"
#include "expr/walk.h"
#include "run/run.h"

#include <math.h>
#include <string.h>

enum { MOST_STEPS = 60, N_READINGS = 2 };
static const double EXACT = 1e-7, ROUGHEST = 1e-4, DUST = 1e-12;
/* Of the fastest state's time scale. The two readings tell how rough the differences are. */
static const double STRIDES[N_READINGS] = {2e-3, 5e-3};

typedef struct {
  const HaWorksheet *sheet;
  HaInstance *instance;
  const HaProblem *problem;
  guint n_symbols;
  /* By symbol, then the same for its rate. */
  double *readings[N_READINGS];
  double dust;
} Oracle;

/* The variables' derivatives of one order, by central differences of the fourth order. */
static bool read_derivatives(const Oracle *it, guint order, double t, const double *x, double h,
                             double *values) {
  static const double places[] = {-2, -1, 1, 2}, weights[] = {1, -8, 8, -1};
  if (order == 0)
    return ha_instance_outputs(it->instance, t, x, values);
  int n = it->problem->n_states;
  g_autofree double *rates = g_new(double, n + 1);
  g_autofree double *moved = g_new(double, n + 1);
  g_autofree double *part = g_new(double, it->n_symbols + 1);
  if (!it->problem->derivatives(it->problem->context, t, x, rates))
    return false;
  memset(values, 0, it->n_symbols * sizeof *values);
  for (guint k = 0; k < G_N_ELEMENTS(places); k++) {
    for (int i = 0; i < n; i++)
      moved[i] = x[i] + places[k] * h * rates[i];
    if (!read_derivatives(it, order - 1, t + places[k] * h, moved, h, part))
      return false;
    for (guint i = 0; i < it->n_symbols; i++)
      values[i] += weights[k] * part[i] / (12 * h);
  }
  return true;
}

static bool take_reading(const Oracle *it, double t, const double *x, double h, double *reading) {
  guint most = 0;
  for (guint i = 0; i < it->n_symbols; i++)
    most = MAX(most, ha_worksheet_sense(it->sheet, i)->dots);
  g_autofree double *values = g_new(double, it->n_symbols + 1);
  for (guint order = 0; order <= MAX(most, 1); order++) {
    if (!read_derivatives(it, order, t, x, h, values))
      return false;
    for (guint i = 0; i < it->n_symbols; i++) {
      const HaSense *sense = ha_worksheet_sense(it->sheet, i);
      if (sense->dots == order)
        reading[i] = sense->variable.symbol ? values[i] : NAN;
      if (sense->dots + 1 == order)
        reading[it->n_symbols + i] = values[i];
    }
  }
  return true;
}

static double time_scale(const Oracle *it, double t, const double *x) {
  const HaSettings *settings = &it->sheet->study->graph->settings;
  double scale = (settings->stop - settings->start) / 20;
  g_autofree double *rates = g_new0(double, it->problem->n_states + 1);
  it->problem->derivatives(it->problem->context, t, x, rates);
  for (int i = 0; i < it->problem->n_states; i++)
    scale = x[i] != 0 ? fmin(scale, fabs(x[i] / rates[i])) : scale;
  return scale;
}

/* Ends in the middle of a step, where no event is. */
static double run_a_while(const Oracle *it, GRand *random, double *x) {
  g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
  HaIntegratorOptions options;
  g_assert_true(ha_run_options(&it->sheet->study->graph->settings, &options, diagnostics));
  options.rtol = 1e-3;
  g_assert_true(ha_instance_start(it->instance, options.start, options.stop, x, diagnostics));
  HaIntegrator *integrator = ha_integrator_new(it->problem, &options, x);
  double goal =
      options.start + g_rand_double_range(random, 0.1, 0.9) * (options.stop - options.start);
  double t = options.start;
  for (guint step = 0; t < goal; step++) {
    double before = ha_integrator_time(integrator);
    HaStepResult result = ha_integrator_step(integrator);
    g_assert_cmpint(result, <=, HA_STEP_AT_EVENT);
    if (ha_integrator_time(integrator) >= goal || (step >= MOST_STEPS && result == HA_STEP_TAKEN))
      t = goal = (before + ha_integrator_time(integrator)) / 2;
    else if (result == HA_STEP_AT_EVENT)
      g_assert_true(ha_integrator_cross_event(integrator));
  }
  ha_integrator_interpolate(integrator, t, x);
  ha_integrator_free(integrator);
  return t;
}

/* What rounding is measured against: the value if nothing cancelled. */
static double magnitude(const HaExpr *expr, const double *values) {
  if (expr->op != HA_OP_SUM && expr->op != HA_OP_PRODUCT)
    return fabs(ha_expr_evaluate(expr, values));
  double total = expr->op == HA_OP_PRODUCT;
  for (guint i = 0; i < expr->n_args; i++)
    total = expr->op == HA_OP_SUM ? total + magnitude(expr->args[i], values)
                                  : total * magnitude(expr->args[i], values);
  return total;
}

static void judge(const Oracle *it, const double misses[N_READINGS], double size, const char *what,
                  Verdicts *verdicts) {
  double roughness = 10 * fabs(misses[0] - misses[1]);
  verdicts->n_checked++;
  verdicts->n_blurred += roughness > ROUGHEST * size + it->dust;
  if (fabs(misses[0]) <= EXACT * size + roughness + it->dust)
    return;
  verdicts->n_false++;
  g_test_message("off by %g in %g: %s", misses[0], size, what);
}

/* The tape has no variable for what der() is applied to, nor a way to evaluate der() itself. */
static bool can_evaluate(const HaWorksheet *sheet, const HaExpr *expr) {
  if (expr->op == HA_OP_SYMBOL)
    return ha_worksheet_sense(sheet, expr->symbol->index)->variable.symbol != NULL;
  for (guint i = 0; i < expr->n_args; i++)
    if (!can_evaluate(sheet, expr->args[i]))
      return false;
  return expr->op != HA_OP_DER;
}

static void judge_equality(const Oracle *it, HaEquality sides, Verdicts *verdicts) {
  if (!can_evaluate(it->sheet, sides.left) || !can_evaluate(it->sheet, sides.right)) {
    verdicts->n_checked++;
    verdicts->n_blurred++;
    return;
  }
  double misses[N_READINGS];
  for (guint k = 0; k < N_READINGS; k++)
    misses[k] = ha_expr_evaluate(sides.left, it->readings[k]) -
                ha_expr_evaluate(sides.right, it->readings[k]);
  g_autofree char *left = ha_expr_to_text(sides.left);
  g_autofree char *right = ha_expr_to_text(sides.right);
  g_autofree char *text = g_strconcat(left, " = ", right, NULL);
  judge(it, misses,
        magnitude(sides.left, it->readings[0]) + magnitude(sides.right, it->readings[0]), text,
        verdicts);
}

const HaWorkLine *oracle_matrix(const HaWorksheet *sheet, const char *letter) {
  for (guint i = 0; i < sheet->lines->len; i++) {
    const HaWorkLine *line = ha_worksheet_line(sheet, i);
    if (line->kind == HA_WORK_MATRIX && g_str_equal(line->text, letter))
      return line;
  }
  return NULL;
}

/* `letters` are those of the matrices that multiply x, u and nothing. */
static void judge_rows(const Oracle *it, const char *vector, const char *const letters[3],
                       Verdicts *verdicts) {
  const HaWorkLine *left = oracle_matrix(it->sheet, vector);
  const HaWorkLine *factors[] = {oracle_matrix(it->sheet, "x"), oracle_matrix(it->sheet, "u"),
                                 NULL};
  for (guint row = 0; left && row < left->n_rows; row++) {
    guint place = left->entries[row]->symbol->index + (*vector == 'x' ? it->n_symbols : 0);
    double misses[N_READINGS] = {it->readings[0][place], it->readings[1][place]};
    double size = fabs(misses[0]);
    for (guint part = 0; part < G_N_ELEMENTS(factors); part++) {
      const HaWorkLine *matrix = oracle_matrix(it->sheet, letters[part]);
      for (guint i = 0; matrix && i < matrix->n_columns * N_READINGS; i++) {
        const double *reading = it->readings[i % N_READINGS];
        guint column = i / N_READINGS;
        double term =
            ha_expr_evaluate(matrix->entries[row * matrix->n_columns + column], reading) *
            (factors[part] ? ha_expr_evaluate(factors[part]->entries[column], reading) : 1);
        misses[i % N_READINGS] -= term;
        size += fabs(term) / N_READINGS;
      }
    }
    judge(it, misses, size, left->entries[row]->symbol->name, verdicts);
  }
}

static void judge_lines(Oracle *it, Verdicts *verdicts) {
  for (guint i = 0; i < it->n_symbols; i++)
    if (!ha_pool_symbol(it->sheet->pool, i)->constant)
      it->dust = fmax(it->dust, DUST * fabs(it->readings[0][i]));
  for (guint i = 0; i < it->sheet->lines->len; i++) {
    const HaWorkLine *line = ha_worksheet_line(it->sheet, i);
    if (line->kind == HA_WORK_EQUATION)
      judge_equality(it, line->sides, verdicts);
    if (line->law.left)
      judge_equality(it, line->law, verdicts);
  }
  judge_rows(it, "x", (const char *[]){"A", "B", "w"}, verdicts);
  judge_rows(it, "y", (const char *[]){"C", "D", "v"}, verdicts);
}

void oracle_judge(const HaWorksheet *sheet, guint seed, double shake, Verdicts *verdicts) {
  guint count = sheet->senses->len;
  g_autofree HaVariable *variables = g_new(HaVariable, count + 1);
  for (guint i = 0; i < count; i++) {
    variables[i] = ha_worksheet_sense(sheet, i)->variable;
    if (!variables[i].symbol)
      variables[i].symbol = sheet->study->graph->time;
  }
  g_autoptr(HaInstance) instance = ha_instance_new(sheet->study->system, NULL, variables, count);
  g_autofree double *readings = g_new0(double, N_READINGS * 2 * count + 1);
  Oracle it = {
      sheet, instance, ha_instance_problem(instance), count, {readings, readings + 2 * count}, 0};
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  g_autofree double *x = g_new0(double, it.problem->n_states + 1);
  double t = run_a_while(&it, random, x);
  for (int i = 0; it.problem->n_indicators == 0 && i < it.problem->n_states; i++)
    x[i] =
        x[i] * g_rand_double_range(random, 0.9, 1.1) + shake * g_rand_double_range(random, -1, 1);
  for (guint k = 0; k < N_READINGS; k++)
    g_assert_true(take_reading(&it, t, x, STRIDES[k] * time_scale(&it, t, x), it.readings[k]));
  judge_lines(&it, verdicts);
}

double oracle_constant(const HaWorksheet *sheet, const HaExpr *expr) {
  g_assert_true(expr->constant);
  g_autofree double *values = g_new0(double, sheet->senses->len + 1);
  for (guint i = 0; i < sheet->senses->len; i++) {
    const HaExpr *symbol = ha_worksheet_sense(sheet, i)->variable.symbol;
    values[i] =
        symbol && symbol->constant ? sheet->study->graph->values[symbol->symbol->index] : NAN;
  }
  return ha_expr_evaluate(expr, values);
}
