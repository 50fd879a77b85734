/* The programs that make up a model's tape. */
#include "derive/system-private.h"

#include "derive/optimise.h"
#include "derive/sparsity.h"
#include "expr/memo.h"

typedef GArray Targets;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Targets, g_array_unref)

static Targets *new_targets(void) {
  return g_array_new(FALSE, FALSE, sizeof(HaTarget));
}

static void add_target(Targets *targets, const HaExpr *value, const HaExpr *slot) {
  g_array_append_val(targets, ((HaTarget){value, slot}));
}

HaCompilation ha_system_compilation(HaSystem *system, HaArena *arena) {
  return (HaCompilation){system->dae,    arena, system->plan, system->states.symbols,
                         &system->table, false};
}

static void compile(HaSystem *system, HaProgramName name, const Targets *targets,
                    guint n_required) {
  HaCompilation compilation = ha_system_compilation(system, system->dae->arena);
  if (name == HA_PROGRAM_CLOCK || name == HA_PROGRAM_GUESSES)
    compilation.states = NULL;
  system->tape.programs[name] = ha_compile(&compilation, targets, n_required);
}

static const int *slots_of(HaSystem *system, const HaExpr *const *symbols, gsize count) {
  int *slots = ha_arena_array(system->dae->arena, int, count);
  for (gsize i = 0; i < count; i++)
    slots[i] = (int)symbols[i]->symbol->index;
  return slots;
}

static void add_rule_targets(HaSystem *system, Targets *targets) {
  guint n_rules = system->dae->graph->n_whens;
  for (guint i = 0; i < n_rules; i++)
    add_target(targets, ha_plan_truth(system->plan, system->dae->pool, system->rules[i].condition),
               NULL);
  for (guint i = 0; i < n_rules; i++)
    for (guint k = 0; k < system->rules[i].values->len; k++)
      add_target(targets, system->rules[i].values->pdata[k], NULL);
}

static bool is_smooth(const HaExpr *expr, HaMemo *seen) {
  if (expr->constant || !expr->n_args || !ha_memo_visit(seen, expr))
    return true;
  if (expr->op == HA_OP_ATAN2 || expr->op >= HA_OP_ABS)
    return false;
  for (guint i = 0; i < expr->n_args; i++)
    if (!is_smooth(expr->args[i], seen))
      return false;
  return true;
}

static bool is_smooth_step(const HaStep *step) {
  g_auto(HaMemo) seen = {0};
  bool smooth = true;
  for (guint i = 0; i < step->n_assignments; i++)
    smooth &= is_smooth(step->assignments[i].value, &seen);
  for (guint i = 0; i < step->n_unknowns; i++)
    smooth &= is_smooth(step->residuals[i]->residual, &seen);
  return smooth;
}

/* Of the whole model, so that the steps taken do not depend on what is plotted. */
static void find_switches(HaSystem *system) {
  g_autoptr(HaArena) scratch = ha_arena_new();
  g_autoptr(Targets) targets = new_targets();
  for (guint i = 0; i < system->plan->steps->len; i++) {
    const HaStep *step = ha_plan_step(system->plan, i);
    if (!is_smooth_step(step))
      add_target(targets, step->n_unknowns ? step->unknowns[0] : step->assignments[0].symbol, NULL);
  }
  add_rule_targets(system, targets);
  HaCompilation compilation = ha_system_compilation(system, scratch);
  compilation.finds_switches = true;
  ha_compile(&compilation, targets, 0);
  system->tape.n_switches = (int)system->table.switches->len;
  system->tape.switches = (const HaSwitch *)system->table.switches->data;
}

static HaSwitch *switch_at(HaSystem *system, guint index) {
  return &g_array_index(system->table.switches, HaSwitch, index);
}

/* A table is computed too, though no result of it is read: its points tell where its cells end. */
static void compile_switches(HaSystem *system, HaProgramName name) {
  g_autoptr(Targets) targets = new_targets();
  g_autoptr(Targets) tables = new_targets();
  for (guint i = 0; i < system->table.switches->len; i++) {
    const HaSwitchSource *source = &g_array_index(system->table.sources, HaSwitchSource, i);
    if (switch_at(system, i)->timed != (name == HA_PROGRAM_CLOCK))
      continue;
    switch_at(system, i)->result = (int)targets->len;
    add_target(targets, source->value, NULL);
    if (switch_at(system, i)->kind == HA_SWITCH_TABLE)
      add_target(tables, source->node, NULL);
  }
  guint n_values = targets->len;
  g_array_append_vals(targets, tables->data, tables->len);
  compile(system, name, targets, n_values);
  HaProgram *program = &system->tape.programs[name];
  program->n_results = (int)n_values;
  for (int i = 0; i < program->n_instructions; i++) {
    const HaInstruction *it = &program->instructions[i];
    if (it->op == HA_DO_TABLE && it->b != HA_NO_SWITCH &&
        switch_at(system, it->b)->timed == (name == HA_PROGRAM_CLOCK))
      switch_at(system, it->b)->table = it->c;
  }
}

