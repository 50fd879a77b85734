/* Expands components into scopes and entities, in the natural order of their paths. */
#include "base/i18n.h"
#include "model/builder.h"
#include "model/edit.h"
#include "model/fmu-block.h"
#include "model/most.h"
#include "model/spelling.h"
#include "model/unused.h"

enum { MOST_DEPTH = 64, MOST_EXPANDED = 2000000 };

typedef struct Body Body;

typedef struct {
  const char *name;
  const HaStatement *statement;
  const HaComponentParameter *parameter; /* if it is one of the component's */
  Body *body;                            /* of an instance that can be expanded */
  bool misnamed;
} Member;

/* What all instances of a component share. */
struct Body {
  const HaComponent *component;
  GArray *members;
  GPtrArray *bonds, *relations;
  double size; /* declarations, bonds and equations after expansion */
  double text; /* bytes of their paths and formulas */
  guint height;
  bool open; /* its members are being read, so to meet it again is to go round in a circle */
};

typedef struct {
  HaBuilder *builder;
  GHashTable *bodies; /* by component */
} Flattener;

static Body *read_body(Flattener *flattener, const HaComponent *component, guint depth);

static void free_body(gpointer data) {
  Body *body = data;
  g_array_unref(body->members);
  g_free(body);
}

static bool is_word_byte(char c) {
  return g_ascii_isalnum(c) || c == '_' || (guchar)c > G_MAXINT8;
}

static void note_unread_words(HaBuilder *builder, const char *text) {
  while (*text && *text != '#') {
    gsize length = 0;
    while (is_word_byte(text[length]))
      length++;
    if (length)
      g_hash_table_add(builder->unread, ha_arena_strndup(builder->scratch, text, length));
    text += MAX(length, 1);
  }
}

static double text_size(const HaStatement *statement) {
  double size = 0;
  for (guint i = 0; i < statement->n_arguments; i++)
    size += statement->arguments[i].end - statement->arguments[i].start;
  return size;
}

static void file_statement(HaBuilder *builder, Body *body, HaSite site) {
  const HaStatement *statement = site.statement;
  body->text += text_size(statement);
  switch (statement->kind) {
  case HA_STATEMENT_UNREADABLE:
    note_unread_words(builder, statement->text);
    break;
  case HA_STATEMENT_BONDS:
    g_ptr_array_add(body->bonds, (gpointer)statement);
    body->size += statement->n_bonds;
    break;
  case HA_STATEMENT_EQUATION:
  case HA_STATEMENT_WHEN:
    g_ptr_array_add(body->relations, (gpointer)statement);
    body->size++;
    break;
  case HA_STATEMENT_SIMULATE:
  case HA_STATEMENT_PLOT:
    if (body->component)
      ha_builder_error(builder, site, 0, NULL,
                       _("Settings and plots belong to the whole model. Move this line out of the "
                         "component “%s”."),
                       body->component->name);
    break;
  case HA_STATEMENT_COMPONENT:
    break;
  default:
    if (statement->kind == HA_STATEMENT_PORT && !body->component && !statement->faulty)
      ha_builder_error(builder, site, statement->name_start, statement->name,
                       _("The port “%s” is outside any component. Move it into one, or delete it."),
                       statement->name);
    if (statement->name) {
      Member member = {.name = statement->name, .statement = statement};
      g_array_append_val(body->members, member);
      body->size++;
    }
  }
}

static int compare_members(gconstpointer a, gconstpointer b) {
  return ha_natural_compare(((const Member *)a)->name, ((const Member *)b)->name);
}

static int compare_relations(gconstpointer first, gconstpointer second) {
  const HaStatement *a = *(const HaStatement *const *)first;
  const HaStatement *b = *(const HaStatement *const *)second;
  for (guint i = 0; i < MIN(a->n_arguments, b->n_arguments); i++) {
    int order = g_strcmp0(a->arguments[i].key, b->arguments[i].key);
    if (!order)
      order = ha_natural_compare(a->arguments[i].text, b->arguments[i].text);
    if (order)
      return order;
  }
  return (int)a->n_arguments - (int)b->n_arguments;
}

static guint start_of(const Member *member) {
  return member->parameter ? member->parameter->argument->start : member->statement->name_start;
}

