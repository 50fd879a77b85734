/* Building expressions in canonical form. */
#include "expr/pool-private.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SHORT_LIST = 12 };

/* A term's coefficient, or a factor's exponent. */
typedef struct {
  const HaExpr *part;
  double weight;
} Weighted;

/* Most sums and products are short, and need no allocation. */
typedef struct {
  Weighted *items;
  guint length, capacity;
  double number;
  Weighted first_items[SHORT_LIST];
} Parts;

static void parts_init(Parts *parts, double number) {
  parts->items = parts->first_items;
  parts->length = 0;
  parts->capacity = SHORT_LIST;
  parts->number = number;
}

static void parts_clear(Parts *parts) {
  if (parts->items != parts->first_items)
    g_free(parts->items);
}

static void parts_add(Parts *parts, const HaExpr *part, double weight) {
  if (parts->length == parts->capacity) {
    parts->capacity *= 4;
    Weighted *items = g_new(Weighted, parts->capacity);
    memcpy(items, parts->items, parts->length * sizeof *items);
    parts_clear(parts);
    parts->items = items;
  }
  parts->items[parts->length++] = (Weighted){part, weight};
}

static int compare_parts(const void *first, const void *second) {
  const Weighted *a = first;
  const Weighted *b = second;
  if (a->part != b->part)
    return a->part->id < b->part->id ? -1 : 1;
  return (a->weight > b->weight) - (a->weight < b->weight);
}

static void parts_sort(Parts *parts) {
  Weighted *items = parts->items;
  if (parts->length > SHORT_LIST) {
    qsort(items, parts->length, sizeof(Weighted), compare_parts);
    return;
  }
  for (guint i = 1; i < parts->length; i++) {
    const Weighted item = items[i];
    guint place = i;
    for (; place && compare_parts(&items[place - 1], &item) > 0; place--)
      items[place] = items[place - 1];
    items[place] = item;
  }
}

static void parts_gather(Parts *parts) {
  parts_sort(parts);
  guint kept = 0;
  for (guint i = 0; i < parts->length;) {
    Weighted total = {parts->items[i].part, 0};
    for (; i < parts->length && parts->items[i].part == total.part; i++)
      total.weight += parts->items[i].weight;
    if (total.weight != 0)
      parts->items[kept++] = total;
  }
  parts->length = kept;
}

/* The node of the number and the parts, each already in its final form. */
static const HaExpr *parts_join(HaPool *pool, HaOp op, const Parts *parts) {
  const HaExpr *first_args[SHORT_LIST + 1];
  g_autofree const HaExpr **many_args =
      parts->length > SHORT_LIST ? g_new(const HaExpr *, parts->length + 1) : NULL;
  const HaExpr **args = many_args ? many_args : first_args;
  guint n_args = 0;
  if (parts->number != (op == HA_OP_PRODUCT) || parts->length == 0)
    args[n_args++] = ha_number(pool, parts->number);
  for (guint i = 0; i < parts->length; i++)
    args[n_args++] = parts->items[i].part;
  return n_args == 1 ? args[0] : ha_pool_intern(pool, op, args, n_args);
}

double ha_expr_coefficient(HaPool *pool, const HaExpr *term, const HaExpr **rest) {
  if (term->op == HA_OP_NUMBER) {
    *rest = ha_number(pool, 1);
    return term->number;
  }
  if (term->op != HA_OP_PRODUCT || term->args[0]->op != HA_OP_NUMBER) {
    *rest = term;
    return 1;
  }
  *rest = term->n_args == 2 ? term->args[1]
                            : ha_pool_intern(pool, HA_OP_PRODUCT, term->args + 1, term->n_args - 1);
  return term->args[0]->number;
}

double ha_expr_exponent(const HaExpr *factor, const HaExpr **base) {
  bool numeric = factor->op == HA_OP_POWER && factor->args[1]->op == HA_OP_NUMBER;
  *base = numeric ? factor->args[0] : factor;
  return numeric ? factor->args[1]->number : 1;
}

static void add_term(HaPool *pool, Parts *terms, const HaExpr *term, double weight) {
  if (term->op == HA_OP_NUMBER) {
    terms->number += weight * term->number;
  } else if (term->op == HA_OP_SUM) {
    for (guint i = 0; i < term->n_args; i++)
      add_term(pool, terms, term->args[i], weight);
  } else {
    const HaExpr *rest = NULL;
    double coefficient = ha_expr_coefficient(pool, term, &rest);
    parts_add(terms, rest, weight * coefficient);
  }
}

