/* Modelica finds events by itself, so readings become plain conditions again. */
#include "exchange/modelica-writer.h"

#include "base/i18n.h"
#include "base/number.h"
#include "expr/notation.h"
#include "expr/walk.h"

#include <float.h>
#include <math.h>

/* The width of the ramp that stands for a jump that slides, as a share of its value's peak. */
static const double BAND = 1e-6;

static const HaExpr *native(HaModelicaWriter *self, const HaExpr *node, bool guarded);

bool ha_modelica_is_blended(const HaModelicaWriter *self, const HaExpr *expr) {
  if (!g_hash_table_size(self->blended) || (expr->op >= HA_OP_LESS && expr->op <= HA_OP_NOT))
    return false;
  g_autoptr(GPtrArray) symbols = g_ptr_array_new();
  ha_expr_symbols(expr, false, symbols);
  for (guint i = 0; i < symbols->len; i++)
    if (g_hash_table_contains(self->blended, symbols->pdata[i]))
      return true;
  return false;
}

static const HaExpr *mix(HaPool *pool, const HaExpr *share, const HaExpr *a, const HaExpr *b) {
  return ha_add(pool, ha_mul(pool, share, a),
                ha_mul(pool, ha_sub(pool, ha_number(pool, 1), share), b));
}

static const HaExpr *native_reading(HaModelicaWriter *self, HaItem item, bool guarded) {
  HaPool *pool = self->pool;
  const HaExpr *zero = ha_number(pool, 0);
  guint arity = ha_op_arity(item.test);
  if (self->blends[item.index]) {
    g_hash_table_add(self->blended, (gpointer)self->blends[item.index]);
    return mix(pool, self->blends[item.index],
               ha_number(pool, ha_op_evaluate(item.test, (double[]){1, 0}, arity)),
               ha_number(pool, ha_op_evaluate(item.test, (double[]){-1, 0}, arity)));
  }
  if (item.test != HA_OP_SIGN)
    return native(self, item.plain, guarded);
  /* Modelica's own sign() makes no event. */
  const HaExpr *x = native(self, ha_listing_switch(self->listing, item.index)->value, guarded);
  return ha_if(pool, ha_binary(pool, HA_OP_GREATER, x, zero), ha_number(pool, 1),
               ha_if(pool, ha_binary(pool, HA_OP_LESS, x, zero), ha_number(pool, -1), zero));
}

static const HaExpr *native_logic(HaModelicaWriter *self, HaOp op, const HaExpr *const *args) {
  HaPool *pool = self->pool;
  const HaExpr *yes = ha_number(pool, 1);
  const HaExpr *no = ha_number(pool, 0);
  if (!ha_modelica_is_blended(self, args[0]) &&
      (op == HA_OP_IF || op == HA_OP_NOT || !ha_modelica_is_blended(self, args[1])))
    return ha_apply(pool, op, args, ha_op_arity(op));
  return op == HA_OP_IF    ? mix(pool, args[0], args[1], args[2])
         : op == HA_OP_AND ? mix(pool, args[0], args[1], no)
         : op == HA_OP_OR  ? mix(pool, args[0], yes, args[1])
                           : mix(pool, args[0], no, yes);
}

/* A solver tries a branch a little past its condition, and Modelica stops at the root of a negative
 * number. */
static const HaExpr *guard(HaPool *pool, const HaExpr *node, const HaExpr *x) {
  bool is_root = node->op == HA_OP_POWER && node->args[1]->op == HA_OP_NUMBER &&
                 node->args[1]->number != floor(node->args[1]->number);
  if (x->constant || x->op == HA_OP_ABS ||
      !(is_root || node->op == HA_OP_LOG || node->op == HA_OP_LOG10))
    return x;
  return ha_binary(pool, HA_OP_MAX, x,
                   ha_number(pool, is_root && node->args[1]->number > 0 ? 0 : 1e-300));
}

/* Where the other factors vanish with it, as in sign(e)·sqrt(abs(e)), a sign makes no jump, and
 * events there would only chatter. */
static const HaExpr *native_factor(HaModelicaWriter *self, const HaExpr *product,
                                   const HaExpr *factor, bool guarded) {
  HaItem item =
      factor->op == HA_OP_SYMBOL ? ha_listing_item(self->listing, factor->symbol) : (HaItem){0};
  if (item.kind == HA_ITEM_READING && item.test == HA_OP_SIGN && !self->blends[item.index]) {
    const HaExpr *x = ha_listing_switch(self->listing, item.index)->value;
    const HaExpr *zero = ha_number(self->pool, 0);
    if (ha_expr_replace(self->pool, product, x, zero) == zero ||
        ha_expr_replace(self->pool, product, ha_neg(self->pool, x), zero) == zero)
      return ha_unary(self->pool, HA_OP_SIGN, native(self, x, guarded));
  }
  return native(self, factor, guarded);
}

