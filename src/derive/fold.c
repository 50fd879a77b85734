/* A linear store or resistor only scales a register. Its factor joins the coefficients of the sums
 * that read it, so that a linear model becomes one sparse product. Sums are not multiplied out: a
 * small difference of large terms must be taken before it is scaled. */
#include "derive/optimise-private.h"

typedef struct {
  int factor, source; /* the factor is 0 where a register is no multiple of another */
} Multiple;

typedef struct {
  HaDraftProgram *draft;
  int n_original; /* registers */
  bool *is_number;
  Multiple *multiples;
  int zero;
} Folder;

static bool holds_number(const Folder *self, int reg, double value) {
  return reg < self->n_original && self->is_number[reg] &&
         self->draft->program.numbers[reg] == value;
}

static int multiply_in_prologue(Folder *self, int a, int b) {
  if (holds_number(self, a, 1) || holds_number(self, b, 1))
    return holds_number(self, a, 1) ? b : a;
  HaProgram *program = &self->draft->program;
  self->draft->prologue[program->n_prologue++] =
      (HaInstruction){HA_DO_MULTIPLY, program->n_registers, a, b, 0};
  return program->n_registers++;
}

static void restate_as_sum(Folder *self, HaInstruction *it) {
  HaDraftProgram *draft = self->draft;
  if (it->op != HA_DO_MULTIPLY || draft->varies[it->a] == draft->varies[it->b])
    return;
  int *pair = draft->operands + draft->n_operands;
  pair[draft->varies[it->a]] = it->a;
  pair[draft->varies[it->b]] = it->b;
  *it = (HaInstruction){HA_DO_LINEAR, it->to, draft->n_operands, 1, self->zero};
  draft->n_operands += 2;
}

static void fold_sum(Folder *self, HaInstruction *it) {
  int *pairs = self->draft->operands + it->a;
  for (int *pair = pairs; pair < pairs + 2 * it->b; pair += 2) {
    const Multiple multiple = self->multiples[pair[1]];
    if (multiple.factor) {
      pair[0] = multiply_in_prologue(self, pair[0], multiple.factor);
      pair[1] = multiple.source;
    }
  }
  if (holds_number(self, it->c, 0))
    it->c = self->zero;
  if (it->b == 1 && it->c == self->zero)
    self->multiples[it->to] = (Multiple){pairs[0], pairs[1]};
}

static void mark_read(int *reg, void *is_read) {
  ((bool *)is_read)[*reg] = true;
}

static bool *find_read(HaDraftProgram *draft, HaArena *scratch) {
  const HaProgram *program = &draft->program;
  bool *is_read = ha_arena_array(scratch, bool, program->n_registers);
  for (int i = 0; i < draft->n_main; i++)
    ha_draft_each_read(draft, &draft->main[i], mark_read, is_read);
  for (int i = 0; i < program->n_results; i++)
    is_read[program->results[i].reg] = true;
  for (const HaTapeLoop *loop = program->loops; loop < program->loops + program->n_loops; loop++) {
    const HaPattern *pattern = &loop->sparsity.pattern;
    for (int k = 0; k < pattern->size; k++)
      is_read[loop->residuals[k]] = true;
    for (int k = 0; loop->entries && k < pattern->column_start[pattern->size]; k++)
      is_read[loop->entries[k]] = true;
  }
  return is_read;
}

/* A variable is kept only to trace a bad number, which its source shows as well. */
static void drop_unread(Folder *self, HaArena *scratch) {
  HaDraftProgram *draft = self->draft;
  const bool *is_read = find_read(draft, scratch);
  int kept = 0;
  for (int i = 0; i < draft->n_main; i++)
    if (is_read[draft->main[i].to] || !self->multiples[draft->main[i].to].factor)
      draft->main[kept++] = draft->main[i];
  draft->n_main = kept;
  for (HaSlotLink *link = draft->variables; link < draft->variables + draft->program.n_variables;
       link++)
    if (!is_read[link->reg] && self->multiples[link->reg].factor)
      link->reg = self->multiples[link->reg].source;
}

void ha_draft_fold(HaDraftProgram *draft, HaArena *scratch) {
  HaProgram *program = &draft->program;
  const int n = program->n_registers;
  Folder self = {draft, n, ha_arena_array(scratch, bool, n), ha_arena_array(scratch, Multiple, n),
                 program->n_registers++};
  for (int reg = 0; reg < n; reg++)
    self.is_number[reg] = !draft->varies[reg];
  for (int i = 0; i < program->n_prologue; i++)
    self.is_number[draft->prologue[i].to] = false;
  for (int i = 0; i < program->n_loads; i++)
    self.is_number[program->loads[i].reg] = false;

  for (int i = 0; i < draft->n_main; i++) {
    HaInstruction *it = &draft->main[i];
    restate_as_sum(&self, it);
    if (it->op == HA_DO_LINEAR)
      fold_sum(&self, it);
    else if (ha_instruction_has_body(it))
      i += it->b;
  }
  drop_unread(&self, scratch);
}
