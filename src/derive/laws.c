/* The unknowns of a graph, and the law of each element. */
#include "derive/dae.h"

#include "expr/invert.h"
#include "expr/walk.h"

static const HaExpr *shared_variable(const HaGraph *graph, const HaElement *junction, guint port) {
  const HaBond *bond = &graph->bonds[junction->ports[port].bond];
  return junction->kind == HA_KIND_ZERO ? bond->effort : bond->flow;
}

/* Junctions of one kind that are bonded together share one effort, or one flow. */
static void share_variable(HaDae *dae, guint first, GArray *stack) {
  const HaGraph *graph = dae->graph;
  const HaElement *junction = &graph->elements[first];
  const char *letter = junction->kind == HA_KIND_ZERO ? "e" : "f";
  g_autofree char *name = g_strconcat(junction->origin.path, ".", letter, NULL);
  const HaExpr *symbol = ha_symbol_new(
      dae->pool, (HaSymbol){.name = name, .letter = letter, .subscript = junction->origin.path});
  ha_dae_add_unknown(dae, (HaUnknown){.kind = HA_UNKNOWN_JUNCTION,
                                      .symbol = symbol,
                                      .origin = &junction->origin,
                                      .bond = HA_NONE});
  g_array_append_val(stack, first);
  while (stack->len) {
    guint index = g_array_index(stack, guint, stack->len - 1);
    g_array_set_size(stack, stack->len - 1);
    const HaElement *member = &graph->elements[index];
    for (guint k = 0; k < member->n_ports; k++) {
      HaSymbolInfo *info = ha_dae_info(dae, shared_variable(graph, member, k));
      const HaBond *bond = &graph->bonds[member->ports[k].bond];
      guint other = bond->from == index ? bond->to : bond->from;
      if (!info->meaning && graph->elements[other].kind == junction->kind)
        g_array_append_val(stack, other);
      info->meaning = symbol;
    }
  }
}

static void add_bond_unknowns(HaDae *dae, const HaBond *bond) {
  const HaElement *to = &dae->graph->elements[bond->to];
  const HaElement *from = &dae->graph->elements[bond->from];
  bool named_by_from = ha_kind_is_junction(to->kind) || (from->n_ports == 1 && to->n_ports > 1);
  const HaExpr *symbols[] = {bond->effort, bond->flow};
  for (guint i = 0; i < G_N_ELEMENTS(symbols); i++)
    if (!ha_dae_info(dae, symbols[i])->meaning)
      ha_dae_add_unknown(dae, (HaUnknown){.kind = HA_UNKNOWN_BOND,
                                          .symbol = symbols[i],
                                          .origin = named_by_from ? &from->origin : &to->origin,
                                          .bond = HA_NONE});
}

static void add_unknowns(HaDae *dae) {
  const HaGraph *graph = dae->graph;
  g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; i < graph->n_elements; i++) {
    const HaElement *element = &graph->elements[i];
    if (ha_kind_is_junction(element->kind) && element->n_ports &&
        !ha_dae_info(dae, shared_variable(graph, element, 0))->meaning)
      share_variable(dae, i, stack);
    for (guint k = 0; ha_kind_is_store(element->kind) && k < element->n_ports; k++)
      ha_dae_add_unknown(dae, (HaUnknown){.kind = HA_UNKNOWN_STORED,
                                          .symbol = element->ports[k].stored,
                                          .origin = &element->origin,
                                          .bond = element->ports[k].bond});
  }
  for (guint i = 0; i < graph->n_bonds; i++)
    add_bond_unknowns(dae, &graph->bonds[i]);
  for (guint i = 0; i < graph->n_signals; i++) {
    const HaSignal *signal = &graph->signals[i];
    /* What an FMU gives is known, and is loaded from the memory. */
    if (signal->kind == HA_STATEMENT_INSTANCE)
      continue;
    HaUnknownKind kind = signal->kind == HA_STATEMENT_STATE ? HA_UNKNOWN_INTEGRATOR
                         : signal->kind == HA_STATEMENT_VAR ? HA_UNKNOWN_VAR
                                                            : HA_UNKNOWN_SIGNAL;
    ha_dae_add_unknown(dae, (HaUnknown){.kind = kind,
                                        .symbol = signal->symbol,
                                        .origin = &signal->origin,
                                        .bond = HA_NONE,
                                        .rest = signal->start ? signal->start : signal->guess});
  }
}

