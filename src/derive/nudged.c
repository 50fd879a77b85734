#include "derive/nudged.h"

#include "derive/system-private.h"

#include <string.h>

enum { USUAL_DEPTH = 2 };

static const HaExpr *imposed_by(const HaGraph *graph, const HaElement *element) {
  if (element->kind != HA_KIND_SE && element->kind != HA_KIND_SF)
    return NULL;
  const HaBond *bond = &graph->bonds[element->ports[0].bond];
  return element->kind == HA_KIND_SE ? bond->effort : bond->flow;
}

static HaElement *find_source(const HaGraph *graph, const char *name) {
  guint index = ha_graph_find_element(graph, name);
  if (index != HA_NONE)
    return imposed_by(graph, &graph->elements[index]) ? &graph->elements[index] : NULL;
  const char *dot = strrchr(name, '.');
  g_autofree char *path = dot ? g_strndup(name, dot - name) : NULL;
  index = path ? ha_graph_find_element(graph, path) : HA_NONE;
  HaElement *element = index == HA_NONE ? NULL : &graph->elements[index];
  return element && imposed_by(graph, element) &&
                 g_str_equal(dot, element->kind == HA_KIND_SE ? ".e" : ".f")
             ? element
             : NULL;
}

static HaSignal *find_input(const HaGraph *graph, const char *name) {
  for (guint i = 0; i < graph->n_signals; i++)
    if (graph->signals[i].kind == HA_STATEMENT_INPUT &&
        g_str_equal(graph->signals[i].origin.path, name))
      return &graph->signals[i];
  return NULL;
}

const HaExpr *ha_input_symbol(const HaGraph *graph, const char *name) {
  const HaSignal *input = find_input(graph, name);
  const HaElement *source = find_source(graph, name);
  return input ? input->symbol : source ? imposed_by(graph, source) : NULL;
}

static void add_nudge(HaGraph *graph, const char *name, HaSignal *chain, guint depth) {
  HaSignal *input = find_input(graph, name);
  HaElement *source = input ? NULL : find_source(graph, name);
  g_assert(input || source);
  const HaExpr *zero = ha_number(graph->pool, 0), *rate = zero;
  for (guint k = depth; k-- > 0;) {
    chain[k] = (HaSignal){.origin = input ? input->origin : source->origin,
                          .kind = HA_STATEMENT_STATE,
                          .symbol = ha_symbol_new(graph->pool, (HaSymbol){.name = name}),
                          .definition = rate,
                          .start = zero};
    rate = chain[k].symbol;
  }
  const HaExpr **value = input ? &input->definition : &source->value;
  *value = ha_add(graph->pool, *value ? *value : zero, chain[0].symbol);
}

static HaNudged *derive(const HaDocument *document, const char *const *inputs, guint depth,
                        HaDiagnostics *diagnostics) {
  g_autoptr(HaNudged) self = g_new0(HaNudged, 1);
  g_autoptr(HaDiagnostics) said = ha_diagnostics_new();
  HaGraph *graph = self->graph = ha_graph_new(document, said);
  self->causality = ha_causality_assign(graph, NULL);
  self->n_inputs = g_strv_length((char **)inputs);
  self->depth = depth;
  self->signals = g_new0(HaSignal, graph->n_signals + self->n_inputs * depth + 1);
  for (guint i = 0; i < graph->n_signals; i++)
    self->signals[i] = graph->signals[i];
  graph->signals = self->signals;
  HaSignal *nudges = self->signals + graph->n_signals;
  for (guint i = 0; i < self->n_inputs; i++)
    add_nudge(graph, inputs[i], nudges + i * depth, depth);
  self->nudges = nudges;
  graph->n_signals += self->n_inputs * depth;
  self->system = ha_system_derive(graph, self->causality, said);
  if (self->system)
    return g_steal_pointer(&self);
  ha_diagnostics_add_copies(diagnostics, said);
  return NULL;
}

static guint depth_needed(const HaNudged *self) {
  guint depth = 0;
  for (guint i = 0; i < self->n_inputs; i++) {
    const HaExpr *nudge = self->nudges[i * self->depth].symbol;
    depth = MAX(depth, ha_dae_unknown_of(self->system->dae, nudge)->highest + 1);
  }
  return depth;
}

HaNudged *ha_nudged_new(const HaDocument *document, const char *const *inputs,
                        HaDiagnostics *diagnostics) {
  g_autoptr(HaNudged) self = derive(document, inputs, USUAL_DEPTH, diagnostics);
  guint depth = self ? depth_needed(self) : 0;
  return depth > USUAL_DEPTH ? derive(document, inputs, depth, diagnostics)
                             : g_steal_pointer(&self);
}

void ha_nudged_free(HaNudged *nudged) {
  if (!nudged)
    return;
  ha_system_free(nudged->system);
  ha_causality_free(nudged->causality);
  ha_graph_free(nudged->graph);
  g_free(nudged->signals);
  g_free(nudged);
}
