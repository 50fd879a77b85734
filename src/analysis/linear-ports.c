/* Which inputs and outputs a linear model has, unless others are asked for. */
#include "analysis/linear-private.h"

#include "derive/start.h"
#include "run/run.h"

#include <string.h>

enum { MOST_TRIED = 32 };
static const double NUDGE = 1e-3;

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

void ha_put_response_first(const HaStudy *study, GStrv names) {
  const HaSettings *settings = &study->graph->settings;
  const guint count = MIN(g_strv_length(names), MOST_TRIED), n = ha_system_order(study->system);
  HaVariable variables[MOST_TRIED];
  double before[MOST_TRIED], after[MOST_TRIED];
  for (guint i = 0; i < count; i++)
    if (!ha_graph_find_variable(study->graph, names[i], &variables[i]))
      return;
  g_autoptr(HaInstance) instance = ha_instance_new(study->system, NULL, variables, count);
  g_autoptr(HaDiagnostics) unheard = ha_diagnostics_new();
  g_autofree double *x = g_new0(double, n + 1);
  ha_instance_choose_start(instance, false, NULL);
  if (!ha_instance_start(instance, settings->start, settings->stop, x, unheard))
    return;
  ha_instance_outputs(instance, settings->start, x, before);
  for (guint j = 0; j < n; j++)
    x[j] += NUDGE * (x[j] != 0 ? x[j] : 1) / (j + 1);
  ha_instance_outputs(instance, settings->start, x, after);
  guint first = 0;
  while (first < count && before[first] == after[first])
    first++;
  for (; first < count && first > 0; first--) {
    char *name = names[first];
    names[first] = names[first - 1];
    names[first - 1] = name;
  }
}
