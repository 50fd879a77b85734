/* Resolves the ends of bonds, and joins bonds through the ports of components. */
#include "base/i18n.h"
#include "model/fmu-block.h"
#include "model/spelling.h"
#include "model/wiring.h"

typedef struct {
  HaScopedBond *inner, *outer;
  bool reached; /* by a chain */
} Passage;

typedef struct {
  HaBuilder *builder;
  guint *n_links;
  GHashTable *passages; /* by port entity */
  GPtrArray *links;
} Tracer;

void ha_link_concern(const HaScopedBond *link, HaDiagnostic *diagnostic) {
  ha_diagnostic_concern(diagnostic, NULL, ha_site_own_id(link->site, link->line->id));
}

void ha_link_offer_reversal(const HaScopedBond *link, HaDiagnostic *diagnostic) {
  if (ha_site_own_id(link->site, link->line->id) != HA_NO_ID)
    ha_diagnostic_offer(diagnostic, HA_FIX_REVERSE_BOND, link->line->id, _("Reverse the Bond"),
                        NULL, NULL);
}

static Passage *passage_of(Tracer *tracer, const HaEntity *port) {
  Passage *passage = g_hash_table_lookup(tracer->passages, port);
  if (!passage) {
    passage = ha_arena_array(tracer->builder->scratch, Passage, 1);
    g_hash_table_insert(tracer->passages, (gpointer)port, passage);
  }
  return passage;
}

static bool takes_bonds(const HaEntity *entity) {
  return entity->kind != HA_ENTITY_PARAMETER && entity->kind != HA_ENTITY_SIGNAL &&
         !ha_statement_fmu(entity->site.statement);
}

static void report_unknown_end(HaBuilder *builder, const HaScopedBond *link, const HaBondEnd *end) {
  if (ha_builder_is_unread(builder, end->name))
    return;
  const HaScope *scope = link->site.scope;
  HaNearest nearest = {.wanted = end->name};
  guint n_searched = ha_builder_may_search(builder) ? builder->entities->len : 0;
  for (guint i = 0; i < n_searched; i++) {
    const HaEntity *entity = builder->entities->pdata[i];
    if (entity->site.scope == scope && takes_bonds(entity))
      ha_nearest_consider(&nearest, entity->site.statement->name);
  }
  HaDiagnostic *diagnostic = ha_builder_error(builder, link->site, end->start, NULL,
                                              _("There is no element “%s” to bond."), end->name);
  ha_link_concern(link, diagnostic);
  ha_site_suggest(link->site, diagnostic, end->start, end->name, nearest.best,
                  _("Declare it, or remove the bond."));
  if (nearest.best)
    g_hash_table_add(builder->unread, (gpointer)nearest.best);
}

static void report_unknown_port(HaBuilder *builder, const HaScopedBond *link, const HaBondEnd *end,
                                const HaEntity *instance) {
  const HaComponent *component = instance->inside->component;
  g_autofree const char **names = g_new0(const char *, component->n_ports + 1);
  for (guint i = 0; i < component->n_ports; i++) {
    names[i] = component->ports[i].name;
    ha_builder_find(builder, instance->inside, names[i])->excused = true;
  }
  g_autofree char *list = ha_quote_names(names, component->n_ports);
  g_autofree char *advice =
      *names ? g_strdup_printf(_("It has %s, as in %s.%s."), list, end->name, names[0])
             : g_strdup(_("It has none: declare one in the component with “port”."));
  HaDiagnostic *diagnostic =
      end->port ? ha_builder_error(builder, link->site, end->start, instance->path,
                                   _("“%s” has no port “%s”."), instance->path, end->port)
                : ha_builder_error(builder, link->site, end->start, instance->path,
                                   _("Say which port of “%s” this bond joins."), instance->path);
  ha_link_concern(link, diagnostic);
  ha_site_concern(instance->site, diagnostic, NULL);
  ha_site_suggest(link->site, diagnostic, end->start + strlen(end->name), end->port,
                  end->port ? ha_nearest_of(end->port, names) : NULL, advice);
}

