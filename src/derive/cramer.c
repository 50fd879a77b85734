/* A small linear block in closed form, by Cramer's rule on its torn system. Every unknown gets its
 * own multiplied-out numerator, so what cancels does so here and not in floating point: the effort
 * across 1 µΩ in series with 1 GΩ keeps all its digits. */
#include "derive/block.h"

#include "expr/expand.h"
#include "expr/memo.h"
#include "expr/walk.h"

enum { LARGEST_BLOCK = 48, MOST_TEARS = 4, MOST_TERMS = 24 };

/* A form is a linear combination of the tears, and then of each row's known part. */
typedef const HaExpr **Form;

typedef struct {
  HaDae *dae;
  const HaEquationBlock *block;
  HaArena *arena;
  guint n_tears, width;
  const HaExpr **known_parts; /* by row */
  Form *forms;                /* by column */
  Form residuals[MOST_TEARS];
  bool too_long;
} Solver;

static const HaExpr *multiply_out(Solver *it, const HaExpr *expr) {
  const HaExpr *expanded = it->too_long ? NULL : ha_expr_expand(it->dae->pool, expr, MOST_TERMS);
  it->too_long = !expanded;
  return expanded ? expanded : ha_number(it->dae->pool, 0);
}

static Form new_form(Solver *it, guint place, double value) {
  Form form = ha_arena_array(it->arena, const HaExpr *, it->width);
  for (guint i = 0; i < it->width; i++)
    form[i] = ha_number(it->dae->pool, i == place ? value : 0);
  return form;
}

/* The row's residual, or with `column` what that unknown must be for the residual to vanish. */
static Form form_of_row(Solver *it, guint row, guint column) {
  HaPool *pool = it->dae->pool;
  Form form = new_form(it, it->n_tears + row, !ha_expr_is(it->known_parts[row], 0));
  const HaExpr *factor = ha_number(pool, 1);
  for (guint k = it->block->starts[row]; k < it->block->starts[row + 1]; k++) {
    const HaTerm *term = &it->block->terms[k];
    if (term->column == column)
      factor = ha_neg(pool, ha_raise(pool, term->slope, -1));
    for (guint i = 0; term->column != column && i < it->width; i++)
      if (!ha_expr_is(it->forms[term->column][i], 0))
        form[i] = ha_add(pool, form[i], ha_mul(pool, term->slope, it->forms[term->column][i]));
  }
  for (guint i = 0; i < it->width; i++)
    if (!ha_expr_is(form[i], 0))
      form[i] = multiply_out(it, ha_mul(pool, factor, form[i]));
  return form;
}

/* Of the residuals from `row` on, in the places that `places` lists. */
static const HaExpr *determinant(Solver *it, guint row, const guint *places) {
  HaPool *pool = it->dae->pool;
  guint size = it->n_tears - row;
  const HaExpr *total = ha_number(pool, size == 0);
  for (guint j = 0; j < size; j++) {
    const HaExpr *entry = it->residuals[row][places[j]];
    if (ha_expr_is(entry, 0))
      continue;
    guint rest[MOST_TEARS] = {0};
    for (guint k = 0; k + 1 < size; k++)
      rest[k] = places[k + (k >= j)];
    total =
        ha_add(pool, total,
               ha_scale(pool, j % 2 ? -1 : 1, ha_mul(pool, entry, determinant(it, row + 1, rest))));
  }
  return multiply_out(it, total);
}

/* With `tear`'s column replaced by the one at `place`. */
static const HaExpr *cramer_determinant(Solver *it, guint tear, guint place) {
  guint places[MOST_TEARS] = {0};
  for (guint j = 0; j < it->n_tears; j++)
    places[j] = j == tear ? place : j;
  return determinant(it, 0, places);
}

static double exponent_in(const HaExpr *term, const HaExpr *wanted) {
  for (guint k = 0; k < ha_expr_n_factors(term); k++) {
    const HaExpr *base = NULL;
    double exponent = ha_expr_exponent(ha_expr_factor(term, k), &base);
    if (base == wanted)
      return exponent;
  }
  return 0;
}

/* What makes a polynomial of a sum of fractions, with no common factor and a positive first term.
 */
