/* Gives each bond its ports, and checks their number and direction. */
#include "model/wiring.h"

#include "base/i18n.h"

/* Bonds choose their ports in this order, so that a wrong one is the last to choose. */
typedef enum { NAMED, FROM_ELEMENT, FROM_JUNCTION, LEFT_OVER, N_ROUNDS } Round;

/* One end of a chain. */
typedef struct {
  HaChain *chain;
  bool inward;
  HaEntity *entity;
  HaElement *element;
  const HaElement *other;
  guint number;
  guint *port;
  const HaScopedBond *link;
  guint start;
} End;

static End end_of(const HaBuilder *builder, HaChain *chain, bool inward) {
  const HaScopedBond *link = inward ? chain->last : chain->first;
  HaTerminal terminal = inward ? link->to : link->from;
  HaElement *elements = builder->graph->elements;
  return (End){chain,
               inward,
               terminal.entity,
               &elements[terminal.entity->index],
               &elements[inward ? chain->from : chain->to],
               terminal.number,
               inward ? &chain->to_port : &chain->from_port,
               link,
               inward ? link->line->to.start : link->line->from.start};
}

static int compare_indices(guint a, guint b) {
  return (a > b) - (a < b);
}

static int compare_chains(gconstpointer first, gconstpointer second) {
  const HaChain *a = first;
  const HaChain *b = second;
  if (a->from != b->from)
    return compare_indices(a->from, b->from);
  if (a->to != b->to)
    return compare_indices(a->to, b->to);
  if (a->from_port != b->from_port)
    return compare_indices(a->from_port, b->from_port);
  if (a->to_port != b->to_port)
    return compare_indices(a->to_port, b->to_port);
  /* Twin bonds between two junctions differ only in the components' ports that they pass. */
  const HaScopedBond *x = a->first;
  const HaScopedBond *y = b->first;
  return compare_indices(x->to.entity->serial, y->to.entity->serial);
}

static void concern_end(const End *end, HaDiagnostic *diagnostic) {
  ha_link_concern(end->link, diagnostic);
  ha_site_concern(end->entity->site, diagnostic, NULL);
}

static bool is_two_port(const HaElement *element) {
  return ha_kind_info(element->kind)->ports == HA_PORTS_IN_AND_OUT;
}

static void refuse_end(HaBuilder *builder, const End *end) {
  end->chain->dropped = true;
  if (end->entity->excused)
    return;
  const char *path = end->entity->path;
  HaSite site = end->link->site;
  HaDiagnostic *diagnostic;
  if (end->element->n_ports == 1)
    diagnostic = ha_builder_error(builder, site, end->start, path,
                                  _("“%s” takes only one bond. Join the bonds at a junction (0 for "
                                    "equal efforts, 1 for equal flows), and bond that to “%s”."),
                                  path, path);
  else if (end->number)
    diagnostic = ha_builder_error(builder, site, end->start, path,
                                  _("Port %u of “%s” takes only one bond. Join the bonds at a "
                                    "junction, or use another port."),
                                  end->number, path);
  else if (is_two_port(end->element))
    diagnostic = ha_builder_error(builder, site, end->start, path,
                                  _("“%s” takes two bonds, one in and one out. Join the others at "
                                    "a junction."),
                                  path);
  else
    diagnostic = ha_builder_error(builder, site, end->start, path,
                                  _("Say which port of “%s” this bond joins, from port1 to port%u, "
                                    "as in %s.port1. Each takes one bond."),
                                  path, end->element->n_ports, end->entity->site.statement->name);
  concern_end(end, diagnostic);
  end->entity->miswired = true;
}

/* The only free port that suits, or HA_NONE. */
static guint choose_port(const End *end, Round round) {
  const HaElement *element = end->element;
  if (end->number)
    return element->ports[end->number - 1].bond == HA_NONE ? end->number - 1 : HA_NONE;
  guint chosen = HA_NONE;
  for (guint i = 0; i < element->n_ports; i++) {
    const HaPort *port = &element->ports[i];
    if (port->bond != HA_NONE || (round != LEFT_OVER && port->inward != end->inward))
      continue;
    if (chosen != HA_NONE)
      return HA_NONE;
    chosen = i;
  }
  return chosen;
}

