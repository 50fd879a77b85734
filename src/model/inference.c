/* Spreads domains and dimensions through the graph. */
#include "model/inference.h"

#include "model/domain.h"

/* A long sum would otherwise be measured again for each of its terms. */
enum { MOST_VISITS = 16 };

static HaMeasure known(const char *unit, bool angular) {
  return (HaMeasure){HA_MEASURE_KNOWN, ha_dimension_of(unit), false, true, angular};
}

static void list_pairings(HaInference *inference) {
  for (guint i = 0; i < HA_MOST_PAIRINGS; i++) {
    HaDomain domain = i % HA_N_DOMAINS;
    bool pseudo = i >= HA_N_DOMAINS;
    const HaDomainInfo *info = pseudo ? ha_domain_pseudo_info(domain) : ha_domain_info(domain);
    bool angular = domain == HA_DOMAIN_ROTATIONAL;
    if (info && domain != HA_DOMAIN_NONE)
      inference->pairings[inference->n_pairings++] = (HaPairing){
          domain, pseudo, known(info->effort.unit, angular), known(info->flow.unit, angular)};
  }
}

static guint bond_slot(const HaInference *inference, guint bond, bool flow) {
  return bond == HA_NONE ? HA_NONE : 2 * inference->regions.of_bond[bond] + flow;
}

static bool is_region_slot(const HaInference *inference, guint slot) {
  return slot < 2 * inference->regions.count;
}

guint ha_inference_slot(const HaInference *inference, const HaExpr *symbol) {
  const HaGraph *graph = inference->builder->graph;
  HaMeaning meaning = graph->meanings[symbol->symbol->index];
  guint first = 2 * inference->regions.count;
  switch (meaning.role) {
  case HA_ROLE_PARAMETER:
    return first + meaning.owner;
  case HA_ROLE_SIGNAL:
    return first + graph->n_parameters + meaning.owner;
  case HA_ROLE_EFFORT:
  case HA_ROLE_FLOW:
    return bond_slot(inference, meaning.owner, meaning.role == HA_ROLE_FLOW);
  case HA_ROLE_STORED: {
    /* A store's symbols are made one after another. */
    const HaPort *ports = graph->elements[meaning.owner].ports;
    const HaPort *port = &ports[symbol->symbol->index - ports[0].stored->symbol->index];
    return bond_slot(inference, port->bond, !port->stores_momentum);
  }
  default:
    return HA_NONE;
  }
}

static HaMeasure of_energy(const HaInference *inference, const HaElement *element) {
  guint bond = element->ports[0].bond;
  if (bond == HA_NONE)
    return (HaMeasure){0};
  const HaMeasure *slots = &inference->slots[bond_slot(inference, bond, false)];
  HaMeasure energy =
      ha_measure_times(ha_measure_times(slots[0], slots[1], 1), inference->second, 1);
  energy.angular = 0;
  return energy;
}

HaMeasure ha_inference_of_symbol(const HaExpr *symbol, gpointer data) {
  const HaInference *inference = data;
  const HaGraph *graph = inference->builder->graph;
  HaMeaning meaning = graph->meanings[symbol->symbol->index];
  if (meaning.role == HA_ROLE_TIME)
    return inference->second;
  if (meaning.role == HA_ROLE_ENERGY)
    return of_energy(inference, &graph->elements[meaning.owner]);
  guint slot = ha_inference_slot(inference, symbol);
  HaMeasure measure = slot == HA_NONE ? (HaMeasure){0} : inference->slots[slot];
  return meaning.role == HA_ROLE_STORED ? ha_measure_times(measure, inference->second, 1) : measure;
}

HaMeasurer ha_inference_measurer(HaInference *inference, const HaReading *reading, bool warns) {
  return (HaMeasurer){inference->builder, &reading->context, ha_inference_of_symbol, inference,
                      warns};
}

static void enqueue(HaInference *inference, guint reading) {
  if (inference->queued[reading] || inference->visits[reading] == MOST_VISITS)
    return;
  inference->queued[reading] = true;
  inference->visits[reading]++;
  g_queue_push_tail(&inference->queue, GUINT_TO_POINTER(reading));
}

static void fill_slot(HaInference *inference, guint slot, HaMeasure measure) {
  inference->slots[slot] = measure;
  for (const GSList *watcher = inference->watchers[slot]; watcher; watcher = watcher->next)
    enqueue(inference, GPOINTER_TO_UINT(watcher->data));
}

static void adopt(HaInference *inference, guint index, const HaPairing *pairing) {
  HaRegion *region = &inference->regions.regions[index];
  region->domain = pairing->domain;
  region->pseudo = pairing->pseudo;
  /* After a clash, half its elements would seem to have the wrong units. */
  if (region->clashes)
    return;
  fill_slot(inference, 2 * index, pairing->effort);
  fill_slot(inference, 2 * index + 1, pairing->flow);
}

