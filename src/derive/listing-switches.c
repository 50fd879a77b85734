/* Puts readings of switches in the place of whatever jumps. A kink stays as it was written, with a
 * switch that only marks the instant. */
#include "derive/listing-private.h"

#include "expr/walk.h"

#include <math.h>

enum { GAUSS_POINTS = 24, GAUSS_ROUNDS = 6 };

static const HaExpr *with_lowered_arguments(HaLister *self, const HaExpr *node) {
  g_autofree const HaExpr **args = g_new(const HaExpr *, node->n_args);
  for (guint i = 0; i < node->n_args; i++) {
    bool is_condition = (node->op == HA_OP_IF && i == 0) || node->op == HA_OP_AND ||
                        node->op == HA_OP_OR || node->op == HA_OP_NOT;
    args[i] = (is_condition ? ha_lower_condition : ha_lower)(self, node->args[i]);
  }
  return ha_apply(self->listing->pool, node->op, args, node->n_args);
}

/* HA_NONE where it is to follow its argument. */
static guint find_switch(HaLister *self, const HaExpr *key, HaListedSwitch wanted) {
  if (wanted.source->constant || self->part == HA_LISTING_START)
    return HA_NONE;
  guint index = GPOINTER_TO_UINT(g_hash_table_lookup(self->switch_of, key)) - 1;
  if (index != HA_NONE || self->part != HA_LISTING_RUN)
    return index;
  if (!wanted.value)
    wanted.value = ha_lower(self, wanted.source);
  g_array_append_val(self->listing->switches, wanted);
  g_hash_table_insert(self->switch_of, (gpointer)key,
                      GUINT_TO_POINTER(self->listing->switches->len));
  return self->listing->switches->len - 1;
}

/* x < 1 and 2 - 2 * x > 0 share a switch; `reversed` tells them apart. */
static guint find_sign(HaLister *self, const HaExpr *x, const HaExpr *node, bool *reversed) {
  HaPool *pool = self->listing->pool;
  const HaExpr *value = x;
  *reversed = x->op == HA_OP_PRODUCT && ha_expr_coefficient(pool, x, &value) < 0;
  guint first = 0;
  while (first + 1 < ha_expr_n_terms(value) && ha_expr_term(value, first)->constant)
    first++;
  const HaExpr *rest = NULL;
  if (ha_expr_coefficient(pool, ha_expr_term(value, first), &rest) < 0) {
    value = ha_neg(pool, value);
    *reversed = !*reversed;
  }
  return find_switch(self, ha_unary(pool, HA_OP_SIGN, value),
                     (HaListedSwitch){.source = value, .node = node});
}

static const HaExpr *read_switch(HaLister *self, guint index, HaOp test, const HaExpr *node) {
  HaPool *pool = self->listing->pool;
  HaListedSwitch *it = ha_listing_switch(self->listing, index);
  it->is_read = true;
  it->moves_states |= self->part == HA_LISTING_JUMP;
  const HaExpr *reading = g_hash_table_lookup(self->symbol_of, node);
  if (reading)
    return reading;
  const HaExpr *plain = NULL;
  if (ha_op_arity(test) == 1)
    plain = ha_unary(pool, test, it->value);
  else if (self->part == HA_LISTING_RUN)
    plain = with_lowered_arguments(self, node);
  else
    plain = ha_binary(pool, test, it->value, ha_number(pool, 0));
  reading = ha_lister_item(self, "switch", (HaItem){HA_ITEM_READING, index, test, plain});
  g_hash_table_insert(self->symbol_of, (gpointer)node, (gpointer)reading);
  return reading;
}

static const HaExpr *lower_comparison(HaLister *self, const HaExpr *node) {
  static const HaOp mirrored[HA_N_OPS] = {
      [HA_OP_LESS] = HA_OP_GREATER, [HA_OP_LESS_EQUAL] = HA_OP_GREATER_EQUAL,
      [HA_OP_GREATER] = HA_OP_LESS, [HA_OP_GREATER_EQUAL] = HA_OP_LESS_EQUAL,
      [HA_OP_EQUAL] = HA_OP_EQUAL,  [HA_OP_NOT_EQUAL] = HA_OP_NOT_EQUAL,
  };
  bool reversed = false;
  guint index =
      find_sign(self, ha_sub(self->listing->pool, node->args[0], node->args[1]), node, &reversed);
  return index == HA_NONE
             ? with_lowered_arguments(self, node)
             : read_switch(self, index, reversed ? mirrored[node->op] : node->op, node);
}

static const HaExpr *lower_sign(HaLister *self, const HaExpr *node) {
  bool reversed = false;
  guint index = find_sign(self, node->args[0], node, &reversed);
  return index == HA_NONE ? with_lowered_arguments(self, node)
                          : ha_scale(self->listing->pool, reversed ? -1 : 1,
                                     read_switch(self, index, HA_OP_SIGN, node));
}

