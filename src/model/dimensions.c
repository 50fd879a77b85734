/* What follows from the inferred dimensions: warnings, and the names and units of variables. */
#include "base/i18n.h"
#include "model/domain.h"
#include "model/inference.h"

static const HaRegion *region_of(const HaInference *inference, const HaExpr *symbol) {
  guint slot = ha_inference_slot(inference, symbol);
  return slot < 2 * inference->regions.count ? &inference->regions.regions[slot / 2] : NULL;
}

static const HaDomainInfo *info_of(const HaRegion *region) {
  return region->pseudo ? ha_domain_pseudo_info(region->domain) : ha_domain_info(region->domain);
}

/* NULL unless the symbol belongs to a bond with a domain. */
static const HaQuantity *quantity_of(const HaInference *inference, const HaExpr *symbol) {
  const HaRegion *region = region_of(inference, symbol);
  if (!region || region->domain == HA_DOMAIN_NONE)
    return NULL;
  const HaDomainInfo *info = info_of(region);
  switch (symbol->symbol->letter[0]) {
  case 'e':
    return &info->effort;
  case 'f':
    return &info->flow;
  case 'q':
    return &info->displacement;
  default:
    return &info->momentum;
  }
}

static const HaQuantity *quantity_read(const HaInference *inference, const HaReading *reading) {
  const HaRegion *region = region_of(inference, reading->symbol);
  if (!reading->divisor || !region || region->domain == HA_DOMAIN_NONE)
    return quantity_of(inference, reading->symbol);
  return ha_domain_value(info_of(region), reading->context.site.statement->element);
}

/* A stiffness where a compliance belongs is the commonest slip of all. */
static void suggest_reciprocal(const HaReading *reading, HaDiagnostic *diagnostic,
                               const char *text) {
  bool simple =
      reading->syntax->kind == HA_SYNTAX_NAME || reading->syntax->kind == HA_SYNTAX_NUMBER;
  g_autofree char *reciprocal = g_strdup_printf(simple ? "1 / %s" : "1 / (%s)", text);
  ha_site_suggest(reading->context.site, diagnostic, reading->syntax->start, text, reciprocal,
                  NULL);
}

static void warn(HaInference *inference, const HaReading *reading, HaMeasure measure,
                 HaMeasure expected) {
  const HaContext *context = &reading->context;
  const HaQuantity *quantity = quantity_read(inference, reading);
  g_autofree char *text = ha_context_text(context, reading->syntax);
  g_autofree char *found = ha_measure_to_text(measure);
  g_autofree char *needed = quantity ? g_strdup_printf("%s (%s)", quantity->unit, _(quantity->name))
                                     : ha_measure_to_text(expected);
  HaDiagnostic *diagnostic = ha_builder_report(
      inference->builder, HA_SEVERITY_WARNING, context->site, reading->syntax->start,
      context->owner ? context->path : NULL, _("“%s” needs a value in %s here, but “%s” is in %s."),
      context->path, needed, text, found);
  if (ha_dimension_equal(ha_measure_times(measure, expected, 1).dimension, (HaDimension){0}))
    suggest_reciprocal(reading, diagnostic, text);
}

static void check_reading(HaInference *inference, const HaReading *reading) {
  HaMeasurer measurer = ha_inference_measurer(inference, reading, true);
  if (reading->other) {
    ha_measure_both(&measurer, reading->other, reading->syntax);
    return;
  }
  HaMeasure measure = ha_measure(&measurer, reading->syntax);
  if (!reading->symbol || !measurer.warns || measure.kind != HA_MEASURE_KNOWN || !measure.given)
    return;
  HaMeasure expected = ha_inference_expected(inference, reading);
  if (expected.kind == HA_MEASURE_KNOWN &&
      !ha_dimension_equal(measure.dimension, expected.dimension))
    warn(inference, reading, measure, expected);
}

static bool is_built_in(const HaScope *scope) {
  return scope->component && scope->component->source == HA_COMPONENT_BUILT_IN;
}

/* The user's own statements come first: what the library makes of a wrong argument is no news,
 * once the argument has its warning. */
void ha_inference_check(HaInference *inference) {
  const HaBuilder *builder = inference->builder;
  g_autoptr(GHashTable) warned = g_hash_table_new(NULL, NULL);
  for (int built_in = false; built_in <= true; built_in++)
    for (guint i = 0; i < builder->readings->len; i++) {
      const HaReading *reading = &g_array_index(builder->readings, HaReading, i);
      HaSite site = reading->context.site;
      if (is_built_in(site.scope) != built_in)
        continue;
      while (is_built_in(site.scope))
        site = site.scope->instance;
      guint before = builder->diagnostics->len;
      if (!built_in || !g_hash_table_contains(warned, site.statement))
        check_reading(inference, reading);
      if (builder->diagnostics->len > before)
        g_hash_table_add(warned, (gpointer)site.statement);
    }
}

/* Interned, or NULL if it is unknown or a pure number. */
static const char *unit_of(HaMeasure measure) {
  if (measure.kind != HA_MEASURE_KNOWN)
    return NULL;
  g_autofree char *text = ha_measure_to_text(measure);
  return g_str_equal(text, "1") ? NULL : g_intern_string(text);
}

static void label_symbol(HaInference *inference, const HaExpr *symbol) {
  const HaGraph *graph = inference->builder->graph;
  guint index = symbol->symbol->index;
  const HaQuantity *quantity = quantity_of(inference, symbol);
  HaMeasure measure = ha_inference_of_symbol(symbol, inference);
  graph->index->units[index] = quantity ? quantity->unit : unit_of(measure);
  graph->index->quantities[index] = quantity ? quantity->name : NULL;
}

/* A signal that only passes a variable on is the same quantity. */
static void label_aliases(const HaGraph *graph) {
  for (guint i = 0; i < graph->n_signals; i++) {
    const HaSignal *signal = &graph->signals[i];
    const HaExpr *source = signal->definition;
    if (signal->kind != HA_STATEMENT_STATE && source && source->op == HA_OP_SYMBOL)
      graph->index->quantities[signal->symbol->symbol->index] =
          graph->index->quantities[source->symbol->index];
  }
}

void ha_inference_label(HaInference *inference) {
  const HaGraph *graph = inference->builder->graph;
  for (guint i = 0; i < graph->n_symbols; i++)
    label_symbol(inference, ha_pool_symbol(graph->pool, i));
  label_aliases(graph);
  for (guint i = 0; i < graph->n_bonds; i++) {
    HaBond *bond = &graph->bonds[i];
    const HaRegion *region = region_of(inference, bond->effort);
    bond->domain = region->domain;
    bond->pseudo = region->pseudo;
    graph->index->power_units[i] =
        region->domain != HA_DOMAIN_NONE && !region->pseudo
            ? "W"
            : unit_of(ha_measure_times(ha_inference_of_symbol(bond->effort, inference),
                                       ha_inference_of_symbol(bond->flow, inference), 1));
  }
}
