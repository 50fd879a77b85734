/* An expression is read as a linear form: a sum of parts that vary, each with a coefficient that is
 * a ratio of polynomials in the constants. Anything nonlinear is one part, tidied inside. */
#include "expr/notation.h"

#include "expr/expand.h"
#include "expr/ratio.h"

#include <math.h>

enum {
  MOST_WORK = 150000, /* in monomials */
  DEEPEST = 400,
  LARGEST_WHOLE_POWER = 16,
  MOST_TERMS_EXPANDED = 48,
  LONGEST_COMPARED = 2000,
};

typedef struct {
  const HaExpr *part; /* the number 1 for the constant term */
  HaRatio coefficient;
} Term;

/* A GArray of Term, each part once. */
typedef GArray Form;

typedef struct {
  HaRing ring;
  HaPool *pool;
  const HaExpr *one;
  GHashTable *forms;  /* by node; owns them */
  GHashTable *tidied; /* by node */
  guint depth;
} Tidier;

static const Form *form_of(Tidier *tidier, const HaExpr *expr);
static const HaExpr *tidy(Tidier *tidier, const HaExpr *expr);

static Term *term_at(const Form *form, guint index) {
  return &g_array_index(form, Term, index);
}

static Form *new_form(void) {
  return g_array_new(FALSE, FALSE, sizeof(Term));
}

static HaRatio number(Tidier *tidier, double value) {
  return ha_ratio_of(ha_polynomial_number(&tidier->ring, value));
}

/* How many names and numbers it takes to write, counted no further than `limit`. The -1 of a
 * difference or a quotient is not written. */
static guint length_of(const HaExpr *expr, guint limit) {
  guint length = expr->op > HA_OP_POWER || (expr->n_args == 0 && !ha_expr_is(expr, -1));
  for (guint i = 0; i < expr->n_args && length < limit; i++)
    length += length_of(expr->args[i], limit - length);
  return length;
}

static bool is_shorter(const HaExpr *a, const HaExpr *b) {
  return length_of(a, LONGEST_COMPARED) < length_of(b, LONGEST_COMPARED);
}

static const HaExpr *shorter(const HaExpr *usual, const HaExpr *other) {
  return is_shorter(other, usual) ? other : usual;
}

static bool divides_by_fraction(const HaExpr *expr, bool is_below) {
  const HaExpr *base = NULL;
  if (ha_expr_exponent(expr, &base) < 0)
    return is_below || divides_by_fraction(base, true);
  for (guint i = 0; i < expr->n_args; i++)
    if (divides_by_fraction(expr->args[i], is_below))
      return true;
  return false;
}

/* Inside a nonlinear part nothing is gained by a term for each variable: k (x - a) may stay. */
static const HaExpr *tidy_inside(Tidier *tidier, const HaExpr *expr) {
  const HaExpr *tidied = tidy(tidier, expr);
  bool stays = length_of(expr, LONGEST_COMPARED) < LONGEST_COMPARED && !is_shorter(tidied, expr) &&
               !divides_by_fraction(expr, false);
  return stays ? expr : tidied;
}

/* Reading */

static void add_term(Tidier *tidier, Form *form, Term term) {
  if (!ha_ring_spend(&tidier->ring, 1 + form->len / 16))
    return;
  for (guint i = 0; i < form->len; i++) {
    if (term_at(form, i)->part != term.part)
      continue;
    term.coefficient = ha_ratio_add(&tidier->ring, term_at(form, i)->coefficient, term.coefficient);
    g_array_remove_index(form, i);
    break;
  }
  if (!ha_ratio_is_zero(term.coefficient))
    g_array_append_val(form, term);
}

static void add_form(Tidier *tidier, Form *form, const Form *other, HaRatio factor) {
  for (guint i = 0; i < other->len; i++) {
    Term term = *term_at(other, i);
    term.coefficient = ha_ratio_multiply(&tidier->ring, term.coefficient, factor);
    add_term(tidier, form, term);
  }
}

