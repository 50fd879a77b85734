#include "derive/impulses.h"

#include "derive/index.h"

/* At depth m the equations are integrated until their highest derivatives have lost m orders. */
typedef struct {
  HaDae *dae;
  const HaMatching *matching;
  HaRestartKind kind;
  guint deepest;
  const HaExpr **amounts; /* by depth, then unknown: its jump or impulse; NULL if it has none */
  GPtrArray *equations, *impulses;
} Writer;

static const HaExpr **amount_of(const Writer *it, guint depth, guint column) {
  return &it->amounts[(gsize)(depth - 1) * it->matching->n_columns + column];
}

static const HaEquation *equation_at(const Writer *it, guint row) {
  return it->dae->equations->pdata[row];
}

static bool has_varying_slope(const HaEquation *equation) {
  for (guint k = 0; k < equation->n_partials; k++)
    if (!equation->partials[k].slope->constant)
      return true;
  return false;
}

/* No impulse passes through a resistor, whatever its slope, and a nonlinear one's may be zero or
 * infinite just then. So it counts as a resistance of 1. */
static const HaExpr *leading_slope(const Writer *it, guint row, const HaEdge *edge) {
  const HaEquation *equation = equation_at(it, row);
  const HaExpr *symbol = edge->partial->symbol;
  if (!ha_index_is_leading(row, edge, it->dae))
    return NULL;
  if (equation->kind != HA_LAW_RESISTOR || !has_varying_slope(equation))
    return edge->partial->slope;
  if (symbol == equation->flow)
    return ha_number(it->dae->pool, -1);
  bool needed = symbol == equation->effort || edge->column == it->matching->column_of[row];
  return needed ? ha_number(it->dae->pool, 1) : NULL;
}

/* A jump in a position kicks a mass through a damper. Before the start there was no position. */
static const HaExpr *lower_term(const Writer *it, guint depth, guint row, const HaEdge *edge) {
  guint order = ha_dae_info(it->dae, edge->partial->symbol)->order + equation_at(it, row)->times;
  guint highest = ha_dae_unknown(it->dae, edge->column)->highest;
  guint gap = highest > order ? highest - order : 0;
  if (it->kind != HA_RESTART_JUMP || gap == 0 || depth + gap > it->deepest ||
      !edge->partial->slope->constant || !*amount_of(it, depth + gap, edge->column))
    return NULL;
  return ha_mul(it->dae->pool, edge->partial->slope, *amount_of(it, depth + gap, edge->column));
}

/* What an edge adds to its integrated equation, or NULL. */
static const HaExpr *integrated_term(const Writer *it, guint depth, guint row, const HaEdge *edge) {
  if (!ha_index_is_leading(row, edge, it->dae))
    return lower_term(it, depth, row, edge);
  const HaExpr *amount = *amount_of(it, depth, edge->column);
  const HaExpr *slope = amount ? leading_slope(it, row, edge) : NULL;
  return slope ? ha_mul(it->dae->pool, slope, amount) : NULL;
}

static bool is_disturbed(const Writer *it, guint depth, guint row) {
  for (guint k = it->matching->starts[row]; k < it->matching->starts[row + 1]; k++)
    if (integrated_term(it, depth, row, ha_matching_edge(it->matching, k)))
      return true;
  return equation_at(it, row)->times >= depth;
}

static const HaExpr *jump_of(const Writer *it, guint depth, guint column) {
  HaDae *dae = it->dae;
  const HaUnknown *unknown = ha_dae_unknown(dae, column);
  /* A signal is what it is from the start: it is not switched on from zero. */
  if (it->kind == HA_RESTART_START && unknown->kind == HA_UNKNOWN_SIGNAL)
    return ha_number(dae->pool, 0);
  const HaExpr *symbol = ha_dae_derivative(dae, unknown->symbol, unknown->highest - depth);
  return ha_sub(dae->pool, symbol, ha_dae_before(dae, symbol));
}

static void give_amount(Writer *it, guint depth, guint column) {
  const HaUnknown *unknown = ha_dae_unknown(it->dae, column);
  const HaExpr **amount = amount_of(it, depth, column);
  if (unknown->highest >= depth) {
    *amount = jump_of(it, depth, column);
  } else {
    *amount = ha_symbol_new(it->dae->pool, *unknown->symbol->symbol);
    g_ptr_array_add(it->impulses, (gpointer)*amount);
  }
}

static void add_equation(Writer *it, const HaExpr *residual, const HaOrigin *origin) {
  if (!ha_expr_is(residual, 0))
    g_ptr_array_add(it->equations, ha_equation_new(it->dae, residual, origin));
}

static void integrate_row(Writer *it, guint depth, guint row) {
  g_autoptr(GPtrArray) terms = g_ptr_array_new();
  for (guint k = it->matching->starts[row]; k < it->matching->starts[row + 1]; k++) {
    const HaExpr *term = integrated_term(it, depth, row, ha_matching_edge(it->matching, k));
    if (term)
      g_ptr_array_add(terms, (gpointer)term);
  }
  add_equation(it, ha_sum(it->dae->pool, terms), equation_at(it, row)->origin);
}

/* A block that no constraint reaches feels no impulse, and its stores simply keep their values. */
static void write_block(Writer *it, guint depth, const guint *rows, guint size) {
  bool disturbed = false;
  for (guint i = 0; i < size && !disturbed; i++)
    disturbed = is_disturbed(it, depth, rows[i]);
  for (guint i = 0; i < size; i++) {
    guint column = it->matching->column_of[rows[i]];
    const HaUnknown *unknown = ha_dae_unknown(it->dae, column);
    if (disturbed)
      give_amount(it, depth, column);
    else if (unknown->highest >= depth)
      add_equation(it, jump_of(it, depth, column), unknown->origin);
  }
  for (guint i = 0; i < size && disturbed; i++)
    if (equation_at(it, rows[i])->times < depth)
      integrate_row(it, depth, rows[i]);
}

static bool carries_impulse(guint row, const HaEdge *edge, gconstpointer writer) {
  return leading_slope(writer, row, edge) != NULL;
}

void ha_impulses_write(HaDae *dae, const HaMatching *matching, HaRestartKind kind,
                       GPtrArray *equations, GPtrArray *impulses) {
  guint deepest = ha_dae_highest_order(dae);
  g_autofree const HaExpr **amounts =
      g_new0(const HaExpr *, (gsize)deepest * matching->n_columns + 1);
  Writer writer = {dae, matching, kind, deepest, amounts, equations, impulses};
  g_auto(HaBlocks) blocks = ha_matching_sort(matching, carries_impulse, &writer);
  for (guint depth = deepest; depth > 0; depth--)
    for (guint block = 0; block < blocks.count; block++)
      write_block(&writer, depth, blocks.rows + blocks.starts[block],
                  blocks.starts[block + 1] - blocks.starts[block]);
}
