#include "specimens.h"

#include <string.h>

void clear_model(Model *model) {
  ha_causality_free(model->causality);
  ha_graph_free(model->graph);
  ha_document_free(model->document);
}

Model read_specimen(const char *text) {
  g_autofree char *lines = g_strdelimit(g_strdup(text), ";", '\n');
  g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
  Model model = {.document = ha_document_read(lines, strlen(lines), NULL)};
  model.graph = ha_graph_new(model.document, diagnostics);
  model.causality = ha_causality_assign(model.graph, NULL);
  return model;
}

bool port_receives_effort(const HaStroke *strokes, const HaPort *port) {
  return strokes[port->bond] == (port->inward ? HA_STROKE_AT_TO : HA_STROKE_AT_FROM);
}

char *random_graph(GRand *random) {
  static const char *const leaves[] = {"C", "I", "C", "I", "R", "R", "Se", "Sf"};
  GString *text = g_string_new(NULL);
  int n_junctions = g_rand_int_range(random, 2, 5);
  int n_links = n_junctions + g_rand_int_range(random, 0, 2);
  for (int i = 0; i < n_junctions; i++)
    g_string_append_printf(text, "%d j%d;", g_rand_int_range(random, 0, 2), i);
  for (int i = 0; i < n_links; i++) {
    int from = i % n_junctions;
    int to =
        (from + (i < n_junctions ? 1 : g_rand_int_range(random, 1, n_junctions))) % n_junctions;
    int kind = g_rand_int_range(random, 0, 4);
    if (kind < 2)
      g_string_append_printf(text, "%s k%d(2); j%d -> k%d -> j%d;", kind ? "TF" : "GY", i, from, i,
                             to);
    else
      g_string_append_printf(text, "j%d -> j%d;", from, to);
  }
  for (int i = g_rand_int_range(random, 1, 6); i > 0; i--)
    g_string_append_printf(text, "%s x%d(1); j%d -> x%d;",
                           leaves[g_rand_int_range(random, 0, G_N_ELEMENTS(leaves))], i,
                           g_rand_int_range(random, 0, n_junctions), i);
  return g_string_free(text, FALSE);
}

static guint count_breaches_of(const HaElement *element, const HaStroke *strokes) {
  int n_efforts = 0;
  for (guint k = 0; k < element->n_ports; k++)
    n_efforts += port_receives_effort(strokes, &element->ports[k]);
  switch (element->kind) {
  case HA_KIND_SE:
    return n_efforts;
  case HA_KIND_SF:
  case HA_KIND_ZERO:
  case HA_KIND_TF:
    return ABS(n_efforts - 1);
  case HA_KIND_ONE:
    return ABS((int)element->n_ports - n_efforts - 1);
  case HA_KIND_GY:
    return n_efforts == 1;
  default:
    return 0;
  }
}

guint count_breaches(const HaGraph *graph, const HaStroke *strokes) {
  guint count = 0;
  for (guint i = 0; i < graph->n_elements; i++)
    count += count_breaches_of(&graph->elements[i], strokes);
  return count;
}

void unpack_strokes(const HaGraph *graph, guint bits, HaStroke *strokes) {
  for (guint bond = 0; bond < graph->n_bonds; bond++)
    strokes[bond] = bits >> bond & 1 ? HA_STROKE_AT_TO : HA_STROKE_AT_FROM;
}

guint derivative_bonds(const HaGraph *graph, const HaStroke *strokes) {
  guint bits = 0;
  for (guint i = 0; i < graph->n_elements; i++) {
    const HaElement *store = &graph->elements[i];
    if (ha_kind_is_store(store->kind) &&
        port_receives_effort(strokes, &store->ports[0]) == (store->kind == HA_KIND_C))
      bits |= 1U << store->ports[0].bond;
  }
  return bits;
}