static HaEquation *add_law(HaDae *dae, const HaOrigin *origin, HaLawKind kind,
                           const HaExpr *residual) {
  HaEquation *equation = ha_equation_new(dae, residual, origin);
  equation->kind = kind;
  g_ptr_array_add(dae->equations, equation);
  return equation;
}

static HaEquation *equate(HaDae *dae, const HaOrigin *origin, HaLawKind kind, const HaExpr *left,
                          const HaExpr *right) {
  left = ha_dae_resolve(dae, left);
  return add_law(dae, origin, kind, ha_sub(dae->pool, left, ha_dae_resolve(dae, right)));
}

static void impose(HaDae *dae, const HaExpr *variable) {
  ha_dae_unknown_of(dae, ha_dae_resolve(dae, variable))->imposed = true;
}

static void write_junction(HaDae *dae, const HaElement *junction) {
  g_autoptr(GPtrArray) terms = g_ptr_array_sized_new(junction->n_ports);
  for (guint k = 0; k < junction->n_ports; k++) {
    const HaBond *bond = &dae->graph->bonds[junction->ports[k].bond];
    const HaExpr *summed =
        ha_dae_resolve(dae, junction->kind == HA_KIND_ZERO ? bond->flow : bond->effort);
    g_ptr_array_add(terms,
                    (gpointer)ha_scale(dae->pool, junction->ports[k].inward ? 1 : -1, summed));
  }
  add_law(dae, &junction->origin, HA_LAW_WIRING, ha_sum(dae->pool, terms));
}

static void write_resistor(HaDae *dae, const HaElement *resistor, guint port) {
  const HaBond *bond = &dae->graph->bonds[resistor->ports[port].bond];
  const HaExpr *effort = ha_dae_resolve(dae, bond->effort), *flow = ha_dae_resolve(dae, bond->flow);
  HaEquality law = resistor->laws ? resistor->laws[port]
                                  : (HaEquality){effort, ha_mul(dae->pool, resistor->value, flow)};
  HaEquation *equation = equate(dae, &resistor->origin, HA_LAW_RESISTOR, law.left, law.right);
  equation->effort = effort;
  equation->flow = flow;
}

static void write_store(HaDae *dae, const HaElement *store, guint k) {
  const HaPort *port = &store->ports[k];
  const HaBond *bond = &dae->graph->bonds[port->bond];
  HaEquality law = ha_store_law(dae, store, k);
  equate(dae, &store->origin, HA_LAW_OTHER, law.left, law.right);
  equate(dae, &store->origin, HA_LAW_OTHER, ha_dae_derivative(dae, port->stored, 1),
         port->stores_momentum ? bond->effort : bond->flow);
  impose(dae, ha_store_output(dae->graph, port));
}

static void write_source(HaDae *dae, const HaElement *source) {
  const HaBond *bond = &dae->graph->bonds[source->ports[0].bond];
  bool gives_effort = ha_kind_info(source->kind)->preference == HA_IMPOSES_EFFORT;
  const HaExpr *variable = gives_effort ? bond->effort : bond->flow;
  equate(dae, &source->origin, HA_LAW_SOURCE, variable,
         source->value ? source->value : ha_number(dae->pool, 0));
  impose(dae, variable);
}