/* The sort is stable, so the first of each name is the first in the file. */
static void drop_repeated_names(HaBuilder *builder, Body *body, const HaScope *scope) {
  Member *members = (Member *)body->members->data;
  guint kept = 0;
  for (guint i = 0; i < body->members->len; i++) {
    Member *first = kept ? &members[kept - 1] : NULL;
    if (!first || !g_str_equal(first->name, members[i].name)) {
      members[kept++] = members[i];
      continue;
    }
    first->misnamed = true;
    HaDiagnostic *diagnostic = ha_builder_error(
        builder, (HaSite){scope, members[i].statement}, start_of(&members[i]), first->name,
        _("The name “%s” is already taken, on line %d. Give one of the two another name."),
        first->name, ha_document_position(scope->document, first->statement, start_of(first)).line);
    ha_site_concern((HaSite){scope, first->statement}, diagnostic, NULL);
  }
  g_array_set_size(body->members, kept);
}

static void refuse_reserved_name(HaBuilder *builder, Member *member, const HaScope *scope) {
  if (!ha_name_is_reserved(member->name))
    return;
  member->misnamed = true;
  ha_builder_error(builder, (HaSite){scope, member->statement}, start_of(member), member->name,
                   _("“%s” has a meaning of its own, so it cannot be declared. Choose another "
                     "name, such as “%s_1”."),
                   member->name, member->name);
}

static void report_unknown_component(HaBuilder *builder, HaSite site) {
  const char *type = site.statement->type;
  if (!ha_library_is_complete(builder->library) || ha_builder_is_unread(builder, type))
    return;
  if (g_str_equal(type, HA_FMU_KEYWORD)) {
    ha_builder_error(builder, site, site.statement->name_start, site.statement->name,
                     _("An FMU needs its file, as in: fmu %s(\"motor.fmu\")"),
                     site.statement->name);
    return;
  }
  HaNearest nearest = {.wanted = type};
  if (ha_builder_may_search(builder)) {
    g_autoptr(GPtrArray) components = ha_library_list(builder->library);
    for (guint i = 0; i < components->len; i++)
      ha_nearest_consider(&nearest, ((const HaComponent *)components->pdata[i])->name);
    static const char *const keywords[] = {"param", "input", "signal", "output",
                                           "state", "var",   "port"};
    for (guint i = 0; i < G_N_ELEMENTS(keywords); i++)
      ha_nearest_consider(&nearest, keywords[i]);
  }
  HaDiagnostic *diagnostic =
      ha_builder_error(builder, site, strspn(site.statement->text, " \t"), site.statement->name,
                       _("“%s” is neither a kind of element nor a component."), type);
  ha_site_suggest(site, diagnostic, 0, type, nearest.best,
                  _("Define it with “component”, or name its file with “use”."));
}

static Body *body_of_instance(Flattener *flattener, HaSite site, guint depth) {
  HaBuilder *builder = flattener->builder;
  const HaStatement *statement = site.statement;
  const HaComponent *component =
      ha_library_find_from(builder->library, site.scope->component, statement->type);
  if (!component) {
    if (!statement->faulty)
      report_unknown_component(builder, site);
    return NULL;
  }
  Body *body = g_hash_table_lookup(flattener->bodies, component);
  if (body && body->open) {
    ha_builder_error(builder, site, statement->name_start, statement->name,
                     _("Through “%s”, the component “%s” contains itself, and would never end. "
                       "Remove “%s”."),
                     statement->name, component->name, statement->name);
    return NULL;
  }
  if (depth + (body ? body->height : 0) >= MOST_DEPTH) {
    ha_builder_error(builder, site, statement->name_start, statement->name,
                     _("At “%s”, components lie more than %d deep within each other."),
                     statement->name, MOST_DEPTH);
    return NULL;
  }
  return body ? body : read_body(flattener, component, depth + 1);
}

static void gather_statements(HaBuilder *builder, Body *body, const HaScope *scope) {
  const HaComponent *component = body->component;
  if (!component) {
    for (guint i = 0; i < ha_document_n_statements(scope->document); i++) {
      const HaStatement *statement = ha_document_statement(scope->document, i);
      if (statement->scope == HA_NO_ID)
        file_statement(builder, body, (HaSite){scope, statement});
    }
    return;
  }
  for (guint i = 0; i < component->n_parameters; i++) {
    const HaComponentParameter *parameter = &component->parameters[i];
    Member member = {parameter->name, component->statement, parameter, NULL, false};
    g_array_append_val(body->members, member);
  }
  body->size += component->n_parameters;
  body->text += text_size(component->statement);
  if (component->statement->faulty)
    note_unread_words(builder, component->statement->text);
  for (guint i = 0; i < component->n_body; i++)
    file_statement(builder, body, (HaSite){scope, component->body[i]});
}

static GPtrArray *new_list(HaBuilder *builder) {
  GPtrArray *list = g_ptr_array_new();
  g_ptr_array_add(builder->lists, list);
  return list;
}

