/* Makes the graph's symbols, in an order that the file's does not affect. */
#include "model/builder.h"

enum { SUFFIX_SIZE = 16 };

typedef struct {
  HaBuilder *builder;
  GArray *meanings;
  GString *name, *subscript;
} Namer;

static const HaExpr *add_symbol(Namer *namer, HaSymbol symbol, HaRole role, guint owner) {
  HaMeaning meaning = {role, owner};
  g_array_append_val(namer->meanings, meaning);
  return ha_symbol_new(namer->builder->graph->pool, symbol);
}

/* As in mass.p, or with a port's number gear.e1. */
static const HaExpr *add_variable(Namer *namer, guint element, const char *letter, guint number,
                                  HaMeaning meaning) {
  const char *path = namer->builder->graph->elements[element].origin.path;
  char digits[SUFFIX_SIZE] = "";
  g_string_assign(namer->subscript, path);
  if (number) {
    g_snprintf(digits, sizeof digits, "%u", number);
    g_string_append(g_string_append_c(namer->subscript, ','), digits);
  }
  g_string_append_c(g_string_assign(namer->name, path), '.');
  g_string_append(g_string_append(namer->name, meaning.role == HA_ROLE_ENERGY ? "energy" : letter),
                  digits);
  HaSymbol symbol = {
      .name = namer->name->str, .letter = letter, .subscript = namer->subscript->str};
  return add_symbol(namer, symbol, meaning.role, meaning.owner);
}

static HaOrigin origin_of(const HaEntity *entity) {
  guint start = entity->site.statement->name_start;
  if (entity->formal)
    start = entity->value ? entity->value->start : entity->formal->start;
  return ha_builder_origin(entity->site, start, entity->path);
}

static void name_parameters(Namer *namer) {
  HaBuilder *builder = namer->builder;
  HaGraph *graph = builder->graph;
  graph->n_parameters = builder->parameters->len;
  graph->parameters = ha_arena_array(builder->arena, HaParameter, graph->n_parameters);
  for (guint i = 0; i < graph->n_parameters; i++) {
    HaEntity *entity = builder->parameters->pdata[i];
    entity->symbol =
        add_symbol(namer, (HaSymbol){.name = entity->path, .constant = true}, HA_ROLE_PARAMETER, i);
    if (!entity->plain)
      entity->index = i;
    graph->parameters[i] =
        (HaParameter){entity->plain ? graph->elements[entity->index].origin : origin_of(entity),
                      entity->symbol, NULL};
  }
}

static void name_signals(Namer *namer) {
  HaBuilder *builder = namer->builder;
  g_autoptr(GArray) signals = g_array_new(FALSE, FALSE, sizeof(HaSignal));
  for (guint i = 0; i < builder->entities->len; i++) {
    HaEntity *entity = builder->entities->pdata[i];
    if (entity->kind != HA_ENTITY_SIGNAL)
      continue;
    entity->index = signals->len;
    entity->symbol =
        add_symbol(namer, (HaSymbol){.name = entity->path}, HA_ROLE_SIGNAL, entity->index);
    HaStatementKind kind = entity->site.statement->kind;
    if (entity->formal || kind == HA_STATEMENT_PARAM)
      kind = HA_STATEMENT_SIGNAL;
    HaSignal signal = {.origin = origin_of(entity), .kind = kind, .symbol = entity->symbol};
    g_array_append_val(signals, signal);
  }
  builder->graph->n_signals = signals->len;
  builder->graph->signals =
      ha_arena_copy(builder->arena, signals->data, signals->len * sizeof(HaSignal));
}

static void name_stores(Namer *namer) {
  HaGraph *graph = namer->builder->graph;
  for (guint i = 0; i < graph->n_elements; i++) {
    HaElement *element = &graph->elements[i];
    if (!ha_kind_is_store(element->kind))
      continue;
    bool numbered = ((const HaEntity *)namer->builder->elements->pdata[i])->numbered;
    for (guint k = 0; k < element->n_ports; k++) {
      HaPort *port = &element->ports[k];
      port->stored = add_variable(namer, i, port->stores_momentum ? "p" : "q", numbered ? k + 1 : 0,
                                  (HaMeaning){HA_ROLE_STORED, i});
    }
    element->energy_symbol = add_variable(namer, i, "E", 0, (HaMeaning){HA_ROLE_ENERGY, i});
  }
}

/* How good a name an element gives to the effort or the flow of a bond on it. */
typedef enum { BY_BRANCH, BY_JUNCTION, BY_PORT, BY_SOURCE, BY_RESISTOR, BY_STORE } Claim;

static Claim claim_of(const HaElement *element, HaRole role) {
  if (ha_kind_is_junction(element->kind))
    return (element->kind == HA_KIND_ZERO) == (role == HA_ROLE_EFFORT) ? BY_JUNCTION : BY_BRANCH;
  if (element->n_ports > 1)
    return BY_PORT;
  if (ha_kind_is_store(element->kind))
    return BY_STORE;
  return element->kind == HA_KIND_R ? BY_RESISTOR : BY_SOURCE;
}

static const HaExpr *name_bond_variable(Namer *namer, guint index, HaRole role) {
  const HaGraph *graph = namer->builder->graph;
  const HaBond *bond = &graph->bonds[index];
  Claim from = claim_of(&graph->elements[bond->from], role);
  Claim to = claim_of(&graph->elements[bond->to], role);
  guint element = from > to ? bond->from : bond->to;
  guint port = from > to ? bond->from_port : bond->to_port;
  bool numbered = MAX(from, to) == BY_BRANCH ||
                  ((const HaEntity *)namer->builder->elements->pdata[element])->numbered;
  return add_variable(namer, element, role == HA_ROLE_EFFORT ? "e" : "f", numbered ? port + 1 : 0,
                      (HaMeaning){role, index});
}

void ha_builder_make_symbols(HaBuilder *builder) {
  HaGraph *graph = builder->graph;
  g_autoptr(GArray) meanings = g_array_new(FALSE, FALSE, sizeof(HaMeaning));
  g_autoptr(GString) name = g_string_new(NULL);
  g_autoptr(GString) subscript = g_string_new(NULL);
  Namer namer = {builder, meanings, name, subscript};

  name_parameters(&namer);
  graph->time = add_symbol(&namer, (HaSymbol){.name = "t"}, HA_ROLE_TIME, 0);
  name_signals(&namer);
  name_stores(&namer);
  for (guint i = 0; i < graph->n_bonds; i++) {
    graph->bonds[i].effort = name_bond_variable(&namer, i, HA_ROLE_EFFORT);
    graph->bonds[i].flow = name_bond_variable(&namer, i, HA_ROLE_FLOW);
  }

  graph->n_symbols = meanings->len;
  graph->meanings =
      ha_arena_copy(builder->arena, meanings->data, meanings->len * sizeof(HaMeaning));
  graph->values = ha_arena_array(builder->arena, double, graph->n_symbols);
  graph->index->units = ha_arena_array(builder->arena, const char *, graph->n_symbols);
  graph->index->quantities = ha_arena_array(builder->arena, const char *, graph->n_symbols);
  graph->index->power_units = ha_arena_array(builder->arena, const char *, graph->n_bonds);
}
