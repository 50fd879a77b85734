/* The table that keeps one copy of each node. */
#include "base/arena.h"
#include "expr/pool-private.h"

#include <string.h>

enum { FIRST_CAPACITY = 256 };

struct HaPool {
  HaArena *arena;
  GPtrArray *symbols;
  const HaExpr **slots; /* open addressing; symbols are not in it */
  guint capacity;
  guint n_filled;
  guint n_nodes;
};

HaPool *ha_pool_new(void) {
  HaPool *pool = g_new0(HaPool, 1);
  pool->arena = ha_arena_new();
  pool->symbols = g_ptr_array_new();
  pool->capacity = FIRST_CAPACITY;
  pool->slots = g_new0(const HaExpr *, pool->capacity);
  return pool;
}

void ha_pool_free(HaPool *pool) {
  if (!pool)
    return;
  ha_arena_free(pool->arena);
  g_ptr_array_unref(pool->symbols);
  g_free(pool->slots);
  g_free(pool);
}

guint ha_pool_n_nodes(const HaPool *pool) {
  return pool->n_nodes;
}

guint ha_pool_n_symbols(const HaPool *pool) {
  return pool->symbols->len;
}

const HaExpr *ha_pool_symbol(const HaPool *pool, guint index) {
  return pool->symbols->pdata[index];
}

static guint64 mix(guint64 hash, guint64 value) {
  hash = (hash ^ value) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
  return hash ^ (hash >> 32);
}

static guint64 bits_of(double value) {
  guint64 bits = 0;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

static HaExpr *new_node(HaPool *pool, HaOp op, guint n_args, guint hash) {
  HaExpr *node = ha_arena_alloc(pool->arena, sizeof(HaExpr) + n_args * sizeof(HaExpr *));
  node->op = op;
  node->id = pool->n_nodes++;
  node->n_args = n_args;
  node->hash = hash;
  return node;
}

static void make_room(HaPool *pool) {
  if (2 * pool->n_filled < pool->capacity)
    return;
  guint capacity = 4 * pool->capacity;
  const HaExpr **slots = g_new0(const HaExpr *, capacity);
  for (guint i = 0; i < pool->capacity; i++) {
    if (!pool->slots[i])
      continue;
    guint at = pool->slots[i]->hash & (capacity - 1);
    while (slots[at])
      at = (at + 1) & (capacity - 1);
    slots[at] = pool->slots[i];
  }
  g_free(pool->slots);
  pool->slots = slots;
  pool->capacity = capacity;
}

static const HaExpr *intern(HaPool *pool, HaOp op, double number, const HaExpr *const *args,
                            guint n_args) {
  guint64 wide_hash = mix(mix(op, bits_of(number)), n_args);
  for (guint i = 0; i < n_args; i++)
    wide_hash = mix(wide_hash, args[i]->id);
  guint hash = (guint)wide_hash;
  make_room(pool);
  guint at = hash & (pool->capacity - 1);
  for (; pool->slots[at]; at = (at + 1) & (pool->capacity - 1)) {
    const HaExpr *node = pool->slots[at];
    if (node->hash == hash && node->op == op && node->n_args == n_args &&
        (n_args ? memcmp(node->args, args, n_args * sizeof *args) == 0
                : bits_of(node->number) == bits_of(number)))
      return node;
  }
  HaExpr *node = new_node(pool, op, n_args, hash);
  node->number = number;
  node->constant = true;
  for (guint i = 0; i < n_args; i++) {
    node->args[i] = args[i];
    node->constant &= args[i]->constant;
  }
  pool->n_filled++;
  pool->slots[at] = node;
  return node;
}

const HaExpr *ha_pool_intern(HaPool *pool, HaOp op, const HaExpr *const *args, guint n_args) {
  return intern(pool, op, 0, args, n_args);
}

const HaExpr *ha_number(HaPool *pool, double value) {
  return intern(pool, HA_OP_NUMBER, value == 0 ? 0 : value, NULL, 0);
}

const HaExpr *ha_symbol_new(HaPool *pool, HaSymbol symbol) {
  symbol.index = pool->symbols->len;
  symbol.name = ha_arena_strdup(pool->arena, symbol.name);
  symbol.letter = symbol.letter ? ha_arena_strdup(pool->arena, symbol.letter) : symbol.name;
  symbol.subscript = ha_arena_strdup(pool->arena, symbol.subscript);
  HaExpr *node = new_node(pool, HA_OP_SYMBOL, 0, (guint)mix(HA_OP_SYMBOL, symbol.index));
  node->symbol = ha_arena_copy(pool->arena, &symbol, sizeof symbol);
  node->constant = symbol.constant;
  g_ptr_array_add(pool->symbols, node);
  return node;
}
