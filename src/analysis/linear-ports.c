/* Which inputs and outputs a linear model has, unless others are asked for. */
#include "analysis/linear-private.h"

#include "run/run.h"

#include <string.h>

int ha_compare_origins(const HaOrigin *a, const HaOrigin *b) {
  return a->position.file != b->position.file ? g_strcmp0(a->position.file, b->position.file)
                                              : a->position.line - b->position.line;
}

static int compare(gconstpointer a, gconstpointer b) {
  return ha_compare_origins(*(const HaOrigin *const *)a, *(const HaOrigin *const *)b);
}

/* Takes the origins. */
static guint add_in_order(GStrvBuilder *names, GPtrArray *origins) {
  g_autoptr(GPtrArray) taken = origins;
  g_ptr_array_sort(taken, compare);
  for (guint i = 0; i < taken->len; i++)
    g_strv_builder_add(names, ((const HaOrigin *)taken->pdata[i])->path);
  return taken->len;
}

static guint add_signals(GStrvBuilder *names, const HaGraph *graph, HaStatementKind kind) {
  GPtrArray *origins = g_ptr_array_new();
  for (guint i = 0; i < graph->n_signals; i++) {
    HaSignal *signal = &graph->signals[i];
    if (signal->kind == kind && (kind == HA_STATEMENT_INPUT || !strchr(signal->origin.path, '.')))
      g_ptr_array_add(origins, &signal->origin);
  }
  return add_in_order(names, origins);
}

static void add_sources(GStrvBuilder *names, const HaGraph *graph) {
  GPtrArray *origins = g_ptr_array_new();
  for (guint i = 0; i < graph->n_elements; i++)
    if (graph->elements[i].kind == HA_KIND_SE || graph->elements[i].kind == HA_KIND_SF)
      g_ptr_array_add(origins, &graph->elements[i].origin);
  add_in_order(names, origins);
}

GStrv ha_linear_all_inputs(const HaGraph *graph) {
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  add_signals(names, graph, HA_STATEMENT_INPUT);
  add_sources(names, graph);
  return g_strv_builder_end(names);
}

GStrv ha_linear_default_inputs(const HaGraph *graph) {
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  if (!add_signals(names, graph, HA_STATEMENT_INPUT))
    add_sources(names, graph);
  return g_strv_builder_end(names);
}

GStrv ha_linear_default_outputs(const HaStudy *study) {
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  return add_signals(names, study->graph, HA_STATEMENT_OUTPUT) ? g_strv_builder_end(names)
                                                               : ha_run_default_names(study);
}
