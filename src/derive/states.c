#include "derive/states.h"

#include "derive/eliminate.h"
#include "derive/index.h"

enum { FEWEST_GROUPED = 12 };

/* The constraints that are differentiated `depth` times or more, with respect to the variables
 * that lie that many orders below the highest. Columns are unknowns. */
typedef struct {
  HaDae *dae;
  const HaCausality *causality;
  HaStates *states;
  guint depth;
  HaElimination *elimination;
  GArray *columns; /* the least suitable as a state first */
  bool *taken;     /* by unknown: it belongs to a choice, or a constraint must be solved for it */
} Level;

static const HaExpr *symbol_at(const Level *level, guint column) {
  const HaUnknown *unknown = ha_dae_unknown(level->dae, column);
  return ha_dae_derivative(level->dae, unknown->symbol, unknown->highest - level->depth);
}

static guint suitability(const Level *level, guint column) {
  const HaUnknown *unknown = ha_dae_unknown(level->dae, column);
  if (unknown->highest > level->depth)
    return 0;
  bool preferred = unknown->kind == HA_UNKNOWN_STORED &&
                   !(level->causality->bond_marks[unknown->bond] & HA_MARK_DERIVATIVE);
  return 1 + 2 * unknown->kind + preferred;
}

static int compare_suitability(gconstpointer first, gconstpointer second, gpointer data) {
  guint a = *(const guint *)first;
  guint b = *(const guint *)second;
  int difference = (int)suitability(data, a) - (int)suitability(data, b);
  return difference ? difference : (a < b) - (a > b);
}

static void fill_level(Level *level, const HaMatching *matching) {
  g_autofree bool *listed = g_new0(bool, matching->n_columns + 1);
  for (guint row = 0; row < matching->n_rows; row++) {
    if (((HaEquation *)level->dae->equations->pdata[row])->times < level->depth)
      continue;
    level->states->constrained = true;
    for (guint k = matching->starts[row]; k < matching->starts[row + 1]; k++) {
      const HaEdge *edge = ha_matching_edge(matching, k);
      if (!ha_index_is_leading(row, edge, level->dae))
        continue;
      ha_elimination_add(level->elimination, row, edge->column, edge->partial->slope);
      if (!listed[edge->column])
        g_array_append_val(level->columns, edge->column);
      listed[edge->column] = true;
    }
  }
  g_array_sort_with_data(level->columns, compare_suitability, level);
}

/* Only a pivot that cannot vanish gives a choice that holds for the whole run. */
static bool is_safe_pivot(const HaExpr *entry, gpointer data) {
  HaDae *dae = data;
  if (entry->constant)
    return true;
  bool safe = ha_is_never_zero(entry, dae->graph->values);
  if (safe)
    ha_prints_rely_on_all(dae->prints);
  return safe;
}

static bool is_constant_pivot(const HaExpr *entry, gpointer data) {
  return entry->constant;
}

static void solve_for_least_suitable(Level *level, bool (*acceptable)(const HaExpr *, gpointer)) {
  for (bool progress = true; progress;) {
    progress = false;
    for (guint i = 0; i < level->columns->len; i++) {
      guint column = g_array_index(level->columns, guint, i);
      if (!level->taken[column] &&
          ha_elimination_pivot(level->elimination, column, acceptable, level->dae))
        progress = level->taken[column] = true;
    }
  }
}

static const HaExpr *new_helper(HaDae *dae, const char *name) {
  return ha_symbol_new(dae->pool, (HaSymbol){.name = name});
}

