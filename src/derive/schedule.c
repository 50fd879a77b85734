/* Between two loops, instructions are taken a level at a time: first those that need nothing from
 * the others. Within a level, those that read their registers in the same pattern stand together,
 * and so the sections of a repetitive model become the runs that tape/runs.c vectorises. */
#include "derive/optimise-private.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  HaDraftProgram *draft;
  int *numbers; /* by register */
  int count;
  int *levels; /* by register; they rise through the whole program */
  int deepest; /* among what the instruction at hand reads */
} Scheduler;

typedef struct {
  HaInstruction instruction;
  int level;
  int first;     /* the new number of the first varying register that it reads */
  guint pattern; /* a hash of where the others lie from that one */
} Entry;

static void give_number(int *reg, void *data) {
  Scheduler *self = data;
  if (self->draft->varies[*reg] && self->numbers[*reg] < 0)
    self->numbers[*reg] = self->count++;
}

static void note_level(int *reg, void *data) {
  Scheduler *self = data;
  self->deepest = MAX(self->deepest, self->levels[*reg]);
}

typedef struct {
  const Scheduler *scheduler;
  Entry *entry;
} Describing;

static void note_place(int *reg, void *data) {
  const Describing *it = data;
  const int number = it->scheduler->numbers[*reg];
  if (number >= 0 && it->entry->first < 0)
    it->entry->first = number;
  else if (number >= 0)
    it->entry->pattern = it->entry->pattern * 1000003 + (guint)(number - it->entry->first);
}

static int compare_terms(gconstpointer a, gconstpointer b, gpointer numbers) {
  return ((const int *)numbers)[((const int *)a)[1]] - ((const int *)numbers)[((const int *)b)[1]];
}

static void describe(const Scheduler *self, Entry *entry) {
  HaInstruction *it = &entry->instruction;
  if (it->op == HA_DO_LINEAR)
    g_qsort_with_data(self->draft->operands + it->a, it->b, 2 * sizeof(int), compare_terms,
                      self->numbers);
  entry->first = -1;
  entry->pattern = it->op == HA_DO_FUNCTION ? it->c : it->op == HA_DO_LINEAR ? it->b : 0;
  ha_draft_each_read(self->draft, it, note_place, &(Describing){self, entry});
}

static int compare_levels(const void *a, const void *b) {
  return ((const Entry *)a)->level - ((const Entry *)b)->level;
}

static int compare_likeness(const void *first, const void *second) {
  const Entry *a = first, *b = second;
  const HaInstruction *x = &a->instruction, *y = &b->instruction;
  if (x->op != y->op)
    return (int)x->op - (int)y->op;
  if (x->op == HA_DO_LINEAR && x->b != y->b)
    return x->b - y->b;
  if (a->pattern != b->pattern)
    return a->pattern < b->pattern ? -1 : 1;
  return a->first != b->first ? a->first - b->first : x->to - y->to;
}

static void schedule_level(Scheduler *self, Entry *entries, int count) {
  for (int i = 0; i < count; i++)
    describe(self, &entries[i]);
  qsort(entries, count, sizeof *entries, compare_likeness);
  for (int i = 0; i < count; i++)
    give_number(&entries[i].instruction.to, self);
}

/* `floor` is the level of all that came before. Returns that of the last instruction. */
static int schedule_stretch(Scheduler *self, HaInstruction *code, int count, int floor,
                            Entry *entries) {
  for (int i = 0; i < count; i++) {
    self->deepest = floor;
    ha_draft_each_read(self->draft, &code[i], note_level, self);
    self->levels[code[i].to] = self->deepest + 1;
    entries[i] = (Entry){.instruction = code[i], .level = self->deepest + 1};
  }
  qsort(entries, count, sizeof *entries, compare_levels);
  for (int begin = 0, end = 0; begin < count; begin = end) {
    while (end < count && entries[end].level == entries[begin].level)
      end++;
    schedule_level(self, entries + begin, end - begin);
  }
  for (int i = 0; i < count; i++)
    code[i] = entries[i].instruction;
  return count ? entries[count - 1].level : floor;
}

static void number_body(Scheduler *self, HaInstruction *owner) {
  const HaTapeLoop *loop = owner->op == HA_DO_SOLVE ? &self->draft->program.loops[owner->a] : NULL;
  for (int k = 0; loop && k < loop->sparsity.pattern.size; k++)
    give_number(&(int){loop->unknowns[k]}, self);
  for (HaInstruction *it = owner; it <= owner + owner->b; it++)
    give_number(&it->to, self);
}

int *ha_draft_schedule(HaDraftProgram *draft, HaArena *scratch, int *n_numbered) {
  const int n = draft->program.n_registers;
  Scheduler self = {.draft = draft,
                    .numbers = ha_arena_array(scratch, int, n),
                    .levels = ha_arena_array(scratch, int, n)};
  Entry *entries = ha_arena_array(scratch, Entry, draft->n_main + 1);
  memset(self.numbers, -1, n * sizeof(int));
  for (int reg = 0; reg <= draft->program.n_states; reg++)
    give_number(&reg, &self);
  for (int begin = 0, level = 0; begin < draft->n_main;) {
    int end = begin;
    while (end < draft->n_main && !ha_instruction_has_body(&draft->main[end]))
      end++;
    level = schedule_stretch(&self, draft->main + begin, end - begin, level, entries);
    if (end == draft->n_main)
      break;
    number_body(&self, &draft->main[end]);
    begin = end + 1 + draft->main[end].b;
  }
  *n_numbered = self.count;
  return self.numbers;
}
