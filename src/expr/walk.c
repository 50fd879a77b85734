#include "expr/walk.h"

#include "expr/memo.h"

enum { FEW_ARGS = 8 };

typedef struct {
  HaPool *pool;
  HaRewrite rewrite;
  gpointer data;
  HaMemo *memo;
} Rewriting;

static const HaExpr *rewrite_node(Rewriting *pass, const HaExpr *node) {
  const HaExpr *result = node->n_args ? ha_memo_get(pass->memo, node) : NULL;
  if (result)
    return result;
  result = pass->rewrite(node, pass->data);
  if (!node->n_args)
    return result ? result : node;
  if (!result) {
    const HaExpr *few[FEW_ARGS];
    g_autofree const HaExpr **many =
        node->n_args > FEW_ARGS ? g_new(const HaExpr *, node->n_args) : NULL;
    const HaExpr **args = many ? many : few;
    bool changed = false;
    for (guint i = 0; i < node->n_args; i++) {
      args[i] = rewrite_node(pass, node->args[i]);
      changed |= args[i] != node->args[i];
    }
    result = changed ? ha_apply(pass->pool, node->op, args, node->n_args) : node;
  }
  return ha_memo_put(pass->memo, node, result);
}

const HaExpr *ha_expr_rewrite(HaPool *pool, const HaExpr *expr, HaRewrite rewrite, gpointer data) {
  g_auto(HaMemo) memo = {0};
  return rewrite_node(&(Rewriting){pool, rewrite, data, &memo}, expr);
}

static const HaExpr *replace_first_with_second(const HaExpr *node, gpointer data) {
  const HaExpr **pair = data;
  return node == pair[0] ? pair[1] : node->id < pair[0]->id ? node : NULL;
}

const HaExpr *ha_expr_replace(HaPool *pool, const HaExpr *expr, const HaExpr *old,
                              const HaExpr *replacement) {
  const HaExpr *pair[] = {old, replacement};
  return ha_expr_rewrite(pool, expr, replace_first_with_second, pair);
}

static void collect(const HaExpr *node, bool with_constants, HaMemo *seen, GPtrArray *symbols) {
  if (node->op == HA_OP_NUMBER || (node->constant && !with_constants) || !ha_memo_visit(seen, node))
    return;
  if (node->op == HA_OP_SYMBOL)
    g_ptr_array_add(symbols, (gpointer)node);
  if (node->op == HA_OP_INTEGRAL)
    ha_memo_visit(seen, node->args[1]);
  for (guint i = 0; i < node->n_args; i++)
    collect(node->args[i], with_constants, seen, symbols);
}

void ha_expr_symbols(const HaExpr *expr, bool with_constants, GPtrArray *symbols) {
  g_auto(HaMemo) seen = {0};
  collect(expr, with_constants, &seen, symbols);
}

static bool search(const HaExpr *node, const HaExpr *part, HaMemo *seen) {
  if (node->id <= part->id || !node->n_args)
    return node == part;
  if ((node->constant && !part->constant) || !ha_memo_visit(seen, node))
    return false;
  for (guint i = 0; i < node->n_args; i++)
    if (search(node->args[i], part, seen))
      return true;
  return false;
}

bool ha_expr_contains(const HaExpr *expr, const HaExpr *part) {
  g_auto(HaMemo) seen = {0};
  return search(expr, part, &seen);
}

guint ha_expr_size(const HaExpr *expr, guint limit) {
  guint size = 1;
  for (guint i = 0; i < expr->n_args && size < limit; i++)
    size += ha_expr_size(expr->args[i], limit - size);
  return size;
}

/* The memo holds each node's place in `results`, counted from 1. */
static double evaluate(const HaExpr *node, const double *values, HaMemo *memo, GArray *results) {
  if (!node->n_args)
    return node->op == HA_OP_NUMBER ? node->number : values[node->symbol->index];
  guint place = GPOINTER_TO_UINT(ha_memo_get(memo, node));
  if (place)
    return g_array_index(results, double, place - 1);
  g_autofree double *args = g_new(double, node->n_args);
  for (guint i = 0; i < node->n_args; i++)
    args[i] = evaluate(node->args[i], values, memo, results);
  double value = ha_op_evaluate(node->op, args, node->n_args);
  g_array_append_val(results, value);
  ha_memo_put(memo, node, GUINT_TO_POINTER(results->len));
  return value;
}

double ha_expr_evaluate(const HaExpr *expr, const double *values) {
  g_auto(HaMemo) memo = {0};
  g_autoptr(GArray) results = expr->n_args ? g_array_new(FALSE, FALSE, sizeof(double)) : NULL;
  return evaluate(expr, values, &memo, results);
}
