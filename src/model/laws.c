/* What is in an element's brackets: its value, laws or energy, and its start values. */
#include "base/i18n.h"
#include "model/builder.h"

enum { MOST_PORTS_LISTED = 4 };

/* The arguments of one port. */
typedef struct {
  const HaArgument *law;
  char law_letter;
  const HaArgument *starts[2]; /* of what it stores, and of its effort or flow */
} PortArguments;

typedef struct {
  HaBuilder *builder;
  HaEntity *entity;
  HaElement *element;
  HaContext context;
  PortArguments *ports;
  const HaArgument *value, *energy;
  guint n_laws;
  bool refused; /* an argument, which may be the one that then seems to be missing */
} Reader;

/* The variables that a port's law may give. On a store these also have start values. */
static const char *law_letters(const HaElement *element, guint port) {
  switch (element->kind) {
  case HA_KIND_SE:
    return "e";
  case HA_KIND_SF:
    return "f";
  case HA_KIND_R:
    return "ef";
  case HA_KIND_RS:
    return port == 0 ? "ef" : "";
  default:
    if (!ha_kind_is_store(element->kind))
      return "";
    return element->ports[port].stores_momentum ? "pf" : "qe";
  }
}

static void refuse(Reader *reader, const HaArgument *argument) {
  const HaElement *element = reader->element;
  bool store = ha_kind_is_store(element->kind);
  g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < MIN(element->n_ports, MOST_PORTS_LISTED); i++)
    for (const char *letter = law_letters(element, i); *letter; letter++) {
      bool numbered = reader->entity->numbered;
      g_autofree char *number = numbered ? g_strdup_printf("%u", i + 1) : g_strdup("");
      g_ptr_array_add(keys, g_strdup_printf("%c%s", *letter, number));
      if (store)
        g_ptr_array_add(keys, g_strdup_printf("%c%s%s", *letter, number, numbered ? "_0" : "0"));
    }
  if (store)
    g_ptr_array_add(keys, g_strdup("energy"));
  g_ptr_array_add(keys, g_strdup("domain"));
  g_ptr_array_add(keys, NULL);
  ha_builder_refuse_argument(reader->builder, reader->entity->site, argument, reader->entity->path,
                             (const char *const *)keys->pdata);
  reader->refused = true;
}

static void fill(Reader *reader, const HaArgument **slot, const HaArgument *argument) {
  if (*slot) {
    ha_context_error(reader->builder, &reader->context, argument->start,
                     _("“%s” has both “%s” and “%s” for the same port. Keep one of them."),
                     reader->entity->path, (*slot)->key, argument->key);
    reader->refused = true;
  }
  *slot = argument;
}

/* Files a law (e, f2) or a start value (q0, p2_0) under its port, if it is one. */
static bool file_port_argument(Reader *reader, const HaArgument *argument) {
  const HaElement *element = reader->element;
  HaOwnName name;
  const char *rest = ha_own_name_read(argument->key, &name);
  if (!rest || ha_kind_is_junction(element->kind) || name.number > element->n_ports ||
      (!name.number && element->n_ports > 1 && element->kind != HA_KIND_RS))
    return false;
  guint index = MAX(name.number, 1) - 1;
  const char *letters = law_letters(element, index);
  PortArguments *port = &reader->ports[index];
  if (!strchr(letters, name.letter))
    return false;
  if (!*rest) {
    reader->n_laws += !port->law;
    fill(reader, &port->law, argument);
    port->law_letter = name.letter;
    return true;
  }
  if (!ha_kind_is_store(element->kind) || !g_str_equal(rest, name.number ? "_0" : "0"))
    return false;
  fill(reader, &port->starts[name.letter != letters[0]], argument);
  return true;
}

static void file_argument(Reader *reader, const HaArgument *argument) {
  HaKind kind = reader->element->kind;
  if (!argument->key && !reader->value && kind != HA_KIND_IC && ha_kind_info(kind)->value_title)
    reader->value = argument;
  else if (argument->key && g_str_equal(argument->key, "energy") && ha_kind_is_store(kind))
    reader->energy = argument;
  else if (!argument->key ||
           !(g_str_equal(argument->key, "domain") || file_port_argument(reader, argument)))
    refuse(reader, argument);
}

static const HaExpr *variable_of(const Reader *reader, char letter, guint port) {
  const HaExpr *symbol = NULL;
  ha_graph_own_variable(reader->builder->graph, reader->entity->index,
                        (HaOwnName){letter, port + 1}, &symbol);
  return symbol;
}

static void note(Reader *reader, const HaArgument *argument, const HaExpr *symbol,
                 const HaExpr *divisor) {
  if (symbol)
    ha_builder_note(reader->builder, (HaReading){.context = reader->context,
                                                 .syntax = argument->value,
                                                 .symbol = symbol,
                                                 .divisor = divisor});
}

/* A value is one variable, or the ratio of two. */
static void note_value(Reader *reader) {
  static const struct {
    char above, below;
    guint below_port;
  } ratios[HA_N_KINDS] = {
      [HA_KIND_SE] = {'e', 0, 0},   [HA_KIND_SF] = {'f', 0, 0},   [HA_KIND_R] = {'e', 'f', 0},
      [HA_KIND_C] = {'q', 'e', 0},  [HA_KIND_I] = {'p', 'f', 0},  [HA_KIND_TF] = {'e', 'e', 1},
      [HA_KIND_GY] = {'e', 'f', 1}, [HA_KIND_RS] = {'e', 'f', 0},
  };
  HaKind kind = reader->element->kind;
  const HaExpr *divisor = variable_of(reader, ratios[kind].below, ratios[kind].below_port);
  if (divisor || !ratios[kind].below)
    note(reader, reader->value, variable_of(reader, ratios[kind].above, 0), divisor);
}

