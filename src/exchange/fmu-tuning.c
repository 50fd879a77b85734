/* Which parameters an importer may change. The derivation makes use of values, such as a resistance
 * of zero or two gear ratios that cancel, and an FMU cannot derive again. So a parameter stays open
 * only if other values of it lead to the same tape. */
#include "derive/drive.h"
#include "exchange/fmu-private.h"

#include <math.h>

enum { LEAST_DERIVATIONS = 8, MOST_DERIVATIONS = 600, SYMBOLS_TO_DERIVE = 400000 };

/* The large ones get past the thresholds of conditions on parameters. */
static const double FACTORS[] = {0.97, 1013, 0.00101};

typedef struct {
  const HaFmuExport *export;
  const HaGraph *graph;
  GString *tape; /* as text; NULL until needed */
  int derivations_left;
  bool *constant;
} Search;

static bool is_free(const HaGraph *graph, guint index) {
  return graph->parameters[index].definition->op == HA_OP_NUMBER;
}

/* Each by a factor of its own, so that no coincidence among them survives. NULL if some parameter
 * then has no value. */
static double *vary(const HaGraph *graph, guint first, guint end, double factor) {
  g_autofree double *values = g_memdup2(graph->values, graph->n_symbols * sizeof(double));
  for (guint i = first; i < end; i++) {
    double *value = &values[graph->parameters[i].symbol->symbol->index];
    if (is_free(graph, i))
      *value = (*value != 0 && isfinite(*value) ? *value : 1) * factor *
               (1 + fmod((i + 1) * G_SQRT2, 1) / 50);
  }
  ha_graph_update_values(graph, values);
  for (guint i = 0; i < graph->n_symbols; i++)
    if (isnan(values[i]))
      return NULL;
  return g_steal_pointer(&values);
}

static bool gives_same_tape(Search *search, const double *values) {
  const HaFmuExport *export = search->export;
  if (ha_system_accepts(export->study->system, values))
    return true;
  if (search->derivations_left-- <= 0 || g_cancellable_is_cancelled(export->request->cancellable))
    return false;
  if (!search->tape)
    ha_fmu_write_tape(search->tape = g_string_new(NULL), &export->model.tape);
  g_autoptr(HaStudy) other = ha_study_new_driven_at(export->request->document, values);
  g_autoptr(GString) tape = g_string_new(NULL);
  if (other->system)
    ha_fmu_write_tape(tape, ha_system_tape(other->system));
  return g_string_equal(tape, search->tape);
}

static bool can_vary(Search *search, guint first, guint end) {
  bool tried = false;
  for (guint k = 0; k < G_N_ELEMENTS(FACTORS); k++) {
    g_autofree double *values = vary(search->graph, first, end, FACTORS[k]);
    if (values && !gives_same_tape(search, values))
      return false;
    tried |= values != NULL;
  }
  return tried;
}

static void search_range(Search *search, guint first, guint end) {
  if (first == end || (search->derivations_left > 0 && can_vary(search, first, end)))
    return;
  if (end - first == 1) {
    search->constant[first] = is_free(search->graph, first);
    return;
  }
  search_range(search, first, (first + end) / 2);
  search_range(search, (first + end) / 2, end);
}

bool *ha_fmu_find_constants(const HaFmuExport *export) {
  const HaGraph *graph = export->study->graph;
  Search search = {
      .export = export,
      .graph = graph,
      .derivations_left =
          CLAMP(SYMBOLS_TO_DERIVE / (int)graph->n_symbols, LEAST_DERIVATIONS, MOST_DERIVATIONS),
      .constant = ha_arena_array(export->arena, bool, graph->n_parameters),
  };
  search_range(&search, 0, graph->n_parameters);
  if (search.tape)
    g_string_free(search.tape, TRUE);
  return search.constant;
}
