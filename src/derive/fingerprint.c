#include "derive/fingerprint.h"

#include "expr/walk.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const HaPrint PRIME = (G_GUINT64_CONSTANT(1) << 61) - 1;
/* A folded constant such as 1/3 is recognised if its denominator is no larger. */
static const double LARGEST_DENOMINATOR = 1e5;
static const double LARGEST_WHOLE = 9e15;
static const double ROUNDING = 4 * DBL_EPSILON;
enum { DIGITS = 15, TYPED_DIGITS = 13, HIGHEST_POWER = 1000 };

struct HaPrints {
  const HaGraph *graph;
  const double *values;
  GArray *known;       /* by node: its print plus one */
  GHashTable *answers; /* the expressions asked about */
  bool relies_on_all;
};

static HaPrint add(HaPrint a, HaPrint b) {
  return a + b >= PRIME ? a + b - PRIME : a + b;
}

HaPrint ha_print_sub(HaPrint a, HaPrint b) {
  return a >= b ? a - b : a + PRIME - b;
}

/* By halves, since not every target has 128-bit integers; 2^61 is 1 modulo the prime. */
HaPrint ha_print_mul(HaPrint a, HaPrint b) {
  guint64 low = (a & G_MAXUINT32) * (b & G_MAXUINT32);
  guint64 middle = (a >> 32) * (b & G_MAXUINT32) + (a & G_MAXUINT32) * (b >> 32);
  guint64 high = (a >> 32) * (b >> 32);
  guint64 sum = (low & PRIME) + (low >> 61) + (high << 3) + (middle >> 29) + ((middle << 35) >> 3);
  return add(sum & PRIME, sum >> 61);
}

static HaPrint power_of(HaPrint base, guint64 exponent) {
  HaPrint result = 1;
  for (; exponent; exponent /= 2, base = ha_print_mul(base, base))
    if (exponent % 2)
      result = ha_print_mul(result, base);
  return result;
}

static HaPrint scramble(guint64 a, guint64 b) {
  guint64 z = a * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) + b + 1;
  for (int i = 0; i < 3; i++)
    z = (z ^ (z >> 29)) * G_GUINT64_CONSTANT(0xd6e8feb86659fd93);
  return 2 + (z >> 4);
}

HaPrint ha_print_invert(HaPrint a) {
  /* One over zero is infinite, which is to say not zero. */
  return a == 0 ? scramble(0, 0) : a == 1 || a == PRIME - 1 ? a : power_of(a, PRIME - 2);
}

static HaPrint raise_signed(HaPrint base, gint64 exponent) {
  return exponent < 0 ? power_of(ha_print_invert(base), -exponent) : power_of(base, exponent);
}

/* By continued fractions; 0 if the number is no simple ratio. */
static HaPrint print_ratio(double x) {
  double top[2] = {1, floor(x)};
  double bottom[2] = {0, 1};
  for (double rest = x - floor(x); bottom[1] <= LARGEST_DENOMINATOR;) {
    if (fabs(top[1] / bottom[1] - x) <= ROUNDING * x)
      return ha_print_mul((HaPrint)top[1], ha_print_invert((HaPrint)bottom[1]));
    double whole = floor(1 / rest);
    rest = 1 / rest - whole;
    double next[2] = {whole * top[1] + top[0], whole * bottom[1] + bottom[0]};
    top[0] = top[1];
    bottom[0] = bottom[1];
    top[1] = next[0];
    bottom[1] = next[1];
  }
  return 0;
}

static HaPrint print_number(double x) {
  if (x < 0)
    return ha_print_sub(0, print_number(-x));
  if (!isfinite(x))
    return scramble(0, isnan(x) != 0);
  if (x == floor(x) && x < LARGEST_WHOLE)
    return (HaPrint)x;
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(text, sizeof text, "%.14e", x);
  gint64 exponent = g_ascii_strtoll(strchr(text, 'e') + 1, NULL, 10);
  guint64 digits = 0;
  for (const char *at = text; *at != 'e'; at++)
    digits = g_ascii_isdigit(*at) ? 10 * digits + (*at - '0') : digits;
  bool typed = digits % (guint64)pow(10, DIGITS - TYPED_DIGITS) == 0;
  HaPrint ratio = typed ? 0 : print_ratio(x / pow(10, (double)exponent));
  return ratio ? ha_print_mul(ratio, raise_signed(10, exponent))
               : ha_print_mul(digits, raise_signed(10, exponent - (DIGITS - 1)));
}

static HaPrint print_symbol(HaPrints *prints, const HaSymbol *symbol) {
  const HaGraph *graph = prints->graph;
  if (!symbol->constant)
    return scramble(HA_OP_SYMBOL, symbol->index);
  const HaExpr *definition = graph->parameters[graph->meanings[symbol->index].owner].definition;
  double value = prints->values[symbol->index];
  if ((definition->op == HA_OP_NUMBER && definition->number != value) || value == 0 ||
      !isfinite(value))
    return print_number(value);
  return ha_print_of(prints, definition);
}

