#include "expr/presentation.h"

#include "expr/numeral.h"

#include <math.h>
#include <string.h>

/* What a term depends on, in the order in which terms and factors are written. */
typedef enum { RANK_CONSTANT, RANK_TIME, RANK_VARIABLE } Rank;

typedef struct {
  Rank rank;
  const HaSymbol *lead; /* the first of its symbols of that rank */
  guint size;
} Summary;

typedef struct {
  HaArena *arena;
  GHashTable *summaries; /* by node */
  GHashTable *shapes;    /* by node, since expressions share their parts */
} Presenter;

typedef struct {
  const HaShape *shape;
  int group;
  Summary summary;
  bool below; /* a factor of the denominator */
} Item;

enum { LARGEST_SIZE = 1 << 20, LAST_GROUP = 3 };

static const HaShape *present(Presenter *presenter, const HaExpr *expr);
static const HaShape *present_product(Presenter *presenter, const HaExpr *const *factors,
                                      guint count, bool is_in_sum);

HaBinding ha_shape_binding(const HaShape *shape) {
  switch (shape->kind) {
  case HA_SHAPE_CASES:
    return HA_BINDS_CASES;
  case HA_SHAPE_INFIX:
    if (shape->op == HA_OP_OR)
      return HA_BINDS_OR;
    return shape->op == HA_OP_AND ? HA_BINDS_AND : HA_BINDS_COMPARISON;
  case HA_SHAPE_NOT:
    return HA_BINDS_NOT;
  case HA_SHAPE_NEGATION:
  case HA_SHAPE_SUM:
    return HA_BINDS_SUM;
  case HA_SHAPE_PRODUCT:
  case HA_SHAPE_FRACTION:
    return HA_BINDS_PRODUCT;
  case HA_SHAPE_POWER:
    return HA_BINDS_POWER;
  default:
    return HA_BINDS_ATOM;
  }
}

/* Shapes */

static HaShape *make(Presenter *presenter, HaShapeKind kind, const HaShape *const *parts,
                     guint n_parts) {
  HaShape *shape = ha_arena_alloc(presenter->arena, sizeof *shape + n_parts * sizeof(HaShape *));
  shape->kind = kind;
  shape->n_parts = n_parts;
  shape->tall = kind == HA_SHAPE_FRACTION || kind == HA_SHAPE_CASES;
  for (guint i = 0; i < n_parts; i++) {
    shape->parts[i] = parts[i];
    shape->tall |= parts[i]->tall;
  }
  return shape;
}

static const HaShape *pair(Presenter *presenter, HaShapeKind kind, const HaShape *first,
                           const HaShape *second) {
  return make(presenter, kind, (const HaShape *[]){first, second}, 2);
}

static const HaShape *numeral(Presenter *presenter, double value) {
  HaShape *shape = make(presenter, HA_SHAPE_NUMBER, NULL, 0);
  shape->number = value;
  return shape;
}

static bool is_negation(const HaShape *shape) {
  return shape->kind == HA_SHAPE_NEGATION;
}

static const HaShape *negate(Presenter *presenter, const HaShape *shape) {
  return is_negation(shape) ? shape->parts[0] : make(presenter, HA_SHAPE_NEGATION, &shape, 1);
}

static const HaShape *multiply(Presenter *presenter, const GPtrArray *factors) {
  if (factors->len < 2)
    return factors->len ? factors->pdata[0] : numeral(presenter, 1);
  return make(presenter, HA_SHAPE_PRODUCT, (const HaShape *const *)factors->pdata, factors->len);
}

/* Brings the first positive term to the front: a - b reads better than -b + a. */
static const HaShape *add(Presenter *presenter, const GPtrArray *terms) {
  HaShape *sum = make(presenter, HA_SHAPE_SUM, (const HaShape *const *)terms->pdata, terms->len);
  for (guint i = 0; i < sum->n_parts; i++) {
    const HaShape *term = sum->parts[i];
    if (is_negation(term))
      continue;
    memmove(&sum->parts[1], &sum->parts[0], i * sizeof(HaShape *));
    sum->parts[0] = term;
    break;
  }
  return sum;
}

static const HaShape *negate_terms(Presenter *presenter, const HaShape *sum) {
  g_autoptr(GPtrArray) terms = g_ptr_array_new();
  for (guint i = 0; i < sum->n_parts; i++)
    g_ptr_array_add(terms, (gpointer)negate(presenter, sum->parts[i]));
  return add(presenter, terms);
}

/* Order */

