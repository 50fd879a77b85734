/* Signals, states and vars, and the equations and resets that the user writes about them. */
#include "base/i18n.h"
#include "model/builder.h"

static void note(HaBuilder *builder, const HaContext *context, const HaSyntax *syntax,
                 const HaExpr *symbol, const HaExpr *divisor) {
  ha_builder_note(builder, (HaReading){*context, syntax, NULL, symbol, divisor});
}

void ha_builder_note_value(HaBuilder *builder, const HaEntity *entity) {
  HaContext context = {entity->site, entity, .path = entity->path};
  const HaArgument *formal = entity->formal;
  if (formal && formal != entity->value && formal->value &&
      formal->value->kind == HA_SYNTAX_NUMBER && formal->value->text) {
    HaContext inside = context;
    inside.site = (HaSite){entity->inside, entity->inside->component->statement};
    note(builder, &inside, formal->value, entity->symbol, NULL);
    ha_builder_lower(builder, &inside, formal->value);
  }
  note(builder, &context, entity->value->value, entity->symbol, NULL);
}

static const HaExpr *read_constant(HaBuilder *builder, HaContext *context, const char *key) {
  const HaArgument *argument = ha_statement_argument(context->site.statement, key);
  if (!argument)
    return NULL;
  note(builder, context, argument->value, context->owner->symbol, NULL);
  return ha_builder_lower_constant(builder, context, argument);
}

static bool check_keys(HaBuilder *builder, const HaEntity *entity, const char *const *keys) {
  const HaStatement *statement = entity->site.statement;
  bool clean = ha_builder_check_repeats(builder, entity->site, entity->path);
  for (guint i = 0; i < statement->n_arguments; i++) {
    const HaArgument *argument = &statement->arguments[i];
    if (!argument->key || !g_strv_contains(keys, argument->key)) {
      ha_builder_refuse_argument(builder, entity->site, argument, entity->path, keys);
      clean = false;
    }
  }
  return clean;
}

static void define_state(HaBuilder *builder, HaContext *context, HaSignal *signal) {
  static const char *const keys[] = {"der", "x0", NULL};
  const HaStatement *statement = context->site.statement;
  bool clean = check_keys(builder, context->owner, keys);
  const HaArgument *rate = ha_statement_argument(statement, "der");
  if (rate) {
    signal->definition = ha_builder_lower(builder, context, rate->value);
    note(builder, context, rate->value, signal->symbol, builder->graph->time);
  } else if (clean) {
    ha_context_error(builder, context, statement->name_start,
                     _("The state “%s” needs its rate of change, as in %s(der = …)."),
                     context->path, statement->name);
  }
  signal->start = read_constant(builder, context, "x0");
}

static void define_signal(HaBuilder *builder, const HaEntity *entity, HaSignal *signal) {
  static const char *const var_keys[] = {"x0", "guess", NULL};
  HaContext context = {entity->site, entity, .path = entity->path};
  if (signal->kind == HA_STATEMENT_STATE) {
    define_state(builder, &context, signal);
  } else if (signal->kind == HA_STATEMENT_VAR) {
    check_keys(builder, entity, var_keys);
    signal->start = read_constant(builder, &context, "x0");
    signal->guess = read_constant(builder, &context, "guess");
  } else if (entity->value) {
    signal->definition = ha_builder_lower(builder, &context, entity->value->value);
    ha_builder_note_value(builder, entity);
  }
}

void ha_builder_define_signals(HaBuilder *builder) {
  for (guint i = 0; i < builder->entities->len; i++) {
    const HaEntity *entity = builder->entities->pdata[i];
    if (entity->kind == HA_ENTITY_SIGNAL && !entity->excused)
      define_signal(builder, entity, &builder->graph->signals[entity->index]);
  }
}

