/* What one pass has found for each node. Small passes, the usual kind, allocate nothing. */
#pragma once

#include "expr/expr.h"

enum { HA_MEMO_SHORT = 16 };

/* Starts as {0}. */
typedef struct {
  guint length;
  const HaExpr *nodes[HA_MEMO_SHORT];
  gconstpointer values[HA_MEMO_SHORT];
  GHashTable *rest;
} HaMemo;

/* NULL if the node has no entry. */
gconstpointer ha_memo_get(const HaMemo *memo, const HaExpr *node);
/* For a node that has no entry yet. Returns `value`. */
gconstpointer ha_memo_put(HaMemo *memo, const HaExpr *node, gconstpointer value);
/* True the first time that it is given a node. */
bool ha_memo_visit(HaMemo *memo, const HaExpr *node);
void ha_memo_clear(HaMemo *memo);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HaMemo, ha_memo_clear)
