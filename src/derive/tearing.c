/* Tearing a block: greedily, trying every tear where the block is small. */
#include "derive/block.h"

#include <string.h>

enum { LARGEST_SEARCHED = 64 };

typedef struct {
  guint open;  /* of a row: how many of its unknowns are not yet known */
  guint depth; /* of a column: 0 while unknown, else 1 + the factors since the tears */
  bool solved; /* of a row */
} Progress;

typedef struct {
  const HaEquationBlock *block;
  guint deepest;
  guint *starts, *rows; /* the rows of each column */
  guint *promise;       /* by column */
  Progress *progress;
  GArray *ready[2]; /* rows with one open unknown: laws of two variables, then the sums */
} Tearer;

static void index_columns(Tearer *it) {
  const HaEquationBlock *block = it->block;
  for (guint k = 0; k < block->starts[block->size]; k++) {
    it->starts[block->terms[k].column + 2]++;
    /* A variable within a nonlinear law must be known before that law is of any use. */
    it->promise[block->terms[k].column] += block->terms[k].linear ? 1 : block->size;
  }
  for (guint column = 0; column < block->size; column++)
    it->starts[column + 2] += it->starts[column + 1];
  for (guint row = 0; row < block->size; row++) {
    it->progress[row].open = block->starts[row + 1] - block->starts[row];
    for (guint k = block->starts[row]; k < block->starts[row + 1]; k++)
      it->rows[it->starts[block->terms[k].column + 1]++] = row;
  }
}

static void make_known(Tearer *it, guint column, guint depth) {
  it->progress[column].depth = depth;
  for (guint k = it->starts[column]; k < it->starts[column + 1]; k++) {
    guint row = it->rows[k];
    if (--it->progress[row].open == 1)
      g_array_append_val(it->ready[it->block->starts[row + 1] - it->block->starts[row] > 2], row);
  }
}

/* The row's one open unknown, if it may be solved for; else HA_NONE. */
static guint solvable_column(const Tearer *it, guint row, guint *depth) {
  const HaTerm *open = NULL;
  bool scales = false;
  for (guint k = it->block->starts[row]; k < it->block->starts[row + 1]; k++) {
    const HaTerm *term = &it->block->terms[k];
    open = it->progress[term->column].depth ? open : term;
    *depth = MAX(*depth, it->progress[term->column].depth);
    scales |= !ha_expr_is(term->slope, 1) && !ha_expr_is(term->slope, -1);
  }
  *depth += scales;
  return open && open->solvable && *depth - 1 <= it->deepest ? open->column : HA_NONE;
}

/* Returns how many unknowns follow from the tear. `tearing` is NULL on a trial. */
static guint tear(Tearer *it, guint torn, HaTearing *tearing) {
  guint count = 0;
  make_known(it, torn, 1);
  while (it->ready[0]->len || it->ready[1]->len) {
    GArray *ready = it->ready[it->ready[0]->len == 0];
    guint row = g_array_index(ready, guint, ready->len - 1);
    g_array_set_size(ready, ready->len - 1);
    guint depth = 1;
    guint column = solvable_column(it, row, &depth);
    if (column == HA_NONE)
      continue;
    it->progress[row].solved = true;
    make_known(it, column, depth);
    count++;
    if (tearing) {
      g_array_append_val(tearing->rows, row);
      g_array_append_val(tearing->columns, column);
    }
  }
  return count;
}

/* Of the candidates that are still unknown, the first that lets the most others follow. */
static guint best_tear(Tearer *it, const guint *candidates, guint count) {
  gsize size = it->block->size * sizeof(Progress);
  g_autofree Progress *saved = g_memdup2(it->progress, size);
  guint best = candidates[0];
  guint most = 0;
  for (guint i = 0; i < count; i++) {
    guint reach = it->progress[candidates[i]].depth ? 0 : tear(it, candidates[i], NULL);
    memcpy(it->progress, saved, size);
    if (reach > most) {
      best = candidates[i];
      most = reach;
    }
  }
  return best;
}

static int compare_promise(gconstpointer first, gconstpointer second, gpointer data) {
  const guint *promise = data;
  guint a = promise[*(const guint *)first];
  guint b = promise[*(const guint *)second];
  return (a < b) - (a > b);
}

static GArray *new_list(void) {
  return g_array_new(FALSE, FALSE, sizeof(guint));
}

HaTearing ha_block_tear(const HaEquationBlock *block, guint deepest) {
  guint n = block->size;
  g_autoptr(HaArena) arena = ha_arena_new();
  g_autoptr(GArray) laws = new_list();
  g_autoptr(GArray) sums = new_list();
  Tearer it = {block,
               deepest,
               ha_arena_array(arena, guint, n + 2),
               ha_arena_array(arena, guint, block->starts[n]),
               ha_arena_array(arena, guint, n),
               ha_arena_array(arena, Progress, n),
               {laws, sums}};
  index_columns(&it);
  guint *order = ha_arena_array(arena, guint, n);
  for (guint column = 0; column < n; column++)
    order[column] = column;
  g_qsort_with_data(order, (int)n, sizeof *order, compare_promise, it.promise);

  HaTearing tearing = {new_list(), new_list(), new_list(), new_list()};
  for (guint next = 0; next < n; next++)
    while (!it.progress[order[next]].depth) {
      guint torn = n <= LARGEST_SEARCHED ? best_tear(&it, order + next, n - next) : order[next];
      g_array_append_val(tearing.tears, torn);
      tear(&it, torn, &tearing);
    }
  for (guint row = 0; row < n; row++)
    if (!it.progress[row].solved)
      g_array_append_val(tearing.residuals, row);
  return tearing;
}

HaTearing ha_block_leave_whole(const HaEquationBlock *block) {
  HaTearing tearing = {new_list(), new_list(), new_list(), new_list()};
  for (guint i = 0; i < block->size; i++) {
    g_array_append_val(tearing.tears, i);
    g_array_append_val(tearing.residuals, i);
  }
  return tearing;
}

void ha_tearing_clear(HaTearing *tearing) {
  g_array_unref(tearing->tears);
  g_array_unref(tearing->rows);
  g_array_unref(tearing->columns);
  g_array_unref(tearing->residuals);
}