static const HaExpr *lower_floor(HaLister *self, const HaExpr *node) {
  guint index = find_switch(
      self, node, (HaListedSwitch){.source = node->args[0], .node = node, .is_floor = true});
  return index == HA_NONE ? with_lowered_arguments(self, node)
                          : read_switch(self, index, HA_OP_FLOOR, node);
}

static const HaExpr *lower_kink(HaLister *self, const HaExpr *node) {
  bool reversed = false;
  bool compares = node->op == HA_OP_MIN || node->op == HA_OP_MAX || node->op == HA_OP_LIMIT;
  for (guint i = 1; compares && i < node->n_args; i++)
    find_sign(self, ha_sub(self->listing->pool, node->args[0], node->args[i]), node, &reversed);
  if (!compares)
    find_sign(self, node->args[0], node, &reversed);
  return with_lowered_arguments(self, node);
}

/* With its sign held, f·|f| written as sign(f)·f² might have no root just past the kink. */
static const HaExpr *lower_product_in_iteration(HaLister *self, const HaExpr *node) {
  g_autofree const HaExpr **factors = g_new(const HaExpr *, node->n_args);
  for (guint i = 0; i < node->n_args; i++) {
    const HaExpr *factor = node->args[i];
    bool is_kink = factor->op == HA_OP_SIGN && ha_product_vanishes_with(node, factor->args[0]);
    factors[i] = (is_kink ? lower_kink : ha_lower)(self, factor);
  }
  return ha_apply(self->listing->pool, HA_OP_PRODUCT, factors, node->n_args);
}

/* Cell k lies between points k - 1 and k. */
static const HaExpr *unfold_cells(HaPool *pool, HaOp op, const HaExpr *x,
                                  const HaExpr *const *points, guint n_points, guint first,
                                  guint last) {
  if (first < last) {
    guint middle = (first + last) / 2;
    return ha_if(pool, ha_binary(pool, HA_OP_LESS, x, points[2 * middle]),
                 unfold_cells(pool, op, x, points, n_points, first, middle),
                 unfold_cells(pool, op, x, points, n_points, middle + 1, last));
  }
  const HaExpr *const *from = points + 2 * (first ? first - 1 : 0);
  if (first == 0 || first == n_points || from[0] == from[2])
    return op == HA_OP_TABLE ? from[1] : ha_number(pool, 0);
  const HaExpr *slope =
      ha_div(pool, ha_sub(pool, from[3], from[1]), ha_sub(pool, from[2], from[0]));
  return op == HA_OP_TABLE ? ha_add(pool, from[1], ha_mul(pool, slope, ha_sub(pool, x, from[0])))
                           : slope;
}

const HaExpr *ha_listing_unfold_table(HaListing *listing, const HaExpr *node) {
  const HaExpr *table =
      listing->tables->pdata[ha_listing_item(listing, node->args[1]->symbol).index];
  guint n_points = table->n_args / 2;
  return unfold_cells(listing->pool, node->op, node->args[0], table->args + 1, n_points, 0,
                      n_points);
}

static const HaExpr *name_points(HaLister *self, const HaExpr *table) {
  HaPool *pool = self->listing->pool;
  g_autofree const HaExpr **args = g_memdup2(table->args, table->n_args * sizeof *args);
  args[0] = self->system->dae->graph->time;
  const HaExpr *key = ha_apply(pool, HA_OP_TABLE_SLOPE, args, table->n_args);
  const HaExpr *symbol = g_hash_table_lookup(self->symbol_of, key);
  if (!symbol) {
    symbol = ha_lister_item(self, "table",
                            (HaItem){.kind = HA_ITEM_TABLE, .index = self->listing->tables->len});
    g_ptr_array_add(self->listing->tables, (gpointer)key);
    g_hash_table_insert(self->symbol_of, (gpointer)key, (gpointer)symbol);
  }
  return symbol;
}

static const HaExpr *lower_table(HaLister *self, const HaExpr *node) {
  HaPool *pool = self->listing->pool;
  for (guint i = 1; i < node->n_args; i++)
    if (node->args[i]->op != HA_OP_NUMBER)
      return ha_lower(self, unfold_cells(pool, node->op, node->args[0], node->args + 1,
                                         node->n_args / 2, 0, node->n_args / 2));
  const HaExpr *table = ha_apply(pool, HA_OP_TABLE, node->args, node->n_args);
  const HaExpr *args[] = {ha_lower(self, node->args[0]), name_points(self, node), NULL};
  const HaExpr *place = ha_apply(pool, HA_OP_TABLE, args, 2);
  guint index = find_switch(
      self, table,
      (HaListedSwitch){.value = place, .source = node->args[0], .node = table, .is_floor = true});
  args[2] = index == HA_NONE ? ha_unary(pool, HA_OP_FLOOR, place)
                             : read_switch(self, index, HA_OP_FLOOR, table);
  return ha_apply(pool, node->op, args, 3);
}

