/* The start, the jump and the resets of a listing. */
#include "derive/listing-private.h"

/* Given values agree if they do to this share of their sizes, or to rounding about zero. */
static const double AGREEMENT = 1e-8;
static const double NEGLIGIBLE = 1e-14;

const HaExpr *ha_lister_recall(HaLister *self, const HaExpr *symbol) {
  HaListing *listing = self->listing;
  HaDae *dae = self->system->dae;
  const HaExpr *after = ha_dae_info(dae, symbol)->after;
  const HaExpr *meant = after ? after : symbol;
  const HaUnknown *unknown = ha_dae_unknown_of(dae, meant);
  if (!unknown)
    return ha_number(listing->pool, 0);
  if (self->part == HA_LISTING_START)
    return unknown->rest && unknown->symbol == meant ? ha_lower(self, unknown->rest)
                                                     : ha_number(listing->pool, 0);
  const HaExpr *kept = g_hash_table_lookup(self->kept_of, symbol);
  if (!kept) {
    kept = ha_lister_item(self, meant->symbol->name,
                          (HaItem){.kind = HA_ITEM_KEPT, .index = listing->kept->len});
    g_ptr_array_add(listing->kept, (gpointer)meant);
    g_hash_table_insert(self->kept_of, (gpointer)symbol, (gpointer)kept);
  }
  return kept;
}

static const HaExpr *excess_of(HaPool *pool, const HaExpr *residual) {
  const HaExpr *allowed = ha_number(pool, NEGLIGIBLE);
  for (guint i = 0; i < ha_expr_n_terms(residual); i++)
    allowed =
        ha_add(pool, allowed,
               ha_scale(pool, AGREEMENT, ha_unary(pool, HA_OP_ABS, ha_expr_term(residual, i))));
  return ha_binary(pool, HA_OP_GREATER, ha_unary(pool, HA_OP_ABS, residual), allowed);
}

static void add_clash(HaPool *pool, HaListedRestart *restart, const HaExpr *clash) {
  if (!ha_expr_is(clash, 0))
    restart->clash = restart->clash ? ha_add(pool, restart->clash, clash) : clash;
}

static void add_result(HaLister *self, HaListedRestart *restart, const HaExpr *target,
                       const HaExpr *symbol, GPtrArray *wanted) {
  g_ptr_array_add(wanted, (gpointer)symbol);
  g_array_append_val(restart->results, ((HaAssignment){target, ha_lower(self, symbol)}));
}

static void add_results(HaLister *self, HaListedRestart *restart, GPtrArray *wanted) {
  HaListing *listing = self->listing;
  HaDae *dae = self->system->dae;
  bool starts = self->part == HA_LISTING_START;
  for (guint i = 0; i < listing->states->len - listing->n_chosen; i++) {
    const HaExpr *state = ha_listed_at(listing->states, i)->symbol;
    if (starts || ha_plan_step_of(self->plan, state))
      add_result(self, restart, state, state, wanted);
  }
  for (guint i = 0; i < self->guessed->len; i++) {
    const HaExpr *unknown = self->guessed->pdata[i];
    const HaExpr *kept = g_hash_table_lookup(self->kept_of, unknown);
    if (kept && !ha_dae_is_highest(dae, unknown) && ha_plan_step_of(self->plan, unknown))
      add_result(self, restart, kept, unknown, wanted);
    else if (kept && starts)
      g_array_append_val(restart->results, ((HaAssignment){kept, ha_lister_recall(self, unknown)}));
  }
}

