#include "derive/dae.h"

#include "expr/notation.h"
#include "expr/walk.h"

#include <math.h>

HaDae *ha_dae_new(HaGraph *graph) {
  HaDae *dae = g_new0(HaDae, 1);
  dae->graph = graph;
  dae->pool = graph->pool;
  dae->arena = ha_arena_new();
  dae->prints = ha_prints_new(graph, graph->values);
  dae->unknowns = g_array_new(FALSE, FALSE, sizeof(HaUnknown));
  dae->equations = g_ptr_array_new();
  dae->symbols = g_array_new(FALSE, FALSE, sizeof(HaSymbolInfo));
  dae->auxiliaries = g_hash_table_new(NULL, NULL);
  dae->inputs = ha_arena_array(dae->arena, const HaExpr *, graph->n_signals);
  return dae;
}

void ha_dae_free(HaDae *dae) {
  if (!dae)
    return;
  ha_arena_free(dae->arena);
  ha_prints_free(dae->prints);
  g_array_unref(dae->unknowns);
  g_ptr_array_unref(dae->equations);
  g_array_unref(dae->symbols);
  g_hash_table_unref(dae->auxiliaries);
  g_free(dae);
}

HaSymbolInfo *ha_dae_info(const HaDae *dae, const HaExpr *symbol) {
  if (dae->symbols->len < ha_pool_n_symbols(dae->pool)) {
    guint index = dae->symbols->len;
    g_array_set_size(dae->symbols, ha_pool_n_symbols(dae->pool));
    for (; index < dae->symbols->len; index++)
      g_array_index(dae->symbols, HaSymbolInfo, index) = (HaSymbolInfo){.unknown = HA_NONE};
  }
  return &g_array_index(dae->symbols, HaSymbolInfo, symbol->symbol->index);
}

HaUnknown *ha_dae_unknown_of(const HaDae *dae, const HaExpr *symbol) {
  guint index = ha_dae_info(dae, symbol)->unknown;
  return index == HA_NONE ? NULL : ha_dae_unknown(dae, index);
}

bool ha_dae_is_highest(const HaDae *dae, const HaExpr *symbol) {
  const HaUnknown *unknown = ha_dae_unknown_of(dae, symbol);
  return unknown && ha_dae_info(dae, symbol)->order == unknown->highest;
}

void ha_dae_add_unknown(HaDae *dae, HaUnknown unknown) {
  ha_dae_info(dae, unknown.symbol)->unknown = dae->unknowns->len;
  g_array_append_val(dae->unknowns, unknown);
}

HaEquation *ha_equation_new(HaDae *dae, const HaExpr *residual, const HaOrigin *origin) {
  g_autoptr(GArray) partials = g_array_new(FALSE, FALSE, sizeof(HaPartial));
  ha_expr_gradient(dae->pool, residual, partials);
  HaEquation *equation = ha_arena_array(dae->arena, HaEquation, 1);
  equation->residual = residual;
  equation->origin = origin;
  equation->n_partials = partials->len;
  equation->partials = ha_arena_copy(dae->arena, partials->data, partials->len * sizeof(HaPartial));
  return equation;
}

const HaPartial *ha_equation_partial(const HaEquation *equation, const HaExpr *symbol) {
  for (guint i = 0; i < equation->n_partials; i++)
    if (equation->partials[i].symbol == symbol)
      return &equation->partials[i];
  return NULL;
}

const HaExpr *ha_dae_derivative(HaDae *dae, const HaExpr *symbol, guint order) {
  for (; order; order--, symbol = ha_dae_info(dae, symbol)->derivative) {
    HaSymbolInfo info = *ha_dae_info(dae, symbol);
    if (info.derivative)
      continue;
    HaSymbol dotted = *symbol->symbol;
    g_autofree char *name = g_strconcat("der(", dotted.name, ")", NULL);
    dotted.name = name;
    dotted.dots++;
    const HaExpr *derivative = ha_symbol_new(dae->pool, dotted);
    *ha_dae_info(dae, derivative) =
        (HaSymbolInfo){.unknown = info.unknown, .order = info.order + 1};
    ha_dae_info(dae, symbol)->derivative = derivative;
  }
  return symbol;
}

const HaExpr *ha_dae_before(HaDae *dae, const HaExpr *symbol) {
  if (!ha_dae_info(dae, symbol)->before) {
    const HaExpr *before = ha_symbol_new(dae->pool, *symbol->symbol);
    ha_dae_info(dae, before)->after = symbol;
    ha_dae_info(dae, symbol)->before = before;
  }
  return ha_dae_info(dae, symbol)->before;
}

static const HaExpr *time_rate(const HaExpr *symbol, gpointer data) {
  HaDae *dae = data;
  if (symbol == dae->graph->time)
    return ha_number(dae->pool, 1);
  return ha_dae_unknown_of(dae, symbol) ? ha_dae_derivative(dae, symbol, 1) : NULL;
}