/* Something that is not looked into any further. */
static Term opaque(Tidier *tidier, const HaExpr *expr) {
  if (expr->op == HA_OP_NUMBER && isfinite(expr->number))
    return (Term){tidier->one, number(tidier, expr->number)};
  if (expr->constant)
    return (Term){tidier->one, ha_ratio_of(ha_polynomial_atom(&tidier->ring, expr))};
  return (Term){expr, number(tidier, 1)};
}

static Term read_function(Tidier *tidier, const HaExpr *expr) {
  bool is_table = expr->op == HA_OP_TABLE || expr->op == HA_OP_TABLE_SLOPE;
  g_autofree const HaExpr **args = g_new(const HaExpr *, expr->n_args);
  for (guint i = 0; i < expr->n_args; i++)
    args[i] = is_table && i > 0 ? expr->args[i] : tidy_inside(tidier, expr->args[i]);
  return opaque(tidier, ha_apply(tidier->pool, expr->op, args, expr->n_args));
}

/* A sum of several terms stays in its brackets. */
static Term as_one_term(Tidier *tidier, const HaExpr *expr) {
  const Form *form = form_of(tidier, expr);
  if (form->len > 1)
    return opaque(tidier, tidy_inside(tidier, expr));
  return form->len ? *term_at(form, 0) : (Term){tidier->one, number(tidier, 0)};
}

static Term read_power(Tidier *tidier, const HaExpr *power) {
  const HaExpr *base = NULL;
  double exponent = ha_expr_exponent(power, &base);
  if (base == power || exponent != floor(exponent) || fabs(exponent) > LARGEST_WHOLE_POWER)
    return read_function(tidier, power);
  Term term = as_one_term(tidier, base);
  return (Term){ha_raise(tidier->pool, term.part, exponent),
                ha_ratio_raise(&tidier->ring, term.coefficient, (int)exponent)};
}

/* Only constants are multiplied into a sum. */
static void read_product(Tidier *tidier, Form *form, const HaExpr *product) {
  guint n_varying = 0;
  for (guint i = 0; i < product->n_args; i++)
    n_varying += !product->args[i]->constant;
  const Form *sum = NULL;
  Term whole = {tidier->one, number(tidier, 1)};
  for (guint i = 0; i < product->n_args; i++) {
    if (n_varying == 1 && !product->args[i]->constant) {
      sum = form_of(tidier, product->args[i]);
      continue;
    }
    Term term = as_one_term(tidier, product->args[i]);
    whole.part = ha_mul(tidier->pool, whole.part, term.part);
    whole.coefficient = ha_ratio_multiply(&tidier->ring, whole.coefficient, term.coefficient);
  }
  if (sum)
    add_form(tidier, form, sum, whole.coefficient);
  else
    add_term(tidier, form, whole);
}

static void read_into(Tidier *tidier, Form *form, const HaExpr *expr) {
  if (expr->op == HA_OP_SUM)
    for (guint i = 0; i < expr->n_args; i++)
      add_form(tidier, form, form_of(tidier, expr->args[i]), number(tidier, 1));
  else if (expr->op == HA_OP_PRODUCT)
    read_product(tidier, form, expr);
  else if (expr->op == HA_OP_POWER)
    add_term(tidier, form, read_power(tidier, expr));
  else
    add_term(tidier, form, expr->n_args ? read_function(tidier, expr) : opaque(tidier, expr));
}

static const Form *form_of(Tidier *tidier, const HaExpr *expr) {
  Form *form = g_hash_table_lookup(tidier->forms, expr);
  if (form)
    return form;
  form = new_form();
  g_hash_table_insert(tidier->forms, (gpointer)expr, form);
  tidier->ring.failed |= ++tidier->depth > DEEPEST;
  if (!tidier->ring.failed)
    read_into(tidier, form, expr);
  tidier->depth--;
  return form;
}

/* Writing */

