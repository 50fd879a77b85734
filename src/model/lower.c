/* From an expression as written to a shared one over the graph's symbols. */
#include "base/i18n.h"
#include "base/number.h"
#include "expr/unit.h"
#include "expr/walk.h"
#include "model/builder.h"
#include "model/spelling.h"

#include <math.h>

static const HaExpr *lower(HaBuilder *builder, HaContext *context, const HaSyntax *syntax);

/* Nothing but the user can tell a temperature from a difference of two. */
static void note_temperature(HaBuilder *builder, const HaContext *context, const HaSyntax *syntax,
                             double kelvins) {
  char digits[HA_NUMBER_SIZE];
  ha_builder_report(builder, HA_SEVERITY_NOTE, context->site, syntax->start, NULL,
                    _("A value in %s is read as a temperature, here %s K. For a difference of "
                      "temperatures, write [K]."),
                    syntax->text, ha_number_round(digits, kelvins, HA_SHOWN_DIGITS));
}

static const HaUnit *read_unit(HaBuilder *builder, const HaContext *context,
                               const HaSyntax *number) {
  HaUnit *unit = g_hash_table_lookup(builder->units, number->text);
  if (unit)
    return unit;
  unit = ha_arena_array(builder->scratch, HaUnit, 1);
  g_autoptr(GError) error = NULL;
  if (!ha_unit_parse(number->text, unit, &error)) {
    ha_context_error(builder, context, number->start, "%s", error->message);
    return NULL;
  }
  g_hash_table_insert(builder->units, (gpointer)number->text, unit);
  return unit;
}

static const HaExpr *lower_number(HaBuilder *builder, const HaContext *context,
                                  const HaSyntax *syntax, double sign) {
  HaPool *pool = builder->graph->pool;
  if (!syntax->text)
    return ha_number(pool, sign * syntax->number);
  const HaUnit *unit = read_unit(builder, context, syntax);
  if (!unit)
    return NULL;
  const HaComponent *component = context->site.scope->component;
  builder->has_own_units |= !component || component->source != HA_COMPONENT_BUILT_IN;
  double value = ha_unit_to_si(unit, sign * syntax->number);
  if (unit->offset != 0)
    note_temperature(builder, context, syntax, value);
  return ha_number(pool, value);
}

static bool is_source(const HaEntity *entity) {
  HaKind kind = entity->site.statement->element;
  return kind == HA_KIND_SE || kind == HA_KIND_SF;
}

static void warn_if_hidden(HaBuilder *builder, const HaContext *context, const HaSyntax *name) {
  const HaEntity *hidden = ha_builder_find(builder, context->site.scope, name->text);
  if (hidden && (hidden->kind == HA_ENTITY_PARAMETER || hidden->kind == HA_ENTITY_SIGNAL))
    ha_builder_report(builder, HA_SEVERITY_WARNING, context->site, name->start, context->path,
                      _("Here “%s” is the own variable of “%s”, not the “%s” declared elsewhere. "
                        "Rename that one if it was meant."),
                      name->text, context->path, name->text);
}

static const HaExpr *lower_name(HaBuilder *builder, HaContext *context, const HaSyntax *syntax) {
  HaPool *pool = builder->graph->pool;
  if (g_str_equal(syntax->text, "pi"))
    return ha_number(pool, G_PI);
  HaVariable variable;
  const HaEntity *owner;
  HaLookup lookup = ha_builder_resolve(builder, context, syntax->text, &variable, &owner);
  if (lookup == HA_LOOKUP_UNKNOWN)
    ha_builder_report_unknown(builder, context, syntax->text, syntax->start);
  bool in_element = context->owner && context->owner->kind == HA_ENTITY_ELEMENT;
  if (in_element && lookup != HA_LOOKUP_UNKNOWN) {
    if (owner == context->owner && owner->numbered)
      warn_if_hidden(builder, context, syntax);
    context->modulated |= owner ? owner != context->owner && owner->kind != HA_ENTITY_PARAMETER
                                : !is_source(context->owner);
  }
  if (lookup != HA_LOOKUP_FOUND)
    return NULL;
  return variable.times ? ha_mul(pool, variable.symbol, variable.times) : variable.symbol;
}