/* A node of Gauss and Legendre's rule from 0 to 1, by Newton's method on the polynomial. */
static double gauss_node(int index, double *weight) {
  double x = cos(G_PI * (index + 0.75) / (GAUSS_POINTS + 0.5));
  double slope = 1;
  for (int round = 0; round < GAUSS_ROUNDS; round++) {
    double value = 1, lower = 0;
    for (int k = 1; k <= GAUSS_POINTS; k++) {
      double next = ((2 * k - 1) * x * value - (k - 1) * lower) / k;
      lower = value;
      value = next;
    }
    slope = GAUSS_POINTS * (x * value - lower) / (x * x - 1);
    x -= value / slope;
  }
  *weight = 1 / ((1 - x * x) * slope * slope);
  return (1 + x) / 2;
}

/* Over u, where s = u³, so that a law such as log(q) does no harm at zero. */
static const HaExpr *lower_integral(HaLister *self, const HaExpr *node) {
  HaPool *pool = self->listing->pool;
  g_autoptr(GPtrArray) terms = g_ptr_array_new();
  for (int i = 0; i < GAUSS_POINTS; i++) {
    double weight = 0;
    double u = gauss_node(i, &weight);
    const HaExpr *sample =
        ha_expr_replace(pool, node->args[0], node->args[1], ha_number(pool, u * u * u));
    g_ptr_array_add(terms, (gpointer)ha_scale(pool, 3 * u * u * weight, sample));
  }
  self->listing->has_quadrature = true;
  return ha_lower(self, ha_sum(pool, terms));
}

static const HaExpr *lower_symbol(HaLister *self, const HaExpr *symbol) {
  if (g_hash_table_contains(self->shares, symbol))
    return ha_number(self->listing->pool, 0);
  HaItemKind kind = ha_listing_item(self->listing, symbol->symbol).kind;
  self->reads_input |= kind == HA_ITEM_INPUT || kind == HA_ITEM_INPUT_OR_ZERO;
  if (kind != HA_ITEM_VARIABLE || symbol->constant || self->part == HA_LISTING_RUN ||
      ha_plan_step_of(self->plan, symbol))
    return symbol;
  const HaExpr *reset = g_hash_table_lookup(self->symbol_of, symbol);
  return reset ? reset : ha_lister_recall(self, symbol);
}

static const HaExpr *lower_anew(HaLister *self, const HaExpr *node) {
  HaPool *pool = self->listing->pool;
  switch (node->op) {
  case HA_OP_NUMBER:
    return node;
  case HA_OP_SYMBOL:
    return lower_symbol(self, node);
  case HA_OP_PRODUCT:
    return (self->in_iteration ? lower_product_in_iteration : with_lowered_arguments)(self, node);
  case HA_OP_SIGN:
    return lower_sign(self, node);
  case HA_OP_FLOOR:
    return lower_floor(self, node);
  case HA_OP_ABS:
  case HA_OP_ATAN2:
    return lower_kink(self, node);
  case HA_OP_RAMP:
    return ha_lower(self, ha_binary(pool, HA_OP_MAX, node->args[0], ha_number(pool, 0)));
  case HA_OP_MIN:
  case HA_OP_MAX:
  case HA_OP_LIMIT:
    /* Newton's method may go round in circles on these, unless their pieces are held. */
    return self->in_iteration ? ha_lower(self, ha_expr_unfold(pool, node)) : lower_kink(self, node);
  case HA_OP_TABLE:
  case HA_OP_TABLE_SLOPE:
    return lower_table(self, node);
  case HA_OP_INTEGRAL:
    return lower_integral(self, node);
  default:
    break;
  }
  if (node->op >= HA_OP_LESS && node->op <= HA_OP_NOT_EQUAL)
    return lower_comparison(self, node);
  const HaExpr *unfolded = ha_expr_unfold(pool, node);
  return unfolded != node ? ha_lower(self, unfolded) : with_lowered_arguments(self, node);
}

const HaExpr *ha_lower(HaLister *self, const HaExpr *node) {
  const HaExpr *lowered = g_hash_table_lookup(self->lowered, node);
  if (!lowered) {
    lowered = lower_anew(self, node);
    g_hash_table_insert(self->lowered, (gpointer)node, (gpointer)lowered);
  }
  return lowered;
}

const HaExpr *ha_lower_condition(HaLister *self, const HaExpr *node) {
  return ha_lower(self, ha_plan_truth(self->system->plan, self->listing->pool, node));
}