/* As strcmp(), but R2 comes before R10. */
static int compare_names(const char *a, const char *b) {
  static const char digits[] = "0123456789";
  for (; *a && *b; a++, b++) {
    gsize a_digits = strspn(a, digits);
    gsize b_digits = strspn(b, digits);
    if (a_digits && b_digits && a_digits != b_digits)
      return a_digits < b_digits ? -1 : 1;
    if (*a != *b)
      break;
  }
  return (guchar)*a - (guchar)*b;
}

static int compare_symbols(const HaSymbol *a, const HaSymbol *b) {
  if (!a || !b)
    return !!a - !!b;
  if (a->dots != b->dots)
    return a->dots > b->dots ? -1 : 1;
  /* Variables of elements, which have subscripts, come after signals. */
  if (!a->constant && !a->subscript != !b->subscript)
    return a->subscript ? 1 : -1;
  int order = compare_names(a->letter, b->letter);
  return order ? order : compare_names(a->name, b->name);
}

static Summary summarise(Presenter *presenter, const HaExpr *expr) {
  if (expr->op == HA_OP_SYMBOL) {
    Rank rank = strcmp(expr->symbol->name, "t") == 0 ? RANK_TIME : RANK_VARIABLE;
    return (Summary){expr->constant ? RANK_CONSTANT : rank, expr->symbol, 1};
  }
  Summary *known = g_hash_table_lookup(presenter->summaries, expr);
  if (known)
    return *known;
  Summary whole = {RANK_CONSTANT, NULL, expr->op != HA_OP_NUMBER};
  for (guint i = 0; i < expr->n_args; i++) {
    Summary part = summarise(presenter, expr->args[i]);
    if (part.rank > whole.rank || (part.rank == whole.rank && part.lead &&
                                   (!whole.lead || compare_symbols(part.lead, whole.lead) < 0)))
      whole.lead = part.lead;
    whole.rank = MAX(whole.rank, part.rank);
    whole.size = MIN(whole.size + part.size, LARGEST_SIZE);
  }
  g_hash_table_insert(presenter->summaries, (gpointer)expr,
                      ha_arena_copy(presenter->arena, &whole, sizeof whole));
  return whole;
}

static int compare_shapes(const HaShape *a, const HaShape *b) {
  if (a == b)
    return 0;
  if (a->kind != b->kind || a->op != b->op)
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : (int)a->op - (int)b->op;
  if (a->n_parts == 0)
    return a->number != b->number ? (a->number > b->number) - (a->number < b->number)
                                  : compare_symbols(a->symbol, b->symbol);
  for (guint i = 0; i < MIN(a->n_parts, b->n_parts); i++) {
    int order = compare_shapes(a->parts[i], b->parts[i]);
    if (order)
      return order;
  }
  return (int)a->n_parts - (int)b->n_parts;
}

static int compare_items(gconstpointer first, gconstpointer second) {
  const Item *a = first;
  const Item *b = second;
  if (a->group != b->group)
    return a->group - b->group;
  int order = compare_symbols(a->summary.lead, b->summary.lead);
  if (order)
    return order;
  if (a->summary.size != b->summary.size)
    return (int)a->summary.size - (int)b->summary.size;
  return compare_shapes(a->shape, b->shape);
}

/* Sums */

/* Sources come first, except that a phase or an offset follows what varies: sin(w t + a), x + 2. */
static const HaShape *present_sum(Presenter *presenter, const HaExpr *sum, bool constants_last) {
  static const int groups[2][3] = {{1, 0, 2}, {2, 0, 1}};
  g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Item));
  for (guint i = 0; i < sum->n_args; i++) {
    const HaExpr *term = sum->args[i];
    const HaShape *shape = term->op == HA_OP_PRODUCT
                               ? present_product(presenter, term->args, term->n_args, true)
                               : present(presenter, term);
    Summary summary = summarise(presenter, term);
    bool is_offset = term->op == HA_OP_NUMBER && term->number != 1;
    Item item = {shape, is_offset ? LAST_GROUP : groups[constants_last][summary.rank], summary,
                 false};
    g_array_append_val(items, item);
  }
  g_array_sort(items, compare_items);
  g_autoptr(GPtrArray) terms = g_ptr_array_new();
  for (guint i = 0; i < items->len; i++)
    g_ptr_array_add(terms, (gpointer)g_array_index(items, Item, i).shape);
  return add(presenter, terms);
}

/* Products */

