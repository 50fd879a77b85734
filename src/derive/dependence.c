#include "derive/dependence.h"

#include "derive/sparsity.h"

static int register_of(const HaProgram *program, int slot) {
  for (int i = 0; i < program->n_loads; i++)
    if (program->loads[i].slot == slot)
      return program->loads[i].reg;
  return -1;
}

bool ha_program_loads(const HaProgram *program, int slot) {
  return register_of(program, slot) >= 0;
}

void ha_program_mark_loads(const HaProgram *program, bool *loaded) {
  for (int i = 0; i < program->n_loads; i++)
    loaded[program->loads[i].slot] = true;
}

void ha_tape_mark_loads(const HaTape *tape, bool *loaded) {
  for (int i = 0; i < HA_N_PROGRAMS; i++)
    ha_program_mark_loads(&tape->programs[i], loaded);
  ha_program_mark_loads(&tape->start.program, loaded);
  ha_program_mark_loads(&tape->jump.program, loaded);
  for (int i = 0; i < tape->n_rules; i++)
    ha_program_mark_loads(&tape->rules[i].restart.program, loaded);
}

/* Registers beyond the program's own fill the lists, and nothing depends on them. */
HaPattern ha_program_dependence(HaArena *arena, const HaProgram *program, const int *slots,
                                int n_slots) {
  const int size = MAX(n_slots + program->n_states, program->n_results);
  g_autofree int *inputs = g_new0(int, size + 1);
  g_autofree int *outputs = g_new0(int, size + 1);
  for (int i = 0; i < size; i++) {
    int reg = i < n_slots                       ? register_of(program, slots[i])
              : i < n_slots + program->n_states ? 1 + i - n_slots
                                                : -1;
    inputs[i] = reg >= 0 ? reg : program->n_registers + i;
    outputs[i] = i < program->n_results ? program->results[i].reg : program->n_registers + size;
  }
  HaDependence dependence = {.instructions = program->instructions,
                             .n_instructions = program->n_instructions,
                             .operands = program->operands,
                             .loops = program->loops,
                             .size = size,
                             .inputs = inputs,
                             .outputs = outputs};
  return ha_sparsity_find(arena, &dependence).pattern;
}
