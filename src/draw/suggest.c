#include "draw/suggest.h"

#include "expr/walk.h"
#include "model/fmu-block.h"

#include <string.h>

enum { MOST_SUGGESTED = 32 };

static guint depth_of(const char *path) {
  guint depth = 0;
  for (; *path; path++)
    depth += *path == '.';
  return depth;
}

/* An argument of an instance is within it, but is written at the top level. */
static bool is_written_at_top(const HaOrigin *origin) {
  return origin->id == origin->top_id;
}

static bool has_components(const HaGraph *graph) {
  for (guint i = 0; i < graph->n_elements; i++)
    if (depth_of(graph->elements[i].origin.path) > 0)
      return true;
  for (guint i = 0; i < graph->n_signals; i++)
    if (depth_of(graph->signals[i].origin.path) > 0)
      return true;
  return false;
}

static void suggest(GPtrArray *names, const char *name) {
  if (names->len < MOST_SUGGESTED &&
      !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
    g_ptr_array_add(names, g_strdup(name));
}

static void add_symbols(const HaExpr *expr, GPtrArray *symbols) {
  if (expr)
    ha_expr_symbols(expr, false, symbols);
}

/* The variables that signals and modulated elements use, at the top level or everywhere. */
static GPtrArray *list_used(const HaGraph *graph, bool at_top) {
  GPtrArray *symbols = g_ptr_array_new();
  for (const HaSignal *s = graph->signals; s < graph->signals + graph->n_signals; s++)
    if (!at_top || is_written_at_top(&s->origin))
      add_symbols(s->definition, symbols);
  for (const HaElement *e = graph->elements; e < graph->elements + graph->n_elements; e++) {
    if (!e->modulated || (at_top && !is_written_at_top(&e->origin)))
      continue;
    add_symbols(e->value, symbols);
    for (guint i = 0; !at_top && e->laws && i < e->n_ports; i++)
      add_symbols(e->laws[i].right, symbols);
  }
  return symbols;
}

static void suggest_spoken_of(const HaGraph *graph, GPtrArray *names) {
  g_autoptr(GPtrArray) symbols = list_used(graph, true);
  for (guint i = 0; i < symbols->len; i++) {
    const HaExpr *symbol = symbols->pdata[i];
    if (symbol != graph->time)
      suggest(names, symbol->symbol->name);
  }
}

/* A signal that nothing uses is there to be looked at, as a tank's level is. */
static void suggest_read_outs(const HaGraph *graph, guint depth, GPtrArray *names) {
  g_autoptr(GPtrArray) symbols = list_used(graph, false);
  g_autofree bool *used = g_new0(bool, graph->n_symbols);
  for (guint i = 0; i < symbols->len; i++)
    used[((const HaExpr *)symbols->pdata[i])->symbol->index] = true;
  for (const HaSignal *s = graph->signals; s < graph->signals + graph->n_signals; s++)
    if (depth_of(s->origin.path) == depth && s->kind != HA_STATEMENT_INSTANCE &&
        (s->kind == HA_STATEMENT_OUTPUT || !used[s->symbol->symbol->index]))
      suggest(names, s->origin.path);
}

static void suggest_fmu_outputs(const HaGraph *graph, GPtrArray *names) {
  guint count = 0;
  const HaFmuBlock *blocks = ha_graph_fmus(graph, &count);
  for (guint i = 0; i < count; i++)
    for (guint k = 0; k < blocks[i].n_links; k++)
      if (blocks[i].links[k].port->kind == HA_PORT_OUTPUT)
        suggest(names, blocks[i].links[k].symbol->symbol->name);
}

/* A speed says more than a momentum, and a voltage or a temperature more than what is stored. */
static void suggest_stores(const HaGraph *graph, GPtrArray *names) {
  for (const HaElement *e = graph->elements; e < graph->elements + graph->n_elements; e++) {
    if (depth_of(e->origin.path) > 0 || e->n_ports != 1 || !e->ports->stored)
      continue;
    HaDomain domain = graph->bonds[e->ports->bond].domain;
    bool moves = domain == HA_DOMAIN_NONE || domain == HA_DOMAIN_TRANSLATIONAL ||
                 domain == HA_DOMAIN_ROTATIONAL;
    g_autofree char *name = g_strconcat(e->origin.path,
                                        e->ports->stores_momentum ? ".f"
                                        : moves                   ? ".q"
                                                                  : ".e",
                                        NULL);
    suggest(names, name);
  }
}

GPtrArray *ha_suggest_variables(const HaStudy *study) {
  const HaGraph *graph = study->graph;
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  if (!has_components(graph))
    return names;
  suggest_read_outs(graph, 0, names);
  suggest_fmu_outputs(graph, names);
  suggest_spoken_of(graph, names);
  suggest_read_outs(graph, 1, names);
  suggest_stores(graph, names);
  return names;
}
