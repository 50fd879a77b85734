/* Parameters: which are constant, in what order they are computed, and their values. */
#include "base/i18n.h"
#include "expr/walk.h"
#include "model/builder.h"

typedef enum { UNSEEN, OPEN, DONE } Mark;

typedef struct {
  HaEntity *entity;
  guint first_use, next_use; /* in Sorter.uses */
} Frame;

typedef struct {
  HaBuilder *builder;
  guint8 *marks;   /* by serial */
  GArray *stack;   /* of Frame */
  GPtrArray *uses; /* the parameters that the stacked ones use */
  HaEntity *reader;
} Sorter;

static bool is_plain_number(const HaSyntax *syntax) {
  while (syntax->kind == HA_SYNTAX_NEGATE)
    syntax = syntax->args[0];
  return syntax->kind == HA_SYNTAX_NUMBER;
}

static bool is_declared_parameter(const HaEntity *entity) {
  return entity->formal || entity->site.statement->kind == HA_STATEMENT_PARAM;
}

static void refuse_changing(HaBuilder *builder, HaEntity *parameter, const HaSyntax *name) {
  HaSite site = parameter->site;
  HaDiagnostic *diagnostic =
      ha_builder_error(builder, site, name->start, parameter->path,
                       _("The parameter “%s” must be constant, but “%s” changes during a run. Make "
                         "it a signal instead."),
                       parameter->path, name->text);
  ha_site_offer_text(site, diagnostic, _("Make It a Signal"), strspn(site.statement->text, " \t"),
                     strlen("param"), "signal");
  parameter->excused = true;
}

/* Whether the name is, or lies within, an element or a port. */
static bool names_bond_variable(const Sorter *sorter, const char *name) {
  const char *dot = strrchr(name, '.');
  g_autofree char *head = dot ? g_strndup(name, dot - name) : NULL;
  const HaEntity *owner =
      head ? ha_builder_find(sorter->builder, sorter->reader->site.scope, head) : NULL;
  return owner && (owner->kind == HA_ENTITY_ELEMENT || owner->kind == HA_ENTITY_PORT);
}

static void note_use(const HaSyntax *name, gpointer data) {
  Sorter *sorter = data;
  HaEntity *reader = sorter->reader;
  HaEntity *used = ha_builder_find(sorter->builder, reader->site.scope, name->text);
  if (used && is_declared_parameter(used)) {
    g_ptr_array_add(sorter->uses, used);
    return;
  }
  bool changes = used ? used->kind == HA_ENTITY_SIGNAL
                      : g_str_equal(name->text, "t") || names_bond_variable(sorter, name->text);
  if (changes && reader->formal)
    reader->kind = HA_ENTITY_SIGNAL;
  else if (changes && !reader->excused)
    refuse_changing(sorter->builder, reader, name);
}

static void push(Sorter *sorter, HaEntity *entity) {
  Frame frame = {entity, sorter->uses->len, sorter->uses->len};
  g_array_append_val(sorter->stack, frame);
  sorter->marks[entity->serial] = OPEN;
  sorter->reader = entity;
  if (entity->value)
    ha_syntax_visit_names(entity->value->value, note_use, sorter);
}

static void report_cycle(Sorter *sorter, const HaEntity *first) {
  const Frame *frames = (const Frame *)sorter->stack->data;
  guint start = sorter->stack->len - 1;
  /* A cycle that shares a parameter with one already reported waits its turn. */
  for (; !frames[start].entity->excused && frames[start].entity != first; start--)
    ;
  if (frames[start].entity->excused) {
    frames[sorter->stack->len - 1].entity->excused = true;
    return;
  }
  g_autoptr(GPtrArray) paths = g_ptr_array_new();
  for (guint i = start; i < sorter->stack->len; i++) {
    frames[i].entity->excused = true;
    g_ptr_array_add(paths, (gpointer)frames[i].entity->path);
  }
  g_autofree char *names = ha_quote_names((const char *const *)paths->pdata, paths->len);
  HaDiagnostic *diagnostic = ha_builder_error(
      sorter->builder, first->site, first->value->start, first->path,
      g_dngettext(GETTEXT_PACKAGE, "The parameter %s is defined by itself. Give it a number.",
                  "The parameters %s are defined by each other. Give one of them a number.",
                  paths->len),
      names);
  for (guint i = start + 1; i < sorter->stack->len; i++)
    ha_site_concern(frames[i].entity->site, diagnostic, frames[i].entity->path);
}

