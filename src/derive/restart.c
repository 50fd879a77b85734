#include "derive/restart.h"

#include "derive/eliminate.h"
#include "expr/walk.h"

/* Given values make more equations than unknowns, so something must give way: in this order. */
typedef enum {
  RANK_ALGEBRAIC,
  RANK_STATE,
  RANK_OWN_PAST,   /* what a store with a given value held before no longer matters */
  RANK_INTEGRATOR, /* without x0 it starts from 0, unless it cannot */
  RANK_OTHER_PAST,
  N_RANKS,
} Rank;

typedef struct {
  HaDae *dae;
  HaRestartKind kind;
  GPtrArray *equations;
  GPtrArray *columns;    /* symbols */
  GByteArray *ranks;     /* by column */
  GHashTable *column_of; /* counted from 1 */
  GHashTable *given;     /* HaGiven, by symbol */
  GHashTable *givers;    /* HaGiven, by the equation that states it */
} Restart;

static guint column_of(const Restart *it, const HaExpr *symbol) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(it->column_of, symbol)) - 1;
}

static void set_rank(Restart *it, const HaExpr *symbol, Rank rank) {
  guint8 byte = rank;
  guint column = column_of(it, symbol);
  if (column != HA_NONE) {
    it->ranks->data[column] = byte;
  } else if (!g_hash_table_contains(it->given, symbol)) {
    g_ptr_array_add(it->columns, (gpointer)symbol);
    g_byte_array_append(it->ranks, &byte, 1);
    g_hash_table_insert(it->column_of, (gpointer)symbol, GUINT_TO_POINTER(it->columns->len));
  }
}

static void free_past(Restart *it, const HaExpr *symbol, Rank rank) {
  const HaExpr *before = ha_dae_info(it->dae, symbol)->before;
  if (before)
    set_rank(it, before, rank);
}

static bool starts_from_zero(const Restart *it, const HaExpr *symbol) {
  const HaUnknown *unknown = ha_dae_unknown_of(it->dae, symbol);
  return it->kind == HA_RESTART_START && unknown && unknown->kind == HA_UNKNOWN_INTEGRATOR &&
         unknown->symbol == symbol;
}

static void list_columns(Restart *it, const HaStates *states, const GPtrArray *symbols,
                         const GArray *givens) {
  for (guint i = 0; i < symbols->len; i++) {
    set_rank(it, symbols->pdata[i], RANK_ALGEBRAIC);
    free_past(it, symbols->pdata[i], RANK_OTHER_PAST);
  }
  for (guint i = 0; i < states->symbols->len; i++)
    if (ha_dae_unknown_of(it->dae, states->symbols->pdata[i]))
      set_rank(it, states->symbols->pdata[i], RANK_STATE);
  for (guint i = 0; i < symbols->len; i++)
    if (starts_from_zero(it, symbols->pdata[i])) {
      set_rank(it, symbols->pdata[i], RANK_INTEGRATOR);
      free_past(it, symbols->pdata[i], RANK_OWN_PAST);
    }
  for (guint i = 0; i < givens->len; i++)
    free_past(it, g_array_index(givens, HaGiven, i).holder, RANK_OWN_PAST);
}

/* A slope that is zero at the given values, as a pendulum's is when level, must not be a pivot. */
static const HaExpr *at_given_values(const HaExpr *node, gpointer data) {
  const Restart *it = data;
  if (node->op != HA_OP_SYMBOL || it->kind != HA_RESTART_START)
    return node->constant ? node : NULL;
  const HaGiven *given = g_hash_table_lookup(it->given, node);
  return given ? given->value : starts_from_zero(it, node) ? ha_number(it->dae->pool, 0) : NULL;
}

static HaElimination *eliminate(Restart *it) {
  HaDae *dae = it->dae;
  guint n_rows = it->equations->len;
  HaElimination *elimination =
      ha_elimination_new(dae->pool, dae->prints, n_rows, it->columns->len, n_rows <= HA_FEW_ROWS);
  for (guint row = 0; row < n_rows; row++) {
    const HaEquation *equation = it->equations->pdata[row];
    for (guint k = 0; k < equation->n_partials; k++) {
      guint column = column_of(it, equation->partials[k].symbol);
      if (column != HA_NONE)
        ha_elimination_add(
            elimination, row, column,
            ha_expr_rewrite(dae->pool, equation->partials[k].slope, at_given_values, it));
    }
  }
  for (Rank rank = 0; rank < N_RANKS; rank++)
    ha_elimination_run(elimination, it->ranks->data, rank);
  return elimination;
}

static void add_once(GPtrArray *origins, const HaOrigin *origin) {
  if (!g_ptr_array_find(origins, origin, NULL))
    g_ptr_array_add(origins, (gpointer)origin);
}

