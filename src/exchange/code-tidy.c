#include "exchange/code-lines.h"

#include "expr/walk.h"

/* A part is named if it is used twice and has this many nodes; compilers, too, have limits. */
enum { LEAST_SHARED = 10, TALLEST = 24, MOST_TERMS = 200 };

static HaCodeLine *line_at(const GArray *lines, guint index) {
  return &g_array_index(lines, HaCodeLine, index);
}

/* `needs` holds, by symbol, the least depth that uses it, counted from 1. */
static HaCodeDepth depth_needing(GHashTable *needs, const HaExpr *symbol) {
  guint entry = GPOINTER_TO_UINT(g_hash_table_lookup(needs, symbol));
  return entry ? entry - 1 : HA_N_CODE_DEPTHS;
}

static void pass_on_need(GHashTable *needs, const HaCodeLine *line) {
  g_autoptr(GPtrArray) symbols = g_ptr_array_new();
  if (line->value && line->depth < HA_N_CODE_DEPTHS)
    ha_expr_symbols(line->value, true, symbols);
  for (guint i = 0; i < symbols->len; i++)
    if (line->depth < depth_needing(needs, symbols->pdata[i]))
      g_hash_table_insert(needs, symbols->pdata[i], GUINT_TO_POINTER(line->depth + 1));
}

static HaCodeDepth depth_of_loop(GHashTable *needs, const GArray *lines, guint end) {
  HaCodeDepth depth = HA_N_CODE_DEPTHS;
  for (guint i = end; line_at(lines, i)->kind != HA_LINE_LOOP; i--)
    if (line_at(lines, i)->symbol)
      depth = MIN(depth, depth_needing(needs, line_at(lines, i)->symbol));
  return depth;
}

static void find_depths(GArray *lines) {
  g_autoptr(GHashTable) needs = g_hash_table_new(NULL, NULL);
  bool in_loop = false;
  HaCodeDepth loop_depth = HA_N_CODE_DEPTHS;
  for (guint i = lines->len; i--;) {
    HaCodeLine *line = line_at(lines, i);
    if (line->kind == HA_LINE_END) {
      in_loop = true;
      loop_depth = depth_of_loop(needs, lines, i);
    }
    if (line->symbol)
      line->depth = depth_needing(needs, line->symbol);
    if (in_loop && (!line->symbol || line->depth < HA_N_CODE_DEPTHS))
      line->depth = loop_depth;
    in_loop &= line->kind != HA_LINE_LOOP;
    pass_on_need(needs, line);
  }
}

typedef struct {
  const HaExpr *written; /* NULL until it is */
  guint uses, height;
} Part;

typedef struct {
  HaListing *listing;
  GArray *lines;
  HaCodeDepth depth;
  GHashTable *parts;
} Splitter;

static void count_uses(Splitter *it, const HaExpr *node) {
  Part *part = g_hash_table_lookup(it->parts, node);
  if (!part) {
    part = g_new0(Part, 1);
    g_hash_table_insert(it->parts, (gpointer)node, part);
    for (guint i = 0; i < node->n_args; i++)
      count_uses(it, node->args[i]);
  }
  part->uses++;
}

static const HaExpr *name_part(Splitter *it, const HaExpr *value) {
  HaCodeLine line = {.kind = HA_LINE_ASSIGN,
                     .symbol = ha_listing_variable(it->listing, "part"),
                     .value = value,
                     .depth = it->depth};
  g_array_append_val(it->lines, line);
  return line.symbol;
}

static const Part *split(Splitter *it, const HaExpr *node) {
  HaPool *pool = it->listing->pool;
  Part *part = g_hash_table_lookup(it->parts, node);
  if (part->written)
    return part;
  g_autoptr(GPtrArray) args = g_ptr_array_new();
  for (guint i = 0; i < node->n_args; i++) {
    const Part *arg = split(it, node->args[i]);
    part->height = MAX(part->height, arg->height + 1);
    if (args->len == MOST_TERMS) {
      const HaExpr *so_far = ha_apply(pool, node->op, (const HaExpr **)args->pdata, args->len);
      g_ptr_array_set_size(args, 0);
      g_ptr_array_add(args, (gpointer)name_part(it, so_far));
    }
    g_ptr_array_add(args, (gpointer)arg->written);
  }
  part->written =
      args->len ? ha_apply(pool, node->op, (const HaExpr **)args->pdata, args->len) : node;
  if (part->height >= TALLEST ||
      (part->uses > 1 && ha_expr_size(part->written, LEAST_SHARED) >= LEAST_SHARED))
    *part = (Part){.written = name_part(it, part->written)};
  return part;
}

GArray *ha_lines_tidy(HaListing *listing, const GArray *lines) {
  g_autoptr(GArray) marked = g_array_copy((GArray *)lines);
  find_depths(marked);
  g_autoptr(GHashTable) parts = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  Splitter splitter = {listing, g_array_new(FALSE, FALSE, sizeof(HaCodeLine)), 0, parts};
  for (; splitter.depth < HA_N_CODE_DEPTHS; splitter.depth++)
    for (guint i = 0; i < marked->len; i++) {
      HaCodeLine line = *line_at(marked, i);
      if (line.depth != splitter.depth)
        continue;
      if (line.value) {
        g_hash_table_remove_all(parts);
        count_uses(&splitter, line.value);
        line.value = split(&splitter, line.value)->written;
      }
      g_array_append_val(splitter.lines, line);
    }
  return splitter.lines;
}
