#include "derive/emitter.h"

#include "derive/sparsity.h"

static void name_register(HaEmitter *self, const HaExpr *symbol, int reg) {
  ha_emitter_know(self, symbol, reg);
  g_array_append_val(self->variables, ((HaSlotLink){reg, (int)symbol->symbol->index}));
}

static void emit_assignments(HaEmitter *self, const HaStep *step) {
  for (guint i = 0; i < step->n_assignments; i++) {
    self->computing = step->assignments[i].symbol;
    name_register(self, self->computing, ha_emit(self, step->assignments[i].value));
  }
}

static void emit_matrix(HaEmitter *self, const HaStep *step, HaTapeLoop *loop) {
  g_autoptr(GHashTable) column_of = g_hash_table_new(NULL, NULL);
  g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(int));
  g_autoptr(GArray) registers = g_array_new(FALSE, FALSE, sizeof(int));
  g_autofree int *row_start = g_new0(int, step->n_unknowns + 1);
  for (guint i = 0; i < step->n_unknowns; i++)
    g_hash_table_insert(column_of, (gpointer)step->unknowns[i], GUINT_TO_POINTER(i + 1));
  loop->constant = true;
  for (guint row = 0; row < step->n_unknowns; row++) {
    for (guint k = 0; k < step->residuals[row]->n_partials; k++) {
      const HaPartial *partial = &step->residuals[row]->partials[k];
      int column = GPOINTER_TO_INT(g_hash_table_lookup(column_of, partial->symbol)) - 1;
      if (column < 0)
        continue;
      int reg = ha_emit(self, partial->slope);
      loop->constant &= ha_emitter_register(self, reg)->depth == HA_DEPTH_PROLOGUE;
      g_array_append_val(columns, column);
      g_array_append_val(registers, reg);
    }
    row_start[row + 1] = (int)columns->len;
  }
  g_autofree int *places = g_new0(int, columns->len);
  loop->sparsity.pattern = ha_pattern_from_rows(self->job->arena, (int)step->n_unknowns, row_start,
                                                &g_array_index(columns, int, 0), places);
  int *entries = ha_arena_array(self->job->arena, int, columns->len);
  for (guint k = 0; k < columns->len; k++)
    entries[places[k]] = g_array_index(registers, int, k);
  loop->entries = entries;
}

static void emit_loop(HaEmitter *self, const HaStep *step) {
  HaArena *arena = self->job->arena;
  int size = (int)step->n_unknowns;
  int *unknowns = ha_arena_array(arena, int, size);
  int *residuals = ha_arena_array(arena, int, size);
  int *guesses = ha_arena_array(arena, int, size);
  HaTapeLoop loop = {.unknowns = unknowns, .residuals = residuals, .guesses = guesses};
  self->computing = step->unknowns[0];
  if (step->linear)
    emit_matrix(self, step, &loop);
  guint depth = ha_emitter_open_body(self);
  for (int i = 0; i < size; i++) {
    unknowns[i] = ha_emit_register(self, depth, HA_SHAPE_ANY);
    guesses[i] = (int)step->unknowns[i]->symbol->index;
    name_register(self, step->unknowns[i], unknowns[i]);
  }
  emit_assignments(self, step);
  for (int i = 0; i < size; i++)
    residuals[i] = ha_emit(self, step->residuals[i]->residual);
  const GArray *body = self->code->pdata[depth];
  if (!step->linear)
    loop.sparsity =
        ha_sparsity_find(arena, &(HaDependence){(const HaInstruction *)body->data, (int)body->len,
                                                (const int *)self->operands->data, NULL, size,
                                                unknowns, residuals, false});
  ha_emitter_close_body(self, (HaInstruction){.op = HA_DO_SOLVE, .a = (int)self->loops->len});
  for (int i = 0; i < size; i++)
    ha_emitter_register(self, unknowns[i])->depth = HA_DEPTH_MAIN;
  g_array_append_val(self->loops, loop);
}

