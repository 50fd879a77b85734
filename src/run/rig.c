#include "run/rig.h"

#include "base/number.h"
#include "expr/walk.h"
#include "model/edit.h"

#include <math.h>

struct HaRig {
  char *text, *path; /* of the model; each thread that derives a case reads its own copy */
  GPtrArray *knobs;
  GStrv names;
  HaAdjuster adjuster;
  /* The model with a parameter of its own for each knob. NULL if every case must be derived. */
  HaStudy *study;
  HaInstance *prototype;
  guint *symbols;    /* by knob */
  GPtrArray *tables; /* whose points may move out of order */
};

static HaDocument *read_model(const HaRig *rig) {
  return ha_document_read(rig->text, strlen(rig->text), rig->path);
}

/* The name of the parameter that the knob is now set to, or NULL. */
static char *add_parameter(HaDocument *document, const HaKnob *knob, double value) {
  g_autofree char *name = ha_edit_free_name(document, HA_NO_ID, "varied");
  char number[HA_NUMBER_SIZE];
  ha_number_format(number, isfinite(value) ? value : 1);
  g_autofree char *statement = g_strdup_printf("param %s = %s", name, number);
  bool added = ha_edit_add_statement(document, HA_NO_ID, statement, NULL) &&
               ha_knob_set(knob, document, (HaKnobValue){.text = name}, NULL);
  return added ? g_steal_pointer(&name) : NULL;
}

/* By symbol: the parameters that follow a knob. */
static bool *find_moving(const HaRig *rig) {
  const HaGraph *graph = rig->study->graph;
  bool *moving = g_new0(bool, graph->n_symbols);
  for (guint i = 0; i < rig->knobs->len; i++)
    moving[rig->symbols[i]] = true;
  g_autoptr(GPtrArray) used = g_ptr_array_new();
  for (const HaParameter *it = graph->parameters; it < graph->parameters + graph->n_parameters;
       it++) {
    g_ptr_array_set_size(used, 0);
    ha_expr_symbols(it->definition, true, used);
    for (guint k = 0; k < used->len; k++)
      moving[it->symbol->symbol->index] |= moving[((const HaExpr *)used->pdata[k])->symbol->index];
  }
  return moving;
}

static bool names_moving(const HaSyntax *syntax, const HaGraph *graph, const bool *moving) {
  guint index =
      syntax->kind == HA_SYNTAX_NAME ? ha_graph_find_parameter(graph, syntax->text) : HA_NONE;
  bool found = index != HA_NONE && moving[graph->parameters[index].symbol->symbol->index];
  for (guint i = 0; i < syntax->n_args && !found; i++)
    found = names_moving(syntax->args[i], graph, moving);
  return found;
}

/* As with stop = 5 * tau. A graph keeps only what its settings came to. */
static bool settings_move(const HaRig *rig, const HaDocument *document) {
  const HaStatement *settings = ha_document_find_kind(document, HA_NO_ID, HA_STATEMENT_SIMULATE);
  g_autofree bool *moving = find_moving(rig);
  for (guint i = 0; settings && i < settings->n_arguments; i++)
    if (names_moving(settings->arguments[i].value, rig->study->graph, moving))
      return true;
  return false;
}

static const HaExpr *note_table(const HaExpr *node, gpointer tables) {
  for (guint i = 1; node->op == HA_OP_TABLE && i < node->n_args; i += 2)
    if (node->args[i]->op != HA_OP_NUMBER) {
      g_ptr_array_add(tables, (gpointer)node);
      break;
    }
  return NULL;
}

static void find_tables_in(HaRig *rig, const HaExpr *expr) {
  if (expr)
    ha_expr_rewrite(rig->study->graph->pool, expr, note_table, rig->tables);
}

static void find_tables_in_all(HaRig *rig, const HaEquality *equalities, guint count) {
  for (guint i = 0; equalities && i < count; i++) {
    find_tables_in(rig, equalities[i].left);
    find_tables_in(rig, equalities[i].right);
  }
}

static void find_tables(HaRig *rig) {
  const HaGraph *graph = rig->study->graph;
  for (const HaElement *it = graph->elements; it < graph->elements + graph->n_elements; it++) {
    find_tables_in(rig, it->value);
    find_tables_in(rig, it->energy);
    find_tables_in_all(rig, it->laws, it->n_ports);
    find_tables_in_all(rig, it->starts, it->n_starts);
  }
  for (guint i = 0; i < graph->n_parameters; i++)
    find_tables_in(rig, graph->parameters[i].definition);
  for (guint i = 0; i < graph->n_signals; i++) {
    find_tables_in(rig, graph->signals[i].definition);
    find_tables_in(rig, graph->signals[i].start);
  }
  for (guint i = 0; i < graph->n_equations; i++)
    find_tables_in_all(rig, &graph->equations[i].sides, 1);
  for (guint i = 0; i < graph->n_whens; i++) {
    find_tables_in(rig, graph->whens[i].condition);
    find_tables_in_all(rig, graph->whens[i].resets, graph->whens[i].n_resets);
  }
}

static bool share_equations(HaRig *rig, const HaKnobValue *typical) {
  g_autoptr(HaDocument) document = read_model(rig);
  g_auto(GStrv) parameters = g_new0(char *, rig->knobs->len + 1);
  for (guint i = 0; i < rig->knobs->len; i++) {
    parameters[i] = add_parameter(document, rig->knobs->pdata[i], typical[i].number);
    if (!parameters[i])
      return false;
  }
  rig->study = ha_study_new(document);
  const HaGraph *graph = rig->study->graph;
  if (!rig->study->system)
    return false;
  for (guint i = 0; i < rig->knobs->len; i++)
    rig->symbols[i] =
        graph->parameters[ha_graph_find_parameter(graph, parameters[i])].symbol->symbol->index;
  if (settings_move(rig, document))
    return false;
  guint count = g_strv_length(rig->names);
  g_autofree HaVariable *variables = g_new0(HaVariable, count);
  for (guint i = 0; i < count; i++)
    if (!ha_graph_find_variable(graph, rig->names[i], &variables[i]))
      return false;
  find_tables(rig);
  rig->prototype = ha_instance_new(rig->study->system, NULL, variables, count);
  return true;
}

