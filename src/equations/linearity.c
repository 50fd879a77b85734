#include "equations/linearity.h"

#include "expr/calculus.h"
#include "expr/walk.h"

static void push_symbols(const HaExpr *expr, GPtrArray *stack, GHashTable *seen) {
  g_autoptr(GPtrArray) symbols = g_ptr_array_new();
  ha_expr_symbols(expr, false, symbols);
  for (guint i = 0; i < symbols->len; i++)
    if (g_hash_table_add(seen, symbols->pdata[i]))
      g_ptr_array_add(stack, symbols->pdata[i]);
}

bool ha_follows_time_alone(HaWriting *it, const HaExpr *expr, GHashTable *inputs) {
  g_autoptr(GPtrArray) stack = g_ptr_array_new();
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  push_symbols(expr, stack, seen);
  while (stack->len) {
    const HaExpr *symbol = g_ptr_array_steal_index(stack, stack->len - 1);
    if (ha_vocabulary_is_time(it->words, symbol))
      continue;
    HaSense sense = ha_vocabulary_sense(it->words, symbol);
    const HaCausalLaw *law = sense.bond == HA_NONE && !g_hash_table_contains(inputs, symbol)
                                 ? ha_law_book_find(it->book, symbol)
                                 : NULL;
    const HaExpr *source = law ? law->value : ha_vocabulary_undot(it->words, symbol);
    if (!source)
      return false;
    push_symbols(source, stack, seen);
  }
  return true;
}

static bool is_linear(HaWriting *it, const HaExpr *residual, GHashTable *inputs) {
  g_autoptr(GArray) partials = g_array_new(FALSE, FALSE, sizeof(HaPartial));
  ha_expr_gradient(it->pool, residual, partials);
  for (guint i = 0; i < partials->len; i++) {
    const HaPartial *partial = &g_array_index(partials, HaPartial, i);
    if ((partial->decides || !ha_follows_time_alone(it, partial->slope, inputs)) &&
        !ha_follows_time_alone(it, partial->symbol, inputs))
      return false;
  }
  return true;
}

char *ha_quote_nonlinear_laws(HaWriting *it, const HaExpr *symbol, GHashTable *inputs,
                              guint *count) {
  g_autoptr(GPtrArray) stack = g_ptr_array_new();
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) paths = g_ptr_array_new();
  push_symbols(symbol, stack, seen);
  while (stack->len) {
    const HaExpr *next = g_ptr_array_steal_index(stack, stack->len - 1);
    if (g_hash_table_contains(inputs, next))
      continue;
    const HaCausalLaw *law = ha_law_book_find(it->book, next);
    const HaExpr *undotted = ha_vocabulary_undot(it->words, next);
    if (!law) {
      if (undotted)
        push_symbols(undotted, stack, seen);
      continue;
    }
    const HaExpr *residual =
        ha_vocabulary_work_out(it->words, ha_sub(it->pool, law->sides.left, law->sides.right));
    if (!is_linear(it, residual, inputs) && g_hash_table_add(seen, (gpointer)law->origin))
      g_ptr_array_add(paths, (gpointer)law->origin->path);
    push_symbols(residual, stack, seen);
  }
  *count = paths->len;
  return paths->len ? ha_quote_names((const char *const *)paths->pdata, paths->len) : NULL;
}