/* By atom: whether it stands anywhere below the line. */
static void find_atoms_below(const HaRing *ring, HaRatio a, bool below[HA_MOST_ATOMS]) {
  for (guint k = 0; k < ring->n_atoms; k++) {
    for (guint i = 0; i < a.polynomial->n_terms; i++)
      below[k] |= a.polynomial->terms[i].exponents[k] < 0;
    for (guint f = 0; f < ring->n_factors; f++)
      for (guint i = 0; a.powers[f] < 0 && i < ring->factors[f]->n_terms; i++)
        below[k] |= ring->factors[f]->terms[i].exponents[k] != 0;
  }
}

/* Constant sources hide in the constant term. They are never divided by, so each product of such
 * atoms gets a term of its own, as a variable would. */
static void split_sources(Tidier *tidier, Form *form, HaRatio constant) {
  HaRing *ring = &tidier->ring;
  constant = ha_ratio_expand(ring, constant);
  bool below[HA_MOST_ATOMS] = {false};
  find_atoms_below(ring, constant, below);
  const HaPolynomial *whole = constant.polynomial;
  for (guint i = 0; i < whole->n_terms; i++) {
    HaMonomial rest = whole->terms[i];
    HaMonomial source = {.coefficient = 1};
    for (guint k = 0; k < ring->n_atoms; k++) {
      if (below[k])
        continue;
      source.exponents[k] = rest.exponents[k];
      rest.exponents[k] = 0;
    }
    constant.polynomial = ha_polynomial_new(ring, &rest, 1);
    add_term(tidier, form,
             (Term){ha_polynomial_to_expr(ring, ha_polynomial_new(ring, &source, 1)), constant});
  }
}

static bool is_unit(const HaExpr *expr) {
  return ha_expr_is(expr, 1) || ha_expr_is(expr, -1);
}

/* What is left of another term without `coefficient`, if the two may share it; else NULL. */
static const HaExpr *share(HaPool *pool, const HaExpr *coefficient, const HaExpr *other,
                           const HaExpr *part) {
  const HaExpr *whole = ha_mul(pool, other, part);
  const HaExpr *rest = ha_div(pool, whole, coefficient);
  bool shares = other == coefficient || other == ha_neg(pool, coefficient);
  if (part->constant && coefficient->op != HA_OP_NUMBER)
    shares = length_of(rest, LONGEST_COMPARED) + length_of(coefficient, LONGEST_COMPARED) <=
             length_of(whole, LONGEST_COMPARED) + (rest->op == HA_OP_NUMBER);
  return shares ? rest : NULL;
}

/* Terms with the same coefficient stand together, as in k (x - y) and I (exp(x) - 1). */
static const HaExpr *write_terms(Tidier *tidier, const Form *form, HaRatio factor) {
  HaPool *pool = tidier->pool;
  g_autofree const HaExpr **coefficients = g_new0(const HaExpr *, form->len + 1);
  for (guint i = 0; i < form->len; i++)
    coefficients[i] = ha_ratio_to_expr(
        &tidier->ring, ha_ratio_multiply(&tidier->ring, term_at(form, i)->coefficient, factor));
  g_autoptr(GPtrArray) terms = g_ptr_array_new();
  for (guint i = 0; i < form->len; i++) {
    const HaExpr *parts = term_at(form, i)->part;
    if (!coefficients[i] || parts->constant || is_unit(coefficients[i]))
      continue;
    const HaExpr *coefficient = g_steal_pointer(&coefficients[i]);
    for (guint k = 0; k < form->len && ha_ring_spend(&tidier->ring, 1); k++) {
      const HaExpr *rest = coefficients[k]
                               ? share(pool, coefficient, coefficients[k], term_at(form, k)->part)
                               : NULL;
      if (rest) {
        parts = ha_add(pool, parts, rest);
        coefficients[k] = NULL;
      }
    }
    g_ptr_array_add(terms, (gpointer)ha_mul(pool, coefficient, parts));
  }
  for (guint i = 0; i < form->len; i++)
    if (coefficients[i])
      g_ptr_array_add(terms, (gpointer)ha_mul(pool, coefficients[i], term_at(form, i)->part));
  return ha_sum(pool, terms);
}

/* The denominator that all terms share. It is worth pulling out if it holds a sum, or is all that
 * any of them has. */
