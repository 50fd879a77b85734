/* The sequential procedure runs twice: once greedily, for a draft whose conflicts are then mended,
 * and again along the mended draft, so that the recorded steps never have to go back. */
#include "causality/pins.h"
#include "causality/repair.h"
#include "causality/report.h"
#include "causality/sequence.h"

HaCausality *ha_causality_assign(const HaGraph *graph, const bool *dependent) {
  HaCausalStep *steps = g_new0(HaCausalStep, graph->n_bonds);

  HaSequence draft = {.dependent = dependent, .steps = steps};
  guint n_forced = ha_sequence_run(&draft, graph);
  g_autofree bool *fixed = g_new0(bool, graph->n_bonds);
  for (guint i = 0; i < n_forced; i++)
    fixed[steps[i].bond] = true;
  ha_causality_repair(&draft.board, fixed, dependent);

  HaDiagnostics *loose_pins = ha_diagnostics_new();
  g_autofree HaStroke *pins = ha_pins_hold(graph, dependent, draft.board.strokes, loose_pins);

  HaSequence final = {
      .dependent = dependent, .given = pins, .steps = steps, .plan = draft.board.strokes};
  ha_sequence_run(&final, graph);
  ha_board_clear(&draft.board);

  HaCausality *causality = g_new(HaCausality, 1);
  *causality = (HaCausality){
      .bond_marks = g_new0(guint8, graph->n_bonds),
      .element_marks = g_new0(guint8, graph->n_elements),
      .n_steps = final.n_steps,
      .steps = steps,
      .conflicts = ha_diagnostics_new(),
      .notes = ha_diagnostics_new(),
      .loose_pins = loose_pins,
  };
  for (guint bond = 0; pins && bond < graph->n_bonds; bond++)
    causality->bond_marks[bond] = pins[bond] ? HA_MARK_PINNED : 0;
  ha_causality_report(causality, &final.board, dependent);
  causality->strokes = g_steal_pointer(&final.board.strokes);
  ha_board_clear(&final.board);
  return causality;
}

void ha_causality_free(HaCausality *causality) {
  if (!causality)
    return;
  g_free(causality->strokes);
  g_free(causality->bond_marks);
  g_free(causality->element_marks);
  g_free(causality->steps);
  g_ptr_array_unref(causality->conflicts);
  g_ptr_array_unref(causality->notes);
  g_ptr_array_unref(causality->loose_pins);
  g_free(causality);
}
