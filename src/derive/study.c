#include "derive/study.h"

#include "derive/drive.h"
#include "model/fmu-block.h"

static bool is_empty(const HaGraph *graph) {
  return !graph->n_elements && !graph->n_signals && !graph->n_equations;
}

/* A conflict in a graph that has equations is only the sequential procedure's. */
static bool strokes_agree(const HaStudy *study) {
  const bool *dependent = ha_system_dependent_bonds(study->system);
  for (guint i = 0; i < study->graph->n_bonds; i++)
    if (dependent[i] != ((study->causality->bond_marks[i] & HA_MARK_DERIVATIVE) != 0))
      return false;
  return study->causality->conflicts->len == 0;
}

static HaStudy *new_study(const HaDocument *document, bool driven, const double *values) {
  HaStudy *study = g_atomic_rc_box_new0(HaStudy);
  study->diagnostics = ha_diagnostics_new();
  study->graph = ha_graph_new(document, study->diagnostics);
  if (values)
    memcpy(study->graph->values, values, study->graph->n_symbols * sizeof *values);
  if (driven)
    ha_graph_refuse_fmus(study->graph, study->diagnostics);
  study->causality = ha_causality_assign(study->graph, NULL);
  if (ha_diagnostics_block(study->diagnostics))
    ha_diagnostics_add_copies(study->diagnostics, study->causality->conflicts);
  else if (!is_empty(study->graph))
    study->system = (driven ? ha_system_derive_driven
                            : ha_system_derive)(study->graph, study->causality, study->diagnostics);
  if (study->system && !strokes_agree(study)) {
    ha_causality_free(study->causality);
    study->causality = ha_causality_assign(study->graph, ha_system_dependent_bonds(study->system));
  }
  ha_diagnostics_add_copies(study->diagnostics, study->causality->loose_pins);
  ha_diagnostics_sort(study->diagnostics);
  return study;
}

HaStudy *ha_study_new(const HaDocument *document) {
  return new_study(document, false, NULL);
}

HaStudy *ha_study_new_driven(const HaDocument *document) {
  return new_study(document, true, NULL);
}

HaStudy *ha_study_new_driven_at(const HaDocument *document, const double *values) {
  return new_study(document, true, values);
}

HaStudy *ha_study_ref(HaStudy *study) {
  return g_atomic_rc_box_acquire(study);
}

static void clear_study(gpointer data) {
  HaStudy *study = data;
  ha_system_free(study->system);
  ha_causality_free(study->causality);
  ha_graph_free(study->graph);
  g_ptr_array_unref(study->diagnostics);
}

void ha_study_unref(HaStudy *study) {
  g_atomic_rc_box_release_full(study, clear_study);
}