/* Reads them all, so that each fault is reported. NULL if one has a fault. */
static const HaExpr **lower_arguments(HaBuilder *builder, HaContext *context,
                                      const HaSyntax *syntax) {
  const HaExpr **args = ha_arena_array(builder->scratch, const HaExpr *, syntax->n_args + 1);
  bool whole = true;
  for (guint i = 0; i < syntax->n_args; i++) {
    args[i] = lower(builder, context, syntax->args[i]);
    whole &= args[i] != NULL;
  }
  return whole ? args : NULL;
}

HaOp ha_function_named(const char *name) {
  HaOp op = g_str_equal(name, "sqrt") ? HA_OP_POWER : ha_op_named(name);
  return op == HA_OP_TABLE_SLOPE || op == HA_OP_INTEGRAL ? HA_N_OPS : op;
}

static void report_unknown_function(HaBuilder *builder, const HaContext *context,
                                    const HaSyntax *call) {
  HaNearest nearest = {.wanted = call->text};
  ha_nearest_consider(&nearest, "sqrt");
  ha_nearest_consider(&nearest, "data");
  for (HaOp op = 0; op < HA_N_OPS; op++)
    if (ha_op_name(op) && ha_function_named(ha_op_name(op)) == op)
      ha_nearest_consider(&nearest, ha_op_name(op));
  if (g_str_equal(call->text, "ln"))
    nearest.best = "log";
  bool declared = ha_builder_find(builder, context->site.scope, call->text) != NULL;
  HaDiagnostic *diagnostic =
      ha_context_error(builder, context, call->start, _("There is no function “%s”."), call->text);
  ha_site_suggest(context->site, diagnostic, call->start, call->text,
                  declared ? NULL : nearest.best,
                  declared ? _("To multiply, put * before the bracket.") : NULL);
}

const char *ha_function_usage(HaOp op) {
  switch (op) {
  case HA_OP_ATAN2:
    return "y, x";
  case HA_OP_MIN:
  case HA_OP_MAX:
  case HA_OP_MOD:
    return "a, b";
  case HA_OP_PULSE:
    return "x, width";
  case HA_OP_SQUARE:
    return "x, period, duty";
  case HA_OP_LIMIT:
    return "x, lo, hi";
  case HA_OP_TABLE:
    return "x, x1, y1, x2, y2, …";
  default:
    return "x";
  }
}

bool ha_function_takes(HaOp op, guint count) {
  if (op == HA_OP_MIN || op == HA_OP_MAX)
    return count >= 2;
  if (op == HA_OP_TABLE)
    return count >= 3 && count % 2 == 1;
  return count == (op == HA_OP_POWER ? 1 : ha_op_arity(op));
}

static const HaExpr *lower_data_call(HaBuilder *builder, HaContext *context, const HaSyntax *call) {
  if (call->n_args != 3 || call->args[0]->kind != HA_SYNTAX_STRING ||
      call->args[1]->kind != HA_SYNTAX_STRING) {
    ha_context_error(builder, context, call->start,
                     _("“data” is written as data(\"file.csv\", \"column\", x)."));
    return NULL;
  }
  return ha_builder_lower_data(builder, context, call, lower(builder, context, call->args[2]));
}

static const HaExpr *lower_call(HaBuilder *builder, HaContext *context, const HaSyntax *call) {
  HaPool *pool = builder->graph->pool;
  if (g_str_equal(call->text, "data"))
    return lower_data_call(builder, context, call);
  HaOp op = ha_function_named(call->text);
  const HaExpr **args = lower_arguments(builder, context, call);
  if (op == HA_N_OPS) {
    report_unknown_function(builder, context, call);
    return NULL;
  }
  if (!ha_function_takes(op, call->n_args)) {
    ha_context_error(builder, context, call->start, _("“%s” is written as %s(%s)."), call->text,
                     call->text, ha_function_usage(op));
    return NULL;
  }
  if (!args)
    return NULL;
  if (op == HA_OP_POWER)
    return ha_raise(pool, args[0], 0.5);
  if (op == HA_OP_TABLE)
    return ha_builder_lower_table(builder, context, call, args);
  return ha_apply(pool, op, args, call->n_args);
}