static const HaExpr *native_operation(HaModelicaWriter *self, const HaExpr *node, bool guarded) {
  HaPool *pool = self->pool;
  bool branches = node->op >= HA_OP_AND && node->op <= HA_OP_IF;
  g_autofree const HaExpr **args = g_new0(const HaExpr *, node->n_args + 2);
  for (guint i = 0; i < node->n_args; i++)
    args[i] = node->op == HA_OP_PRODUCT ? native_factor(self, node, node->args[i], guarded)
                                        : native(self, node->args[i], guarded || branches);
  for (guint i = 0; (node->op == HA_OP_AND || node->op == HA_OP_OR) && i < node->n_args; i++)
    if (node->args[i]->op == HA_OP_SYMBOL && args[i]->op >= HA_OP_LESS &&
        args[i]->op <= HA_OP_GREATER_EQUAL && !g_ptr_array_find(self->watched, args[i], NULL))
      g_ptr_array_add(self->watched, (gpointer)args[i]);
  if (branches)
    return native_logic(self, node->op, args);
  /* Modelica allows no == between real numbers. */
  if (node->op == HA_OP_EQUAL)
    return ha_binary(pool, HA_OP_AND, ha_apply(pool, HA_OP_GREATER_EQUAL, args, 2),
                     ha_apply(pool, HA_OP_LESS_EQUAL, args, 2));
  if (node->op == HA_OP_NOT_EQUAL)
    return ha_binary(pool, HA_OP_OR, ha_apply(pool, HA_OP_GREATER, args, 2),
                     ha_apply(pool, HA_OP_LESS, args, 2));
  if (guarded)
    args[0] = guard(pool, node, args[0]);
  return ha_apply(pool, node->op, args, node->n_args);
}

static const HaExpr *native_anew(HaModelicaWriter *self, const HaExpr *node, bool guarded) {
  if (node->op == HA_OP_SYMBOL) {
    HaItem item = ha_listing_item(self->listing, node->symbol);
    return item.kind == HA_ITEM_READING ? native_reading(self, item, guarded) : node;
  }
  if (node->op == HA_OP_LIMIT)
    return native(self, ha_expr_unfold(self->pool, node), guarded);
  if (node->op == HA_OP_TABLE || node->op == HA_OP_TABLE_SLOPE)
    return native(self, ha_listing_unfold_table(self->listing, node), guarded);
  return node->n_args ? native_operation(self, node, guarded) : node;
}

static const HaExpr *native(HaModelicaWriter *self, const HaExpr *node, bool guarded) {
  const HaExpr *result = g_hash_table_lookup(self->natives[guarded], node);
  if (!result) {
    result = native_anew(self, node, guarded);
    g_hash_table_insert(self->natives[guarded], (gpointer)node, (gpointer)result);
  }
  return result;
}

const HaExpr *ha_modelica_native(HaModelicaWriter *self, const HaExpr *expr) {
  return native(self, expr, false);
}

void ha_modelica_blend_switches(HaModelicaWriter *self) {
  for (guint i = 0; i < self->listing->switches->len; i++)
    if (self->rehearsal->slides[i])
      self->blends[i] = ha_listing_variable(self->listing, "share_above");
}

void ha_modelica_write_blends(HaModelicaWriter *self) {
  HaPool *pool = self->pool;
  for (guint i = 0; i < self->listing->switches->len; i++) {
    if (!g_hash_table_contains(self->blended, self->blends[i]))
      continue;
    const HaListedSwitch *it = ha_listing_switch(self->listing, i);
    const HaExpr *band = ha_symbol_new(pool, (HaSymbol){.name = "band", .constant = true});
    double peak = self->rehearsal->peaks[i];
    char width[HA_NUMBER_SIZE];
    /* What slides from the start has no peak but rounding. */
    ha_number_format(width,
                     ha_number_round_down(BAND * (peak > sqrt(DBL_EPSILON) * BAND ? peak : BAND)));
    g_string_append_printf(self->declarations,
                           "  parameter Real %s = %s \"Width of a ramp that stands for a jump\";\n",
                           ha_modelica_name(self, band), width);
    ha_modelica_declare(self, "", self->blends[i], NULL, NULL);
    const HaExpr *ramp = ha_add(pool, ha_number(pool, 0.5), ha_div(pool, it->value, band));
    ha_modelica_equate(self, 2, self->blends[i],
                       ha_binary(pool, HA_OP_MIN,
                                 ha_binary(pool, HA_OP_MAX, ramp, ha_number(pool, 0)),
                                 ha_number(pool, 1)));
    g_autofree char *jump = ha_expr_to_text(it->node);
    ha_diagnostics_add(self->notes, HA_SEVERITY_WARNING, (HaPosition){0},
                       _("“%s” sticks at its boundary, which Modelica cannot follow. It is written "
                         "as a ramp of width “%s” = %s, so what should rest creeps within that."),
                       jump, ha_modelica_name(self, band), width);
  }
}

void ha_modelica_write_watches(HaModelicaWriter *self) {
  for (guint i = 0, count = self->watched->len; i < count; i++) {
    const HaExpr *watch = ha_listing_variable(self->listing, "watch");
    ha_modelica_declare(self, "", watch, NULL, NULL);
    ha_modelica_equate(self, 2, watch, self->watched->pdata[i]);
  }
}