static HaEntity *port_of_instance(HaBuilder *builder, const HaScopedBond *link,
                                  const HaBondEnd *end, const HaEntity *instance) {
  if (!instance->inside)
    return NULL;
  const char *name = end->port;
  if (!name) {
    const HaComponentPort *port =
        ha_component_default_port(instance->inside->component, end == &link->line->to);
    name = port ? port->name : NULL;
  }
  HaEntity *port = name ? ha_builder_find(builder, instance->inside, name) : NULL;
  if (port && port->kind == HA_ENTITY_PORT && port->site.scope == instance->inside)
    return port;
  if (!name || !ha_builder_is_unread(builder, name))
    report_unknown_port(builder, link, end, instance);
  return NULL;
}

/* 0 unless the name is one of port1 … port`count`. */
static guint port_number(const char *name, guint count) {
  guint64 number = 0;
  if (g_str_has_prefix(name, "port"))
    g_ascii_string_to_unsigned(name + strlen("port"), 10, 1, MAX(count, 1), &number, NULL);
  return number <= count ? number : 0;
}

static void refuse_port_name(HaBuilder *builder, const HaScopedBond *link, const HaBondEnd *end,
                             const HaEntity *entity, guint n_ports) {
  g_autofree char *advice =
      n_ports > 1 ? g_strdup_printf(_("Its ports are port1 to port%u."), n_ports)
                  : g_strdup_printf(_("Bond it by its name alone, as “%s”."), end->name);
  HaDiagnostic *diagnostic = ha_builder_error(builder, link->site, end->start, entity->path,
                                              _("“%s” has no port “%s”."), entity->path, end->port);
  ha_link_concern(link, diagnostic);
  ha_site_suggest(link->site, diagnostic, 0, NULL, NULL, advice);
}

static HaTerminal resolve_end(Tracer *tracer, const HaScopedBond *link, const HaBondEnd *end) {
  HaBuilder *builder = tracer->builder;
  HaEntity *entity = ha_builder_find(builder, link->site.scope, end->name);
  if (!entity) {
    report_unknown_end(builder, link, end);
    return (HaTerminal){0};
  }
  if (!takes_bonds(entity)) {
    if (!entity->excused)
      ha_link_concern(link, ha_builder_error(builder, link->site, end->start, entity->path,
                                             _("“%s” carries no power, so it cannot be bonded. Use "
                                               "it in the value of an element, such as a source."),
                                             entity->path));
    return (HaTerminal){0};
  }
  if (entity->kind == HA_ENTITY_INSTANCE)
    return (HaTerminal){port_of_instance(builder, link, end, entity), 0};

  guint n_ports = 0;
  if (entity->kind == HA_ENTITY_ELEMENT) {
    tracer->n_links[entity->index]++;
    n_ports = builder->graph->elements[entity->index].n_ports;
  }
  guint number = end->port ? port_number(end->port, n_ports) : 0;
  if (!end->port || number)
    return (HaTerminal){entity, number};
  if (!entity->excused)
    refuse_port_name(builder, link, end, entity, n_ports);
  entity->excused |= entity->kind == HA_ENTITY_PORT;
  return (HaTerminal){0};
}

static void attach_to_port(Tracer *tracer, HaScopedBond *link, HaTerminal *terminal,
                           const HaBondEnd *end) {
  HaEntity *port = terminal->entity;
  if (!port || port->kind != HA_ENTITY_PORT)
    return;
  Passage *passage = passage_of(tracer, port);
  HaScopedBond **side = port->site.scope == link->site.scope ? &passage->inner : &passage->outer;
  if (!*side) {
    *side = link;
    return;
  }
  if (!port->excused) {
    HaDiagnostic *diagnostic = ha_builder_error(
        tracer->builder, link->site, end->start, port->path,
        _("The port “%s” takes one bond on each side. Join the bonds at a 0- or 1-junction, and "
          "bond that to the port."),
        port->path);
    ha_link_concern(link, diagnostic);
    ha_link_concern(*side, diagnostic);
  }
  port->excused = true;
  terminal->entity = NULL;
}

static void read_links(Tracer *tracer, HaSite site) {
  for (guint i = 0; i < site.statement->n_bonds; i++) {
    HaScopedBond *link = ha_arena_array(tracer->builder->scratch, HaScopedBond, 1);
    const HaBondLine *line = &site.statement->bonds[i];
    *link = (HaScopedBond){.site = site, .line = line};
    link->from = resolve_end(tracer, link, &line->from);
    link->to = resolve_end(tracer, link, &line->to);
    attach_to_port(tracer, link, &link->from, &line->from);
    attach_to_port(tracer, link, &link->to, &line->to);
    g_ptr_array_add(tracer->links, link);
  }
}

