#include "expr/calculus.h"

#include "expr/memo.h"
#include "expr/walk.h"

bool ha_op_is_stepwise(HaOp op) {
  return (op >= HA_OP_LESS && op <= HA_OP_NOT) || op == HA_OP_SIGN || op == HA_OP_FLOOR ||
         op == HA_OP_CEIL || op == HA_OP_STEP || op == HA_OP_PULSE || op == HA_OP_SQUARE ||
         op == HA_OP_TABLE_SLOPE;
}

const HaExpr *ha_expr_unfold(HaPool *pool, const HaExpr *node) {
  const HaExpr *const *a = node->args;
  switch (node->op) {
  case HA_OP_STEP:
    return ha_binary(pool, HA_OP_GREATER_EQUAL, a[0], ha_number(pool, 0));
  case HA_OP_RAMP:
    return ha_expr_unfold(pool, ha_binary(pool, HA_OP_MAX, a[0], ha_number(pool, 0)));
  case HA_OP_PULSE:
    return ha_binary(pool, HA_OP_AND, ha_unary(pool, HA_OP_STEP, a[0]),
                     ha_binary(pool, HA_OP_LESS, a[0], a[1]));
  case HA_OP_SQUARE:
    return ha_binary(pool, HA_OP_LESS, ha_binary(pool, HA_OP_MOD, a[0], a[1]),
                     ha_mul(pool, a[2], a[1]));
  case HA_OP_LIMIT:
    return ha_if(pool, ha_binary(pool, HA_OP_LESS, a[0], a[1]), a[1],
                 ha_binary(pool, HA_OP_MIN, a[0], a[2]));
  case HA_OP_MIN:
    return ha_if(pool, ha_binary(pool, HA_OP_LESS_EQUAL, a[0], a[1]), a[0], a[1]);
  case HA_OP_MAX:
    return ha_if(pool, ha_binary(pool, HA_OP_GREATER_EQUAL, a[0], a[1]), a[0], a[1]);
  case HA_OP_MOD:
    return ha_sub(pool, a[0],
                  ha_mul(pool, a[1], ha_unary(pool, HA_OP_FLOOR, ha_div(pool, a[0], a[1]))));
  case HA_OP_CEIL:
    return ha_neg(pool, ha_unary(pool, HA_OP_FLOOR, ha_neg(pool, a[0])));
  default:
    return node;
  }
}

typedef struct {
  HaPool *pool;
  HaSymbolRate rate;
  gpointer data;
  HaMemo *memo;
} Deriving;

/* (1 + sign·x²)^exponent */
static const HaExpr *circular(HaPool *pool, double sign, const HaExpr *x, double exponent) {
  return ha_raise(
      pool, ha_add(pool, ha_number(pool, 1), ha_scale(pool, sign, ha_raise(pool, x, 2))), exponent);
}

/* The slope of a function with respect to its first argument. */
static const HaExpr *outer_slope(HaPool *pool, const HaExpr *node) {
  const HaExpr *x = node->args[0];
  switch (node->op) {
  case HA_OP_SIN:
    return ha_unary(pool, HA_OP_COS, x);
  case HA_OP_COS:
    return ha_neg(pool, ha_unary(pool, HA_OP_SIN, x));
  case HA_OP_TAN:
    return circular(pool, 1, node, 1);
  case HA_OP_ASIN:
    return circular(pool, -1, x, -0.5);
  case HA_OP_ACOS:
    return ha_neg(pool, circular(pool, -1, x, -0.5));
  case HA_OP_ATAN:
    return circular(pool, 1, x, -1);
  case HA_OP_SINH:
    return ha_unary(pool, HA_OP_COSH, x);
  case HA_OP_COSH:
    return ha_unary(pool, HA_OP_SINH, x);
  case HA_OP_TANH:
    return ha_raise(pool, ha_unary(pool, HA_OP_COSH, x), -2);
  case HA_OP_ASINH:
    return circular(pool, 1, x, -0.5);
  case HA_OP_ATANH:
    return circular(pool, -1, x, -1);
  case HA_OP_EXP:
    return node;
  case HA_OP_LOG:
    return ha_raise(pool, x, -1);
  case HA_OP_LOG10:
    return ha_scale(pool, 1 / G_LN10, ha_raise(pool, x, -1));
  case HA_OP_ABS:
    return ha_unary(pool, HA_OP_SIGN, x);
  case HA_OP_TABLE:
    return ha_apply(pool, HA_OP_TABLE_SLOPE, node->args, node->n_args);
  default:
    g_assert_not_reached();
  }
}

static const HaExpr *derive(const Deriving *pass, const HaExpr *node);

static const HaExpr *derive_sum_or_product(const Deriving *pass, const HaExpr *node) {
  g_autoptr(GPtrArray) terms = g_ptr_array_new();
  for (guint i = 0; i < node->n_args; i++) {
    const HaExpr *rate = derive(pass, node->args[i]);
    if (ha_expr_is(rate, 0))
      continue;
    if (node->op == HA_OP_PRODUCT) {
      g_autofree const HaExpr **factors = g_memdup2(node->args, node->n_args * sizeof rate);
      factors[i] = rate;
      rate = ha_apply(pass->pool, HA_OP_PRODUCT, factors, node->n_args);
    }
    g_ptr_array_add(terms, (gpointer)rate);
  }
  return ha_sum(pass->pool, terms);
}