/* Each path within an instance begins with its name. */
static double text_within(const Member *instance) {
  return instance->body->text + instance->body->size * (double)(strlen(instance->name) + 1);
}

static Body *read_body(Flattener *flattener, const HaComponent *component, guint depth) {
  HaBuilder *builder = flattener->builder;
  Body *body = g_new(Body, 1);
  *body = (Body){component, g_array_new(FALSE, FALSE, sizeof(Member)), new_list(builder),
                 new_list(builder), .open = true};
  g_hash_table_insert(flattener->bodies, (gpointer)component, body);
  HaScope *scope = ha_arena_array(builder->scratch, HaScope, 1);
  *scope =
      (HaScope){"", component, .document = component ? component->document : builder->document};

  gather_statements(builder, body, scope);
  g_array_sort(body->members, compare_members);
  g_ptr_array_sort(body->relations, compare_relations);
  drop_repeated_names(builder, body, scope);
  for (guint i = 0; i < body->members->len; i++) {
    Member *member = &g_array_index(body->members, Member, i);
    refuse_reserved_name(builder, member, scope);
    body->text += (double)strlen(member->name);
    if (member->statement->kind != HA_STATEMENT_INSTANCE || ha_statement_fmu(member->statement))
      continue;
    member->body = body_of_instance(flattener, (HaSite){scope, member->statement}, depth);
    if (member->body) {
      body->size += member->body->size;
      body->text += text_within(member);
      body->height = MAX(body->height, member->body->height + 1);
    }
  }
  body->open = false;
  return body;
}

static void refuse_runaway(HaBuilder *builder, Body *top) {
  const Member *largest = NULL, *longest = NULL;
  double size = 0, text = 0;
  for (guint i = 0; i < top->members->len; i++) {
    const Member *member = &g_array_index(top->members, Member, i);
    if (!member->body)
      continue;
    size += member->body->size;
    text += text_within(member);
    if (!largest || member->body->size > largest->body->size)
      largest = member;
    if (!longest || text_within(member) > text_within(longest))
      longest = member;
  }
  HaScope scope = {"", .document = builder->document};
  if (largest && size > MOST_EXPANDED)
    ha_builder_error(builder, (HaSite){&scope, largest->statement}, start_of(largest),
                     largest->name,
                     _("With “%s”, the components expand to more than %d declarations and bonds, "
                       "which is the limit. Nest or repeat fewer of them."),
                     largest->name, MOST_EXPANDED);
  else if (longest && text > HA_MOST_MODEL_MIB << 20)
    ha_builder_error(
        builder, (HaSite){&scope, longest->statement}, start_of(longest), longest->name,
        _("With “%s”, the components expand to more than %d MiB of names and formulas, "
          "which is the limit. Nest or repeat fewer of them."),
        longest->name, HA_MOST_MODEL_MIB);
  else
    return;
  for (guint i = 0; i < top->members->len; i++)
    g_array_index(top->members, Member, i).body = NULL;
}

static HaEntityKind kind_of(HaStatementKind kind) {
  switch (kind) {
  case HA_STATEMENT_ELEMENT:
    return HA_ENTITY_ELEMENT;
  case HA_STATEMENT_PARAM:
  case HA_STATEMENT_COMPONENT:
    return HA_ENTITY_PARAMETER;
  case HA_STATEMENT_PORT:
    return HA_ENTITY_PORT;
  case HA_STATEMENT_INSTANCE:
    return HA_ENTITY_INSTANCE;
  default:
    return HA_ENTITY_SIGNAL;
  }
}

static HaEntity *add_entity(HaBuilder *builder, const HaScope *scope, const Member *member) {
  const HaStatement *statement = member->statement;
  HaEntity *entity = ha_arena_array(builder->arena, HaEntity, 1);
  *entity = (HaEntity){
      .kind = kind_of(statement->kind),
      .path = scope->component
                  ? ha_arena_printf(builder->arena, "%s%s", scope->prefix, member->name)
                  : ha_arena_strdup(builder->arena, member->name),
      .index = HA_NONE,
      .excused = member->misnamed || statement->faulty,
      .serial = builder->entities->len,
      .site = {scope, statement},
  };
  if (member->parameter) {
    entity->inside = scope;
    entity->formal = member->parameter->argument;
    entity->value = entity->formal->value ? entity->formal : NULL;
  } else if (!statement->faulty) {
    entity->value = ha_statement_argument(statement, NULL);
  }
  g_ptr_array_add(builder->entities, entity);
  g_hash_table_insert(builder->graph->index->entities, (gpointer)entity->path, entity);
  if (entity->kind == HA_ENTITY_ELEMENT) {
    entity->index = builder->elements->len;
    g_ptr_array_add(builder->elements, entity);
  } else if (entity->kind == HA_ENTITY_PORT) {
    entity->excused |= !scope->component;
    g_ptr_array_add(builder->graph->index->ports, entity);
  }
  return entity;
}