static HaUserEquation read_equation(HaBuilder *builder, HaSite site) {
  const HaArgument *sides = site.statement->arguments;
  const char *text = ha_arena_printf(builder->arena, "%s = %s", sides[0].text, sides[1].text);
  HaContext context = {.site = site, .path = text};
  HaUserEquation equation = {.origin = ha_builder_origin(site, sides[0].start, text)};
  equation.sides.left = ha_builder_lower(builder, &context, sides[0].value);
  equation.sides.right = ha_builder_lower(builder, &context, sides[1].value);
  ha_builder_note(builder, (HaReading){context, sides[1].value, .other = sides[0].value});
  return equation;
}

static bool can_be_reset(const HaGraph *graph, const HaEntity *owner, HaVariable target) {
  if (owner && owner->kind == HA_ENTITY_SIGNAL) {
    HaStatementKind kind = graph->signals[owner->index].kind;
    return kind == HA_STATEMENT_STATE || kind == HA_STATEMENT_VAR;
  }
  if (!owner || owner->kind != HA_ENTITY_ELEMENT || target.times)
    return false;
  const HaElement *element = &graph->elements[owner->index];
  for (guint i = 0; i < element->n_ports; i++) {
    const HaPort *port = &element->ports[i];
    const HaBond *bond = port->stored && port->bond != HA_NONE ? &graph->bonds[port->bond] : NULL;
    if (target.symbol == port->stored ||
        (bond && target.symbol == (port->stores_momentum ? bond->flow : bond->effort)))
      return true;
  }
  return false;
}

static const HaExpr *read_target(HaBuilder *builder, const HaContext *context,
                                 const HaArgument *reset) {
  HaVariable target;
  const HaEntity *owner;
  HaLookup lookup = ha_builder_resolve(builder, context, reset->key, &target, &owner);
  if (lookup == HA_LOOKUP_UNKNOWN)
    ha_builder_report_unknown(builder, context, reset->key, reset->start);
  if (lookup != HA_LOOKUP_FOUND)
    return NULL;
  if (can_be_reset(builder->graph, owner, target))
    return target.symbol;
  ha_builder_error(builder, context->site, reset->start, owner ? owner->path : NULL,
                   _("“%s” holds no state, so it cannot be reset. Reset a state, a var, the q or e "
                     "of a C, or the p or f of an I."),
                   reset->key);
  return NULL;
}

static HaWhen read_when(HaBuilder *builder, HaSite site) {
  const HaArgument *arguments = site.statement->arguments;
  const char *text = ha_arena_printf(builder->arena, "when %s", arguments[0].text);
  HaContext context = {site, NULL, .path = text};
  HaWhen when = {.origin = ha_builder_origin(site, arguments[0].start, text),
                 .condition = ha_builder_lower(builder, &context, arguments[0].value),
                 .n_resets = site.statement->n_arguments - 1};
  note(builder, &context, arguments[0].value, NULL, NULL);
  ha_builder_check_repeats(builder, site, text);
  HaEquality *resets = ha_arena_array(builder->arena, HaEquality, when.n_resets);
  for (guint i = 0; i < when.n_resets; i++) {
    resets[i].left =
        read_target(builder, &(HaContext){site, NULL, text, .is_target = true}, &arguments[i + 1]);
    resets[i].right = ha_builder_lower(builder, &context, arguments[i + 1].value);
    note(builder, &context, arguments[i + 1].value, resets[i].left, NULL);
  }
  when.resets = resets;
  return when;
}

void ha_builder_define_relations(HaBuilder *builder) {
  HaGraph *graph = builder->graph;
  guint most = 0;
  for (guint i = 0; i < builder->scopes->len; i++)
    most += ((const HaScope *)builder->scopes->pdata[i])->relations->len;
  graph->equations = ha_arena_array(builder->arena, HaUserEquation, most);
  graph->whens = ha_arena_array(builder->arena, HaWhen, most);
  for (guint i = 0; i < builder->scopes->len; i++) {
    const HaScope *scope = builder->scopes->pdata[i];
    for (guint k = 0; k < scope->relations->len; k++) {
      HaSite site = {scope, scope->relations->pdata[k]};
      if (site.statement->kind == HA_STATEMENT_EQUATION)
        graph->equations[graph->n_equations++] = read_equation(builder, site);
      else
        graph->whens[graph->n_whens++] = read_when(builder, site);
    }
  }
}
