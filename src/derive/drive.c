#include "derive/drive.h"

#include "derive/system-private.h"

/* The two symbols are neither constants nor unknowns. So the programs load them from the memory,
 * their time derivatives are zero, and a condition on an input is a switch like any other. */
const HaExpr *ha_dae_open_input(HaDae *dae, guint index) {
  const HaSignal *signal = &dae->graph->signals[index];
  const HaExpr *value = ha_symbol_new(dae->pool, *signal->symbol->symbol);
  const HaExpr *share = ha_symbol_new(dae->pool, *signal->symbol->symbol);
  dae->inputs[index] = value;
  return ha_add(dae->pool, value, ha_mul(dae->pool, share, signal->definition));
}

bool ha_system_input(const HaSystem *system, guint signal, HaInputSlots *slots) {
  const HaExpr *value = system->dae->inputs[signal];
  if (value)
    *slots = (HaInputSlots){(int)value->symbol->index, (int)value->symbol->index + 1};
  return value != NULL;
}

GArray *ha_system_memory(const HaSystem *system, const double *values) {
  const HaGraph *graph = system->dae->graph;
  GArray *memory = g_array_new(TRUE, TRUE, sizeof(double));
  g_array_set_size(memory, graph->n_symbols);
  for (guint i = 0; i < graph->n_parameters; i++) {
    guint slot = graph->parameters[i].symbol->symbol->index;
    g_array_index(memory, double, slot) = (values ? values : graph->values)[slot];
  }
  for (guint i = 0; i < graph->n_signals; i++) {
    HaInputSlots slots;
    if (!ha_system_input(system, i, &slots))
      continue;
    g_array_set_size(memory, MAX(memory->len, (guint)slots.share + 1));
    g_array_index(memory, double, slots.share) = 1;
  }
  return memory;
}

const HaTape *ha_system_tape(const HaSystem *system) {
  return &system->tape;
}

HaProgram ha_system_compile(HaSystem *system, HaArena *arena, const HaVariable *results,
                            guint count) {
  HaDae *dae = system->dae;
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&system->lock);
  g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(HaTarget));
  for (guint i = 0; i < count; i++) {
    const HaExpr *value = results[i].symbol;
    if (results[i].times)
      value = ha_mul(dae->pool, value, results[i].times);
    g_array_append_val(targets, ((HaTarget){ha_dae_resolve(dae, value), results[i].symbol}));
  }
  HaCompilation compilation = ha_system_compilation(system, arena);
  return ha_compile(&compilation, targets, count);
}

HaProgram ha_system_compile_derived(HaSystem *system, HaArena *arena) {
  const HaGraph *graph = system->dae->graph;
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&system->lock);
  g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(HaTarget));
  for (guint i = 0; i < graph->n_parameters; i++) {
    const HaParameter *it = &graph->parameters[i];
    if (it->definition->op != HA_OP_NUMBER)
      g_array_append_val(targets, ((HaTarget){it->definition, it->symbol}));
  }
  HaCompilation compilation = ha_system_compilation(system, arena);
  compilation.states = NULL;
  return ha_compile(&compilation, targets, 0);
}
