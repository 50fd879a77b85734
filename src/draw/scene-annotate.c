/* Carries strokes, marks and diagnostics over from the flat graph to the scope that is drawn. */
#include "draw/scene-private.h"

#include "model/bond-numbers.h"

#include <string.h>

HaNode *ha_scene_node_on_path(const HaScene *scene, const char *path) {
  const char *prefix = scene->index->prefix;
  if (!prefix || !g_str_has_prefix(path, prefix))
    return NULL;
  const char *rest = path + strlen(prefix);
  g_autofree char *name = g_strndup(rest, strcspn(rest, "."));
  return ha_scene_node_named(scene, name);
}

static void annotate_nodes(HaScene *scene, const char *prefix, const HaSceneSource *source) {
  const HaStudy *study = source->study;
  for (guint i = 0; i < study->graph->n_elements; i++) {
    const HaElement *element = &study->graph->elements[i];
    HaNode *node = ha_scene_node_on_path(scene, element->origin.path);
    if (!node)
      continue;
    if (!source->without_findings)
      node->findings.marks |= study->causality->element_marks[i];
    /* Only the flat graph knows that a component's argument is a signal. */
    if (node->id == element->origin.id && *prefix)
      node->modulated = node->modulated || element->modulated;
  }
}

/* Whether the flat graph's bond, followed beyond this end, can arrive at `element`. */
static bool leads_to(const HaScene *scene, const char *prefix, const HaLinkEnd *end,
                     const HaElement *element) {
  const HaNode *node = &scene->nodes[end->node];
  if (node->kind == HA_STATEMENT_PORT)
    return true;
  const HaNode *reached = ha_scene_node_on_path(scene, element->origin.path);
  /* A component may pass a bond straight through, from port to port. */
  return reached == node || (node->kind == HA_STATEMENT_INSTANCE && (reached || !*prefix));
}

static const HaText *name_variable(HaScene *scene, const char *prefix, const HaExpr *symbol) {
  const char *name = symbol->symbol->name;
  return ha_lettering_get(scene->lettering, HA_FACE_DETAIL,
                          name + (g_str_has_prefix(name, prefix) ? strlen(prefix) : 0));
}

/* A bond of a component is in the flat graph once for each instance, so its id is not enough. */
static void annotate_bonds(HaScene *scene, const char *prefix, const HaSceneSource *source) {
  const HaStudy *study = source->study;
  const HaGraph *graph = study->graph;
  g_autofree guint *numbers =
      source->with_numbers && study->system ? ha_number_bonds(source->document, graph) : NULL;
  for (guint i = 0; i < graph->n_bonds; i++) {
    const HaBond *bond = &graph->bonds[i];
    for (guint k = 0; k < bond->n_ids; k++) {
      HaLink *link = ha_scene_bond(scene, bond->ids[k]);
      if (link && leads_to(scene, prefix, &link->from, &graph->elements[bond->from]) &&
          leads_to(scene, prefix, &link->to, &graph->elements[bond->to])) {
        link->flat = i;
        if (!source->without_findings) {
          link->stroke = study->causality->strokes[i];
          link->findings.marks = study->causality->bond_marks[i];
        }
        if (source->with_powers)
          link->tags[HA_TAG_POWER].text =
              ha_lettering_get(scene->lettering, HA_FACE_NUMBER, "88.8 mW");
        link->domain = bond->domain;
        if (numbers)
          ha_scene_number_bond(scene, link, numbers[i]);
        if (source->with_variables) {
          link->tags[HA_TAG_EFFORT].text = name_variable(scene, prefix, bond->effort);
          link->tags[HA_TAG_FLOW].text = name_variable(scene, prefix, bond->flow);
        }
      }
    }
  }
}

static void remark(HaFindings *findings, HaSeverity severity, const char *message) {
  static const HaTrouble TROUBLES[] = {
      [HA_SEVERITY_NOTE] = HA_TROUBLE_NONE,
      [HA_SEVERITY_WARNING] = HA_TROUBLE_WARNING,
      [HA_SEVERITY_UNFINISHED] = HA_TROUBLE_UNFINISHED,
      [HA_SEVERITY_ERROR] = HA_TROUBLE_ERROR,
  };
  findings->trouble = MAX(findings->trouble, TROUBLES[severity]);
  for (guint i = 0; i < findings->n_remarks; i++)
    if (g_str_equal(findings->remarks[i], message))
      return;
  if (findings->n_remarks < G_N_ELEMENTS(findings->remarks))
    findings->remarks[findings->n_remarks++] = message;
}

static void annotate_diagnostic(HaScene *scene, const char *prefix,
                                const HaDiagnostic *diagnostic) {
  const char *message = ha_arena_strdup(scene->index->arena, diagnostic->message);
  bool about_other_instance = prefix && *prefix && diagnostic->paths->len > 0;
  for (guint i = 0; i < diagnostic->paths->len; i++) {
    HaNode *node = ha_scene_node_on_path(scene, diagnostic->paths->pdata[i]);
    if (node) {
      remark(&node->findings, diagnostic->severity, message);
      about_other_instance = false;
    }
  }
  for (guint i = 0; i < diagnostic->ids->len && !about_other_instance; i++) {
    HaId id = g_array_index(diagnostic->ids, HaId, i);
    HaNode *node = ha_scene_node(scene, id);
    HaLink *bond = ha_scene_bond(scene, id);
    if (node || bond)
      remark(node ? &node->findings : &bond->findings, diagnostic->severity, message);
  }
}

static void annotate_diagnostics(HaScene *scene, const char *prefix, const HaDiagnostics *list) {
  for (guint i = 0; list && i < list->len; i++)
    annotate_diagnostic(scene, prefix, list->pdata[i]);
}

void ha_scene_annotate(HaScene *scene, const HaSceneSource *source) {
  if (source->scope == HA_NO_ID)
    scene->index->prefix = "";
  else if (source->scope_path)
    scene->index->prefix = ha_arena_printf(scene->index->arena, "%s.", source->scope_path);

  const char *prefix = scene->index->prefix;
  const HaStudy *study = source->study;
  bool has_causality = study && study->causality && prefix;
  if (has_causality) {
    annotate_nodes(scene, prefix, source);
    annotate_bonds(scene, prefix, source);
  }
  if (source->without_findings)
    return;
  annotate_diagnostics(scene, prefix, study ? study->diagnostics : NULL);
  annotate_diagnostics(scene, prefix, source->run_diagnostics);
  annotate_diagnostics(scene, prefix, has_causality ? study->causality->notes : NULL);
}
