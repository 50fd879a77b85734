#include "graphs.h"

#include "expr/walk.h"

Built build_at(const char *text, const char *path) {
  Built built = {ha_document_read(text, strlen(text), path), ha_diagnostics_new(), NULL};
  built.graph = ha_graph_new(built.document, built.diagnostics);
  return built;
}

Built build(const char *text) {
  return build_at(text, NULL);
}

Built build_sound(const char *text) {
  Built built = build(text);
  g_autofree char *messages = built_messages(&built);
  g_assert_cmpstr(messages, ==, "");
  return built;
}

void assert_sound(const char *text) {
  Built built = build_sound(text);
  built_clear(&built);
}

void built_clear(Built *built) {
  ha_graph_free(built->graph);
  g_ptr_array_unref(built->diagnostics);
  ha_document_free(built->document);
}

char *built_messages(const Built *built) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < built->diagnostics->len; i++) {
    g_autofree char *line = ha_diagnostic_format(built->diagnostics->pdata[i], "");
    g_string_append_printf(text, "%s\n", line);
  }
  return g_string_free(text, FALSE);
}

const HaElement *built_element(const Built *built, const char *path) {
  guint index = ha_graph_find_element(built->graph, path);
  g_assert_cmpuint(index, !=, HA_NONE);
  return &built->graph->elements[index];
}

HaVariable built_variable(const Built *built, const char *name) {
  HaVariable variable;
  if (!ha_graph_find_variable(built->graph, name, &variable))
    g_error("no variable %s", name);
  return variable;
}

double built_signal(const Built *built, const char *name, double t) {
  const HaGraph *graph = built->graph;
  HaMeaning meaning = graph->meanings[built_variable(built, name).symbol->symbol->index];
  g_assert_cmpint(meaning.role, ==, HA_ROLE_SIGNAL);
  g_autofree double *values = g_memdup2(graph->values, graph->n_symbols * sizeof(double));
  values[graph->time->symbol->index] = t;
  return ha_expr_evaluate(graph->signals[meaning.owner].definition, values);
}
