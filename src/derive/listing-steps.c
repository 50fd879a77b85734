/* The equations of a listing. */
#include "derive/listing-private.h"

#include "expr/walk.h"

static HaListedStep list_step(HaLister *self, const HaStep *step) {
  HaArena *arena = self->listing->arena;
  guint size = step->n_unknowns;
  bool iterates = size && !step->linear;
  HaListedStep listed = {step->n_assignments,
                         size,
                         ha_arena_array(arena, HaAssignment, step->n_assignments),
                         step->unknowns,
                         iterates ? ha_arena_array(arena, const HaExpr *, size) : NULL,
                         ha_arena_array(arena, const HaExpr *, size)};
  if (iterates)
    g_hash_table_remove_all(self->lowered);
  self->in_iteration = iterates;
  for (guint i = 0; i < step->n_assignments; i++)
    listed.assignments[i] =
        (HaAssignment){step->assignments[i].symbol, ha_lower(self, step->assignments[i].value)};
  for (guint i = 0; i < size; i++)
    listed.residuals[i] = ha_lower(self, step->residuals[i]->residual);
  self->in_iteration = false;
  for (guint i = 0; iterates && i < size; i++) {
    listed.guesses[i] = ha_lister_recall(self, step->unknowns[i]);
    if (self->part == HA_LISTING_RUN)
      g_ptr_array_add(self->guessed, (gpointer)step->unknowns[i]);
  }
  return listed;
}

GArray *ha_lister_steps(HaLister *self, const bool *needed) {
  GArray *steps = g_array_new(FALSE, FALSE, sizeof(HaListedStep));
  for (guint i = 0; i < self->plan->steps->len; i++)
    if (!needed || needed[i]) {
      HaListedStep step = list_step(self, ha_plan_step(self->plan, i));
      g_array_append_val(steps, step);
    }
  return steps;
}

void ha_lister_laws(HaLister *self) {
  HaListing *listing = self->listing;
  HaDae *dae = self->system->dae;
  for (guint i = 0; i < dae->equations->len; i++) {
    HaEquation *law = dae->equations->pdata[i];
    g_ptr_array_add(listing->laws,
                    (gpointer)ha_lower(self, ha_dae_differentiate(dae, law, law->times)->residual));
  }
  g_ptr_array_extend_and_steal(listing->law_variables, ha_dae_all_symbols(dae));
  for (guint i = 0; i < listing->law_variables->len; i++) {
    const HaExpr *symbol = listing->law_variables->pdata[i];
    g_ptr_array_add(listing->law_rates, ha_dae_is_highest(dae, symbol)
                                            ? NULL
                                            : (gpointer)ha_dae_derivative(dae, symbol, 1));
  }
}

/* A value that follows from the time alone cannot be driven back to its boundary. */
static bool follows_clock(const HaListing *listing, const HaExpr *value, GHashTable *clocked) {
  g_autoptr(GPtrArray) symbols = g_ptr_array_new();
  ha_expr_symbols(value, false, symbols);
  for (guint i = 0; i < symbols->len; i++)
    if (ha_listing_item(listing, ((const HaExpr *)symbols->pdata[i])->symbol).kind ==
            HA_ITEM_VARIABLE &&
        !g_hash_table_contains(clocked, symbols->pdata[i]))
      return false;
  return true;
}

void ha_listing_mark_sliders(HaListing *listing) {
  g_autoptr(GHashTable) clocked = g_hash_table_new(NULL, NULL);
  for (guint i = 0; listing->switches->len && i < listing->steps->len; i++) {
    const HaListedStep *step = &g_array_index(listing->steps, HaListedStep, i);
    if (!step->n_unknowns && follows_clock(listing, step->assignments[0].value, clocked))
      g_hash_table_add(clocked, (gpointer)step->assignments[0].symbol);
  }
  for (guint i = 0; i < listing->switches->len; i++) {
    HaListedSwitch *it = ha_listing_switch(listing, i);
    it->may_slide = it->is_read && !it->is_floor && !it->moves_states &&
                    !follows_clock(listing, it->value, clocked);
  }
}