static const HaExpr *build_sum(HaPool *pool, const HaExpr *const *args, guint n_args, double sign) {
  Parts terms;
  parts_init(&terms, 0);
  for (guint i = 0; i < n_args; i++)
    add_term(pool, &terms, args[i], sign);
  parts_gather(&terms);
  bool nested = false;
  for (guint i = 0; i < terms.length; i++) {
    terms.items[i].part = ha_scale(pool, terms.items[i].weight, terms.items[i].part);
    nested |= terms.items[i].part->op == HA_OP_SUM;
  }
  const HaExpr *sum = parts_join(pool, HA_OP_SUM, &terms);
  parts_clear(&terms);
  /* 2·(a + b) - (a + b) leaves a bare sum among the terms. */
  return nested ? build_sum(pool, &sum, 1, 1) : sum;
}

static bool is_whole(double x) {
  return isfinite(x) && x == floor(x);
}

/* Only a whole exponent may be taken inside: sqrt(x²) is not x. */
static bool opens_up(const HaExpr *base, double exponent) {
  const HaExpr *inner = NULL;
  return (base->op == HA_OP_PRODUCT || ha_expr_exponent(base, &inner) != 1) && is_whole(exponent);
}

static void add_factor(Parts *factors, const HaExpr *factor, double exponent) {
  if (factor->op == HA_OP_NUMBER) {
    factors->number *= exponent == 1
                           ? factor->number
                           : ha_op_evaluate(HA_OP_POWER, (double[]){factor->number, exponent}, 2);
  } else if (!opens_up(factor, exponent)) {
    parts_add(factors, factor, exponent);
  } else if (factor->op == HA_OP_PRODUCT) {
    for (guint i = 0; i < factor->n_args; i++)
      add_factor(factors, factor->args[i], exponent);
  } else {
    add_factor(factors, factor->args[0], exponent * factor->args[1]->number);
  }
}

static const HaExpr *build_product(HaPool *pool, const HaExpr *const *args, guint n_args,
                                   double exponent) {
  Parts factors;
  parts_init(&factors, 1);
  for (guint i = 0; i < n_args; i++)
    add_factor(&factors, args[i], exponent);
  if (factors.number == 0)
    factors.length = 0;
  parts_gather(&factors);
  bool nested = false;
  for (guint i = 0; i < factors.length; i++) {
    Weighted *factor = &factors.items[i];
    nested |= opens_up(factor->part, factor->weight);
    if (factor->weight != 1)
      factor->part = ha_pool_intern(
          pool, HA_OP_POWER, (const HaExpr *[]){factor->part, ha_number(pool, factor->weight)}, 2);
  }
  bool negated_sum =
      factors.number == -1 && factors.length == 1 && factors.items[0].part->op == HA_OP_SUM;
  const HaExpr *product = negated_sum ? build_sum(pool, &factors.items[0].part, 1, -1)
                                      : parts_join(pool, HA_OP_PRODUCT, &factors);
  parts_clear(&factors);
  return nested ? build_product(pool, &product, 1, 1) : product;
}

static const HaExpr *fold_numbers(HaPool *pool, HaOp op, const HaExpr *const *args, guint n_args) {
  for (guint i = 0; i < n_args; i++)
    if (args[i]->op != HA_OP_NUMBER)
      return NULL;
  g_autofree double *values = g_new(double, n_args);
  for (guint i = 0; i < n_args; i++)
    values[i] = args[i]->number;
  return ha_number(pool, ha_op_evaluate(op, values, n_args));
}