/* What follows a component's argument that is a signal is a signal too. */
static void pop(Sorter *sorter) {
  Frame frame = g_array_index(sorter->stack, Frame, sorter->stack->len - 1);
  for (guint i = frame.first_use; i < sorter->uses->len; i++)
    if (((const HaEntity *)sorter->uses->pdata[i])->kind == HA_ENTITY_SIGNAL)
      frame.entity->kind = HA_ENTITY_SIGNAL;
  if (frame.entity->kind == HA_ENTITY_PARAMETER)
    g_ptr_array_add(sorter->builder->parameters, frame.entity);
  sorter->marks[frame.entity->serial] = DONE;
  g_ptr_array_set_size(sorter->uses, frame.first_use);
  g_array_set_size(sorter->stack, sorter->stack->len - 1);
}

static void sort_from(Sorter *sorter, HaEntity *root) {
  push(sorter, root);
  while (sorter->stack->len) {
    Frame *frame = &g_array_index(sorter->stack, Frame, sorter->stack->len - 1);
    if (frame->next_use == sorter->uses->len) {
      pop(sorter);
      continue;
    }
    HaEntity *used = sorter->uses->pdata[frame->next_use++];
    if (sorter->marks[used->serial] == UNSEEN)
      push(sorter, used);
    else if (sorter->marks[used->serial] == OPEN)
      report_cycle(sorter, used);
  }
}

void ha_builder_order_parameters(HaBuilder *builder) {
  g_autofree guint8 *marks = g_new0(guint8, builder->entities->len);
  g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Frame));
  g_autoptr(GPtrArray) uses = g_ptr_array_new();
  Sorter sorter = {builder, marks, stack, uses, NULL};
  for (guint i = 0; i < builder->entities->len; i++) {
    HaEntity *entity = builder->entities->pdata[i];
    if (is_declared_parameter(entity) && marks[i] == UNSEEN) {
      sort_from(&sorter, entity);
    } else if (entity->kind == HA_ENTITY_ELEMENT && entity->value &&
               ha_kind_info(entity->site.statement->element)->value_title &&
               is_plain_number(entity->value->value)) {
      entity->plain = true;
      g_ptr_array_add(builder->parameters, entity);
    }
  }
}

static void define_parameter(HaBuilder *builder, HaEntity *entity, HaParameter *parameter) {
  HaContext context = {entity->site, entity, .path = entity->path};
  const HaExpr *definition = ha_builder_lower(builder, &context, entity->value->value);
  if (definition && !definition->constant)
    definition = NULL;
  if (!definition) {
    entity->excused = true;
    return;
  }
  parameter->definition = definition;
  double *values = builder->graph->values;
  values[entity->symbol->symbol->index] = ha_expr_evaluate(definition, values);
  if (!entity->plain)
    ha_builder_note_value(builder, entity);
}

void ha_builder_define_parameters(HaBuilder *builder) {
  HaGraph *graph = builder->graph;
  for (guint i = 0; i < graph->n_parameters; i++) {
    HaEntity *entity = builder->parameters->pdata[i];
    if (entity->value && !entity->excused)
      define_parameter(builder, entity, &graph->parameters[i]);
  }
}

void ha_graph_update_values(const HaGraph *graph, double *values) {
  for (guint i = 0; i < graph->n_parameters; i++) {
    const HaParameter *parameter = &graph->parameters[i];
    if (parameter->definition && parameter->definition->op != HA_OP_NUMBER)
      values[parameter->symbol->symbol->index] = ha_expr_evaluate(parameter->definition, values);
  }
}