HaRig *ha_rig_new(const HaDocument *document, GPtrArray *knobs, const HaKnobValue *typical,
                  const char *const *names, HaAdjuster adjuster) {
  HaRig *rig = g_new(HaRig, 1);
  *rig = (HaRig){
      .text = ha_document_write(document),
      .path = g_strdup(ha_document_path(document)),
      .knobs = g_ptr_array_ref(knobs),
      .names = g_strdupv((char **)names),
      .adjuster = adjuster,
      .symbols = g_new0(guint, knobs->len),
      .tables = g_ptr_array_new(),
  };
  if (!share_equations(rig, typical))
    g_clear_pointer(&rig->study, ha_study_unref);
  return rig;
}

void ha_rig_free(HaRig *rig) {
  ha_instance_free(rig->prototype);
  g_clear_pointer(&rig->study, ha_study_unref);
  g_ptr_array_unref(rig->tables);
  g_free(rig->symbols);
  g_strfreev(rig->names);
  g_ptr_array_unref(rig->knobs);
  g_free(rig->path);
  g_free(rig->text);
  g_free(rig);
}

const GPtrArray *ha_rig_knobs(const HaRig *rig) {
  return rig->knobs;
}

const char *const *ha_rig_names(const HaRig *rig) {
  return (const char *const *)rig->names;
}

/* What reading the model would have refused. */
static bool are_sound(const HaRig *rig, const double *values) {
  for (guint i = 0; i < rig->study->graph->n_symbols; i++)
    if (isnan(values[i]))
      return false;
  for (guint i = 0; i < rig->tables->len; i++) {
    const HaExpr *table = rig->tables->pdata[i];
    for (guint k = 3; k < table->n_args; k += 2)
      if (!(ha_expr_evaluate(table->args[k - 2], values) <=
            ha_expr_evaluate(table->args[k], values)))
        return false;
  }
  return true;
}

/* By symbol; NULL if the shared equations do not hold. */
static double *find_shared_values(const HaRig *rig, const HaKnobValue *chosen) {
  if (!rig->study)
    return NULL;
  const HaGraph *graph = rig->study->graph;
  g_autofree double *values = g_memdup2(graph->values, graph->n_symbols * sizeof(double));
  for (guint i = 0; i < rig->knobs->len; i++) {
    if (chosen[i].text)
      return NULL;
    values[rig->symbols[i]] = chosen[i].number;
  }
  ha_graph_update_values(graph, values);
  bool hold = are_sound(rig, values) && ha_system_accepts(rig->study->system, values);
  return hold ? g_steal_pointer(&values) : NULL;
}

static HaStudy *derive_case(const HaRig *rig, const HaKnobValue *chosen,
                            HaDiagnostics *diagnostics) {
  g_autoptr(HaDocument) document = read_model(rig);
  for (guint i = 0; i < rig->knobs->len; i++) {
    g_autoptr(GError) error = NULL;
    if (!ha_knob_set(rig->knobs->pdata[i], document, chosen[i], &error)) {
      ha_diagnostics_add(diagnostics, HA_SEVERITY_ERROR, (HaPosition){0}, "%s", error->message);
      return NULL;
    }
  }
  g_autoptr(HaStudy) study = ha_study_new(document);
  if (study->system)
    return g_steal_pointer(&study);
  ha_diagnostics_add_copies(diagnostics, study->diagnostics);
  return NULL;
}

HaRunOutcome ha_rig_run(const HaRig *rig, const HaKnobValue *values, HaRunRequest *request,
                        GCancellable *cancellable, HaDiagnostics *diagnostics) {
  g_autofree double *shared = find_shared_values(rig, values);
  g_autoptr(HaStudy) own = shared ? NULL : derive_case(rig, values, diagnostics);
  if (!shared && !own)
    return HA_RUN_BAD_MODEL;
  request->study = own ? own : rig->study;
  request->prototype = own ? NULL : rig->prototype;
  request->values = shared;
  request->names = ha_rig_names(rig);
  request->settings = request->study->graph->settings;
  if (rig->adjuster.adjust)
    rig->adjuster.adjust(&request->settings, rig->adjuster.data);
  return ha_run(request, cancellable, NULL, diagnostics);
}

typedef struct {
  HaRunRequest request;
  guint n_variables;
  HaResults *results; /* made by the first row, when the case's span is known */
} Trace;

static bool keep_row(const double *row, gpointer data) {
  Trace *trace = data;
  const HaSettings *settings = &trace->request.settings;
  if (!trace->results)
    trace->results = ha_results_new(trace->n_variables, settings->start, settings->stop);
  ha_results_append(trace->results, row);
  return true;
}

HaResults *ha_rig_trace(const HaRig *rig, const HaKnobValue *values, GCancellable *cancellable) {
  Trace trace = {
      {.take_row = keep_row, .data = &trace, .trace = true}, g_strv_length(rig->names), NULL};
  g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
  ha_rig_run(rig, values, &trace.request, cancellable, diagnostics);
  if (!trace.results)
    trace.results = ha_results_new(trace.n_variables, 0, 1);
  ha_results_finish(trace.results);
  return trace.results;
}