/* The factors of a term, in three lists. */
typedef struct {
  bool negative;
  GPtrArray *coefficient, *variables; /* above the line */
  GPtrArray *below;
  guint n_numerals; /* at the head of the coefficient */
  bool variable_below;
} Term;

/* Exponents are set small, where 0.25 reads better than a fraction. */
static const HaShape *raise_to(Presenter *presenter, const HaShape *base, double exponent) {
  if (exponent == 1)
    return base;
  if (exponent == 0.5)
    return make(presenter, HA_SHAPE_ROOT, &base, 1);
  HaNumeral form = ha_numeral_of(exponent, false);
  const HaShape *power = form.pi_power || form.below == 1
                             ? numeral(presenter, exponent)
                             : pair(presenter, HA_SHAPE_FRACTION, numeral(presenter, form.above),
                                    numeral(presenter, form.below));
  return pair(presenter, HA_SHAPE_POWER, base, power);
}

static void add_number(Presenter *presenter, Term *term, double value, bool is_coefficient) {
  HaNumeral form = ha_numeral_of(fabs(value), is_coefficient);
  term->negative ^= value < 0;
  if (form.above != 1)
    g_ptr_array_add(term->coefficient, (gpointer)numeral(presenter, form.above));
  if (form.below != 1)
    g_ptr_array_add(term->below, (gpointer)numeral(presenter, form.below));
  if (form.pi_power)
    g_ptr_array_add(form.pi_power > 0 ? term->coefficient : term->below,
                    make(presenter, HA_SHAPE_PI, NULL, 0));
  term->n_numerals = term->coefficient->len;
}

/* Symbols, then brackets, then functions, whose arguments would swallow what follows. */
static int factor_group(const HaExpr *base, double exponent, Rank rank) {
  /* Custom puts these first: m g l, R C, L C. */
  static const char leaders[] = "mJRLC";
  const char *leader = base->op == HA_OP_SYMBOL && rank == RANK_CONSTANT
                           ? strchr(leaders, base->symbol->letter[0])
                           : NULL;
  if (leader && fabs(exponent) != 0.5)
    return (int)(leader - leaders) - (int)sizeof leaders;
  int kind = base->op == HA_OP_SYMBOL ? 0 : (base->op == HA_OP_SUM ? 1 : 2);
  if (fabs(exponent) == 0.5)
    kind = 3;
  if (base->op == HA_OP_IF)
    kind = 4;
  return (rank == RANK_CONSTANT ? 0 : 8) + kind;
}

static void add_factor(Presenter *presenter, Term *term, GArray *items, const HaExpr *factor) {
  const HaExpr *base = NULL;
  double exponent = ha_expr_exponent(factor, &base);
  const HaShape *shape = present(presenter, base);
  if (shape->kind == HA_SHAPE_SUM && is_negation(shape->parts[0]) && exponent == floor(exponent)) {
    shape = negate_terms(presenter, shape);
    term->negative ^= fmod(exponent, 2) != 0;
  }
  Summary summary = summarise(presenter, base);
  Item item = {raise_to(presenter, shape, fabs(exponent)),
               factor_group(base, exponent, summary.rank), summary, exponent < 0};
  g_array_append_val(items, item);
}

/* -c (x - y) reads better as c (y - x). */
static void absorb_sign(Presenter *presenter, Term *term) {
  const HaShape *sum = term->variables->len == 1 ? term->variables->pdata[0] : NULL;
  for (guint i = 0; term->negative && sum && sum->kind == HA_SHAPE_SUM && i < sum->n_parts; i++) {
    if (!is_negation(sum->parts[i]))
      continue;
    term->variables->pdata[0] = (gpointer)negate_terms(presenter, sum);
    term->negative = false;
  }
}

static const HaShape *arrange(Presenter *presenter, Term *term) {
  bool has_tall_variable = false;
  for (guint i = 0; i < term->variables->len; i++)
    has_tall_variable |= ((const HaShape *)term->variables->pdata[i])->tall;
  bool stands_in_front =
      term->below->len && term->variables->len &&
      (has_tall_variable || (term->coefficient->len > term->n_numerals && !term->variable_below));
  if (!stands_in_front)
    g_ptr_array_extend(term->coefficient, term->variables, NULL, NULL);
  const HaShape *shape = multiply(presenter, term->coefficient);
  if (term->below->len)
    shape = pair(presenter, HA_SHAPE_FRACTION, shape, multiply(presenter, term->below));
  if (stands_in_front) {
    g_ptr_array_insert(term->variables, 0, (gpointer)shape);
    shape = multiply(presenter, term->variables);
  }
  return term->negative ? negate(presenter, shape) : shape;
}