static const HaExpr *clearing_factor(HaPool *pool, const HaExpr *sum) {
  const HaExpr *rest = NULL;
  const HaExpr *factor =
      ha_number(pool, ha_expr_coefficient(pool, ha_expr_term(sum, 0), &rest) < 0 ? -1 : 1);
  g_auto(HaMemo) seen = {0};
  for (guint i = 0; i < ha_expr_n_terms(sum); i++)
    for (guint k = 0; k < ha_expr_n_factors(ha_expr_term(sum, i)); k++) {
      const HaExpr *base = NULL;
      double least = ha_expr_exponent(ha_expr_factor(ha_expr_term(sum, i), k), &base);
      if (base->op == HA_OP_NUMBER || !ha_memo_visit(&seen, base))
        continue;
      for (guint j = 0; j < ha_expr_n_terms(sum); j++)
        least = MIN(least, exponent_in(ha_expr_term(sum, j), base));
      factor = ha_mul(pool, factor, ha_raise(pool, base, -least));
    }
  return factor;
}

static const HaExpr *zero_if_unknown(const HaExpr *node, gpointer data) {
  const Solver *it = data;
  for (guint j = 0; node->op == HA_OP_SYMBOL && j < it->block->size; j++)
    if (it->block->unknowns[j] == node)
      return ha_number(it->dae->pool, 0);
  return NULL;
}

static void reduce_to_tears(Solver *it, const HaTearing *tearing) {
  for (guint row = 0; row < it->block->size; row++)
    it->known_parts[row] =
        ha_expr_rewrite(it->dae->pool, it->block->equations[row]->residual, zero_if_unknown, it);
  for (guint j = 0; j < it->n_tears; j++)
    it->forms[g_array_index(tearing->tears, guint, j)] = new_form(it, j, 1);
  for (guint i = 0; i < tearing->rows->len; i++) {
    guint column = g_array_index(tearing->columns, guint, i);
    it->forms[column] = form_of_row(it, g_array_index(tearing->rows, guint, i), column);
  }
  for (guint j = 0; j < it->n_tears; j++)
    it->residuals[j] = form_of_row(it, g_array_index(tearing->residuals, guint, j), HA_NONE);
}

static HaAssignment *solve_forms(Solver *it) {
  HaPool *pool = it->dae->pool;
  guint size = it->block->size;
  const HaExpr *whole = cramer_determinant(it, HA_NONE, 0);
  const HaExpr *clearing = clearing_factor(pool, whole);
  const HaExpr *denominator = multiply_out(it, ha_mul(pool, whole, clearing));
  HaAssignment *solution = ha_arena_array(it->dae->arena, HaAssignment, size);
  for (guint column = 0; column < size; column++)
    solution[column] = (HaAssignment){it->block->unknowns[column], ha_number(pool, 0)};
  for (guint row = 0; row < size && !it->too_long; row++) {
    if (ha_expr_is(it->known_parts[row], 0))
      continue;
    guint place = it->n_tears + row;
    const HaExpr *minors[MOST_TEARS] = {0};
    for (guint j = 0; j < it->n_tears; j++)
      minors[j] = cramer_determinant(it, j, place);
    for (guint column = 0; column < size; column++) {
      const HaExpr *numerator = ha_mul(pool, it->forms[column][place], whole);
      for (guint j = 0; j < it->n_tears; j++)
        numerator = ha_sub(pool, numerator, ha_mul(pool, it->forms[column][j], minors[j]));
      numerator = multiply_out(it, ha_mul(pool, multiply_out(it, numerator), clearing));
      const HaExpr *term = ha_mul(pool, ha_div(pool, numerator, denominator), it->known_parts[row]);
      solution[column].value = ha_add(pool, solution[column].value, term);
    }
  }
  return it->too_long || ha_prints_is_zero(it->dae->prints, denominator) ? NULL : solution;
}

HaAssignment *ha_block_solve(HaDae *dae, const HaEquationBlock *block) {
  if (block->size > LARGEST_BLOCK)
    return NULL;
  g_auto(HaTearing) tearing = ha_block_tear(block, G_MAXUINT);
  if (tearing.tears->len > MOST_TEARS)
    return NULL;
  g_autoptr(HaArena) arena = ha_arena_new();
  Solver solver = {.dae = dae,
                   .block = block,
                   .arena = arena,
                   .n_tears = tearing.tears->len,
                   .width = tearing.tears->len + block->size,
                   .known_parts = ha_arena_array(arena, const HaExpr *, block->size),
                   .forms = ha_arena_array(arena, Form, block->size)};
  reduce_to_tears(&solver, &tearing);
  return solver.too_long ? NULL : solve_forms(&solver);
}
