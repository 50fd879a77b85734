/* Shared expressions. A pool keeps one copy of each, in a canonical form, so equal expressions
 * are equal pointers. Nodes never change or move: any thread may read them while one thread adds
 * to the pool. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
  HA_OP_NUMBER,
  HA_OP_SYMBOL,
  HA_OP_SUM,     /* two or more terms; a number comes first. a - b is a + (-1)·b */
  HA_OP_PRODUCT, /* two or more factors; a number comes first. a / b is a·b^-1 */
  HA_OP_POWER,   /* sqrt(x) is x^0.5 */
  HA_OP_SIN,
  HA_OP_COS,
  HA_OP_TAN,
  HA_OP_ASIN,
  HA_OP_ACOS,
  HA_OP_ATAN,
  HA_OP_ATAN2,
  HA_OP_SINH,
  HA_OP_COSH,
  HA_OP_TANH,
  HA_OP_ASINH,
  HA_OP_ATANH,
  HA_OP_EXP,
  HA_OP_LOG,
  HA_OP_LOG10,
  HA_OP_ABS,
  HA_OP_SIGN,
  HA_OP_MIN,
  HA_OP_MAX,
  HA_OP_FLOOR,
  HA_OP_CEIL,
  HA_OP_MOD,
  HA_OP_STEP,
  HA_OP_RAMP,
  HA_OP_PULSE,
  HA_OP_SQUARE,
  HA_OP_LIMIT,
  HA_OP_LESS, /* truth is 1 or 0 */
  HA_OP_LESS_EQUAL,
  HA_OP_GREATER,
  HA_OP_GREATER_EQUAL,
  HA_OP_EQUAL,
  HA_OP_NOT_EQUAL,
  HA_OP_AND,
  HA_OP_OR,
  HA_OP_NOT,
  HA_OP_IF,          /* condition, then, else */
  HA_OP_TABLE,       /* x, x1, y1, x2, y2, …: constant points with x1 ≤ x2 ≤ … */
  HA_OP_TABLE_SLOPE, /* the same arguments: the table's slope at x */
  HA_OP_DER,         /* the time derivative of its argument */
  HA_OP_INTEGRAL,    /* integrand, symbol: over that symbol from 0 to 1 */
  HA_N_OPS,
} HaOp;

/* How a symbol is printed: p with the subscript mass, and a dot for each derivative. */
typedef struct {
  const char *name; /* as the user would type it: mass.p */
  const char *letter;
  const char *subscript; /* may be NULL */
  guint dots;
  bool constant; /* a parameter */
  guint index;   /* counts a pool's symbols from 0, in the order made */
} HaSymbol;

typedef struct HaExpr HaExpr;
struct HaExpr {
  HaOp op;
  guint id; /* counts a pool's nodes from 0; arguments come before what uses them */
  guint n_args;
  guint hash;
  bool constant; /* holds only numbers and constant symbols */
  union {
    double number;
    const HaSymbol *symbol;
  };
  const HaExpr *args[];
};

typedef struct HaPool HaPool;

HaPool *ha_pool_new(void);
void ha_pool_free(HaPool *pool);
guint ha_pool_n_nodes(const HaPool *pool);
guint ha_pool_n_symbols(const HaPool *pool);
const HaExpr *ha_pool_symbol(const HaPool *pool, guint index);

/* Always a new symbol. The strings are copied, `index` is ignored, and `letter` defaults to
 * `name`. */
const HaExpr *ha_symbol_new(HaPool *pool, HaSymbol symbol);

/* These fold numbers and gather like terms and factors as they build. */
const HaExpr *ha_number(HaPool *pool, double value);
const HaExpr *ha_apply(HaPool *pool, HaOp op, const HaExpr *const *args, guint n_args);
const HaExpr *ha_add(HaPool *pool, const HaExpr *a, const HaExpr *b);
const HaExpr *ha_sub(HaPool *pool, const HaExpr *a, const HaExpr *b);
const HaExpr *ha_mul(HaPool *pool, const HaExpr *a, const HaExpr *b);
const HaExpr *ha_div(HaPool *pool, const HaExpr *a, const HaExpr *b);
const HaExpr *ha_neg(HaPool *pool, const HaExpr *a);
const HaExpr *ha_scale(HaPool *pool, double factor, const HaExpr *a);
const HaExpr *ha_raise(HaPool *pool, const HaExpr *base, double exponent);
const HaExpr *ha_unary(HaPool *pool, HaOp op, const HaExpr *a);
const HaExpr *ha_binary(HaPool *pool, HaOp op, const HaExpr *a, const HaExpr *b);
const HaExpr *ha_if(HaPool *pool, const HaExpr *condition, const HaExpr *then,
                    const HaExpr *otherwise);
/* The sum or product of a GPtrArray of expressions. */
const HaExpr *ha_sum(HaPool *pool, const GPtrArray *terms);
const HaExpr *ha_product(HaPool *pool, const GPtrArray *factors);

static inline bool ha_expr_is(const HaExpr *expr, double value) {
  return expr->op == HA_OP_NUMBER && expr->number == value;
}

/* Any expression seen as a sum, or as a product, if need be of one part. */
static inline guint ha_expr_n_terms(const HaExpr *expr) {
  return expr->op == HA_OP_SUM ? expr->n_args : 1;
}

static inline const HaExpr *ha_expr_term(const HaExpr *expr, guint index) {
  return expr->op == HA_OP_SUM ? expr->args[index] : expr;
}

static inline guint ha_expr_n_factors(const HaExpr *expr) {
  return expr->op == HA_OP_PRODUCT ? expr->n_args : 1;
}

static inline const HaExpr *ha_expr_factor(const HaExpr *expr, guint index) {
  return expr->op == HA_OP_PRODUCT ? expr->args[index] : expr;
}

/* The number in front of a term, and through `rest` the term without it. */
double ha_expr_coefficient(HaPool *pool, const HaExpr *term, const HaExpr **rest);
/* A term's constant factors, and then the others. */
void ha_expr_split_constant(HaPool *pool, const HaExpr *term, const HaExpr *parts[2]);
/* The numeric exponent of a factor (1 if it has none), and through `base` what it raises. */
double ha_expr_exponent(const HaExpr *factor, const HaExpr **base);

/* The name that a function is called by, or NULL for an operator. */
const char *ha_op_name(HaOp op);
/* The function called `name`, or HA_N_OPS. sqrt and data have no operation of their own. */
HaOp ha_op_named(const char *name);
/* 0 where the count varies. */
guint ha_op_arity(HaOp op);
/* The operation on plain numbers. */
double ha_op_evaluate(HaOp op, const double *args, guint n_args);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaPool, ha_pool_free)