/* Numbers are divided, not multiplied by reciprocals, so that 49 / 49 is exactly 1. */
static const HaExpr *lower_product(HaBuilder *builder, HaContext *context, const HaSyntax *syntax) {
  HaPool *pool = builder->graph->pool;
  const HaExpr **factors = ha_arena_array(builder->scratch, const HaExpr *, syntax->n_args + 1);
  guint count = 0;
  double number = 1;
  bool whole = true;
  for (guint i = 0; i < syntax->n_args; i++) {
    bool divides = syntax->args[i]->kind == HA_SYNTAX_INVERT;
    const HaExpr *factor =
        lower(builder, context, divides ? syntax->args[i]->args[0] : syntax->args[i]);
    if (!factor)
      whole = false;
    else if (factor->op == HA_OP_NUMBER)
      number = divides ? number / factor->number : number * factor->number;
    else
      factors[count++] = divides ? ha_raise(pool, factor, -1) : factor;
  }
  factors[count++] = ha_number(pool, number);
  return whole ? ha_apply(pool, HA_OP_PRODUCT, factors, count) : NULL;
}

static const HaExpr *lower(HaBuilder *builder, HaContext *context, const HaSyntax *syntax) {
  HaPool *pool = builder->graph->pool;
  switch (syntax->kind) {
  case HA_SYNTAX_NUMBER:
    return lower_number(builder, context, syntax, 1);
  case HA_SYNTAX_NAME:
    return lower_name(builder, context, syntax);
  case HA_SYNTAX_CALL:
    return lower_call(builder, context, syntax);
  case HA_SYNTAX_STRING:
    ha_context_error(builder, context, syntax->start,
                     _("The text \"%s\" stands where a number belongs. Remove the quotes."),
                     syntax->text);
    return NULL;
  default:
    break;
  }
  /* The sign belongs to the number: -10 [degC] is 263.15 K. */
  if (syntax->kind == HA_SYNTAX_NEGATE && syntax->args[0]->kind == HA_SYNTAX_NUMBER)
    return lower_number(builder, context, syntax->args[0], -1);
  if (syntax->kind == HA_SYNTAX_OPERATOR && syntax->op == HA_OP_PRODUCT)
    return lower_product(builder, context, syntax);
  const HaExpr **args = lower_arguments(builder, context, syntax);
  if (!args)
    return NULL;
  if (syntax->kind == HA_SYNTAX_NEGATE)
    return ha_neg(pool, args[0]);
  return ha_apply(pool, syntax->op, args, syntax->n_args);
}

char *ha_context_text(const HaContext *context, const HaSyntax *syntax) {
  return g_strndup(context->site.statement->text + syntax->start, syntax->end - syntax->start);
}

const HaExpr *ha_builder_lower(HaBuilder *builder, HaContext *context, const HaSyntax *syntax) {
  const HaExpr *expr = lower(builder, context, syntax);
  if (!expr || !expr->constant || !isnan(ha_expr_evaluate(expr, builder->graph->values)))
    return expr;
  g_autofree char *text = ha_context_text(context, syntax);
  ha_context_error(builder, context, syntax->start,
                   _("In “%s”, %s is not a number. Look for a root or logarithm of a negative "
                     "value, or for 0 / 0."),
                   context->path, text);
  return NULL;
}

const HaExpr *ha_builder_lower_constant(HaBuilder *builder, HaContext *context,
                                        const HaArgument *argument) {
  const HaExpr *expr = ha_builder_lower(builder, context, argument->value);
  if (expr && !expr->constant)
    ha_context_error(builder, context, argument->value->start,
                     _("“%s” of “%s” must be a constant: use only numbers and parameters in it."),
                     argument->key, context->path);
  else if (expr && isinf(ha_expr_evaluate(expr, builder->graph->values)))
    ha_context_error(builder, context, argument->value->start,
                     _("“%s” of “%s” is infinite. Look for a division by zero."), argument->key,
                     context->path);
  else
    return expr;
  return NULL;
}
