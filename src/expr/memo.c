#include "expr/memo.h"

gconstpointer ha_memo_get(const HaMemo *memo, const HaExpr *node) {
  for (guint i = 0; i < memo->length; i++)
    if (memo->nodes[i] == node)
      return memo->values[i];
  return memo->rest ? g_hash_table_lookup(memo->rest, node) : NULL;
}

gconstpointer ha_memo_put(HaMemo *memo, const HaExpr *node, gconstpointer value) {
  if (memo->length < HA_MEMO_SHORT) {
    memo->nodes[memo->length] = node;
    memo->values[memo->length++] = value;
    return value;
  }
  if (!memo->rest)
    memo->rest = g_hash_table_new(NULL, NULL);
  g_hash_table_insert(memo->rest, (gpointer)node, (gpointer)value);
  return value;
}

bool ha_memo_visit(HaMemo *memo, const HaExpr *node) {
  return !ha_memo_get(memo, node) && ha_memo_put(memo, node, node);
}

void ha_memo_clear(HaMemo *memo) {
  memo->length = 0;
  g_clear_pointer(&memo->rest, g_hash_table_unref);
}
