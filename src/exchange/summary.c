#include "exchange/summary.h"

#include "base/i18n.h"

GPtrArray *ha_summary_dependent_stores(const HaStudy *study) {
  GPtrArray *paths = g_ptr_array_new();
  for (guint i = 0; i < study->graph->n_elements; i++)
    if (study->causality->element_marks[i] & HA_MARK_DERIVATIVE)
      g_ptr_array_add(paths, (gpointer)study->graph->elements[i].origin.path);
  return paths;
}

char *ha_summary_headline(const HaStudy *study) {
  g_autoptr(GPtrArray) dependent = ha_summary_dependent_stores(study);
  guint n_loops = 0;
  ha_system_loops(study->system, &n_loops);
  GString *text = g_string_new(NULL);
  g_string_printf(text, _("Order %u"), ha_system_order(study->system));
  g_string_append(text, ", ");
  if (n_loops)
    g_string_append_printf(
        text, g_dngettext(GETTEXT_PACKAGE, "%u algebraic loop", "%u algebraic loops", n_loops),
        n_loops);
  else
    g_string_append(text, _("no loops"));
  if (dependent->len)
    g_string_append_printf(
        g_string_append(text, ", "),
        g_dngettext(GETTEXT_PACKAGE, "%u dependent store", "%u dependent stores", dependent->len),
        dependent->len);
  return g_string_free(text, FALSE);
}

static const char *describe_method(HaLoopMethod method) {
  switch (method) {
  case HA_LOOP_SYMBOLIC:
    return _("It is solved exactly, in the equations.");
  case HA_LOOP_FACTORISED:
    return _("It is linear, and is solved by factorisation during the run.");
  case HA_LOOP_ITERATED:
    break;
  }
  return _("It is nonlinear, and is solved by Newton’s method during the run.");
}

static void add_loop(const HaLoop *loop, HaDiagnostics *notes) {
  g_autofree const char **paths = g_new(const char *, loop->n_origins + 1);
  for (guint i = 0; i < loop->n_origins; i++)
    paths[i] = loop->origins[i]->path;
  g_autofree char *names = ha_quote_names(paths, loop->n_origins);
  HaDiagnostic *note = ha_diagnostics_add(
      notes, HA_SEVERITY_NOTE, loop->n_origins ? loop->origins[0]->position : (HaPosition){0},
      _("An algebraic loop runs through %s. %s"), names, describe_method(loop->method));
  for (guint i = 0; i < loop->n_origins; i++) {
    const HaOrigin *origin = loop->origins[i];
    ha_diagnostic_concern(note, origin->path, origin->id);
    if (origin->top_id != origin->id)
      ha_diagnostic_concern(note, NULL, origin->top_id);
  }
}

void ha_summary_add_loops(const HaSystem *system, HaDiagnostics *notes) {
  guint count = 0;
  const HaLoop *loops = ha_system_loops(system, &count);
  for (guint i = 0; i < count; i++)
    add_loop(&loops[i], notes);
}