static bool find_shared_denominator(Tidier *tidier, const Form *form, HaRatio *shared) {
  HaRing *ring = &tidier->ring;
  HaMonomial atoms = {.coefficient = 1};
  bool holds_sum = false;
  bool is_all = true;
  for (guint i = 0; i < form->len; i++) {
    HaRatio a = ha_ratio_factorise(ring, term_at(form, i)->coefficient);
    if (ring->failed)
      return false;
    holds_sum = false;
    for (guint k = 0; k < ring->n_factors; k++) {
      int power = MAX(-a.powers[k], 0);
      is_all &= i == 0 || power == shared->powers[k];
      shared->powers[k] = (gint8)(i == 0 ? power : MIN(power, shared->powers[k]));
      holds_sum |= shared->powers[k] > 0;
    }
    for (guint k = 0; k < ring->n_atoms; k++) {
      int power = MAX(-a.polynomial->terms[0].exponents[k], 0);
      is_all &= i == 0 || power == atoms.exponents[k];
      atoms.exponents[k] = (gint8)(i == 0 ? power : MIN(power, atoms.exponents[k]));
    }
  }
  shared->polynomial = ha_polynomial_new(ring, &atoms, 1);
  return holds_sum || is_all;
}

static const HaExpr *write_shortest(Tidier *tidier, const Form *form) {
  const HaExpr *plain = write_terms(tidier, form, number(tidier, 1));
  HaRatio shared = {0};
  if (form->len < 2 || !find_shared_denominator(tidier, form, &shared))
    return plain;
  const HaExpr *inverse =
      ha_ratio_to_expr(&tidier->ring, ha_ratio_raise(&tidier->ring, shared, -1));
  return shorter(plain, ha_mul(tidier->pool, inverse, write_terms(tidier, form, shared)));
}

static const HaExpr *write_form(Tidier *tidier, const Form *form) {
  g_autoptr(GArray) split = new_form();
  for (guint i = 0; i < form->len; i++) {
    if (term_at(form, i)->part == tidier->one)
      split_sources(tidier, split, term_at(form, i)->coefficient);
    else
      add_term(tidier, split, *term_at(form, i));
  }
  const HaExpr *apart = write_shortest(tidier, split);
  return split->len > form->len ? shorter(apart, write_shortest(tidier, form)) : apart;
}

static bool is_nonlinear(const Form *form) {
  for (guint i = 0; i < form->len; i++)
    if (term_at(form, i)->part->op == HA_OP_PRODUCT || term_at(form, i)->part->op == HA_OP_POWER)
      return true;
  return false;
}

static const HaExpr *tidy(Tidier *tidier, const HaExpr *expr) {
  if (expr->n_args == 0 || tidier->ring.failed)
    return expr;
  const HaExpr *result = g_hash_table_lookup(tidier->tidied, expr);
  if (result)
    return result;
  const Form *form = form_of(tidier, expr);
  result = write_form(tidier, form);
  /* Multiplying out is tried as well, and kept where terms cancel, as in sin² + cos². */
  const HaExpr *expanded = is_nonlinear(form) && !tidier->ring.failed
                               ? ha_expr_expand(tidier->pool, result, MOST_TERMS_EXPANDED)
                               : NULL;
  if (expanded && expanded != result)
    result = shorter(result, write_form(tidier, form_of(tidier, expanded)));
  g_hash_table_insert(tidier->tidied, (gpointer)expr, (gpointer)result);
  return result;
}

const HaExpr *ha_expr_tidy(HaPool *pool, const HaExpr *expr) {
  g_autoptr(HaArena) arena = ha_arena_new();
  g_autoptr(GHashTable) forms =
      g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
  g_autoptr(GHashTable) tidied = g_hash_table_new(NULL, NULL);
  Tidier tidier = {
      .ring = {.pool = pool, .arena = arena, .work_left = MOST_WORK},
      .pool = pool,
      .one = ha_number(pool, 1),
      .forms = forms,
      .tidied = tidied,
  };
  const HaExpr *result = tidy(&tidier, expr);
  return tidier.ring.failed ? expr : result;
}