static void define_chosen_state(Level *level, const HaStateChoice *choice, guint state) {
  HaDae *dae = level->dae;
  const HaOrigin *origin = ha_dae_unknown_of(dae, choice->candidates[state])->origin;
  const HaExpr **weights = choice->weights + state * choice->n_candidates;
  for (guint j = 0; j < choice->n_candidates; j++)
    weights[j] = new_helper(dae, "weight");
  for (guint order = 0; order <= 1; order++) {
    const HaExpr *symbol =
        new_helper(dae, ha_dae_derivative(dae, choice->candidates[state], order)->symbol->name);
    g_autoptr(GPtrArray) terms = g_ptr_array_new();
    for (guint j = 0; j < choice->n_candidates; j++)
      g_ptr_array_add(terms,
                      (gpointer)ha_mul(dae->pool, weights[j],
                                       ha_dae_derivative(dae, choice->candidates[j], order)));
    HaEquation *equation =
        ha_equation_new(dae, ha_sub(dae->pool, symbol, ha_sum(dae->pool, terms)), origin);
    equation->times = 1;
    g_ptr_array_add(level->states->equations, equation);
    g_ptr_array_add(order ? level->states->rates : level->states->symbols, (gpointer)symbol);
  }
}

/* `rows` holds arrays of HaEntry, over these columns alone. */
static void add_choice(Level *level, const GPtrArray *rows, GArray *columns) {
  HaDae *dae = level->dae;
  guint n = columns->len;
  if (n <= rows->len)
    return;
  g_array_sort_with_data(columns, compare_suitability, level);
  HaStateChoice choice = {
      .n_constraints = rows->len,
      .n_candidates = n,
      .first_state = level->states->symbols->len,
      .candidates = ha_arena_array(dae->arena, const HaExpr *, n),
      .slopes = ha_arena_array(dae->arena, const HaExpr *, (gsize)n * rows->len),
      .slope_symbols = ha_arena_array(dae->arena, const HaExpr *, (gsize)n * rows->len),
      .weights = ha_arena_array(dae->arena, const HaExpr *, (gsize)n *(n - rows->len)),
  };
  for (guint j = 0; j < n; j++) {
    guint column = g_array_index(columns, guint, n - 1 - j);
    choice.candidates[j] = symbol_at(level, column);
    for (guint i = 0; i < rows->len; i++) {
      const GArray *row = rows->pdata[i];
      choice.slope_symbols[i * n + j] = new_helper(dae, "slope");
      choice.slopes[i * n + j] = ha_number(dae->pool, 0);
      for (guint k = 0; k < row->len; k++)
        if (g_array_index(row, HaEntry, k).index == column)
          choice.slopes[i * n + j] = g_array_index(row, HaEntry, k).value;
    }
  }
  for (guint state = 0; state < n - rows->len; state++)
    define_chosen_state(level, &choice, state);
  g_array_append_val(level->states->choices, choice);
}

static guint root_of(guint *parents, guint column) {
  for (; parents[column] != column; column = parents[column])
    parents[column] = parents[parents[column]];
  return column;
}

static guint group_of(guint *parents, const GArray *row) {
  return root_of(parents, g_array_index(row, HaEntry, 0).index);
}

static int compare_groups(gconstpointer first, gconstpointer second, gpointer parents) {
  guint a = group_of(parents, *(GArray *const *)first);
  guint b = group_of(parents, *(GArray *const *)second);
  return (a > b) - (a < b);
}

/* The constraints without a safe pivot, with those that share variables side by side. */
static GPtrArray *remaining_rows(const Level *level, guint *parents) {
  GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  for (guint column = 0; column < level->dae->unknowns->len; column++)
    parents[column] = column;
  for (guint i = 0; i < level->dae->equations->len; i++) {
    if (((HaEquation *)level->dae->equations->pdata[i])->times < level->depth ||
        ha_elimination_used_row(level->elimination, i))
      continue;
    GArray *row = ha_elimination_row(level->elimination, i);
    for (guint k = 1; k < row->len; k++)
      parents[root_of(parents, g_array_index(row, HaEntry, k).index)] = group_of(parents, row);
    g_ptr_array_add(rows, row);
  }
  g_ptr_array_sort_with_data(rows, compare_groups, parents);
  return rows;
}

static void add_choices(Level *level) {
  g_autofree guint *parents = g_new(guint, level->dae->unknowns->len);
  g_autoptr(GPtrArray) rows = remaining_rows(level, parents);
  for (guint next = 0; next < rows->len;) {
    g_autoptr(GPtrArray) group = g_ptr_array_new();
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(guint));
    guint root = group_of(parents, rows->pdata[next]);
    for (; next < rows->len && group_of(parents, rows->pdata[next]) == root; next++) {
      GArray *row = rows->pdata[next];
      g_ptr_array_add(group, row);
      for (guint k = 0; k < row->len; k++) {
        guint column = g_array_index(row, HaEntry, k).index;
        if (!level->taken[column])
          g_array_append_val(columns, column);
        level->taken[column] = true;
      }
    }
    add_choice(level, group, columns);
  }
}