static const HaShape *present_product(Presenter *presenter, const HaExpr *const *factors,
                                      guint count, bool is_in_sum) {
  g_autoptr(GPtrArray) coefficient = g_ptr_array_new();
  g_autoptr(GPtrArray) variables = g_ptr_array_new();
  g_autoptr(GPtrArray) below = g_ptr_array_new();
  g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Item));
  Term term = {.coefficient = coefficient, .variables = variables, .below = below};
  for (guint i = 0; i < count; i++) {
    if (factors[i]->op == HA_OP_NUMBER)
      add_number(presenter, &term, factors[i]->number, count > 1);
    else
      add_factor(presenter, &term, items, factors[i]);
  }
  g_array_sort(items, compare_items);
  for (guint i = 0; i < items->len; i++) {
    const Item *item = &g_array_index(items, Item, i);
    bool is_constant = item->summary.rank == RANK_CONSTANT;
    g_ptr_array_add(item->below ? below : (is_constant ? coefficient : variables),
                    (gpointer)item->shape);
    term.variable_below |= item->below && !is_constant;
  }
  if (!is_in_sum)
    absorb_sign(presenter, &term);
  return arrange(presenter, &term);
}

/* The rest */

static const HaShape *present_cases(Presenter *presenter, const HaExpr *expr) {
  g_autoptr(GPtrArray) parts = g_ptr_array_new();
  for (; expr->op == HA_OP_IF; expr = expr->args[2]) {
    g_ptr_array_add(parts, (gpointer)present(presenter, expr->args[0]));
    g_ptr_array_add(parts, (gpointer)present(presenter, expr->args[1]));
  }
  g_ptr_array_add(parts, (gpointer)present(presenter, expr));
  return make(presenter, HA_SHAPE_CASES, (const HaShape *const *)parts->pdata, parts->len);
}

static const HaShape *present_operation(Presenter *presenter, const HaExpr *expr,
                                        HaShapeKind kind) {
  bool is_angle = expr->op == HA_OP_SIN || expr->op == HA_OP_COS || expr->op == HA_OP_TAN;
  g_autoptr(GPtrArray) parts = g_ptr_array_new();
  for (guint i = 0; i < expr->n_args; i++) {
    const HaExpr *arg = expr->args[i];
    bool constants_last = arg->op == HA_OP_SUM && (is_angle || kind == HA_SHAPE_INFIX);
    g_ptr_array_add(parts, (gpointer)(constants_last ? present_sum(presenter, arg, true)
                                                     : present(presenter, arg)));
  }
  HaShape *shape = make(presenter, kind, (const HaShape *const *)parts->pdata, parts->len);
  shape->op = expr->op;
  return shape;
}

static const HaShape *present_anew(Presenter *presenter, const HaExpr *expr) {
  switch (expr->op) {
  case HA_OP_SYMBOL: {
    HaShape *shape = make(presenter, HA_SHAPE_SYMBOL, NULL, 0);
    shape->symbol = expr->symbol;
    return shape;
  }
  case HA_OP_NUMBER:
    return present_product(presenter, &expr, 1, false);
  case HA_OP_SUM:
    return present_sum(presenter, expr, false);
  case HA_OP_PRODUCT:
    return present_product(presenter, expr->args, expr->n_args, false);
  case HA_OP_POWER:
    return expr->args[1]->op == HA_OP_NUMBER ? present_product(presenter, &expr, 1, false)
                                             : present_operation(presenter, expr, HA_SHAPE_POWER);
  case HA_OP_IF:
    return present_cases(presenter, expr);
  case HA_OP_NOT:
    return present_operation(presenter, expr, HA_SHAPE_NOT);
  default:
    return present_operation(presenter, expr,
                             expr->op >= HA_OP_LESS && expr->op <= HA_OP_OR ? HA_SHAPE_INFIX
                                                                            : HA_SHAPE_CALL);
  }
}

static const HaShape *present(Presenter *presenter, const HaExpr *expr) {
  const HaShape *shape = g_hash_table_lookup(presenter->shapes, expr);
  if (!shape) {
    shape = present_anew(presenter, expr);
    g_hash_table_insert(presenter->shapes, (gpointer)expr, (gpointer)shape);
  }
  return shape;
}

const HaShape *ha_expr_present(HaArena *arena, const HaExpr *expr) {
  g_autoptr(GHashTable) summaries = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) shapes = g_hash_table_new(NULL, NULL);
  return present(&(Presenter){arena, summaries, shapes}, expr);
}