static const HaExpr *derive_power(const Deriving *pass, const HaExpr *node) {
  HaPool *pool = pass->pool;
  const HaExpr *base = node->args[0];
  const HaExpr *exponent = node->args[1];
  const HaExpr *lower =
      ha_binary(pool, HA_OP_POWER, base, ha_add(pool, exponent, ha_number(pool, -1)));
  const HaExpr *rate = ha_mul(pool, ha_mul(pool, exponent, lower), derive(pass, base));
  const HaExpr *growth = derive(pass, exponent);
  if (ha_expr_is(growth, 0))
    return rate;
  return ha_add(pool, rate,
                ha_mul(pool, ha_mul(pool, node, ha_unary(pool, HA_OP_LOG, base)), growth));
}

static const HaExpr *derive_operation(const Deriving *pass, const HaExpr *node) {
  HaPool *pool = pass->pool;
  const HaExpr *const *a = node->args;
  switch (node->op) {
  case HA_OP_SUM:
  case HA_OP_PRODUCT:
    return derive_sum_or_product(pass, node);
  case HA_OP_POWER:
    return derive_power(pass, node);
  case HA_OP_ATAN2:
    return ha_div(pool,
                  ha_sub(pool, ha_mul(pool, a[1], derive(pass, a[0])),
                         ha_mul(pool, a[0], derive(pass, a[1]))),
                  ha_add(pool, ha_raise(pool, a[0], 2), ha_raise(pool, a[1], 2)));
  case HA_OP_IF:
    return ha_if(pool, a[0], derive(pass, a[1]), derive(pass, a[2]));
  case HA_OP_DER:
    return ha_unary(pool, HA_OP_DER, derive(pass, a[0]));
  case HA_OP_INTEGRAL:
    return ha_binary(pool, HA_OP_INTEGRAL, derive(pass, a[0]), a[1]);
  default:
    break;
  }
  const HaExpr *unfolded = ha_expr_unfold(pool, node);
  if (unfolded != node)
    return derive(pass, unfolded);
  const HaExpr *inner = derive(pass, a[0]);
  return ha_expr_is(inner, 0) ? inner : ha_mul(pool, outer_slope(pool, node), inner);
}

static const HaExpr *derive(const Deriving *pass, const HaExpr *node) {
  if (node->constant || ha_op_is_stepwise(node->op))
    return ha_number(pass->pool, 0);
  if (node->op == HA_OP_SYMBOL) {
    const HaExpr *rate = pass->rate(node, pass->data);
    return rate ? rate : ha_number(pass->pool, 0);
  }
  const HaExpr *known = ha_memo_get(pass->memo, node);
  return known ? known : ha_memo_put(pass->memo, node, derive_operation(pass, node));
}

const HaExpr *ha_expr_derive(HaPool *pool, const HaExpr *expr, HaSymbolRate rate, gpointer data) {
  g_auto(HaMemo) memo = {0};
  return derive(&(Deriving){pool, rate, data, &memo}, expr);
}

static const HaExpr *unit_rate(const HaExpr *symbol, gpointer data) {
  const HaExpr **symbol_and_one = data;
  return symbol == symbol_and_one[0] ? symbol_and_one[1] : NULL;
}

const HaExpr *ha_expr_partial(HaPool *pool, const HaExpr *expr, const HaExpr *symbol) {
  const HaExpr *symbol_and_one[] = {symbol, ha_number(pool, 1)};
  return ha_expr_derive(pool, expr, unit_rate, symbol_and_one);
}

static bool can_jump(HaOp op) {
  return op == HA_OP_MOD || op == HA_OP_TABLE;
}

static bool decides(const HaExpr *node, const HaExpr *symbol, HaMemo *seen) {
  if (node->constant || !node->n_args || !ha_memo_visit(seen, node))
    return false;
  if (ha_op_is_stepwise(node->op) || can_jump(node->op))
    return ha_expr_contains(node, symbol);
  if (node->op == HA_OP_IF && ha_expr_contains(node->args[0], symbol))
    return true;
  for (guint i = 0; i < node->n_args; i++)
    if (decides(node->args[i], symbol, seen))
      return true;
  return false;
}

static void add_partial(HaPool *pool, HaPartial found, HaMemo *places, GArray *partials) {
  guint place = GPOINTER_TO_UINT(ha_memo_get(places, found.symbol));
  if (place) {
    HaPartial *partial = &g_array_index(partials, HaPartial, place - 1);
    partial->slope = ha_add(pool, partial->slope, found.slope);
    partial->decides |= found.decides;
  } else {
    g_array_append_val(partials, found);
    ha_memo_put(places, found.symbol, GUINT_TO_POINTER(partials->len));
  }
}

static bool is_multiple_of_symbol(const HaExpr *term) {
  guint degree = 0;
  for (guint i = 0; i < ha_expr_n_factors(term); i++)
    if (!ha_expr_factor(term, i)->constant)
      degree += ha_expr_factor(term, i)->op == HA_OP_SYMBOL ? 1 : 2;
  return degree == 1;
}

void ha_expr_gradient(HaPool *pool, const HaExpr *expr, GArray *partials) {
  g_auto(HaMemo) places = {0};
  for (guint i = 0; i < ha_expr_n_terms(expr); i++) {
    const HaExpr *term = ha_expr_term(expr, i);
    if (is_multiple_of_symbol(term)) {
      const HaExpr *parts[2];
      ha_expr_split_constant(pool, term, parts);
      add_partial(pool, (HaPartial){parts[1], parts[0], false}, &places, partials);
      continue;
    }
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    ha_expr_symbols(term, false, symbols);
    for (guint k = 0; k < symbols->len; k++) {
      const HaExpr *symbol = symbols->pdata[k];
      g_auto(HaMemo) seen = {0};
      HaPartial found = {symbol, ha_expr_partial(pool, term, symbol), decides(term, symbol, &seen)};
      add_partial(pool, found, &places, partials);
    }
  }
}