static HaListedRestart list_restart(HaLister *self, HaListingPart part, const GArray *givens) {
  HaSystem *system = self->system;
  HaPool *pool = self->listing->pool;
  HaRestartKind kind = part == HA_LISTING_START  ? HA_RESTART_START
                       : part == HA_LISTING_JUMP ? HA_RESTART_JUMP
                                                 : HA_RESTART_RESET;
  g_autoptr(GArray) checks = g_array_new(FALSE, FALSE, sizeof(HaCheck));
  /* The system has made the same plan, so there is one. */
  g_autoptr(HaPlan) plan =
      ha_restart_plan(system->dae, system->matching, &system->states, kind, givens, checks);
  ha_lister_begin(self, part, plan);
  HaListedRestart restart = {.results = g_array_new(FALSE, FALSE, sizeof(HaAssignment))};
  g_autoptr(GPtrArray) wanted = g_ptr_array_new();
  add_results(self, &restart, wanted);
  for (guint i = 0; i < checks->len; i++) {
    const HaExpr *residual = g_array_index(checks, HaCheck, i).residual;
    g_ptr_array_add(wanted, (gpointer)residual);
    add_clash(pool, &restart, excess_of(pool, ha_lower(self, residual)));
  }
  ha_lister_choices(self, &restart.candidates, &restart.slopes);
  guint n_candidates = self->listing->n_candidates;
  for (guint i = 0; i < n_candidates; i++)
    g_ptr_array_add(wanted, (gpointer)restart.candidates[i]);
  for (guint i = 0; i < n_candidates * (n_candidates - self->listing->n_chosen); i++)
    g_ptr_array_add(wanted, (gpointer)restart.slopes[i]);
  g_autofree bool *needed = ha_plan_needs(plan, wanted);
  restart.steps = ha_lister_steps(self, needed);
  return restart;
}

typedef struct {
  const HaExpr *firing, *value;
} Setter;

/* `setters` holds, by variable, the earlier rules that set it. */
static void add_rivals(HaLister *self, guint index, HaListedRestart *restart, GHashTable *setters) {
  HaPool *pool = self->listing->pool;
  const GArray *givens = self->system->rules[index].givens;
  const HaExpr *firing =
      ha_lister_item(self, "firing", (HaItem){.kind = HA_ITEM_FIRING, .index = index});
  for (guint k = 0; k < givens->len; k++) {
    const HaGiven *given = &g_array_index(givens, HaGiven, k);
    Setter own = {firing, g_hash_table_lookup(self->symbol_of, given->value)};
    GArray *rivals = g_hash_table_lookup(setters, given->symbol);
    if (!rivals) {
      rivals = g_array_new(FALSE, FALSE, sizeof(Setter));
      g_hash_table_insert(setters, (gpointer)given->symbol, rivals);
    }
    for (guint i = 0; i < rivals->len; i++) {
      const Setter *rival = &g_array_index(rivals, Setter, i);
      add_clash(
          pool, restart,
          ha_mul(pool, rival->firing, ha_binary(pool, HA_OP_NOT_EQUAL, rival->value, own.value)));
    }
    g_array_append_val(rivals, own);
  }
}

static void list_jump(HaLister *self) {
  HaListing *listing = self->listing;
  g_autoptr(GArray) none = g_array_new(FALSE, FALSE, sizeof(HaGiven));
  self->reads_input = false;
  listing->jump = list_restart(self, HA_LISTING_JUMP, none);
  bool moves = self->reads_input;
  for (guint i = 0; i < listing->switches->len; i++)
    moves |= ha_listing_switch(listing, i)->moves_states;
  if (!moves) {
    g_clear_pointer(&listing->jump.steps, g_array_unref);
    g_clear_pointer(&listing->jump.results, g_array_unref);
  }
}

void ha_lister_restarts(HaLister *self) {
  HaListing *listing = self->listing;
  HaSystem *system = self->system;
  listing->start = list_restart(self, HA_LISTING_START, system->starts);
  if (system->states.constrained && (listing->switches->len || listing->inputs->len))
    list_jump(self);
  g_autoptr(GHashTable) setters =
      g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
  for (guint i = 0; i < listing->rules->len; i++) {
    HaListedRestart restart = list_restart(self, HA_LISTING_RESET, system->rules[i].givens);
    add_rivals(self, i, &restart, setters);
    g_array_index(listing->rules, HaListedRule, i).restart = restart;
  }
}
