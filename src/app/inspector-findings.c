/* What the latest study and run have to say about the thing on the page. */
#include "app/inspector-private.h"

#include "app/layer.h"

enum { MOST_FAULTS_SHOWN = 5 };

/* Within a component, the element of the instance that it was entered through, or else of any. */
guint ha_inspector_find_element(const HaInspector *self, const HaStatement *statement) {
  const HaStudy *study = ha_session_get_study(self->session);
  if (!study)
    return HA_NONE;
  const HaGraph *graph = study->graph;
  const char *instance = ha_session_get_scope_path(self->session);
  g_autofree char *path =
      instance ? g_strjoin(".", instance, statement->name, NULL) : g_strdup(statement->name);
  guint named = ha_graph_find_element(graph, path);
  if (named != HA_NONE && graph->elements[named].origin.id == statement->id)
    return named;
  for (guint i = 0; i < graph->n_elements; i++)
    if (graph->elements[i].origin.id == statement->id)
      return i;
  return HA_NONE;
}

static bool lies_in_instance(const HaGraph *graph, guint element, const char *instance) {
  const char *path = graph->elements[element].origin.path;
  return g_str_has_prefix(path, instance) && path[strlen(instance)] == '.';
}

guint ha_inspector_find_bond(const HaInspector *self, HaId id) {
  const HaStudy *study = ha_session_get_study(self->session);
  const char *instance = ha_session_get_scope_path(self->session);
  for (guint i = 0; study && i < study->graph->n_bonds; i++) {
    const HaBond *bond = &study->graph->bonds[i];
    for (guint k = 0; k < bond->n_ids; k++)
      if (bond->ids[k] == id &&
          (!instance || lies_in_instance(study->graph, bond->from, instance) ||
           lies_in_instance(study->graph, bond->to, instance)))
        return i;
  }
  return HA_NONE;
}

static bool concerns(const HaDiagnostic *diagnostic, HaId id, const char *path) {
  for (guint i = 0; i < diagnostic->ids->len; i++)
    if (g_array_index(diagnostic->ids, HaId, i) == id)
      return true;
  for (guint i = 0; path && i < diagnostic->paths->len; i++) {
    const char *other = diagnostic->paths->pdata[i];
    if (g_str_has_prefix(other, path) && (!other[strlen(path)] || other[strlen(path)] == '.'))
      return true;
  }
  return false;
}

static guint list_from(HaInspector *self, const HaDiagnostics *diagnostics, HaId id) {
  const HaStatement *statement = ha_document_get(self->document, id);
  bool has_path = statement && !statement->scope && statement->kind != HA_STATEMENT_COMPONENT;
  guint count = 0;
  for (guint i = 0; i < diagnostics->len && count < MOST_FAULTS_SHOWN; i++) {
    const HaDiagnostic *diagnostic = diagnostics->pdata[i];
    /* The field that holds the unknown name makes this offer itself. */
    if (diagnostic->fix.kind == HA_FIX_ADD_PARAMETER ||
        !concerns(diagnostic, id, has_path ? statement->name : NULL))
      continue;
    ha_form_diagnostic(self->form, diagnostic);
    count++;
  }
  return count;
}

void ha_inspector_list_faults(HaInspector *self, HaId id) {
  if (ha_session_get_layer(self->session)->conceals)
    return;
  const HaStudy *study = ha_session_get_study(self->session);
  if (study)
    list_from(self, study->diagnostics, id);
  list_from(self, ha_session_get_run_diagnostics(self->session), id);
}

/* The step that gave a bond its stroke; for an element of several bonds, the first that it made. */
static guint find_step(const HaStudy *study, guint element, guint bond) {
  const HaElement *owner = element != HA_NONE ? &study->graph->elements[element] : NULL;
  if (owner && owner->n_ports == 1)
    bond = owner->ports[0].bond;
  for (guint i = 0; i < study->causality->n_steps; i++) {
    const HaCausalStep *step = &study->causality->steps[i];
    if (bond != HA_NONE ? step->bond == bond : owner && step->element == element)
      return i;
  }
  return HA_NONE;
}

void ha_inspector_list_causality(HaInspector *self, HaId id, guint element, guint bond) {
  const HaStudy *study = ha_session_get_study(self->session);
  if (!study || !study->causality || ha_session_get_layer(self->session)->conceals ||
      list_from(self, study->causality->notes, id))
    return;
  guint step = find_step(study, element, bond);
  if (step == HA_NONE)
    return;
  g_autofree char *reason = ha_causality_explain_step(study->graph, study->causality, step);
  g_autoptr(HaDiagnostics) note = ha_diagnostics_new();
  ha_form_diagnostic(self->form,
                     ha_diagnostics_add(note, HA_SEVERITY_NOTE, (HaPosition){0}, "%s", reason));
}