/* A current among efforts is far more often a slip than a magnetic circuit. */
static bool can_be_inferred(const HaPairing *pairing) {
  return pairing->domain != HA_DOMAIN_MAGNETIC;
}

static void settle_region(HaInference *inference, guint slot, HaMeasure measure) {
  for (guint i = 0; i < inference->n_pairings; i++) {
    const HaPairing *pairing = &inference->pairings[i];
    const HaMeasure *other = &inference->slots[slot ^ 1];
    if (can_be_inferred(pairing) && other->kind != HA_MEASURE_KNOWN &&
        ha_dimension_equal(measure.dimension,
                           (slot % 2 ? pairing->flow : pairing->effort).dimension)) {
      adopt(inference, slot / 2, pairing);
      return;
    }
  }
  measure.given = false;
  fill_slot(inference, slot, measure);
}

static void settle(HaInference *inference, const HaExpr *symbol, HaMeasure measure) {
  guint slot = ha_inference_slot(inference, symbol);
  if (slot == HA_NONE || measure.kind != HA_MEASURE_KNOWN || !measure.grounded ||
      inference->slots[slot].kind == HA_MEASURE_KNOWN)
    return;
  if (inference->builder->graph->meanings[symbol->symbol->index].role == HA_ROLE_STORED)
    measure = ha_measure_times(measure, inference->second, -1);
  /* Only a written unit settles a region: in `Se u(t)`, the 1 V/s goes without saying. */
  if (!is_region_slot(inference, slot))
    fill_slot(inference, slot, measure);
  else if (inference->regions_open && measure.given &&
           !inference->regions.regions[slot / 2].clashes)
    settle_region(inference, slot, measure);
}

/* A side of an equation that is a var, or the derivative of one, takes after the other side. */
static void settle_side(HaInference *inference, const HaContext *context, const HaSyntax *side,
                        HaMeasure measure) {
  if (side->kind == HA_SYNTAX_CALL && g_str_equal(side->text, "der") && side->n_args == 1) {
    side = side->args[0];
    measure = ha_measure_times(measure, inference->second, 1);
  }
  HaVariable variable;
  const HaEntity *owner;
  if (side->kind == HA_SYNTAX_NAME &&
      ha_builder_resolve(inference->builder, context, side->text, &variable, &owner) ==
          HA_LOOKUP_FOUND &&
      owner && owner->site.statement->kind == HA_STATEMENT_VAR)
    settle(inference, variable.symbol, measure);
}

static void visit(HaInference *inference, const HaReading *reading) {
  HaMeasurer measurer = ha_inference_measurer(inference, reading, false);
  HaMeasure measure = ha_measure(&measurer, reading->syntax);
  if (reading->other) {
    settle_side(inference, &reading->context, reading->other, measure);
    settle_side(inference, &reading->context, reading->syntax,
                ha_measure(&measurer, reading->other));
  } else if (reading->divisor && measure.kind == HA_MEASURE_KNOWN) {
    settle(inference, reading->symbol,
           ha_measure_times(measure, ha_inference_of_symbol(reading->divisor, inference), 1));
    settle(inference, reading->divisor,
           ha_measure_times(ha_inference_of_symbol(reading->symbol, inference), measure, -1));
  } else if (reading->symbol && !reading->divisor) {
    settle(inference, reading->symbol, measure);
  }
}

static void propagate(HaInference *inference) {
  while (!g_queue_is_empty(&inference->queue)) {
    guint index = GPOINTER_TO_UINT(g_queue_pop_head(&inference->queue));
    inference->queued[index] = false;
    visit(inference, &g_array_index(inference->builder->readings, HaReading, index));
  }
}

typedef struct {
  HaInference *inference;
  guint reading;
} Watcher;

static HaMeasure watch(const HaExpr *symbol, gpointer data) {
  const Watcher *watcher = data;
  HaInference *inference = watcher->inference;
  guint slot = symbol ? ha_inference_slot(inference, symbol) : HA_NONE;
  if (slot != HA_NONE) {
    GSList link = {GUINT_TO_POINTER(watcher->reading), inference->watchers[slot]};
    inference->watchers[slot] = ha_arena_copy(inference->builder->scratch, &link, sizeof link);
  }
  return (HaMeasure){0};
}

static void watch_readings(HaInference *inference) {
  const GArray *readings = inference->builder->readings;
  for (guint i = 0; i < readings->len; i++) {
    const HaReading *reading = &g_array_index(readings, HaReading, i);
    Watcher watcher = {inference, i};
    HaMeasurer measurer = {inference->builder, &reading->context, watch, &watcher, false};
    ha_measure(&measurer, reading->syntax);
    if (reading->other)
      ha_measure(&measurer, reading->other);
    watch(reading->symbol, &watcher);
    watch(reading->divisor, &watcher);
    enqueue(inference, i);
  }
}

