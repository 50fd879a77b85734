/* The formula becomes a signal in a small model of its own, which is read like any other. */
#include "model/probe.h"

#include "expr/walk.h"
#include "model/edit.h"
#include "model/graph.h"
#include "model/splice.h"

/* An inspector probes every row after every edit. */
enum { MOST_DECLARATIONS = 100 };

struct HaProbe {
  HaGraph *graph;
  const HaExpr *formula;
  const char *unit;
};

static bool is_formula(const HaStatement *statement) {
  return statement && !statement->faulty &&
         (statement->kind == HA_STATEMENT_PARAM || statement->kind == HA_STATEMENT_INPUT ||
          statement->kind == HA_STATEMENT_SIGNAL || statement->kind == HA_STATEMENT_OUTPUT);
}

/* Adds to `needed` what the argument names. False if that is anything but another formula. */
static bool gather(const HaDocument *document, const HaStatement *statement,
                   const HaArgument *argument, GPtrArray *needed) {
  g_autoptr(GPtrArray) names = ha_names_in_values(statement);
  for (guint i = 0; i < names->len; i++) {
    const HaSyntax *use = names->pdata[i];
    if (use->start < argument->start || use->end > argument->end || g_str_equal(use->text, "t") ||
        g_str_equal(use->text, "pi"))
      continue;
    const HaStatement *used = ha_document_find(document, ha_scope_of_values(statement), use->text);
    if (!is_formula(used) || ha_is_own_variable(statement, use->text) ||
        needed->len == MOST_DECLARATIONS)
      return false;
    if (!g_ptr_array_find(needed, used, NULL))
      g_ptr_array_add(needed, (gpointer)used);
  }
  return true;
}

static HaGraph *read_model(const HaDocument *document, const HaStatement *statement,
                           const HaArgument *argument, const char *name) {
  g_autoptr(GPtrArray) needed = g_ptr_array_new();
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_printf(text, "signal %s = (%s)\n", name, argument->text);
  if (!gather(document, statement, argument, needed))
    return NULL;
  for (guint i = 0; i < needed->len; i++) {
    const HaStatement *used = needed->pdata[i];
    if (!used->n_arguments || !gather(document, used, &used->arguments[0], needed))
      return NULL;
    g_string_append_printf(text, "%s\n", used->text);
  }
  g_autoptr(HaDocument) model = ha_document_read(text->str, text->len, ha_document_path(document));
  g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
  g_autoptr(HaGraph) graph = ha_graph_new(model, diagnostics);
  return ha_diagnostics_block(diagnostics) ? NULL : g_steal_pointer(&graph);
}

typedef struct {
  HaGraph *graph;
  guint n_open; /* signals that are being written out: more than there are means a circle */
  bool failed;
  const HaExpr **written; /* by signal */
} Inlining;

static const HaExpr *write_out(const HaExpr *node, gpointer data) {
  Inlining *inlining = data;
  const HaGraph *graph = inlining->graph;
  inlining->failed |= node->op == HA_OP_DER || inlining->n_open > graph->n_signals;
  if (inlining->failed)
    return node;
  if (node->op != HA_OP_SYMBOL || graph->meanings[node->symbol->index].role != HA_ROLE_SIGNAL)
    return NULL;
  guint signal = graph->meanings[node->symbol->index].owner;
  inlining->n_open++;
  if (!inlining->written[signal])
    inlining->written[signal] =
        ha_expr_rewrite(graph->pool, graph->signals[signal].definition, write_out, inlining);
  inlining->n_open--;
  return inlining->written[signal];
}

HaProbe *ha_probe_new(const HaDocument *document, const HaStatement *statement,
                      const HaArgument *argument) {
  if (!argument || !argument->value)
    return NULL;
  g_autofree char *name = ha_edit_free_name(document, ha_scope_of_values(statement), "probe");
  g_autoptr(HaGraph) graph = read_model(document, statement, argument, name);
  HaVariable variable;
  if (!graph || !ha_graph_find_variable(graph, name, &variable))
    return NULL;
  g_autofree const HaExpr **written = g_new0(const HaExpr *, graph->n_signals);
  Inlining inlining = {.graph = graph, .written = written};
  const HaExpr *formula = write_out(variable.symbol, &inlining);
  if (inlining.failed)
    return NULL;
  HaProbe *probe = g_new(HaProbe, 1);
  *probe = (HaProbe){g_steal_pointer(&graph), formula, variable.unit};
  return probe;
}

void ha_probe_free(HaProbe *probe) {
  ha_graph_free(probe->graph);
  g_free(probe);
}

bool ha_probe_is_constant(const HaProbe *probe) {
  return probe->formula->constant;
}

double ha_probe_value(HaProbe *probe, double time) {
  probe->graph->values[probe->graph->time->symbol->index] = time;
  return ha_expr_evaluate(probe->formula, probe->graph->values);
}

const char *ha_probe_unit(const HaProbe *probe) {
  return probe->unit;
}
