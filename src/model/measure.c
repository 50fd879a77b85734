#include "model/measure.h"

#include "base/i18n.h"
#include "model/domain.h"

#include <math.h>

static const HaMeasure open_measure = {.kind = HA_MEASURE_OPEN};
static const HaMeasure pure_measure = {.kind = HA_MEASURE_PURE};

/* Gathers expressions that must agree. */
typedef struct {
  HaMeasure measure;
  const HaSyntax *witness; /* the first whose dimension is known */
  bool broken;
} Agreement;

HaMeasure ha_measure_times(HaMeasure a, HaMeasure b, double power) {
  if (a.kind == HA_MEASURE_OPEN || b.kind == HA_MEASURE_OPEN)
    return open_measure;
  return (HaMeasure){MAX(a.kind, b.kind), ha_dimension_times(a.dimension, b.dimension, power),
                     a.given || b.given, a.grounded || b.grounded,
                     CLAMP(a.angular + (power < 0 ? -b.angular : b.angular), -2, 2)};
}

char *ha_measure_to_text(HaMeasure measure) {
  const HaDomainInfo *turning = ha_domain_info(HA_DOMAIN_ROTATIONAL);
  const char *const units[] = {turning->effort.unit, turning->flow.unit, turning->displacement.unit,
                               "rad/s²"};
  for (guint i = 0; measure.angular > 0 && i < G_N_ELEMENTS(units); i++)
    if (ha_dimension_equal(measure.dimension, ha_dimension_of(units[i])))
      return g_strdup(units[i]);
  return ha_dimension_to_text(measure.dimension);
}

static HaMeasure measure_number(const HaMeasurer *measurer, const HaSyntax *syntax) {
  if (!syntax->text)
    return syntax->number == 1 ? pure_measure : open_measure;
  const HaUnit *unit = g_hash_table_lookup(measurer->builder->units, syntax->text);
  return unit ? (HaMeasure){HA_MEASURE_KNOWN, unit->dimension, true, true, unit->angular}
              : open_measure;
}

static HaMeasure measure_name(const HaMeasurer *measurer, const char *name) {
  HaVariable variable;
  const HaEntity *owner;
  if (g_str_equal(name, "pi"))
    return pure_measure;
  if (ha_builder_resolve(measurer->builder, measurer->context, name, &variable, &owner) !=
      HA_LOOKUP_FOUND)
    return open_measure;
  HaMeasure measure = measurer->of_symbol(variable.symbol, measurer->data);
  return variable.times
             ? ha_measure_times(measure, measurer->of_symbol(variable.times, measurer->data), 1)
             : measure;
}

static void warn_of_pair(HaMeasurer *measurer, const Agreement *first, const HaSyntax *second,
                         HaMeasure measure) {
  const HaContext *context = measurer->context;
  g_autofree char *first_text = ha_context_text(context, first->witness);
  g_autofree char *first_unit = ha_measure_to_text(first->measure);
  g_autofree char *second_text = ha_context_text(context, second);
  g_autofree char *second_unit = ha_measure_to_text(measure);
  ha_builder_report(measurer->builder, HA_SEVERITY_WARNING, context->site, second->start,
                    context->owner ? context->path : NULL,
                    _("The units in “%s” do not match: “%s” is in %s, but “%s” is in %s."),
                    context->path, first_text, first_unit, second_text, second_unit);
  measurer->warns = false;
}

static void agree(HaMeasurer *measurer, Agreement *agreement, const HaSyntax *syntax) {
  HaMeasure measure = ha_measure(measurer, syntax);
  if (agreement->witness && measure.kind != HA_MEASURE_KNOWN)
    return;
  if (!agreement->witness) {
    if (measure.kind != HA_MEASURE_PURE)
      agreement->measure = measure;
    agreement->witness = measure.kind == HA_MEASURE_KNOWN ? syntax : NULL;
    return;
  }
  agreement->measure.given |= measure.given;
  agreement->measure.grounded |= measure.grounded;
  if (ha_dimension_equal(agreement->measure.dimension, measure.dimension))
    return;
  if (measurer->warns && agreement->measure.given)
    warn_of_pair(measurer, agreement, syntax, measure);
  agreement->broken = true;
}

static HaMeasure outcome(const Agreement *agreement) {
  return agreement->broken ? open_measure : agreement->measure;
}

/* Every `stride`th argument from `first` on. */
static HaMeasure measure_alike(HaMeasurer *measurer, const HaSyntax *syntax, guint first,
                               guint stride) {
  Agreement agreement = {.measure = pure_measure};
  for (guint i = first; i < syntax->n_args; i += stride)
    agree(measurer, &agreement, syntax->args[i]);
  return outcome(&agreement);
}

HaMeasure ha_measure_both(HaMeasurer *measurer, const HaSyntax *a, const HaSyntax *b) {
  Agreement agreement = {.measure = pure_measure};
  agree(measurer, &agreement, a);
  agree(measurer, &agreement, b);
  return outcome(&agreement);
}