static const char *skip_digits(const char *name) {
  while (g_ascii_isdigit(*name))
    name++;
  return name;
}

static int compare_but_for_digits(gconstpointer first, gconstpointer second) {
  const char *a = skip_digits((*(const HaExpr *const *)first)->symbol->name);
  const char *b = skip_digits((*(const HaExpr *const *)second)->symbol->name);
  while (*a && *a == *b) {
    a = skip_digits(a + 1);
    b = skip_digits(b + 1);
  }
  return *a - *b;
}

/* With l1.p, l2.p, … side by side, the sections of a repetitive model fill vector lanes. */
static void add_plain_states(const Level *level) {
  g_autoptr(GPtrArray) symbols = g_ptr_array_new();
  for (guint column = 0; column < level->dae->unknowns->len; column++)
    if (!level->taken[column] && ha_dae_unknown(level->dae, column)->highest >= level->depth)
      g_ptr_array_add(symbols, (gpointer)symbol_at(level, column));
  if (symbols->len >= FEWEST_GROUPED)
    g_ptr_array_sort(symbols, compare_but_for_digits);
  for (guint i = 0; i < symbols->len; i++) {
    g_ptr_array_add(level->states->symbols, symbols->pdata[i]);
    g_ptr_array_add(level->states->rates,
                    (gpointer)ha_dae_derivative(level->dae, symbols->pdata[i], 1));
  }
}

/* Then no pivot can vanish, and the entries need not be kept as ever longer expressions. */
static bool is_large_and_constant(const Level *level, const HaMatching *matching) {
  guint n_rows = 0;
  for (guint row = 0; row < matching->n_rows; row++) {
    if (((HaEquation *)level->dae->equations->pdata[row])->times < level->depth)
      continue;
    n_rows++;
    for (guint k = matching->starts[row]; k < matching->starts[row + 1]; k++) {
      const HaEdge *edge = ha_matching_edge(matching, k);
      if (ha_index_is_leading(row, edge, level->dae) && !edge->partial->slope->constant)
        return false;
    }
  }
  return n_rows > HA_FEW_ROWS;
}

static void choose_at_depth(Level level, const HaMatching *matching) {
  HaDae *dae = level.dae;
  const bool symbolic = !is_large_and_constant(&level, matching);
  g_autoptr(HaElimination) elimination =
      ha_elimination_new(dae->pool, dae->prints, matching->n_rows, matching->n_columns, symbolic);
  g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(guint));
  g_autofree bool *taken = g_new0(bool, matching->n_columns + 1);
  level.elimination = elimination;
  level.columns = columns;
  level.taken = taken;
  fill_level(&level, matching);
  solve_for_least_suitable(&level, symbolic ? is_constant_pivot : NULL);
  if (symbolic)
    solve_for_least_suitable(&level, is_safe_pivot);
  add_choices(&level);
  add_plain_states(&level);
}

HaStates ha_states_choose(HaDae *dae, const HaMatching *matching, const HaCausality *causality) {
  HaStates states = {g_ptr_array_new(), g_ptr_array_new(),
                     g_array_new(FALSE, FALSE, sizeof(HaStateChoice)), g_ptr_array_new(), false};
  for (guint depth = ha_dae_highest_order(dae); depth > 0; depth--)
    choose_at_depth((Level){.dae = dae, .causality = causality, .states = &states, .depth = depth},
                    matching);
  return states;
}

void ha_states_clear(HaStates *states) {
  g_clear_pointer(&states->symbols, g_ptr_array_unref);
  g_clear_pointer(&states->rates, g_ptr_array_unref);
  g_clear_pointer(&states->choices, g_array_unref);
  g_clear_pointer(&states->equations, g_ptr_array_unref);
}