/* The half-angle form keeps sin² + cos² = 1, which rotations in a cycle of junctions need. */
static HaPrint print_circular(HaOp op, HaPrint angle) {
  HaPrint u = scramble(HA_OP_SIN, angle);
  HaPrint square = ha_print_mul(u, u);
  return ha_print_mul(op == HA_OP_SIN ? add(u, u) : ha_print_sub(1, square),
                      ha_print_invert(add(1, square)));
}

static HaPrint print_choice(HaPrints *prints, const HaExpr *expr) {
  const HaExpr *const *args = expr->args;
  HaPrint condition = ha_print_of(prints, args[0]);
  if (args[0]->constant)
    return ha_print_of(prints, args[condition ? 1 : 2]);
  HaPrint otherwise = ha_print_of(prints, args[2]);
  return add(otherwise,
             ha_print_mul(condition, ha_print_sub(ha_print_of(prints, args[1]), otherwise)));
}

static HaPrint compute(HaPrints *prints, const HaExpr *expr) {
  const HaExpr *base = NULL;
  double exponent = ha_expr_exponent(expr, &base);
  if (expr->op == HA_OP_NUMBER)
    return print_number(expr->number);
  if (expr->op == HA_OP_SYMBOL)
    return print_symbol(prints, expr->symbol);
  if (expr->op == HA_OP_IF)
    return print_choice(prints, expr);
  if (base != expr && exponent == floor(exponent) && fabs(exponent) <= HIGHEST_POWER)
    return raise_signed(ha_print_of(prints, base), (gint64)exponent);
  if (expr->constant && expr->op != HA_OP_SUM && expr->op != HA_OP_PRODUCT)
    return print_number(ha_expr_evaluate(expr, prints->values));
  if (expr->op == HA_OP_SIN || expr->op == HA_OP_COS)
    return print_circular(expr->op, ha_print_of(prints, expr->args[0]));
  HaPrint result = expr->op == HA_OP_SUM ? 0 : expr->op == HA_OP_PRODUCT ? 1 : expr->op;
  for (guint i = 0; i < expr->n_args; i++) {
    HaPrint part = ha_print_of(prints, expr->args[i]);
    result = expr->op == HA_OP_SUM       ? add(result, part)
             : expr->op == HA_OP_PRODUCT ? ha_print_mul(result, part)
                                         : scramble(result, part);
  }
  return result;
}

HaPrint ha_print_of(HaPrints *prints, const HaExpr *expr) {
  if (expr->id >= prints->known->len)
    g_array_set_size(prints->known, expr->id + 1);
  if (!g_array_index(prints->known, HaPrint, expr->id)) {
    HaPrint print = compute(prints, expr);
    g_array_index(prints->known, HaPrint, expr->id) = print + 1;
  }
  return g_array_index(prints->known, HaPrint, expr->id) - 1;
}

HaPrints *ha_prints_new(const HaGraph *graph, const double *values) {
  HaPrints *prints = g_new0(HaPrints, 1);
  prints->graph = graph;
  prints->values = values;
  prints->known = g_array_new(FALSE, TRUE, sizeof(HaPrint));
  prints->answers = g_hash_table_new(NULL, NULL);
  /* In this order no definition has to wait on a chain of others. */
  for (guint i = 0; i < graph->n_parameters; i++)
    if (graph->parameters[i].definition->op != HA_OP_NUMBER)
      ha_print_of(prints, graph->parameters[i].symbol);
  return prints;
}

void ha_prints_free(HaPrints *prints) {
  if (!prints)
    return;
  g_array_unref(prints->known);
  g_hash_table_unref(prints->answers);
  g_free(prints);
}

bool ha_prints_is_zero(HaPrints *prints, const HaExpr *expr) {
  if (expr->op == HA_OP_NUMBER)
    return expr->number == 0;
  bool zero = ha_print_of(prints, expr) == 0;
  g_hash_table_insert(prints->answers, (gpointer)expr, GINT_TO_POINTER(zero));
  return zero;
}

void ha_prints_rely_on_all(HaPrints *prints) {
  prints->relies_on_all = true;
}

bool ha_prints_hold(const HaPrints *prints, const double *values) {
  if (prints->relies_on_all)
    return memcmp(values, prints->values, prints->graph->n_symbols * sizeof *values) == 0;
  return ha_prints_answers_hold(prints, values);
}

bool ha_prints_answers_hold(const HaPrints *prints, const double *values) {
  g_autoptr(HaPrints) others = ha_prints_new(prints->graph, values);
  GHashTableIter iter;
  gpointer expr = NULL;
  gpointer zero = NULL;
  g_hash_table_iter_init(&iter, prints->answers);
  while (g_hash_table_iter_next(&iter, &expr, &zero))
    if ((ha_print_of(others, expr) == 0) != GPOINTER_TO_INT(zero))
      return false;
  return true;
}