static void expect_no_unit(HaMeasurer *measurer, const HaSyntax *syntax) {
  HaMeasure measure = ha_measure(measurer, syntax);
  if (!measurer->warns || measure.kind != HA_MEASURE_KNOWN || !measure.given ||
      ha_dimension_equal(measure.dimension, pure_measure.dimension))
    return;
  const HaContext *context = measurer->context;
  g_autofree char *text = ha_context_text(context, syntax);
  g_autofree char *unit = ha_measure_to_text(measure);
  ha_builder_report(measurer->builder, HA_SEVERITY_WARNING, context->site, syntax->start,
                    context->owner ? context->path : NULL,
                    _("In “%s”, “%s” is in %s, where a number without a unit belongs. Divide it by "
                      "a reference value."),
                    context->path, text, unit);
  measurer->warns = false;
}

/* NaN unless it is written in numbers, as 2, -0.5 or 1 / 3. */
static double exponent_of(const HaSyntax *syntax) {
  if (syntax->kind == HA_SYNTAX_NUMBER)
    return syntax->text ? NAN : syntax->number;
  if (syntax->kind == HA_SYNTAX_NEGATE)
    return -exponent_of(syntax->args[0]);
  if (syntax->kind == HA_SYNTAX_INVERT)
    return 1 / exponent_of(syntax->args[0]);
  if (syntax->kind != HA_SYNTAX_OPERATOR || syntax->op != HA_OP_PRODUCT)
    return NAN;
  double product = 1;
  for (guint i = 0; i < syntax->n_args; i++)
    product *= exponent_of(syntax->args[i]);
  return product;
}

static HaMeasure measure_power(HaMeasurer *measurer, const HaSyntax *syntax) {
  HaMeasure base = ha_measure(measurer, syntax->args[0]);
  expect_no_unit(measurer, syntax->args[1]);
  double exponent = exponent_of(syntax->args[1]);
  if (isfinite(exponent))
    return ha_measure_times(pure_measure, base, exponent);
  return ha_dimension_equal(base.dimension, pure_measure.dimension) ? base : open_measure;
}

static HaMeasure measure_product(HaMeasurer *measurer, const HaSyntax *syntax) {
  HaMeasure product = pure_measure;
  for (guint i = 0; i < syntax->n_args; i++)
    product = ha_measure_times(product, ha_measure(measurer, syntax->args[i]), 1);
  return product;
}

static HaMeasure measure_table(HaMeasurer *measurer, const HaSyntax *call) {
  Agreement abscissa = {.measure = pure_measure};
  agree(measurer, &abscissa, call->args[0]);
  for (guint i = 1; i < call->n_args; i += 2)
    agree(measurer, &abscissa, call->args[i]);
  return measure_alike(measurer, call, 2, 2);
}

static HaMeasure measure_operation(HaMeasurer *measurer, HaOp op, const HaSyntax *syntax) {
  switch (op) {
  case HA_OP_SUM:
  case HA_OP_ABS:
  case HA_OP_MIN:
  case HA_OP_MAX:
  case HA_OP_FLOOR:
  case HA_OP_CEIL:
  case HA_OP_MOD:
  case HA_OP_RAMP:
  case HA_OP_LIMIT:
    return measure_alike(measurer, syntax, 0, 1);
  case HA_OP_PRODUCT:
    return measure_product(measurer, syntax);
  case HA_OP_POWER:
    return measure_power(measurer, syntax);
  case HA_OP_IF:
    ha_measure(measurer, syntax->args[0]);
    return measure_alike(measurer, syntax, 1, 1);
  case HA_OP_TABLE:
    return measure_table(measurer, syntax);
  case HA_OP_DER:
    return ha_measure_times(ha_measure(measurer, syntax->args[0]),
                            measurer->of_symbol(measurer->builder->graph->time, measurer->data),
                            -1);
  case HA_OP_SQUARE:
    expect_no_unit(measurer, syntax->args[2]);
    ha_measure_both(measurer, syntax->args[0], syntax->args[1]);
    return pure_measure;
  case HA_OP_AND:
  case HA_OP_OR:
  case HA_OP_NOT:
  case HA_OP_SIGN:
  case HA_OP_STEP:
    measure_product(measurer, syntax);
    return pure_measure;
  default:
    /* What is left compares its two arguments, or is a function of a pure number. */
    if (syntax->n_args == 1)
      expect_no_unit(measurer, syntax->args[0]);
    else
      measure_alike(measurer, syntax, 0, 1);
    return pure_measure;
  }
}

static HaMeasure measure_call(HaMeasurer *measurer, const HaSyntax *call) {
  HaOp op = ha_function_named(call->text);
  if (op == HA_N_OPS || !ha_function_takes(op, call->n_args))
    return open_measure;
  if (op == HA_OP_POWER)
    return ha_measure_times(pure_measure, ha_measure(measurer, call->args[0]), 0.5);
  return measure_operation(measurer, op, call);
}

HaMeasure ha_measure(HaMeasurer *measurer, const HaSyntax *syntax) {
  switch (syntax->kind) {
  case HA_SYNTAX_NUMBER:
    return measure_number(measurer, syntax);
  case HA_SYNTAX_NAME:
    return measure_name(measurer, syntax->text);
  case HA_SYNTAX_CALL:
    return measure_call(measurer, syntax);
  case HA_SYNTAX_NEGATE:
    return ha_measure(measurer, syntax->args[0]);
  case HA_SYNTAX_INVERT:
    return ha_measure_times(pure_measure, ha_measure(measurer, syntax->args[0]), -1);
  case HA_SYNTAX_OPERATOR:
    return measure_operation(measurer, syntax->op, syntax);
  default:
    return open_measure;
  }
}
