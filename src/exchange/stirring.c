#include "exchange/stirring.h"

#include "base/i18n.h"
#include "base/number.h"
#include "expr/walk.h"
#include "model/edit.h"

/* As a share of the run. A step at the start would be part of a steady start. */
static const double STEP_TIME = 0.125;

/* Adds the inputs that are zero, and so are stepped, to `names`. NULL if there are none. */
static HaListing *list_stepped(const HaListing *listing, const HaRehearsal *rehearsal,
                               const HaDocument *document, GPtrArray *names) {
  char time[HA_NUMBER_SIZE];
  ha_number_format(time, rehearsal->start + STEP_TIME * (rehearsal->stop - rehearsal->start));
  g_autofree char *step = g_strdup_printf("step(t - (%s))", time);
  g_autoptr(HaDocument) copy = ha_document_snapshot(document);
  const HaGraph *graph = listing->study->graph;
  for (const HaSignal *it = graph->signals; it < graph->signals + graph->n_signals; it++) {
    const HaStatement *statement = ha_document_find(document, HA_NO_ID, it->origin.path);
    if (statement && statement->kind == HA_STATEMENT_INPUT && it->definition->constant &&
        ha_expr_evaluate(it->definition, graph->values) == 0 &&
        ha_edit_set_value(copy, statement->name, step, NULL))
      g_ptr_array_add(names, (gpointer)statement->name);
  }
  return names->len ? ha_listing_new(copy, true) : NULL;
}

static guint count_resting(const HaListing *listing, const HaRehearsal *rehearsal) {
  guint count = 0;
  for (guint i = 0; i < listing->states->len; i++)
    count += !rehearsal->moves[i];
  return count;
}

HaListing *ha_stir(const HaListing *listing, HaRehearsal *rehearsal, const HaExportRequest *request,
                   HaDiagnostics *notes) {
  guint n_states = listing->states->len, n_resting = count_resting(listing, rehearsal);
  if (n_resting == 0 || !rehearsal->finished)
    return NULL;
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  g_autoptr(HaListing) stepped = list_stepped(listing, rehearsal, request->document, names);
  g_autoptr(HaDiagnostics) ignored = ha_diagnostics_new();
  g_autoptr(HaRehearsal) second = stepped && stepped->states->len == n_states
                                      ? ha_rehearse(stepped, NULL, request->cancellable, ignored)
                                      : NULL;
  if (!second || !second->finished || count_resting(stepped, second) >= n_resting) {
    if (n_resting == n_states)
      ha_diagnostics_add(notes, HA_SEVERITY_WARNING, (HaPosition){0},
                         _("Nothing moves in this model’s run, so the export’s step and tolerances "
                           "may not suit it. Export it with values that set it in motion."));
    return NULL;
  }
  for (guint i = 0; i < n_states; i++)
    rehearsal->scales[i] = rehearsal->moves[i] ? rehearsal->scales[i] : second->scales[i];
  rehearsal->stiff |= second->stiff;
  rehearsal->n_events = MAX(rehearsal->n_events, second->n_events);
  g_autofree char *list = ha_quote_names((const char *const *)names->pdata, names->len);
  ha_diagnostics_add(notes, HA_SEVERITY_WARNING, (HaPosition){0},
                     _("The export’s step and tolerances were found by stepping %s from 0 to 1. If "
                       "the real values are far from 1 in SI, export with typical ones."),
                     list);
  return g_steal_pointer(&stepped);
}
