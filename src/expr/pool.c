/* Keeps one copy of each node. A node is looked for first among the few users of its newest
 * argument that is no number, which were mostly made a moment ago; in a large model every look into
 * a table of them all would miss the cache. */
#include "base/arena.h"
#include "expr/pool-private.h"

#include <string.h>

enum { FIRST_CAPACITY = 256, FEW_USERS = 8 };

/* What only the thread that adds to the pool may touch. It lies just before its node. */
typedef struct {
  HaExpr *first_user, *next_user;
} Links;

struct HaPool {
  HaArena *arena;
  GPtrArray *symbols;
  const HaExpr **slots; /* open addressing: numbers, and users beyond the first few */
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
  Links *links =
      ha_arena_alloc(pool->arena, sizeof(Links) + sizeof(HaExpr) + n_args * sizeof(HaExpr *));
  HaExpr *node = (HaExpr *)(links + 1);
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

static Links *links_of(const HaExpr *node) {
  return (Links *)node - 1;
}

typedef struct {
  HaOp op;
  double number;
  const HaExpr *const *args;
  guint n_args, hash;
} Wanted;

static bool matches(const HaExpr *node, const Wanted *it) {
  return node->hash == it->hash && node->op == it->op && node->n_args == it->n_args &&
         (it->n_args ? memcmp(node->args, it->args, it->n_args * sizeof *it->args) == 0
                     : bits_of(node->number) == bits_of(it->number));
}

static HaExpr *make(HaPool *pool, const Wanted *it) {
  HaExpr *node = new_node(pool, it->op, it->n_args, it->hash);
  node->number = it->number;
  node->constant = true;
  for (guint i = 0; i < it->n_args; i++) {
    node->args[i] = it->args[i];
    node->constant &= it->args[i]->constant;
  }
  return node;
}

static const HaExpr *intern_in_table(HaPool *pool, const Wanted *it) {
  make_room(pool);
  guint at = it->hash & (pool->capacity - 1);
  for (; pool->slots[at]; at = (at + 1) & (pool->capacity - 1))
    if (matches(pool->slots[at], it))
      return pool->slots[at];
  pool->n_filled++;
  return pool->slots[at] = make(pool, it);
}

const HaExpr *ha_pool_intern(HaPool *pool, HaOp op, const HaExpr *const *args, guint n_args) {
  guint64 hash = mix(mix(op, 0), n_args);
  const HaExpr *newest = NULL;
  for (guint i = 0; i < n_args; i++) {
    hash = mix(hash, args[i]->id);
    if (args[i]->op != HA_OP_NUMBER && (!newest || args[i]->id > newest->id))
      newest = args[i];
  }
  const Wanted wanted = {op, 0, args, n_args, (guint)hash};
  HaExpr **user = newest ? &links_of(newest)->first_user : NULL;
  for (guint count = 0; user && count < FEW_USERS; count++, user = &links_of(*user)->next_user) {
    if (!*user)
      return *user = make(pool, &wanted);
    if (matches(*user, &wanted))
      return *user;
  }
  return intern_in_table(pool, &wanted);
}

const HaExpr *ha_number(HaPool *pool, double value) {
  value = value == 0 ? 0 : value;
  const guint hash = (guint)mix(mix(HA_OP_NUMBER, bits_of(value)), 0);
  return intern_in_table(pool, &(Wanted){HA_OP_NUMBER, value, NULL, 0, hash});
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