static void compile_rates(HaSystem *system) {
  const HaStates *states = &system->states;
  g_autoptr(Targets) targets = new_targets();
  for (guint i = 0; i < states->rates->len; i++)
    add_target(targets, states->rates->pdata[i], NULL);
  compile(system, HA_PROGRAM_RATES, targets, targets->len);

  HaProgram *rates = &system->tape.programs[HA_PROGRAM_RATES];
  *rates = ha_optimise(rates, system->dae->arena);
  g_autofree int *inputs = g_new0(int, rates->n_states + 1);
  g_autofree int *outputs = g_new0(int, rates->n_states + 1);
  for (int i = 0; i < rates->n_states; i++) {
    inputs[i] = 1 + i;
    outputs[i] = rates->results[i].reg;
  }
  system->tape.n_states = rates->n_states;
  system->tape.state_slots =
      slots_of(system, (const HaExpr *const *)states->symbols->pdata, states->symbols->len);
  system->tape.sparsity =
      ha_sparsity_find(system->dae->arena,
                       &(HaDependence){rates->instructions, rates->n_instructions, rates->operands,
                                       rates->loops, rates->n_states, inputs, outputs, true});
}

static const HaStateChoice *choice_at(const HaSystem *system, guint index) {
  return &g_array_index(system->states.choices, HaStateChoice, index);
}

static void add_choice_targets(const HaSystem *system, Targets *targets) {
  for (guint i = 0; i < system->states.choices->len; i++) {
    const HaStateChoice *choice = choice_at(system, i);
    for (guint j = 0; j < choice->n_candidates; j++)
      add_target(targets, choice->candidates[j], choice->candidates[j]);
    for (guint k = 0; k < choice->n_constraints * choice->n_candidates; k++)
      add_target(targets, choice->slopes[k], choice->slope_symbols[k]);
  }
}

static void describe_choices(HaSystem *system) {
  guint count = system->states.choices->len;
  HaChoice *choices = ha_arena_array(system->dae->arena, HaChoice, count);
  for (guint i = 0; i < count; i++) {
    const HaStateChoice *it = choice_at(system, i);
    gsize n = it->n_candidates;
    choices[i] = (HaChoice){(int)it->n_constraints,
                            (int)n,
                            (int)it->first_state,
                            slots_of(system, it->candidates, n),
                            slots_of(system, it->slope_symbols, n * it->n_constraints),
                            slots_of(system, it->weights, n * (n - it->n_constraints))};
  }
  system->tape.n_choices = (int)count;
  system->tape.choices = choices;
}

/* The unknowns that the plan iterates on, which need good guesses. */
static void add_iterated(HaSystem *system, const HaPlan *plan, bool with_highest,
                         Targets *targets) {
  for (guint i = 0; i < plan->steps->len; i++) {
    const HaStep *step = ha_plan_step(plan, i);
    for (guint k = 0; !step->linear && k < step->n_unknowns; k++)
      if (ha_dae_unknown_of(system->dae, step->unknowns[k]) &&
          (with_highest || !ha_dae_is_highest(system->dae, step->unknowns[k])))
        add_target(targets, step->unknowns[k], step->unknowns[k]);
  }
}

/* `before` collects what must be in the memory when this restart runs. */
static bool compile_restart(HaSystem *system, HaRestartKind kind, const GArray *givens,
                            GArray *checks, Targets *before, HaRestart *restart) {
  HaDae *dae = system->dae;
  g_autoptr(HaPlan) plan =
      ha_restart_plan(dae, system->matching, &system->states, kind, givens, checks);
  if (!plan)
    return false;
  g_autoptr(Targets) targets = new_targets();
  for (guint i = 0; i < system->states.symbols->len; i++)
    if (ha_dae_unknown_of(dae, system->states.symbols->pdata[i]))
      add_target(targets, system->states.symbols->pdata[i], system->states.symbols->pdata[i]);
  add_choice_targets(system, targets);
  guint n_required = targets->len;
  add_iterated(system, system->plan, false, targets);
  for (guint i = 0; i < checks->len; i++)
    add_target(targets, g_array_index(checks, HaCheck, i).residual, NULL);
  HaCompilation compilation = {dae, dae->arena, plan, NULL, &system->table, false};
  *restart = (HaRestart){ha_compile(&compilation, targets, n_required), (int)checks->len};

  for (int i = 0; before && i < restart->program.n_loads; i++) {
    const HaExpr *symbol = ha_pool_symbol(dae->pool, restart->program.loads[i].slot);
    const HaExpr *after = ha_dae_info(dae, symbol)->after;
    if (after || ha_dae_unknown_of(dae, symbol))
      add_target(before, after ? after : symbol, symbol);
  }
  if (before)
    add_iterated(system, plan, false, before);
  return true;
}