HaEquation *ha_dae_differentiate(HaDae *dae, HaEquation *equation, guint times) {
  for (; times; times--, equation = equation->derivative)
    if (!equation->derivative)
      equation->derivative = ha_equation_new(
          dae, ha_expr_derive(dae->pool, equation->residual, time_rate, dae), equation->origin);
  return equation;
}

GPtrArray *ha_dae_all_equations(HaDae *dae) {
  GPtrArray *all = g_ptr_array_sized_new(dae->equations->len);
  for (guint i = 0; i < dae->equations->len; i++) {
    HaEquation *equation = dae->equations->pdata[i];
    for (guint times = 0; times <= equation->times; times++) {
      HaEquation *derivative = ha_dae_differentiate(dae, equation, times);
      derivative->times = equation->times;
      derivative->kind = equation->kind;
      g_ptr_array_add(all, derivative);
    }
  }
  return all;
}

GPtrArray *ha_dae_all_symbols(HaDae *dae) {
  GPtrArray *all = g_ptr_array_sized_new(dae->unknowns->len);
  for (guint i = 0; i < dae->unknowns->len; i++) {
    const HaUnknown *unknown = ha_dae_unknown(dae, i);
    for (guint order = 0; order <= unknown->highest; order++)
      g_ptr_array_add(all, (gpointer)ha_dae_derivative(dae, unknown->symbol, order));
  }
  return all;
}

static const HaExpr *value_at_rest(const HaExpr *node, gpointer data) {
  HaDae *dae = data;
  const HaUnknown *unknown = node->op == HA_OP_SYMBOL ? ha_dae_unknown_of(dae, node) : NULL;
  if (!unknown)
    return NULL;
  return unknown->rest && unknown->symbol == node ? unknown->rest : ha_number(dae->pool, 0);
}

static const HaOrigin *origin_within(HaDae *dae, const HaExpr *expr) {
  static const HaOrigin nowhere = {.path = "der"};
  g_autoptr(GPtrArray) symbols = g_ptr_array_new();
  ha_expr_symbols(expr, false, symbols);
  for (guint i = 0; i < symbols->len; i++)
    if (ha_dae_unknown_of(dae, symbols->pdata[i]))
      return ha_dae_unknown_of(dae, symbols->pdata[i])->origin;
  return &nowhere;
}

/* der() of an expression gets a variable of its own, so that a jump in it is felt as an impulse. */
static const HaExpr *as_unknown(HaDae *dae, const HaExpr *expr) {
  if (expr->op == HA_OP_SYMBOL && ha_dae_unknown_of(dae, expr))
    return expr;
  const HaExpr *symbol = g_hash_table_lookup(dae->auxiliaries, expr);
  if (symbol)
    return symbol;
  g_autofree char *text = ha_expr_to_text(expr);
  g_autofree char *letter = g_strdup_printf("(%s)", text);
  symbol = ha_symbol_new(dae->pool, (HaSymbol){.name = text, .letter = letter});
  const HaOrigin *origin = origin_within(dae, expr);
  ha_dae_add_unknown(dae,
                     (HaUnknown){.kind = HA_UNKNOWN_AUXILIARY,
                                 .symbol = symbol,
                                 .origin = origin,
                                 .bond = HA_NONE,
                                 .rest = ha_expr_rewrite(dae->pool, expr, value_at_rest, dae)});
  g_ptr_array_add(dae->equations, ha_equation_new(dae, ha_sub(dae->pool, symbol, expr), origin));
  g_hash_table_insert(dae->auxiliaries, (gpointer)expr, (gpointer)symbol);
  return symbol;
}

static const HaExpr *resolve_energy(HaDae *dae, const HaExpr *symbol, const HaElement *store) {
  /* A law that used its own energy would otherwise go round for ever. */
  ha_dae_info(dae, symbol)->meaning = ha_number(dae->pool, NAN);
  const HaExpr *energy = ha_store_energy(dae, store);
  ha_dae_info(dae, symbol)->meaning = energy;
  return energy;
}

static const HaExpr *resolve_node(const HaExpr *node, gpointer data) {
  HaDae *dae = data;
  const HaGraph *graph = dae->graph;
  if (node->constant)
    return node;
  if (node->op == HA_OP_DER)
    return ha_dae_derivative(dae, as_unknown(dae, ha_dae_resolve(dae, node->args[0])), 1);
  if (node->op != HA_OP_SYMBOL)
    return NULL;
  guint index = node->symbol->index;
  const HaExpr *meaning = ha_dae_info(dae, node)->meaning;
  if (!meaning && index < graph->n_symbols && graph->meanings[index].role == HA_ROLE_ENERGY)
    return resolve_energy(dae, node, &graph->elements[graph->meanings[index].owner]);
  return meaning;
}

const HaExpr *ha_dae_resolve(HaDae *dae, const HaExpr *expr) {
  return ha_expr_rewrite(dae->pool, expr, resolve_node, dae);
}

guint ha_dae_highest_order(const HaDae *dae) {
  guint highest = 0;
  for (guint i = 0; i < dae->unknowns->len; i++)
    highest = MAX(highest, ha_dae_unknown(dae, i)->highest);
  return highest;
}