static void write_two_port(HaDae *dae, const HaElement *element) {
  HaPool *pool = dae->pool;
  const HaBond *in = &dae->graph->bonds[element->ports[0].bond];
  const HaBond *out = &dae->graph->bonds[element->ports[1].bond];
  if (element->kind == HA_KIND_RS) {
    write_resistor(dae, element, 0);
    equate(dae, &element->origin, HA_LAW_OTHER, ha_mul(pool, out->effort, out->flow),
           ha_mul(pool, in->effort, in->flow));
    return;
  }
  bool gyrates = element->kind == HA_KIND_GY;
  HaLawKind kind = element->value->constant ? HA_LAW_WIRING : HA_LAW_OTHER;
  equate(dae, &element->origin, kind, in->effort,
         ha_mul(pool, element->value, gyrates ? out->flow : out->effort));
  equate(dae, &element->origin, kind, gyrates ? out->effort : out->flow,
         ha_mul(pool, element->value, in->flow));
}

static void write_element(HaDae *dae, const HaElement *element) {
  HaPorts ports = ha_kind_info(element->kind)->ports;
  if (ha_kind_is_junction(element->kind))
    write_junction(dae, element);
  else if (ports == HA_PORTS_IN_AND_OUT)
    write_two_port(dae, element);
  else if (ports == HA_PORTS_ONE_EITHER_WAY || ports == HA_PORTS_ONE_IN)
    write_source(dae, element);
  else
    for (guint k = 0; k < element->n_ports; k++)
      (element->kind == HA_KIND_R ? write_resistor : write_store)(dae, element, k);
}

void ha_dae_write_laws(HaDae *dae) {
  const HaGraph *graph = dae->graph;
  add_unknowns(dae);
  for (guint i = 0; i < graph->n_elements; i++)
    write_element(dae, &graph->elements[i]);
  for (guint i = 0; i < graph->n_signals; i++) {
    const HaSignal *signal = &graph->signals[i];
    bool open = dae->opens_inputs && signal->kind == HA_STATEMENT_INPUT;
    if (signal->definition)
      equate(dae, &signal->origin, HA_LAW_OTHER,
             ha_dae_derivative(dae, signal->symbol, signal->kind == HA_STATEMENT_STATE),
             open ? ha_dae_open_input(dae, i) : signal->definition);
  }
  for (guint i = 0; i < graph->n_equations; i++) {
    const HaUserEquation *equation = &graph->equations[i];
    equate(dae, &equation->origin, HA_LAW_EQUATION, equation->sides.left, equation->sides.right);
  }
}

/* The store whose effort (of a C) or flow (of an I) one of the graph's symbols is, or NULL. */
static const HaElement *store_giving(const HaGraph *graph, const HaExpr *symbol, guint *port) {
  HaMeaning meaning = graph->meanings[symbol->symbol->index];
  if (meaning.role != HA_ROLE_EFFORT && meaning.role != HA_ROLE_FLOW)
    return NULL;
  const HaBond *bond = &graph->bonds[meaning.owner];
  *port = bond->to_port;
  return ha_kind_is_store(graph->elements[bond->to].kind) ? &graph->elements[bond->to] : NULL;
}

HaGiven ha_dae_given(HaDae *dae, HaEquality equality, const HaOrigin *origin) {
  const HaExpr *symbol = ha_dae_resolve(dae, equality.left);
  HaGiven given = {symbol, ha_dae_resolve(dae, equality.right), symbol, origin};
  guint port = 0;
  const HaElement *store = store_giving(dae->graph, equality.left, &port);
  if (!store)
    return given;
  given.holder = store->ports[port].stored;
  HaEquality law = ha_store_law(dae, store, port);
  const HaExpr *residual = ha_sub(dae->pool, law.left, law.right);
  g_autoptr(GPtrArray) symbols = g_ptr_array_new();
  ha_expr_symbols(residual, false, symbols);
  if (symbols->len != 2 || !ha_expr_contains(residual, equality.left))
    return given;
  const HaExpr *stored = ha_expr_solve(dae->pool, residual, given.holder);
  if (stored) {
    given.symbol = given.holder;
    given.value = ha_expr_replace(dae->pool, stored, equality.left, given.value);
  }
  return given;
}