static void seat_end(HaBuilder *builder, const End *end, Round round) {
  if (end->chain->dropped || *end->port != HA_NONE)
    return;
  Round own = end->number                             ? NAMED
              : ha_kind_is_junction(end->other->kind) ? FROM_JUNCTION
                                                      : FROM_ELEMENT;
  if (round != own && round != LEFT_OVER)
    return;
  *end->port = choose_port(end, round);
  if (*end->port != HA_NONE)
    end->element->ports[*end->port].bond = 0; /* taken; the bonds are numbered later */
  else if (round == LEFT_OVER)
    refuse_end(builder, end);
}

static bool needs_inward(const HaElement *element) {
  HaPorts ports = ha_kind_info(element->kind)->ports;
  return ports == HA_PORTS_ONE_IN || ports == HA_PORTS_ONE_IN_OR_FIELD || ports == HA_PORTS_FIELD;
}

static HaDiagnostic *report_direction(HaBuilder *builder, const End *end) {
  const char *path = end->entity->path;
  const char *other = end->other->origin.path;
  HaSite site = end->link->site;
  if (!is_two_port(end->element))
    return ha_builder_error(builder, site, end->start, path,
                            _("The bond from “%s” to “%s” must point into “%s”, since power counts "
                              "as positive on its way in. Reverse the bond."),
                            path, other, path);
  if (end->inward)
    return ha_builder_error(builder, site, end->start, path,
                            _("Power passes through “%s”, in at port 1 and out at port 2. Reverse "
                              "the bond from “%s”, so that it points out."),
                            path, other);
  return ha_builder_error(
      builder, site, end->start, path,
      _("Power passes through “%s”, in at port 1 and out at port 2. Reverse the "
        "bond to “%s”, so that it points in."),
      path, other);
}

static void check_direction(HaBuilder *builder, const End *end) {
  const HaElement *element = end->element;
  if (end->chain->dropped || end->entity->excused || end->entity->miswired ||
      !(needs_inward(element) || is_two_port(element)) ||
      element->ports[*end->port].inward == end->inward)
    return;
  if (!end->inward && needs_inward(element) && needs_inward(end->other)) {
    concern_end(end, ha_builder_error(builder, end->link->site, end->start, end->entity->path,
                                      _("“%s” and “%s” each need a bond that points in. Put a "
                                        "junction between them, with a bond to each."),
                                      end->entity->path, end->other->origin.path));
    return;
  }
  HaDiagnostic *diagnostic = report_direction(builder, end);
  concern_end(end, diagnostic);
  if (end->chain->first == end->chain->last)
    ha_link_offer_reversal(end->link, diagnostic);
}

static void refuse_loop(HaBuilder *builder, const End *end) {
  end->chain->dropped = true;
  end->entity->miswired = true;
  concern_end(end, ha_builder_error(builder, end->link->site, end->start, end->entity->path,
                                    _("This bond joins “%s” to itself. Remove it, or lead it to "
                                      "another element."),
                                    end->entity->path));
}

static void seat_chains(HaBuilder *builder, GArray *chains) {
  g_autoptr(GArray) ends = g_array_sized_new(FALSE, FALSE, sizeof(End), chains->len);
  for (guint i = 0; i < 2 * chains->len; i++) {
    End end = end_of(builder, &g_array_index(chains, HaChain, i / 2), i % 2);
    if (end.element == end.other && !end.chain->dropped)
      refuse_loop(builder, &end);
    if (!ha_kind_is_junction(end.element->kind))
      g_array_append_val(ends, end);
  }
  for (Round round = NAMED; round < N_ROUNDS; round++)
    for (guint i = 0; i < ends->len; i++)
      seat_end(builder, &g_array_index(ends, End, i), round);
  for (guint i = 0; i < ends->len; i++)
    check_direction(builder, &g_array_index(ends, End, i));
}

static void hint_missing_bond(HaBuilder *builder, const HaEntity *entity, guint n_links) {
  const HaElement *element = &builder->graph->elements[entity->index];
  const char *path = entity->path;
  guint open = 0;
  while (open + 1 < element->n_ports && element->ports[open].bond != HA_NONE)
    open++;
  g_autofree char *hint = NULL;
  if (ha_kind_is_junction(element->kind))
    hint = g_strdup_printf(_("The junction “%s” has no bonds yet. Bond elements to it."), path);
  else if (element->n_ports == 1)
    hint = g_strdup_printf(_("“%s” has no bond yet. Bond it to a junction."), path);
  else if (!is_two_port(element))
    hint = g_strdup_printf(_("Port %u of “%s” has no bond yet. Bond a junction to it."), open + 1,
                           path);
  else if (n_links == 0)
    hint = g_strdup_printf(_("“%s” has no bonds yet. It takes one in and one out."), path);
  else if (open == 0)
    hint = g_strdup_printf(_("“%s” still needs a bond that points into it."), path);
  else
    hint = g_strdup_printf(_("“%s” still needs a bond that points out of it."), path);
  ha_builder_report(builder, HA_SEVERITY_UNFINISHED, entity->site,
                    entity->site.statement->name_start, path, "%s", hint);
}

