#include "derive/sparsity.h"

/* Ascending. Members below the size are inputs; the others stand for switches. */
typedef struct {
  int count;
  int members[];
} Set;

typedef struct {
  const HaDependence *of;
  HaArena *arena;
  GHashTable *sets;      /* by register; absent where empty */
  GHashTable *arguments; /* by switch: what its value depends on */
  GArray *gathered;
  const Set *only; /* while everything gathered is this one set, it can be shared */
  bool mixed;
} Tracker;

static const Set *set_of(const Tracker *it, int reg) {
  return g_hash_table_lookup(it->sets, GINT_TO_POINTER(reg));
}

static void gather(Tracker *it, const Set *set) {
  if (!set || set == it->only)
    return;
  it->mixed |= it->gathered->len > 0;
  it->only = set;
  g_array_append_vals(it->gathered, set->members, set->count);
}

static void gather_member(Tracker *it, int member) {
  it->mixed = true;
  g_array_append_val(it->gathered, member);
}

static int compare_ints(const void *a, const void *b) {
  return *(const int *)a - *(const int *)b;
}

static const Set *take_union(Tracker *it) {
  const Set *result = it->only;
  if (it->mixed) {
    g_array_sort(it->gathered, compare_ints);
    Set *set = ha_arena_alloc(it->arena, sizeof(Set) + it->gathered->len * sizeof(int));
    for (guint i = 0; i < it->gathered->len; i++)
      if (!set->count || set->members[set->count - 1] != g_array_index(it->gathered, int, i))
        set->members[set->count++] = g_array_index(it->gathered, int, i);
    result = set;
  }
  g_array_set_size(it->gathered, 0);
  it->only = NULL;
  it->mixed = false;
  return result;
}

static void assign(Tracker *it, int reg, const Set *set) {
  if (set)
    g_hash_table_insert(it->sets, GINT_TO_POINTER(reg), (gpointer)set);
}

static void gather_operands(Tracker *it, const HaInstruction *instruction) {
  if (instruction->op == HA_DO_LINEAR) {
    for (int k = 0; k < instruction->b; k++)
      gather(it, set_of(it, it->of->operands[instruction->a + 2 * k + 1]));
    return;
  }
  const Set *first = set_of(it, instruction->a);
  gather(it, first);
  if (ha_opcode_reads_b(instruction->op))
    gather(it, set_of(it, instruction->b));
  if (instruction->op == HA_DO_SELECT)
    gather(it, set_of(it, instruction->c));
  bool has_sides = instruction->op == HA_DO_ABOVE || instruction->op == HA_DO_BELOW;
  if (it->of->slides && has_sides && instruction->b != HA_NO_SWITCH && first) {
    g_hash_table_insert(it->arguments, GINT_TO_POINTER(instruction->b), (gpointer)first);
    gather_member(it, it->of->size + instruction->b);
  }
}

/* Whatever an instruction with a body makes depends on all that the body reads. */
static void track_body(Tracker *it, const HaInstruction *owner) {
  for (int i = 1; i <= owner->b; i++)
    if (owner[i].op != HA_DO_SOLVE)
      gather_operands(it, &owner[i]);
  const Set *all = take_union(it);
  for (int i = owner->op == HA_DO_SOLVE; i <= owner->b; i++)
    assign(it, owner[i].to, all);
  const HaTapeLoop *loop = owner->op == HA_DO_SOLVE ? &it->of->loops[owner->a] : NULL;
  for (int i = 0; loop && i < loop->sparsity.pattern.size; i++)
    assign(it, loop->unknowns[i], all);
}

static void track(Tracker *it) {
  for (int i = 0; i < it->of->size; i++) {
    gather_member(it, i);
    assign(it, it->of->inputs[i], take_union(it));
  }
  for (int i = 0; i < it->of->n_instructions; i++) {
    const HaInstruction *instruction = &it->of->instructions[i];
    if (instruction->op == HA_DO_SOLVE || instruction->op == HA_DO_INTEGRATE) {
      track_body(it, instruction);
      i += instruction->b;
    } else {
      gather_operands(it, instruction);
      assign(it, instruction->to, take_union(it));
    }
  }
}