static void emit_steps(HaEmitter *self, const GArray *targets) {
  const HaPlan *plan = self->job->plan;
  if (targets->len == 0)
    return;
  g_autoptr(GPtrArray) values = g_ptr_array_sized_new(targets->len);
  for (guint i = 0; i < targets->len; i++)
    g_ptr_array_add(values, (gpointer)g_array_index(targets, HaTarget, i).value);
  g_autofree bool *needed = ha_plan_needs(plan, values);
  for (guint index = 0; index < plan->steps->len; index++) {
    const HaStep *step = ha_plan_step(plan, index);
    if (needed[index])
      (step->n_unknowns ? emit_loop : emit_assignments)(self, step);
  }
  self->computing = NULL;
}

static const void *keep(const HaEmitter *self, GArray *array) {
  return ha_arena_copy(self->job->arena, array->data,
                       (gsize)array->len * g_array_get_element_size(array));
}

HaProgram ha_compile(const HaCompilation *compilation, const GArray *targets, guint n_required) {
  g_autoptr(GArray) registers = g_array_new(FALSE, FALSE, sizeof(HaRegister));
  g_autoptr(GArray) numbers = g_array_new(FALSE, TRUE, sizeof(double));
  g_autoptr(GPtrArray) code = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  g_autoptr(GArray) operands = g_array_new(FALSE, FALSE, sizeof(int));
  g_autoptr(GArray) loads = g_array_new(FALSE, FALSE, sizeof(HaSlotLink));
  g_autoptr(GArray) loops = g_array_new(FALSE, FALSE, sizeof(HaTapeLoop));
  g_autoptr(GArray) variables = g_array_new(FALSE, FALSE, sizeof(HaSlotLink));
  g_autoptr(GPtrArray) transient = g_ptr_array_new();
  HaEmitter emitter = {.job = compilation,
                       .pool = compilation->dae->pool,
                       .registers = registers,
                       .numbers = numbers,
                       .code = code,
                       .operands = operands,
                       .loads = loads,
                       .loops = loops,
                       .variables = variables,
                       .n_known = ha_pool_n_nodes(compilation->dae->pool),
                       .transient = transient};
  emitter.known = g_new0(int, emitter.n_known);
  HaEmitter *self = &emitter;
  ha_emitter_open_body(self);
  ha_emitter_open_body(self);
  GArray *prologue = code->pdata[HA_DEPTH_PROLOGUE];

  ha_emitter_know(self, compilation->dae->graph->time,
                  ha_emit_register(self, HA_DEPTH_MAIN, HA_SHAPE_STRAIGHT));
  guint n_states = compilation->states ? compilation->states->len : 0;
  for (guint i = 0; i < n_states; i++)
    name_register(self, compilation->states->pdata[i],
                  ha_emit_register(self, HA_DEPTH_MAIN, HA_SHAPE_ANY));
  emit_steps(self, targets);
  HaSlotLink *results = ha_arena_array(compilation->arena, HaSlotLink, targets->len);
  for (guint i = 0; i < targets->len; i++) {
    const HaTarget *target = &g_array_index(targets, HaTarget, i);
    results[i] = (HaSlotLink){ha_emit(self, target->value),
                              target->slot ? (int)target->slot->symbol->index : -1};
  }
  g_free(self->known);

  int n_prologue = (int)prologue->len;
  const GArray *rest = code->pdata[HA_DEPTH_MAIN];
  g_array_append_vals(prologue, rest->data, rest->len);
  return (HaProgram){.n_states = (int)n_states,
                     .n_registers = (int)registers->len,
                     .numbers = keep(self, numbers),
                     .n_loads = (int)loads->len,
                     .loads = keep(self, loads),
                     .n_prologue = n_prologue,
                     .n_instructions = (int)prologue->len,
                     .instructions = keep(self, prologue),
                     .operands = keep(self, operands),
                     .n_loops = (int)loops->len,
                     .loops = keep(self, loops),
                     .n_results = (int)targets->len,
                     .n_required = (int)n_required,
                     .results = results,
                     .n_variables = (int)variables->len,
                     .variables = keep(self, variables)};
}