/* Counts the reading for each pairing that it fits, if it is about one region alone. */
static void vote(HaInference *inference, const HaReading *reading, guint *votes) {
  guint slot = reading->symbol ? ha_inference_slot(inference, reading->symbol) : HA_NONE;
  if (!is_region_slot(inference, slot) ||
      (reading->divisor && ha_inference_slot(inference, reading->divisor) / 2 != slot / 2))
    return;
  HaMeasurer measurer = ha_inference_measurer(inference, reading, false);
  HaMeasure measure = ha_measure(&measurer, reading->syntax);
  if (measure.kind != HA_MEASURE_KNOWN || !measure.given)
    return;
  HaMeasure *slots = &inference->slots[slot - slot % 2];
  for (guint i = 0; i < inference->n_pairings; i++) {
    slots[0] = inference->pairings[i].effort;
    slots[1] = inference->pairings[i].flow;
    votes[slot / 2 * HA_MOST_PAIRINGS + i] +=
        ha_dimension_equal(measure.dimension, ha_inference_expected(inference, reading).dimension);
  }
  slots[0] = slots[1] = (HaMeasure){0};
}

HaMeasure ha_inference_expected(HaInference *inference, const HaReading *reading) {
  HaMeasure expected = ha_inference_of_symbol(reading->symbol, inference);
  if (!reading->divisor)
    return expected;
  return ha_measure_times(expected, ha_inference_of_symbol(reading->divisor, inference), -1);
}

/* The pairing of that domain, or of any if it is none, that most values fit. */
static const HaPairing *elect(const HaInference *inference, HaDomain domain, const guint *votes) {
  guint best = HA_NONE;
  for (guint i = 0; i < inference->n_pairings; i++) {
    const HaPairing *pairing = &inference->pairings[i];
    bool eligible =
        domain == HA_DOMAIN_NONE ? votes[i] && can_be_inferred(pairing) : pairing->domain == domain;
    if (eligible && (best == HA_NONE || votes[i] > votes[best]))
      best = i;
  }
  return best == HA_NONE ? NULL : &inference->pairings[best];
}

static void adopt_elected(HaInference *inference, const guint *votes, bool by_fallback) {
  for (guint i = 0; i < inference->regions.count; i++) {
    const HaRegion *region = &inference->regions.regions[i];
    if (by_fallback && (region->domain != HA_DOMAIN_NONE || region->fallback == HA_DOMAIN_NONE))
      continue;
    const HaPairing *pairing = elect(inference, by_fallback ? region->fallback : region->domain,
                                     &votes[i * HA_MOST_PAIRINGS]);
    if (pairing)
      adopt(inference, i, pairing);
  }
}

static void infer(HaInference *inference) {
  const GArray *readings = inference->builder->readings;
  guint *votes = ha_arena_array(inference->builder->scratch, guint,
                                inference->regions.count * HA_MOST_PAIRINGS);
  watch_readings(inference);
  propagate(inference);
  for (guint i = 0; i < readings->len; i++)
    vote(inference, &g_array_index(readings, HaReading, i), votes);
  adopt_elected(inference, votes, false);
  inference->regions_open = true;
  for (guint i = 0; i < readings->len; i++)
    enqueue(inference, i);
  propagate(inference);
  adopt_elected(inference, votes, true);
  propagate(inference);
}

static bool has_domains(const HaRegions *regions) {
  for (guint i = 0; i < regions->count; i++)
    if (regions->regions[i].domain != HA_DOMAIN_NONE ||
        regions->regions[i].fallback != HA_DOMAIN_NONE)
      return true;
  return false;
}

void ha_builder_infer_units(HaBuilder *builder) {
  const HaGraph *graph = builder->graph;
  HaInference inference = {builder, ha_builder_find_regions(builder),
                           .second = {.kind = HA_MEASURE_KNOWN, .dimension = ha_dimension_of("s")}};
  if (g_hash_table_size(builder->units) == 0 && !has_domains(&inference.regions))
    return;
  guint n_slots = 2 * inference.regions.count + graph->n_parameters + graph->n_signals;
  inference.slots = ha_arena_array(builder->scratch, HaMeasure, n_slots);
  inference.watchers = ha_arena_array(builder->scratch, GSList *, n_slots);
  inference.visits = ha_arena_array(builder->scratch, guint8, builder->readings->len);
  inference.queued = ha_arena_array(builder->scratch, bool, builder->readings->len);
  list_pairings(&inference);
  infer(&inference);
  if (builder->has_own_units)
    ha_inference_check(&inference);
  ha_inference_label(&inference);
}