/* While a switch slides, its blend depends on the rates of the states in its value. */
static const Set *row_set(Tracker *it, int row) {
  int size = it->of->size;
  const Set *own = set_of(it, it->of->outputs[row]);
  gather(it, own);
  for (int i = own ? own->count - 1 : -1; i >= 0 && own->members[i] >= size; i--) {
    const Set *argument =
        g_hash_table_lookup(it->arguments, GINT_TO_POINTER(own->members[i] - size));
    for (int k = 0; k < argument->count && argument->members[k] < size; k++)
      gather(it, set_of(it, it->of->outputs[argument->members[k]]));
  }
  return take_union(it);
}

HaPattern ha_pattern_from_rows(HaArena *arena, int size, const int *row_start, const int *columns,
                               int *places) {
  int *column_start = ha_arena_array(arena, int, size + 2);
  int *rows = ha_arena_array(arena, int, row_start[size]);
  for (int k = 0; k < row_start[size]; k++)
    column_start[columns[k] + 2]++;
  for (int column = 0; column < size; column++)
    column_start[column + 2] += column_start[column + 1];
  for (int row = 0; row < size; row++)
    for (int k = row_start[row]; k < row_start[row + 1]; k++) {
      int place = column_start[columns[k] + 1]++;
      rows[place] = row;
      if (places)
        places[k] = place;
    }
  return (HaPattern){size, column_start, rows};
}

/* Greedily: each column takes the first colour that none of its rows has yet. */
static void colour(HaArena *arena, HaSparsity *sparsity, const int *row_start, const int *columns) {
  const HaPattern *pattern = &sparsity->pattern;
  int size = pattern->size;
  g_autofree int *colours = g_new0(int, size + 1);
  g_autofree int *barred_for = g_new0(int, size + 1);
  g_autofree int *one_each = g_new0(int, size + 1);
  for (int column = 0; column < size; column++) {
    for (int k = pattern->column_start[column]; k < pattern->column_start[column + 1]; k++)
      for (int j = row_start[pattern->rows[k]]; columns[j] < column; j++)
        barred_for[colours[columns[j]]] = column + 1;
    while (barred_for[colours[column]] == column + 1)
      colours[column]++;
    sparsity->n_colours = MAX(sparsity->n_colours, colours[column] + 1);
    one_each[column + 1] = column + 1;
  }
  HaPattern by_colour = ha_pattern_from_rows(arena, size, one_each, colours, NULL);
  sparsity->colour_start = by_colour.column_start;
  sparsity->columns = by_colour.rows;
}

HaSparsity ha_sparsity_find(HaArena *arena, const HaDependence *dependence) {
  g_autoptr(HaArena) scratch = ha_arena_new();
  g_autoptr(GHashTable) sets = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) arguments = g_hash_table_new(NULL, NULL);
  g_autoptr(GArray) gathered = g_array_new(FALSE, FALSE, sizeof(int));
  Tracker tracker = {dependence, scratch, sets, arguments, gathered, NULL, false};
  track(&tracker);

  int size = dependence->size;
  int *row_start = ha_arena_array(scratch, int, size + 1);
  g_autoptr(GArray) columns = g_array_sized_new(FALSE, FALSE, sizeof(int), size + 1);
  for (int row = 0; row < size; row++) {
    const Set *set = row_set(&tracker, row);
    for (int i = 0; set && i < set->count && set->members[i] < size; i++)
      g_array_append_val(columns, set->members[i]);
    row_start[row + 1] = (int)columns->len;
  }
  const int *listed = &g_array_index(columns, int, 0);
  HaSparsity sparsity = {.pattern = ha_pattern_from_rows(arena, size, row_start, listed, NULL)};
  colour(arena, &sparsity, row_start, listed);
  return sparsity;
}