const HaExpr *ha_apply(HaPool *pool, HaOp op, const HaExpr *const *args, guint n_args) {
  switch (op) {
  case HA_OP_SUM:
    return build_sum(pool, args, n_args, 1);
  case HA_OP_PRODUCT:
    return build_product(pool, args, n_args, 1);
  case HA_OP_POWER:
    if (args[1]->op == HA_OP_NUMBER)
      return build_product(pool, args, 1, args[1]->number);
    break;
  case HA_OP_IF:
    if (args[1] == args[2])
      return args[1];
    if (args[0]->op == HA_OP_NUMBER && !isnan(args[0]->number))
      return args[args[0]->number != 0 ? 1 : 2];
    break;
  case HA_OP_DER:
    if (args[0]->constant)
      return ha_number(pool, 0);
    break;
  case HA_OP_INTEGRAL:
    if (args[0]->constant)
      return args[0];
    break;
  case HA_OP_AND:
  case HA_OP_OR:
  case HA_OP_MIN:
  case HA_OP_MAX:
    if (n_args == 1)
      return args[0];
    if (n_args > 2)
      return ha_binary(pool, op, ha_apply(pool, op, args, n_args / 2),
                       ha_apply(pool, op, args + n_args / 2, n_args - n_args / 2));
    break;
  default:
    break;
  }
  const HaExpr *folded = fold_numbers(pool, op, args, n_args);
  return folded ? folded : ha_pool_intern(pool, op, args, n_args);
}

const HaExpr *ha_unary(HaPool *pool, HaOp op, const HaExpr *a) {
  g_assert(op != HA_OP_POWER && op != HA_OP_IF);
  return ha_apply(pool, op, &a, 1);
}

const HaExpr *ha_binary(HaPool *pool, HaOp op, const HaExpr *a, const HaExpr *b) {
  g_assert(op != HA_OP_IF);
  return ha_apply(pool, op, (const HaExpr *[]){a, b}, 2);
}

const HaExpr *ha_if(HaPool *pool, const HaExpr *condition, const HaExpr *then,
                    const HaExpr *otherwise) {
  return ha_apply(pool, HA_OP_IF, (const HaExpr *[]){condition, then, otherwise}, 3);
}

const HaExpr *ha_add(HaPool *pool, const HaExpr *a, const HaExpr *b) {
  return build_sum(pool, (const HaExpr *[]){a, b}, 2, 1);
}

const HaExpr *ha_sub(HaPool *pool, const HaExpr *a, const HaExpr *b) {
  return ha_add(pool, a, ha_neg(pool, b));
}

const HaExpr *ha_mul(HaPool *pool, const HaExpr *a, const HaExpr *b) {
  return build_product(pool, (const HaExpr *[]){a, b}, 2, 1);
}

const HaExpr *ha_div(HaPool *pool, const HaExpr *a, const HaExpr *b) {
  if (ha_expr_is(b, 1))
    return a;
  /* Dividing directly rounds once, so 3 / 10 is the 0.3 that one would type. */
  if (a->op == HA_OP_NUMBER && b->op == HA_OP_NUMBER)
    return ha_number(pool, a->number / b->number);
  return ha_mul(pool, a, ha_raise(pool, b, -1));
}

const HaExpr *ha_neg(HaPool *pool, const HaExpr *a) {
  return ha_scale(pool, -1, a);
}

const HaExpr *ha_scale(HaPool *pool, double factor, const HaExpr *a) {
  if (a->op == HA_OP_SYMBOL && factor != 1 && factor != 0)
    return ha_pool_intern(pool, HA_OP_PRODUCT, (const HaExpr *[]){ha_number(pool, factor), a}, 2);
  return factor == 1 ? a : ha_mul(pool, ha_number(pool, factor), a);
}

const HaExpr *ha_raise(HaPool *pool, const HaExpr *base, double exponent) {
  return build_product(pool, &base, 1, exponent);
}

const HaExpr *ha_sum(HaPool *pool, const GPtrArray *terms) {
  return build_sum(pool, (const HaExpr *const *)terms->pdata, terms->len, 1);
}

const HaExpr *ha_product(HaPool *pool, const GPtrArray *factors) {
  return build_product(pool, (const HaExpr *const *)factors->pdata, factors->len, 1);
}

void ha_expr_split_constant(HaPool *pool, const HaExpr *term, const HaExpr *parts[2]) {
  for (int varying = 0; varying < 2; varying++) {
    Parts factors;
    parts_init(&factors, 1);
    for (guint i = 0; i < ha_expr_n_factors(term); i++)
      if (ha_expr_factor(term, i)->constant != varying)
        parts_add(&factors, ha_expr_factor(term, i), 1);
    /* Some factors of a product are in canonical form already. */
    parts[varying] = parts_join(pool, HA_OP_PRODUCT, &factors);
    parts_clear(&factors);
  }
}