static void hint_missing_bonds(HaBuilder *builder, const guint *n_links) {
  for (guint i = 0; i < builder->elements->len; i++) {
    const HaEntity *entity = builder->elements->pdata[i];
    const HaElement *element = &builder->graph->elements[i];
    guint needed = ha_kind_is_junction(element->kind) ? 1 : element->n_ports;
    if (n_links[i] < needed && !entity->excused && !entity->miswired &&
        !ha_builder_is_unread(builder, entity->site.statement->name))
      hint_missing_bond(builder, entity, n_links[i]);
  }
}

/* Empties every port, and sizes the junctions, whose ports are then counted up again. */
static void clear_ports(HaBuilder *builder, const GArray *chains) {
  HaGraph *graph = builder->graph;
  g_autofree guint *counts = g_new0(guint, graph->n_elements + 1);
  for (guint i = 0; i < chains->len; i++) {
    const HaChain *chain = &g_array_index(chains, HaChain, i);
    counts[chain->from] += !chain->dropped;
    counts[chain->to] += !chain->dropped;
  }
  for (guint i = 0; i < graph->n_elements; i++) {
    HaElement *element = &graph->elements[i];
    for (guint k = 0; k < element->n_ports; k++)
      element->ports[k].bond = HA_NONE;
    if (ha_kind_is_junction(element->kind))
      element->ports = ha_arena_array(builder->arena, HaPort, counts[i]);
  }
}

static guint plug(HaElement *element, guint port, guint bond, bool inward) {
  if (ha_kind_is_junction(element->kind))
    port = element->n_ports++;
  element->ports[port].bond = bond;
  element->ports[port].inward = inward;
  return port;
}

static void add_pin(HaBuilder *builder, HaBond *bond, const HaScopedBond *link) {
  HaBondPin *pin = ha_arena_array(builder->arena, HaBondPin, 1);
  *pin = (HaBondPin){link->line->pin, ha_site_own_id(link->site, link->line->id),
                     ha_site_position(link->site, link->line->to.start), bond->pins};
  bond->pins = pin;
}

static void add_bond(HaBuilder *builder, const HaChain *chain) {
  HaGraph *graph = builder->graph;
  guint index = graph->n_bonds++;
  HaBond *bond = &graph->bonds[index];
  bond->from = chain->from;
  bond->to = chain->to;
  bond->from_port = plug(&graph->elements[chain->from], chain->from_port, index, false);
  bond->to_port = plug(&graph->elements[chain->to], chain->to_port, index, true);
  guint length = 0;
  for (const HaScopedBond *link = chain->first; link; link = link->next)
    length++;
  HaId *ids = ha_arena_array(builder->arena, HaId, length);
  for (const HaScopedBond *link = chain->first; link; link = link->next) {
    if (ha_site_own_id(link->site, link->line->id) != HA_NO_ID)
      ids[bond->n_ids++] = link->line->id;
    if (link->line->pin)
      add_pin(builder, bond, link);
    if (link->next)
      link->to.entity->index = index;
  }
  bond->ids = ids;
}

void ha_builder_wire(HaBuilder *builder) {
  HaGraph *graph = builder->graph;
  g_autofree guint *n_links = g_new0(guint, graph->n_elements + 1);
  g_autoptr(GArray) chains = ha_builder_trace_chains(builder, n_links);
  seat_chains(builder, chains);
  hint_missing_bonds(builder, n_links);
  g_array_sort(chains, compare_chains);
  clear_ports(builder, chains);
  graph->bonds = ha_arena_array(builder->arena, HaBond, chains->len);
  for (guint i = 0; i < chains->len; i++)
    if (!g_array_index(chains, HaChain, i).dropped)
      add_bond(builder, &g_array_index(chains, HaChain, i));
}
