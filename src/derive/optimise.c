#include "derive/optimise-private.h"

#include <string.h>

void ha_draft_each_read(HaDraftProgram *draft, HaInstruction *it,
                        void (*visit)(int *reg, void *data), void *data) {
  if (it->op == HA_DO_SOLVE)
    return;
  if (it->op == HA_DO_LINEAR) {
    for (int k = 0; k < 2 * it->b; k++)
      visit(&draft->operands[it->a + k], data);
  } else {
    visit(&it->a, data);
  }
  if (ha_opcode_reads_b(it->op))
    visit(&it->b, data);
  if (it->op == HA_DO_LINEAR || it->op == HA_DO_SELECT || it->op == HA_DO_INTEGRATE)
    visit(&it->c, data);
  if (it->op == HA_DO_TABLE || it->op == HA_DO_TABLE_SLOPE)
    for (int k = 1; k <= 2 * draft->operands[it->c]; k++)
      visit(&draft->operands[it->c + k], data);
}

static int count_operands(const HaProgram *program) {
  int count = 0;
  for (int i = 0; i < program->n_instructions; i++) {
    const HaInstruction *it = &program->instructions[i];
    if (it->op == HA_DO_LINEAR)
      count = MAX(count, it->a + 2 * it->b);
    if (it->op == HA_DO_TABLE || it->op == HA_DO_TABLE_SLOPE)
      count = MAX(count, it->c + 1 + 2 * program->operands[it->c]);
  }
  return count;
}

static void *copy_with_room(HaArena *arena, const void *from, int count, int room, gsize size) {
  void *copy = ha_arena_alloc(arena, (gsize)(count + room) * size);
  return count ? memcpy(copy, from, count * size) : copy;
}

static void mark_varying(HaDraftProgram *draft) {
  const HaProgram *program = &draft->program;
  for (int reg = 0; reg <= program->n_states; reg++)
    draft->varies[reg] = true;
  for (int i = 0; i < draft->n_main; i++) {
    draft->varies[draft->main[i].to] = true;
    if (draft->main[i].op == HA_DO_INTEGRATE)
      draft->varies[draft->main[i].c] = true;
  }
  for (int i = 0; i < program->n_loops; i++)
    for (int k = 0; k < program->loops[i].sparsity.pattern.size; k++)
      draft->varies[program->loops[i].unknowns[k]] = true;
}

/* Folding gives each instruction one pair more at most, and each pair one product. */
static HaDraftProgram open_draft(const HaProgram *program, HaArena *scratch) {
  const int n_main = program->n_instructions - program->n_prologue;
  const int n_operands = count_operands(program), room = n_operands / 2 + n_main + 1;
  const HaInstruction *code = program->instructions;
  HaDraftProgram draft = {
      .program = *program,
      .prologue = copy_with_room(scratch, code, program->n_prologue, room, sizeof *code),
      .main = copy_with_room(scratch, code + program->n_prologue, n_main, 0, sizeof *code),
      .n_main = n_main,
      .operands = copy_with_room(scratch, program->operands, n_operands, 2 * n_main, sizeof(int)),
      .n_operands = n_operands,
      .variables =
          copy_with_room(scratch, program->variables, program->n_variables, 0, sizeof(HaSlotLink)),
      .varies = ha_arena_array(scratch, bool, program->n_registers + room),
  };
  mark_varying(&draft);
  return draft;
}

typedef struct {
  HaArena *arena;
  int *numbers;
  int count;
} Numbering;

static void renumber(int *reg, void *data) {
  Numbering *numbering = data;
  if (numbering->numbers[*reg] < 0)
    numbering->numbers[*reg] = numbering->count++;
  *reg = numbering->numbers[*reg];
}

static const int *renumber_list(Numbering *numbering, const int *registers, int count) {
  int *copy = copy_with_room(numbering->arena, registers, count, 0, sizeof *copy);
  for (int i = 0; i < count; i++)
    renumber(&copy[i], numbering);
  return copy;
}

static const HaSlotLink *renumber_links(Numbering *numbering, const HaSlotLink *links, int count) {
  HaSlotLink *copy = copy_with_room(numbering->arena, links, count, 0, sizeof *copy);
  for (int i = 0; i < count; i++)
    renumber(&copy[i].reg, numbering);
  return copy;
}

static const HaTapeLoop *renumber_loops(Numbering *numbering, const HaProgram *program) {
  HaTapeLoop *loops =
      copy_with_room(numbering->arena, program->loops, program->n_loops, 0, sizeof *loops);
  for (HaTapeLoop *loop = loops; loop < loops + program->n_loops; loop++) {
    const HaPattern *pattern = &loop->sparsity.pattern;
    loop->unknowns = renumber_list(numbering, loop->unknowns, pattern->size);
    loop->residuals = renumber_list(numbering, loop->residuals, pattern->size);
    if (loop->entries)
      loop->entries = renumber_list(numbering, loop->entries, pattern->column_start[pattern->size]);
  }
  return loops;
}

/* Only the operands still in use are kept, in the order in which they are read. */
static void close_code(HaDraftProgram *draft, Numbering *numbering, HaProgram *program) {
  HaInstruction *code = copy_with_room(numbering->arena, draft->prologue, program->n_prologue,
                                       draft->n_main, sizeof *code);
  memcpy(code + program->n_prologue, draft->main, draft->n_main * sizeof *code);
  program->n_instructions = program->n_prologue + draft->n_main;
  g_autoptr(GArray) operands = g_array_sized_new(FALSE, FALSE, sizeof(int), draft->n_operands);
  for (HaInstruction *it = code; it < code + program->n_instructions; it++) {
    ha_draft_each_read(draft, it, renumber, numbering);
    renumber(&it->to, numbering);
    const int place = (int)operands->len;
    if (it->op == HA_DO_LINEAR) {
      g_array_append_vals(operands, draft->operands + it->a, 2 * it->b);
      it->a = place;
    } else if (it->op == HA_DO_TABLE || it->op == HA_DO_TABLE_SLOPE) {
      g_array_append_vals(operands, draft->operands + it->c, 1 + 2 * draft->operands[it->c]);
      it->c = place;
    }
  }
  program->instructions = code;
  program->operands = ha_arena_copy(numbering->arena, operands->data, operands->len * sizeof(int));
}

HaProgram ha_optimise(const HaProgram *original, HaArena *arena) {
  g_autoptr(HaArena) scratch = ha_arena_new();
  HaDraftProgram draft = open_draft(original, scratch);
  ha_draft_fold(&draft, scratch);
  Numbering numbering = {.arena = arena};
  numbering.numbers = ha_draft_schedule(&draft, scratch, &numbering.count);

  HaProgram program = draft.program;
  close_code(&draft, &numbering, &program);
  program.loops = renumber_loops(&numbering, original);
  program.loads = renumber_links(&numbering, original->loads, program.n_loads);
  program.results = renumber_links(&numbering, original->results, program.n_results);
  program.variables = renumber_links(&numbering, draft.variables, program.n_variables);
  double *numbers = ha_arena_array(arena, double, numbering.count);
  for (int reg = 0; reg < original->n_registers; reg++)
    if (numbering.numbers[reg] >= 0)
      numbers[numbering.numbers[reg]] = original->numbers[reg];
  program.numbers = numbers;
  program.n_registers = numbering.count;
  return program;
}
