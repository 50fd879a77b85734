/* The variables of a graph, by name. */
#include "base/i18n.h"
#include "model/builder.h"
#include "model/spelling.h"

enum { MOST_PORT_DIGITS = 3 };

static const char *read_port_number(const char *text, guint *number) {
  *number = 0;
  for (guint i = 0; i < MOST_PORT_DIGITS && g_ascii_isdigit(*text) && (i || *text != '0'); i++)
    *number = *number * 10 + (*text++ - '0');
  return text;
}

const char *ha_own_name_read(const char *text, HaOwnName *name) {
  if (!*text || !strchr("efpq", *text))
    return NULL;
  name->letter = *text;
  return read_port_number(text + 1, &name->number);
}

bool ha_own_name_parse(const char *text, HaOwnName *name) {
  const char *rest = ha_own_name_read(text, name);
  return rest && !*rest;
}

static HaLookup bond_variable(const HaGraph *graph, guint bond, char letter,
                              const HaExpr **symbol) {
  if (letter != 'e' && letter != 'f')
    return HA_LOOKUP_UNKNOWN;
  if (bond == HA_NONE)
    return HA_LOOKUP_PENDING;
  *symbol = letter == 'e' ? graph->bonds[bond].effort : graph->bonds[bond].flow;
  return HA_LOOKUP_FOUND;
}

static HaLookup bond_power(const HaGraph *graph, guint bond, HaVariable *variable) {
  bond_variable(graph, bond, 'f', &variable->times);
  return bond_variable(graph, bond, 'e', &variable->symbol);
}

HaLookup ha_graph_own_variable(const HaGraph *graph, guint element, HaOwnName name,
                               const HaExpr **symbol) {
  const HaElement *owner = &graph->elements[element];
  if (ha_kind_is_junction(owner->kind)) {
    if (name.number || name.letter != (owner->kind == HA_KIND_ZERO ? 'e' : 'f'))
      return HA_LOOKUP_UNKNOWN;
    return bond_variable(graph, owner->n_ports ? owner->ports[0].bond : HA_NONE, name.letter,
                         symbol);
  }
  if (name.number ? name.number > owner->n_ports : owner->n_ports > 1)
    return HA_LOOKUP_UNKNOWN;
  const HaPort *port = &owner->ports[MAX(name.number, 1) - 1];
  if (port->stored && name.letter == (port->stores_momentum ? 'p' : 'q')) {
    *symbol = port->stored;
    return HA_LOOKUP_FOUND;
  }
  return bond_variable(graph, port->bond, name.letter, symbol);
}

static HaLookup element_variable(const HaGraph *graph, guint index, const char *suffix,
                                 HaVariable *variable) {
  const HaElement *element = &graph->elements[index];
  HaOwnName name;
  if (ha_own_name_parse(suffix, &name))
    return ha_graph_own_variable(graph, index, name, &variable->symbol);
  if (g_str_equal(suffix, "energy") && element->energy_symbol) {
    variable->symbol = element->energy_symbol;
    return HA_LOOKUP_FOUND;
  }
  guint number;
  if (!g_str_has_prefix(suffix, "power") || *read_port_number(suffix + strlen("power"), &number) ||
      ha_kind_is_junction(element->kind) ||
      (number ? number > element->n_ports : element->n_ports > 1))
    return HA_LOOKUP_UNKNOWN;
  return bond_power(graph, element->ports[MAX(number, 1) - 1].bond, variable);
}

static HaLookup port_variable(const HaGraph *graph, guint bond, const char *suffix,
                              HaVariable *variable) {
  if (g_str_equal(suffix, "power"))
    return bond_power(graph, bond, variable);
  return *suffix && !suffix[1] ? bond_variable(graph, bond, *suffix, &variable->symbol)
                               : HA_LOOKUP_UNKNOWN;
}

/* The entity of the longest head of `path`, and through `suffix` what follows its dot. */
static const HaEntity *find_owner(const HaGraph *graph, const char *path, const char **suffix) {
  g_autofree char *head = g_strdup(path);
  for (char *dot = strrchr(head, '.'); dot; dot = strrchr(head, '.')) {
    *dot = '\0';
    const HaEntity *owner = g_hash_table_lookup(graph->index->entities, head);
    if (owner) {
      *suffix = path + (dot - head) + 1;
      return owner;
    }
  }
  return NULL;
}