static bool compile_jump(HaSystem *system, Targets *before) {
  g_autoptr(GArray) none = g_array_new(FALSE, FALSE, sizeof(HaCheck));
  HaRestart *jump = &system->tape.jump;
  if (!compile_restart(system, HA_RESTART_JUMP, none, none,
                       system->states.constrained ? before : NULL, jump))
    return false;
  for (int i = 0; i < jump->program.n_instructions; i++) {
    const HaInstruction *it = &jump->program.instructions[i];
    if (it->op >= HA_DO_ABOVE && it->op <= HA_DO_TABLE_SLOPE && it->b != HA_NO_SWITCH)
      switch_at(system, it->b)->moves_states = true;
  }
  return true;
}

static bool compile_rule(HaSystem *system, const HaResolvedRule *source, Targets *before,
                         HaRule *rule) {
  const GArray *givens = source->givens;
  int *targets = ha_arena_array(system->dae->arena, int, givens->len);
  int *values = ha_arena_array(system->dae->arena, int, givens->len);
  int *states = ha_arena_array(system->dae->arena, int, givens->len);
  for (guint k = 0; k < givens->len; k++) {
    const HaGiven *given = &g_array_index(givens, HaGiven, k);
    guint state = 0;
    g_ptr_array_find(system->states.symbols, given->symbol, &state);
    states[k] = (int)state;
    targets[k] = (int)given->symbol->symbol->index;
    values[k] = (int)given->value->symbol->index;
  }
  bool direct = ha_restart_is_direct(&system->states, givens);
  *rule = (HaRule){.n_resets = (int)givens->len,
                   .targets = targets,
                   .values = values,
                   .states = direct ? states : NULL};
  return direct ||
         compile_restart(system, HA_RESTART_RESET, givens, source->checks, before, &rule->restart);
}

static bool compile_restarts(HaSystem *system) {
  guint n_rules = system->dae->graph->n_whens;
  HaRule *rules = ha_arena_array(system->dae->arena, HaRule, n_rules);
  system->tape.n_rules = (int)n_rules;
  system->tape.rules = rules;
  g_autoptr(Targets) before = new_targets();
  bool solvable = compile_restart(system, HA_RESTART_START, system->starts, system->start_checks,
                                  NULL, &system->tape.start) &&
                  compile_jump(system, before);
  for (guint i = 0; solvable && i < n_rules; i++)
    solvable = compile_rule(system, &system->rules[i], before, &rules[i]);
  compile(system, HA_PROGRAM_BEFORE, before, before->len);
  return solvable;
}

static void compile_guesses(HaSystem *system) {
  HaDae *dae = system->dae;
  g_autoptr(Targets) targets = new_targets();
  for (guint i = 0; i < dae->unknowns->len; i++) {
    const HaUnknown *unknown = ha_dae_unknown(dae, i);
    const HaExpr *before = ha_dae_info(dae, unknown->symbol)->before;
    if (unknown->rest)
      add_target(targets, unknown->rest, unknown->symbol);
    if (unknown->rest && before)
      add_target(targets, unknown->rest, before);
  }
  compile(system, HA_PROGRAM_GUESSES, targets, 0);
}

bool ha_system_assemble(HaSystem *system) {
  find_switches(system);
  compile_rates(system);
  compile_switches(system, HA_PROGRAM_CLOCK);
  compile_switches(system, HA_PROGRAM_WATCH);
  g_autoptr(Targets) rules = new_targets();
  add_rule_targets(system, rules);
  compile(system, HA_PROGRAM_RULES, rules, system->dae->graph->n_whens);
  g_autoptr(Targets) anchors = new_targets();
  add_choice_targets(system, anchors);
  add_iterated(system, system->plan, true, anchors);
  compile(system, HA_PROGRAM_ANCHORS, anchors, anchors->len);
  describe_choices(system);
  bool solvable = compile_restarts(system);
  compile_guesses(system);
  system->tape.n_slots = (int)ha_pool_n_symbols(system->dae->pool);
  return solvable;
}