static void read_value(Reader *reader) {
  const HaEntity *entity = reader->entity;
  reader->element->value =
      entity->plain ? entity->symbol
                    : ha_builder_lower(reader->builder, &reader->context, reader->value->value);
  note_value(reader);
}

static void read_laws(Reader *reader) {
  HaBuilder *builder = reader->builder;
  HaElement *element = reader->element;
  HaEquality *laws = ha_arena_array(builder->arena, HaEquality, element->n_ports);
  bool whole = true;
  for (guint i = 0; i < element->n_ports; i++) {
    const PortArguments *port = &reader->ports[i];
    if (port->law) {
      laws[i].left = variable_of(reader, port->law_letter, i);
      laws[i].right = ha_builder_lower(builder, &reader->context, port->law->value);
      note(reader, port->law, laws[i].left, NULL);
    } else if (element->kind == HA_KIND_RS && laws[0].left && variable_of(reader, 'e', 1)) {
      HaPool *pool = builder->graph->pool;
      laws[i].left = ha_mul(pool, variable_of(reader, 'e', 1), variable_of(reader, 'f', 1));
      laws[i].right = ha_mul(pool, variable_of(reader, 'e', 0), variable_of(reader, 'f', 0));
    } else if (element->kind != HA_KIND_RS && !reader->refused) {
      ha_context_error(builder, &reader->context, reader->entity->site.statement->name_start,
                       _("“%s” has no law for port %u. Add one, as in %c%u = …"),
                       reader->entity->path, i + 1, law_letters(element, i)[1], i + 1);
    }
    whole &= laws[i].left && laws[i].right;
  }
  element->laws = whole ? laws : NULL;
}

static void read_energy(Reader *reader) {
  HaElement *element = reader->element;
  element->energy = ha_builder_lower(reader->builder, &reader->context, reader->energy->value);
  note(reader, reader->energy, element->energy_symbol, NULL);
}

static void report_missing_value(Reader *reader) {
  const HaStatement *statement = reader->entity->site.statement;
  if (reader->element->kind == HA_KIND_IC)
    ha_context_error(reader->builder, &reader->context, statement->name_start,
                     _("“%s” needs its stored energy, as in %s(energy = p1^2 / 2 + q2^2 / 2)."),
                     reader->entity->path, statement->name);
  else
    ha_context_error(reader->builder, &reader->context, statement->name_start,
                     _("“%s” needs a value, as in %s(1)."), reader->entity->path, statement->name);
}

static void read_behaviour(Reader *reader) {
  HaElement *element = reader->element;
  int n_forms = (reader->value != NULL) + (reader->energy != NULL) + (reader->n_laws > 0);
  if (n_forms > 1) {
    ha_context_error(reader->builder, &reader->context, reader->entity->site.statement->name_start,
                     _("“%s” is described twice over. Give it a value, laws or an energy, but only "
                       "one of these."),
                     reader->entity->path);
    return;
  }
  /* Se u(e = 5) says the same as Se u(5). */
  if (reader->n_laws && (element->kind == HA_KIND_SE || element->kind == HA_KIND_SF))
    reader->value = reader->ports[0].law;
  if (reader->value)
    read_value(reader);
  else if (reader->energy)
    read_energy(reader);
  else if (reader->n_laws)
    read_laws(reader);
  else if (!reader->refused &&
           (ha_kind_info(element->kind)->value_title || element->kind == HA_KIND_IC))
    report_missing_value(reader);
  element->modulated = reader->context.modulated;
}

static void read_starts(Reader *reader) {
  HaElement *element = reader->element;
  HaEquality *starts = NULL;
  for (guint i = 0; i < 2 * element->n_ports; i++) {
    const HaArgument *argument = reader->ports[i / 2].starts[i % 2];
    if (!argument)
      continue;
    HaEquality start = {variable_of(reader, argument->key[0], i / 2),
                        ha_builder_lower_constant(reader->builder, &reader->context, argument)};
    if (!start.left || !start.right)
      continue;
    if (!starts)
      starts = ha_arena_array(reader->builder->arena, HaEquality, 2 * element->n_ports);
    starts[element->n_starts++] = start;
    note(reader, argument, start.left, NULL);
  }
  element->starts = starts;
}

void ha_builder_define_elements(HaBuilder *builder) {
  g_autoptr(GArray) ports = g_array_new(FALSE, TRUE, sizeof(PortArguments));
  for (guint i = 0; i < builder->elements->len; i++) {
    HaEntity *entity = builder->elements->pdata[i];
    HaElement *element = &builder->graph->elements[i];
    const HaStatement *statement = entity->site.statement;
    if (entity->excused || !ha_builder_check_repeats(builder, entity->site, entity->path))
      continue;
    g_array_set_size(g_array_set_size(ports, 0), element->n_ports);
    Reader reader = {builder,
                     entity,
                     element,
                     {entity->site, entity, .path = entity->path},
                     .ports = (PortArguments *)ports->data};
    for (guint k = 0; k < statement->n_arguments; k++)
      file_argument(&reader, &statement->arguments[k]);
    read_behaviour(&reader);
    read_starts(&reader);
  }
}