HaLookup ha_graph_look_up(const HaGraph *graph, const char *path, HaVariable *variable,
                          const HaEntity **owner) {
  *variable = (HaVariable){0};
  const char *suffix = NULL;
  const HaEntity *entity = g_hash_table_lookup(graph->index->entities, path);
  if (!entity)
    entity = find_owner(graph, path, &suffix);
  *owner = entity;
  if (!entity)
    return HA_LOOKUP_UNKNOWN;

  HaLookup lookup = HA_LOOKUP_UNKNOWN;
  if (!suffix && (entity->kind == HA_ENTITY_SIGNAL || entity->kind == HA_ENTITY_PARAMETER)) {
    variable->symbol = entity->symbol;
    lookup = entity->excused && entity->kind == HA_ENTITY_PARAMETER ? HA_LOOKUP_PENDING
                                                                    : HA_LOOKUP_FOUND;
  } else if (suffix && entity->kind == HA_ENTITY_ELEMENT) {
    lookup = element_variable(graph, entity->index, suffix, variable);
  } else if (suffix && entity->kind == HA_ENTITY_PORT) {
    lookup = port_variable(graph, entity->index, suffix, variable);
  }
  return lookup == HA_LOOKUP_UNKNOWN && entity->excused ? HA_LOOKUP_PENDING : lookup;
}

static const char *general_quantity(const HaGraph *graph, const HaExpr *symbol) {
  switch (graph->meanings[symbol->symbol->index].role) {
  case HA_ROLE_EFFORT:
    return N_("effort");
  case HA_ROLE_FLOW:
    return N_("flow");
  case HA_ROLE_STORED:
    return *symbol->symbol->letter == 'p' ? N_("momentum") : N_("displacement");
  case HA_ROLE_ENERGY:
    return N_("energy");
  case HA_ROLE_PARAMETER:
    return N_("parameter");
  default:
    return N_("signal");
  }
}

static void describe(const HaGraph *graph, HaVariable *variable) {
  guint index = variable->symbol->symbol->index;
  const char *quantity = graph->index->quantities[index];
  if (variable->times) {
    variable->quantity = _("power");
    variable->unit = graph->index->power_units[graph->meanings[index].owner];
  } else {
    variable->quantity = _(quantity ? quantity : general_quantity(graph, variable->symbol));
    variable->unit = graph->index->units[index];
  }
}

/* The name of a symbol that only junctions share, as in node.f2. Its number follows the order of
 * the bonds, so a model cannot rely on it, but what the equations show can be looked up. */
static bool find_branch(const HaGraph *graph, const HaEntity *owner, const char *path,
                        HaVariable *variable) {
  if (!owner || owner->kind != HA_ENTITY_ELEMENT)
    return false;
  const HaElement *element = &graph->elements[owner->index];
  const char *suffix = path + strlen(owner->path);
  HaOwnName name;
  return ha_kind_is_junction(element->kind) && *suffix && ha_own_name_parse(suffix + 1, &name) &&
         name.number && name.number <= element->n_ports &&
         bond_variable(graph, element->ports[name.number - 1].bond, name.letter,
                       &variable->symbol) == HA_LOOKUP_FOUND;
}

bool ha_graph_find_variable(const HaGraph *graph, const char *name, HaVariable *variable) {
  const HaEntity *owner;
  if (ha_graph_look_up(graph, name, variable, &owner) != HA_LOOKUP_FOUND &&
      !find_branch(graph, owner, name, variable))
    return false;
  describe(graph, variable);
  return true;
}

static void list_port(const char *path, const HaPort *port, const char *number, GPtrArray *names) {
  g_ptr_array_add(names, g_strconcat(path, ".e", number, NULL));
  g_ptr_array_add(names, g_strconcat(path, ".f", number, NULL));
  if (port && port->stored)
    g_ptr_array_add(names, g_strconcat(path, port->stores_momentum ? ".p" : ".q", number, NULL));
  g_ptr_array_add(names, g_strconcat(path, ".power", number, NULL));
}

static void list_variables_of(const HaGraph *graph, const HaEntity *entity, GPtrArray *names) {
  const char *path = entity->path;
  if (entity->kind == HA_ENTITY_PORT)
    list_port(path, NULL, "", names);
  if (entity->kind == HA_ENTITY_SIGNAL || entity->kind == HA_ENTITY_PARAMETER)
    g_ptr_array_add(names, g_strdup(path));
  if (entity->kind != HA_ENTITY_ELEMENT)
    return;
  const HaElement *element = &graph->elements[entity->index];
  if (ha_kind_is_junction(element->kind)) {
    g_ptr_array_add(names, g_strconcat(path, element->kind == HA_KIND_ZERO ? ".e" : ".f", NULL));
    return;
  }
  for (guint i = 0; i < element->n_ports; i++) {
    g_autofree char *number = entity->numbered ? g_strdup_printf("%u", i + 1) : NULL;
    list_port(path, &element->ports[i], number ? number : "", names);
  }
  if (element->energy_symbol)
    g_ptr_array_add(names, g_strconcat(path, ".energy", NULL));
}