static HaCheck make_check(const Restart *it, const HaElimination *elimination, guint row) {
  g_autoptr(GArray) recipe = ha_elimination_recipe(elimination, row);
  g_autoptr(GPtrArray) given = g_ptr_array_new();
  g_autoptr(GPtrArray) sources = g_ptr_array_new();
  for (guint i = 0; i < recipe->len; i++) {
    const HaEquation *equation = it->equations->pdata[g_array_index(recipe, HaEntry, i).index];
    if (g_hash_table_contains(it->givers, equation))
      add_once(given, equation->origin);
    else if (equation->kind == HA_LAW_SOURCE)
      add_once(sources, equation->origin);
    for (guint k = 0; k < equation->n_partials; k++) {
      const HaGiven *value = g_hash_table_lookup(it->given, equation->partials[k].symbol);
      if (value)
        add_once(given, value->origin);
    }
  }
  HaArena *arena = it->dae->arena;
  return (HaCheck){((const HaEquation *)it->equations->pdata[row])->residual, given->len,
                   sources->len, ha_arena_copy(arena, given->pdata, given->len * sizeof(gpointer)),
                   ha_arena_copy(arena, sources->pdata, sources->len * sizeof(gpointer))};
}

/* The first value given to a symbol goes straight to the plan; a second is one more equation. */
static void take_givens(Restart *it, const GArray *givens, GPtrArray *equations,
                        GPtrArray *unknowns) {
  for (guint i = 0; i < givens->len; i++) {
    HaGiven *given = &g_array_index(givens, HaGiven, i);
    HaEquation *equation =
        ha_equation_new(it->dae, ha_sub(it->dae->pool, given->symbol, given->value), given->origin);
    if (g_hash_table_contains(it->given, given->symbol)) {
      g_hash_table_add(it->givers, equation);
      g_ptr_array_add(it->equations, equation);
    } else {
      g_hash_table_insert(it->given, (gpointer)given->symbol, given);
      g_ptr_array_add(equations, equation);
      g_ptr_array_add(unknowns, (gpointer)given->symbol);
    }
  }
}

bool ha_restart_is_direct(const HaStates *states, const GArray *givens) {
  g_autoptr(GHashTable) open = g_hash_table_new(NULL, NULL);
  for (guint i = 0; givens->len && i < states->symbols->len; i++)
    g_hash_table_add(open, states->symbols->pdata[i]);
  for (guint i = 0; i < givens->len; i++)
    if (!g_hash_table_remove(open, g_array_index(givens, HaGiven, i).symbol))
      return false;
  return !states->constrained;
}

static void choose_square_part(Restart *it, GPtrArray *equations, GPtrArray *unknowns,
                               GArray *checks) {
  g_autoptr(HaElimination) elimination = eliminate(it);
  for (guint row = 0; row < it->equations->len; row++) {
    if (ha_elimination_used_row(elimination, row)) {
      g_ptr_array_add(equations, it->equations->pdata[row]);
    } else {
      HaCheck check = make_check(it, elimination, row);
      g_array_append_val(checks, check);
    }
  }
  for (guint column = 0; column < it->columns->len; column++)
    if (ha_elimination_used_column(elimination, column))
      g_ptr_array_add(unknowns, it->columns->pdata[column]);
}

HaPlan *ha_restart_plan(HaDae *dae, const HaMatching *matching, const HaStates *states,
                        HaRestartKind kind, const GArray *givens, GArray *checks) {
  bool direct = ha_restart_is_direct(states, givens);
  g_autoptr(GPtrArray) all_equations = direct ? g_ptr_array_new() : ha_dae_all_equations(dae);
  g_autoptr(GPtrArray) symbols = direct ? g_ptr_array_new() : ha_dae_all_symbols(dae);
  if (!direct)
    ha_impulses_write(dae, matching, kind, all_equations, symbols);
  if (kind == HA_RESTART_JUMP)
    return ha_plan_new(dae, all_equations, symbols);

  g_autoptr(GPtrArray) columns = g_ptr_array_new();
  g_autoptr(GByteArray) ranks = g_byte_array_new();
  g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) given = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) givers = g_hash_table_new(NULL, NULL);
  Restart restart = {dae, kind, all_equations, columns, ranks, places, given, givers};
  g_autoptr(GPtrArray) equations = g_ptr_array_new();
  g_autoptr(GPtrArray) unknowns = g_ptr_array_new();
  take_givens(&restart, givens, equations, unknowns);
  if (!direct) {
    list_columns(&restart, states, symbols, givens);
    choose_square_part(&restart, equations, unknowns, checks);
  }
  return ha_plan_new(dae, equations, unknowns);
}
