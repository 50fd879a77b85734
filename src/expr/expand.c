#include "expr/expand.h"

#include "expr/memo.h"

#include <math.h>

enum { HIGHEST_POWER = 8, PRODUCTS_PER_TERM = 16 };

typedef struct {
  HaPool *pool;
  guint most_terms;
  HaMemo *memo;
} Expansion;

static const HaExpr *multiply_out(const Expansion *pass, const HaExpr *a, const HaExpr *b) {
  guint n_a = ha_expr_n_terms(a);
  guint n_b = ha_expr_n_terms(b);
  if ((guint64)n_a * n_b > (guint64)PRODUCTS_PER_TERM * pass->most_terms)
    return NULL;
  g_autoptr(GPtrArray) terms = g_ptr_array_sized_new(n_a * n_b);
  for (guint i = 0; i < n_a; i++)
    for (guint k = 0; k < n_b; k++)
      g_ptr_array_add(terms, (gpointer)ha_mul(pass->pool, ha_expr_term(a, i), ha_expr_term(b, k)));
  return ha_sum(pass->pool, terms);
}

static const HaExpr *expand(const Expansion *pass, const HaExpr *node);

static const HaExpr *expand_sum(const Expansion *pass, const HaExpr *node) {
  g_autoptr(GPtrArray) terms = g_ptr_array_sized_new(node->n_args);
  for (guint i = 0; i < node->n_args; i++) {
    const HaExpr *term = expand(pass, node->args[i]);
    if (!term)
      return NULL;
    g_ptr_array_add(terms, (gpointer)term);
  }
  return ha_sum(pass->pool, terms);
}

static const HaExpr *expand_product(const Expansion *pass, const HaExpr *node) {
  const HaExpr *result = ha_number(pass->pool, 1);
  for (guint i = 0; i < ha_expr_n_factors(node) && result; i++) {
    const HaExpr *factor = ha_expr_factor(node, i);
    const HaExpr *base = NULL;
    double times = ha_expr_exponent(factor, &base);
    if (base->op == HA_OP_SUM && times >= 1 && times <= HIGHEST_POWER && times == floor(times))
      factor = expand(pass, base);
    else
      times = 1;
    for (int k = 0; k < (int)times && result; k++)
      result = factor ? multiply_out(pass, result, factor) : NULL;
  }
  return result;
}

static const HaExpr *expand(const Expansion *pass, const HaExpr *node) {
  if (node->op != HA_OP_SUM && node->op != HA_OP_PRODUCT && node->op != HA_OP_POWER)
    return node;
  const HaExpr *result = ha_memo_get(pass->memo, node);
  if (result)
    return result;
  result = node->op == HA_OP_SUM ? expand_sum(pass, node) : expand_product(pass, node);
  if (!result || ha_expr_n_terms(result) > pass->most_terms)
    return NULL;
  return ha_memo_put(pass->memo, node, result);
}

/* Finds a·sin²x + a·cos²x among the terms and makes it a; else returns the sum unchanged. */
static const HaExpr *join_squares(HaPool *pool, const HaExpr *sum) {
  for (guint i = 0; i < ha_expr_n_terms(sum); i++) {
    const HaExpr *term = ha_expr_term(sum, i);
    for (guint k = 0; k < ha_expr_n_factors(term); k++) {
      const HaExpr *sine = NULL;
      if (ha_expr_exponent(ha_expr_factor(term, k), &sine) < 2 || sine->op != HA_OP_SIN)
        continue;
      const HaExpr *rest = ha_mul(pool, term, ha_raise(pool, sine, -2));
      const HaExpr *cosine = ha_unary(pool, HA_OP_COS, sine->args[0]);
      const HaExpr *partner = ha_mul(pool, rest, ha_raise(pool, cosine, 2));
      for (guint j = 0; j < ha_expr_n_terms(sum); j++)
        if (ha_expr_term(sum, j) == partner)
          return ha_add(pool, ha_sub(pool, sum, ha_add(pool, term, partner)), rest);
    }
  }
  return sum;
}

const HaExpr *ha_expr_expand(HaPool *pool, const HaExpr *expr, guint most_terms) {
  g_auto(HaMemo) memo = {0};
  const HaExpr *result = expand(&(Expansion){pool, most_terms, &memo}, expr);
  for (const HaExpr *before = NULL; result != before;) {
    before = result;
    result = join_squares(pool, result);
  }
  return result;
}
