/* Passes over expressions. Each visits a shared node once. */
#pragma once

#include "expr/expr.h"

/* Returns what a node becomes, or NULL to rebuild it from its rewritten arguments. */
typedef const HaExpr *(*HaRewrite)(const HaExpr *node, gpointer data);

const HaExpr *ha_expr_rewrite(HaPool *pool, const HaExpr *expr, HaRewrite rewrite, gpointer data);
const HaExpr *ha_expr_replace(HaPool *pool, const HaExpr *expr, const HaExpr *old,
                              const HaExpr *replacement);

/* Appends each distinct symbol node of `expr` to `symbols`; constants only if asked for. */
void ha_expr_symbols(const HaExpr *expr, bool with_constants, GPtrArray *symbols);
bool ha_expr_contains(const HaExpr *expr, const HaExpr *part);

/* How many nodes it would take to write out, counted no further than `limit`. */
guint ha_expr_size(const HaExpr *expr, guint limit);

/* `values` is indexed by symbol. */
double ha_expr_evaluate(const HaExpr *expr, const double *values);