static void refuse_argument(HaBuilder *builder, const HaEntity *instance,
                            const HaArgument *argument) {
  const HaComponent *component = instance->inside->component;
  g_autofree const char **keys = g_new0(const char *, component->n_parameters + 1);
  for (guint i = 0; i < component->n_parameters; i++)
    keys[i] = component->parameters[i].name;
  ha_builder_refuse_argument(builder, instance->site, argument, instance->path, keys);
}

/* Unnamed arguments go to the parameters in order. Says whether all found one. */
static bool pass_arguments(HaBuilder *builder, const HaEntity *instance) {
  const HaStatement *statement = instance->site.statement;
  const HaComponent *component = instance->inside->component;
  bool clean = true;
  guint n_unnamed = 0;
  for (guint i = 0; i < statement->n_arguments; i++) {
    const HaArgument *argument = &statement->arguments[i];
    const char *key = argument->key;
    if (!key && n_unnamed < component->n_parameters)
      key = component->parameters[n_unnamed++].name;
    HaEntity *parameter = key ? ha_builder_find(builder, instance->inside, key) : NULL;
    if (!parameter || !parameter->formal || parameter->inside != instance->inside) {
      refuse_argument(builder, instance, argument);
      clean = false;
    } else if (parameter->site.statement == statement) {
      ha_builder_error(builder, instance->site, argument->start, instance->path,
                       _("“%s” sets “%s” twice. Keep one of them."), instance->path, key);
    } else {
      parameter->site = instance->site;
      parameter->value = argument;
    }
  }
  return clean;
}

static void bind_parameters(HaBuilder *builder, const HaEntity *instance) {
  const HaStatement *statement = instance->site.statement;
  const HaComponent *component = instance->inside->component;
  bool clean =
      !statement->faulty && !component->statement->faulty && pass_arguments(builder, instance);
  for (guint i = 0; i < component->n_parameters; i++) {
    const char *name = component->parameters[i].name;
    HaEntity *parameter = ha_builder_find(builder, instance->inside, name);
    if (parameter->value)
      continue;
    parameter->excused = true;
    if (clean)
      ha_builder_error(
          builder, instance->site, statement->name_start, instance->path,
          _("“%s” needs a value for “%s”, which has no default. Write it as %s(%s = …)."),
          instance->path, name, statement->name, name);
  }
}

static const HaScope *expand(HaBuilder *builder, const Body *body, const HaEntity *instance) {
  HaScope *scope = ha_arena_array(builder->scratch, HaScope, 1);
  *scope = (HaScope){"", body->component, builder->document, .bonds = body->bonds,
                     .relations = body->relations};
  if (instance) {
    HaSite site = instance->site;
    scope->prefix = ha_arena_printf(builder->scratch, "%s.", instance->path);
    scope->document = body->component->document;
    scope->instance = site;
    scope->top_id = site.scope->component ? site.scope->top_id : site.statement->id;
  }
  g_ptr_array_add(builder->scopes, scope);
  for (guint i = 0; i < body->members->len; i++) {
    const Member *member = &g_array_index(body->members, Member, i);
    HaEntity *entity = add_entity(builder, scope, member);
    if (member->body) {
      entity->inside = expand(builder, member->body, entity);
      bind_parameters(builder, entity);
    } else if (ha_statement_fmu(member->statement)) {
      ha_builder_open_fmu(builder, entity);
    } else if (entity->kind == HA_ENTITY_INSTANCE) {
      entity->excused = true;
    }
  }
  return scope;
}

void ha_builder_flatten(HaBuilder *builder) {
  g_autoptr(GHashTable) bodies = g_hash_table_new_full(NULL, NULL, NULL, free_body);
  Flattener flattener = {builder, bodies};
  Body *top = read_body(&flattener, NULL, 0);
  refuse_runaway(builder, top);
  expand(builder, top, NULL);
  g_autoptr(GPtrArray) components = ha_library_list(builder->library);
  for (guint i = 0; i < components->len; i++) {
    const HaComponent *component = components->pdata[i];
    if (component->source == HA_COMPONENT_OWN && !g_hash_table_contains(bodies, component))
      ha_builder_check_unused(builder, component);
  }
}