static bool is_bonded(const HaElement *element) {
  for (guint i = 0; i < element->n_ports; i++)
    if (element->ports[i].bond == HA_NONE)
      return false;
  return element->n_ports > 0;
}

GStrv ha_graph_list_variables(const HaGraph *graph) {
  GPtrArray *names = g_ptr_array_new();
  for (guint i = 0; i < graph->n_elements; i++)
    if (is_bonded(&graph->elements[i]))
      list_variables_of(graph,
                        g_hash_table_lookup(graph->index->entities, graph->elements[i].origin.path),
                        names);
  for (guint i = 0; i < graph->index->ports->len; i++) {
    const HaEntity *port = graph->index->ports->pdata[i];
    if (port->index != HA_NONE)
      list_variables_of(graph, port, names);
  }
  for (guint i = 0; i < graph->n_signals; i++)
    g_ptr_array_add(names, g_strdup(graph->signals[i].origin.path));
  g_ptr_array_add(names, NULL);
  return (GStrv)g_ptr_array_free(names, FALSE);
}

static void consider_entities(const HaGraph *graph, const char *prefix, bool values,
                              HaNearest *nearest) {
  GHashTableIter iterator;
  gpointer value;
  g_hash_table_iter_init(&iterator, graph->index->entities);
  while (g_hash_table_iter_next(&iterator, NULL, &value)) {
    const HaEntity *entity = value;
    bool is_value = entity->kind == HA_ENTITY_SIGNAL || entity->kind == HA_ENTITY_PARAMETER;
    if (is_value == values && g_str_has_prefix(entity->path, prefix))
      ha_nearest_consider(nearest, entity->path + strlen(prefix));
  }
}

static char *nearest_variable(const HaGraph *graph, const char *prefix, const char *name) {
  HaNearest whole = {.wanted = name};
  consider_entities(graph, prefix, true, &whole);
  const char *dot = strrchr(name, '.');
  if (whole.best || !dot)
    return g_strdup(whole.best);
  g_autofree char *head = g_strndup(name, dot - name);
  HaNearest owner = {.wanted = head};
  consider_entities(graph, prefix, false, &owner);
  if (!owner.best)
    return NULL;
  g_autofree char *path = g_strconcat(prefix, owner.best, dot, NULL);
  HaVariable variable;
  const HaEntity *entity;
  if (ha_graph_look_up(graph, path, &variable, &entity) == HA_LOOKUP_UNKNOWN)
    return NULL;
  return g_strdup(path + strlen(prefix));
}

char *ha_graph_explain_name(const HaGraph *graph, const char *prefix, const char *name, bool search,
                            char **nearest) {
  g_autofree char *path = g_strconcat(prefix, name, NULL);
  HaVariable variable;
  const HaEntity *owner;
  ha_graph_look_up(graph, path, &variable, &owner);
  if (!owner || (owner->kind != HA_ENTITY_ELEMENT && owner->kind != HA_ENTITY_PORT)) {
    *nearest = search ? nearest_variable(graph, prefix, name) : NULL;
    if (owner && g_str_equal(owner->path, path))
      return g_strdup_printf(_("“%s” is a whole component: name a variable within it."), name);
    return g_strdup_printf(_("There is no parameter or variable “%s”."), name);
  }
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  list_variables_of(graph, owner, paths);
  g_autofree const char **names = g_new0(const char *, paths->len + 1);
  HaNearest suffix = {.wanted = path + MIN(strlen(owner->path) + 1, strlen(path))};
  for (guint i = 0; i < paths->len; i++) {
    names[i] = (const char *)paths->pdata[i] + strlen(prefix);
    ha_nearest_consider(&suffix, (const char *)paths->pdata[i] + strlen(owner->path) + 1);
  }
  const char *owner_name = owner->path + strlen(prefix);
  *nearest = suffix.best ? g_strconcat(owner_name, ".", suffix.best, NULL)
                         : g_strdup(paths->len == 1 ? names[0] : NULL);
  g_autofree char *list = ha_quote_names(names, paths->len);
  return g_strdup_printf(_("“%s” is not a variable: “%s” has %s."), name, owner_name, list);
}

char *ha_graph_explain_unknown(const HaGraph *graph, const char *name) {
  HaVariable variable;
  const HaEntity *owner;
  if (ha_graph_look_up(graph, name, &variable, &owner) == HA_LOOKUP_PENDING)
    return g_strdup_printf(_("“%s” has no value until “%s” is complete."), name, owner->path);
  g_autofree char *nearest = NULL;
  g_autofree char *reason = ha_graph_explain_name(graph, "", name, true, &nearest);
  g_autofree char *question = nearest ? g_strdup_printf(_("Did you mean “%s”?"), nearest) : NULL;
  return g_strjoin(" ", reason, question, NULL);
}
