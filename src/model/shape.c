/* How many ports each element has, and what they store, as its declaration shows. */
#include "base/i18n.h"
#include "model/builder.h"

enum { STORES_Q = 1, STORES_P = 2 };

/* What the names in an element's brackets say. */
typedef struct {
  HaKind kind;
  bool unnumbered;
  GByteArray *stores; /* STORES_ flags by port */
} Survey;

static void reach_port(Survey *survey, guint number) {
  static const guint8 nothing = 0;
  while (survey->stores->len < number)
    g_byte_array_append(survey->stores, &nothing, 1);
}

static void note_stored(Survey *survey, const char *text, bool adds_ports) {
  HaOwnName name;
  if (!ha_own_name_parse(text, &name))
    return;
  bool q = name.letter == 'q' && survey->kind != HA_KIND_I;
  bool p = name.letter == 'p' && survey->kind != HA_KIND_C;
  if (!q && !p)
    return;
  survey->unnumbered |= adds_ports && name.number == 0;
  guint number = MAX(name.number, 1);
  if (adds_ports)
    reach_port(survey, number);
  if (number <= survey->stores->len)
    survey->stores->data[number - 1] |= q ? STORES_Q : STORES_P;
}

static void note_in_energy(const HaSyntax *name, gpointer survey) {
  note_stored(survey, name->text, true);
}

static void note_in_law(const HaSyntax *name, gpointer survey) {
  note_stored(survey, name->text, false);
}

static void survey_arguments(Survey *survey, const HaStatement *statement) {
  const HaArgument *energy = ha_statement_argument(statement, "energy");
  if (energy && energy->value && ha_kind_is_store(survey->kind)) {
    ha_syntax_visit_names(energy->value, note_in_energy, survey);
    return;
  }
  for (guint i = 0; i < statement->n_arguments; i++) {
    const char *key = statement->arguments[i].key;
    HaOwnName name;
    if (key && ha_own_name_parse(key, &name)) {
      survey->unnumbered |= name.number == 0;
      reach_port(survey, MAX(name.number, 1));
    }
  }
  for (guint i = 0; i < statement->n_arguments; i++) {
    const HaArgument *argument = &statement->arguments[i];
    if (argument->key && argument->value) {
      note_stored(survey, argument->key, false);
      ha_syntax_visit_names(argument->value, note_in_law, survey);
    }
  }
}

static void check_stores(HaBuilder *builder, HaEntity *entity, const Survey *survey) {
  HaSite site = entity->site;
  bool by_energy = ha_statement_argument(site.statement, "energy") != NULL;
  if (!by_energy && survey->kind != HA_KIND_IC)
    return;
  for (guint i = 0; i < survey->stores->len && !entity->excused; i++) {
    guint8 stores = survey->stores->data[i];
    if (stores == (STORES_Q | STORES_P))
      ha_builder_error(builder, site, site.statement->name_start, entity->path,
                       _("Port %u of “%s” stores either q%u or p%u, not both. Give one of them a "
                         "port of its own."),
                       i + 1, entity->path, i + 1, i + 1);
    else if (!stores)
      ha_builder_error(builder, site, site.statement->name_start, entity->path,
                       _("Port %u of “%s” stores nothing, as neither q%u nor p%u appears. Number "
                         "the ports from 1, without gaps."),
                       i + 1, entity->path, i + 1, i + 1);
    entity->excused = stores != STORES_Q && stores != STORES_P;
  }
}

static void make_ports(HaBuilder *builder, HaElement *element, guint count) {
  element->n_ports = count;
  element->ports = ha_arena_array(builder->arena, HaPort, count);
  for (guint i = 0; i < count; i++)
    element->ports[i] =
        (HaPort){.bond = HA_NONE, .inward = true, .stores_momentum = element->kind == HA_KIND_I};
}

static void shape_field(HaBuilder *builder, HaEntity *entity, HaElement *element) {
  g_autoptr(GByteArray) stores = g_byte_array_new();
  Survey survey = {element->kind, false, stores};
  survey_arguments(&survey, entity->site.statement);
  if (survey.unnumbered)
    g_byte_array_set_size(stores, 1);
  entity->numbered = stores->len > 0 && !survey.unnumbered;
  if (ha_kind_is_store(element->kind))
    check_stores(builder, entity, &survey);
  make_ports(builder, element, MAX(stores->len, 1));
  for (guint i = 0; i < stores->len && element->kind == HA_KIND_IC; i++)
    element->ports[i].stores_momentum = stores->data[i] == STORES_P;
}

static void shape_element(HaBuilder *builder, HaEntity *entity, HaElement *element) {
  const HaStatement *statement = entity->site.statement;
  element->origin = ha_builder_origin(entity->site, statement->name_start, entity->path);
  element->kind = statement->element;
  switch (ha_kind_info(element->kind)->ports) {
  case HA_PORTS_ANY:
    break;
  case HA_PORTS_IN_AND_OUT:
    make_ports(builder, element, 2);
    element->ports[1].inward = false;
    entity->numbered = true;
    break;
  case HA_PORTS_ONE_IN_OR_FIELD:
  case HA_PORTS_FIELD:
    if (entity->value)
      make_ports(builder, element, 1);
    else
      shape_field(builder, entity, element);
    break;
  default:
    make_ports(builder, element, 1);
  }
}

void ha_builder_shape_elements(HaBuilder *builder) {
  HaGraph *graph = builder->graph;
  graph->n_elements = builder->elements->len;
  graph->elements = ha_arena_array(builder->arena, HaElement, graph->n_elements);
  for (guint i = 0; i < graph->n_elements; i++)
    shape_element(builder, builder->elements->pdata[i], &graph->elements[i]);
}