static void report_open_port(HaBuilder *builder, const HaEntity *port, const Passage *passage) {
  HaSite site = passage->inner ? port->site.scope->instance : port->site;
  if (ha_builder_is_unread(builder, site.statement->name))
    return;
  if (passage->inner)
    ha_builder_report(builder, HA_SEVERITY_UNFINISHED, site, site.statement->name_start, port->path,
                      _("The port “%s” has no bond yet. Bond it to the rest of the model."),
                      port->path);
  else
    ha_builder_report(builder, HA_SEVERITY_UNFINISHED, site, site.statement->name_start, port->path,
                      _("The port “%s” has no bond inside “%s” yet. Bond it to an element there."),
                      site.statement->name, site.scope->component->name);
}

static void report_opposed(HaBuilder *builder, const HaEntity *port, const HaScopedBond *outer,
                           bool inward) {
  HaDiagnostic *diagnostic =
      inward ? ha_builder_error(builder, outer->site, outer->line->from.start, port->path,
                                _("Power enters through the port “%s”, but this bond points out of "
                                  "it. Reverse the bond."),
                                port->path)
             : ha_builder_error(builder, outer->site, outer->line->to.start, port->path,
                                _("Power leaves through the port “%s”, but this bond points into "
                                  "it. Reverse the bond."),
                                port->path);
  ha_link_concern(outer, diagnostic);
  ha_link_offer_reversal(outer, diagnostic);
}

static void join_through(Tracer *tracer, HaEntity *port) {
  const Passage *passage = passage_of(tracer, port);
  if (!passage->inner || !passage->outer) {
    if (!port->excused)
      report_open_port(tracer->builder, port, passage);
    port->excused = true;
    return;
  }
  bool inward = passage->inner->from.entity == port;
  if (inward != (passage->outer->to.entity == port)) {
    if (!port->excused)
      report_opposed(tracer->builder, port, passage->outer, inward);
    port->excused = true;
  } else if (inward) {
    passage->outer->next = passage->inner;
  } else {
    passage->inner->next = passage->outer;
  }
}

static bool is_element(HaTerminal terminal) {
  return terminal.entity && terminal.entity->kind == HA_ENTITY_ELEMENT;
}

static void trace_chain(Tracer *tracer, const HaScopedBond *first, GArray *chains) {
  const HaScopedBond *last = first;
  for (; last->next; last = last->next)
    passage_of(tracer, last->to.entity)->reached = true;
  if (!is_element(last->to))
    return;
  HaChain chain = {first,   last, first->from.entity->index, last->to.entity->index, HA_NONE,
                   HA_NONE, false};
  g_array_append_val(chains, chain);
}

/* A ring of ports has no first link, so no chain reaches it. */
static void refuse_rings(Tracer *tracer, const GPtrArray *ports) {
  for (guint i = 0; i < ports->len; i++) {
    const HaEntity *port = ports->pdata[i];
    if (port->excused || passage_of(tracer, port)->reached)
      continue;
    const HaScopedBond *outer = passage_of(tracer, port)->outer;
    ha_link_concern(outer, ha_builder_error(tracer->builder, outer->site, outer->line->from.start,
                                            port->path,
                                            _("The bond through “%s” runs in a ring that meets no "
                                              "element. Put a junction in it."),
                                            port->path));
    return;
  }
}

GArray *ha_builder_trace_chains(HaBuilder *builder, guint *n_links) {
  g_autoptr(GHashTable) passages = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) links = g_ptr_array_new();
  Tracer tracer = {builder, n_links, passages, links};
  for (guint i = 0; i < builder->scopes->len; i++) {
    const HaScope *scope = builder->scopes->pdata[i];
    for (guint k = 0; k < scope->bonds->len; k++)
      read_links(&tracer, (HaSite){scope, scope->bonds->pdata[k]});
  }
  const GPtrArray *ports = builder->graph->index->ports;
  for (guint i = 0; i < ports->len; i++)
    join_through(&tracer, ports->pdata[i]);

  GArray *chains = g_array_sized_new(FALSE, FALSE, sizeof(HaChain), links->len);
  for (guint i = 0; i < links->len; i++) {
    const HaScopedBond *link = links->pdata[i];
    if (is_element(link->from))
      trace_chain(&tracer, link, chains);
  }
  if (!ha_diagnostics_block(builder->diagnostics))
    refuse_rings(&tracer, ports);
  return chains;
}
