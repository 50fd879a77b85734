/* An FMU's modelDescription.xml and buildDescription.xml. Version 2 refers to a variable by its
 * place counted from 1, and version 3 by its value reference, which is its place. */
#include "base/number.h"
#include "config.h"
#include "exchange/fmu-private.h"
#include "expr/unit.h"

#include <math.h>

#define XML_HEAD "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

typedef struct {
  const HaFmuExport *export;
  const HaFmuModel *model;
  bool is_2;
  GString *out;
} Writer;

/* XML cannot hold control characters, even escaped. */
static void put_text(GString *out, const char *name, const char *text) {
  if (!text)
    return;
  g_autoptr(GString) plain = g_string_new(NULL);
  for (; *text; text = g_utf8_next_char(text)) {
    gunichar c = g_utf8_get_char(text);
    g_string_append_unichar(plain, g_unichar_iscntrl(c) || c == 0xfffe || c == 0xffff ? ' ' : c);
  }
  g_autofree char *escaped = g_markup_escape_text(plain->str, -1);
  g_string_append_printf(out, " %s=\"%s\"", name, escaped);
}

static void put_number(GString *out, const char *name, double value) {
  char text[HA_NUMBER_SIZE];
  ha_number_format(text, value);
  put_text(out, name, isfinite(value) ? text : value > 0 ? "INF" : "-INF");
}

/* As other tools spell units. */
static char *spell_unit(const char *unit) {
  static const char *const SPELLINGS[][2] = {{"·", "."}, {"²", "2"}, {"³", "3"}, {"⁴", "4"},
                                             {"⁵", "5"}, {"⁻", "-"}, {"¹", "1"}, {"Ω", "Ohm"}};
  GString *text = g_string_new(unit);
  for (guint i = 0; i < G_N_ELEMENTS(SPELLINGS); i++)
    g_string_replace(text, SPELLINGS[i][0], SPELLINGS[i][1], 0);
  return g_string_free(text, FALSE);
}

static void put_base_unit(GString *out, const char *unit) {
  static const char *const BASES[HA_N_BASE_UNITS] = {"kg", "m", "s", "A", "K", "mol"};
  HaUnit parsed;
  if (!ha_unit_parse(unit, &parsed, NULL))
    return;
  const float *exponents = parsed.dimension.exponents;
  for (guint i = 0; i < HA_N_BASE_UNITS; i++)
    if (exponents[i] != floorf(exponents[i]))
      return;
  g_string_append(out, "<BaseUnit");
  for (guint i = 0; i < HA_N_BASE_UNITS; i++)
    if (exponents[i] != 0)
      put_number(out, BASES[i], exponents[i]);
  if (g_str_has_prefix(unit, "rad"))
    put_number(out, "rad", 1);
  g_string_append(out, "/>");
}

static void put_units(const Writer *it) {
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_string_append(it->out, "  <UnitDefinitions>\n");
  for (int i = 0; i < it->model->n_variables; i++) {
    const char *unit = it->export->facts[i].unit;
    g_autofree char *name = unit ? spell_unit(unit) : NULL;
    if (!unit || !g_hash_table_add(seen, g_strdup(name)))
      continue;
    g_string_append(it->out, "    <Unit");
    put_text(it->out, "name", name);
    g_string_append_c(it->out, '>');
    put_base_unit(it->out, unit);
    g_string_append(it->out, "</Unit>\n");
  }
  g_string_append(it->out, "  </UnitDefinitions>\n");
}

static const char *describe_role(HaFmuRole role, const HaFmuFacts *facts) {
  switch (role) {
  case HA_FMU_TIME:
    return " causality=\"independent\" variability=\"continuous\"";
  case HA_FMU_PARAMETER:
    return " causality=\"parameter\" variability=\"tunable\" initial=\"exact\"";
  case HA_FMU_DERIVED:
    return facts->constant ? " causality=\"local\" variability=\"constant\" initial=\"exact\""
                           : " causality=\"calculatedParameter\" variability=\"tunable\" "
                             "initial=\"calculated\"";
  case HA_FMU_INPUT:
    return " causality=\"input\" variability=\"continuous\"";
  default:
    return facts->result < 0 ? " causality=\"local\" initial=\"calculated\""
                             : " causality=\"output\" initial=\"calculated\"";
  }
}

static void put_variable(const Writer *it, int place) {
  const HaFmuVariable *variable = &it->model->variables[place];
  const HaFmuFacts *facts = &it->export->facts[place];
  const HaTape *tape = &it->model->tape;
  GString *out = it->out;
  g_string_append(out, it->is_2 ? "    <ScalarVariable" : "    <Float64");
  put_text(out, "name", variable->name);
  g_string_append_printf(out, " valueReference=\"%d\"%s", place,
                         describe_role(variable->role, facts));
  put_text(out, "description", facts->description);
  g_string_append(out, it->is_2 ? "><Real" : "");
  g_autofree char *unit = facts->unit ? spell_unit(facts->unit) : NULL;
  put_text(out, "unit", unit);
  if (variable->role == HA_FMU_PARAMETER || variable->role == HA_FMU_INPUT || facts->constant)
    put_number(out, "start", facts->start);
  if (variable->role == HA_FMU_RATE)
    g_string_append_printf(out, " derivative=\"%u\"", facts->state + it->is_2);
  if (variable->role == HA_FMU_STATE)
    put_number(out, "nominal", it->model->nominals[variable->index]);
  if (variable->role == HA_FMU_STATE && (tape->n_rules > 0 || ha_tape_ties_stores(tape)))
    put_text(out, "reinit", "true");
  g_string_append(out, it->is_2 ? "/></ScalarVariable>\n" : "/>\n");
}

static void free_string(gpointer string) {
  g_string_free(string, TRUE);
}

/* By result. The inputs and then the states follow each other among the variables. An input that
 * moves the states may move anything at once. */
static GPtrArray *list_dependencies(const Writer *it) {
  const HaFmuModel *model = it->model;
  const HaPattern *pattern = &it->export->dependence;
  GPtrArray *lists = g_ptr_array_new_with_free_func(free_string);
  for (int i = 0; i < model->outputs.n_results; i++)
    g_ptr_array_add(lists, g_string_new(NULL));
  for (int place = 0, column = 0; place < model->n_variables; place++) {
    HaFmuRole role = model->variables[place].role;
    if (role != HA_FMU_INPUT && role != HA_FMU_STATE)
      continue;
    bool moves_all = role == HA_FMU_INPUT && model->inputs[column].moves_states;
    const int first = pattern->column_start[column], end = pattern->column_start[column + 1];
    for (int k = 0; k < (moves_all ? model->outputs.n_results : end - first); k++) {
      GString *list = lists->pdata[moves_all ? k : pattern->rows[first + k]];
      g_string_append_printf(list, "%s%d", list->len ? " " : "", place + it->is_2);
    }
    column++;
  }
  return lists;
}

typedef enum { OUTPUTS, RATES, INITIAL_UNKNOWNS, INDICATORS, N_LISTS } List;

static bool is_listed(List list, HaFmuRole role, const HaFmuFacts *facts) {
  if (list == INITIAL_UNKNOWNS)
    return facts->result >= 0 || role == HA_FMU_STATE || role == HA_FMU_RATE ||
           (role == HA_FMU_DERIVED && !facts->constant);
  return list == OUTPUTS ? facts->result >= 0
                         : role == (list == RATES ? HA_FMU_RATE : HA_FMU_INDICATOR);
}

/* Where no dependencies are listed, the importer takes it that there may be any. */
static void put_structure(const Writer *it) {
  static const char *const GROUPS[] = {"Outputs", "Derivatives", "InitialUnknowns", NULL};
  static const char *const ITEMS[] = {"Output", "ContinuousStateDerivative", "InitialUnknown",
                                      "EventIndicator"};
  g_autoptr(GPtrArray) dependencies = list_dependencies(it);
  g_string_append(it->out, "  <ModelStructure>\n");
  for (List list = 0; list < N_LISTS; list++) {
    g_autoptr(GString) items = g_string_new(NULL);
    for (int i = 0; i < it->model->n_variables; i++) {
      const HaFmuFacts *facts = &it->export->facts[i];
      if (!is_listed(list, it->model->variables[i].role, facts))
        continue;
      if (it->is_2)
        g_string_append_printf(items, "      <Unknown index=\"%d\"", i + 1);
      else
        g_string_append_printf(items, "    <%s valueReference=\"%d\"", ITEMS[list], i);
      if (list == OUTPUTS)
        put_text(items, "dependencies", ((GString *)dependencies->pdata[facts->result])->str);
      g_string_append(items, "/>\n");
    }
    if (it->is_2 && items->len > 0)
      g_string_append_printf(it->out, "    <%s>\n%s    </%s>\n", GROUPS[list], items->str,
                             GROUPS[list]);
    else
      g_string_append(it->out, items->str);
  }
  g_string_append(it->out, "  </ModelStructure>\n");
}

static void put_interface(const Writer *it, const char *element, const char *abilities,
                          const char *const *sources) {
  g_string_append_printf(it->out, "  <%s modelIdentifier=\"%s\" %s %s>\n", element,
                         it->export->identifier, abilities,
                         it->is_2 ? "canGetAndSetFMUstate=\"true\" "
                                    "canNotUseMemoryManagementFunctions=\"true\""
                                  : "canGetAndSetFMUState=\"true\"");
  if (it->is_2) {
    g_string_append(it->out, "    <SourceFiles>\n");
    for (; *sources; sources++)
      g_string_append_printf(it->out, "      <File name=\"%s\"/>\n", *sources);
    g_string_append(it->out, "    </SourceFiles>\n");
  }
  g_string_append_printf(it->out, "  </%s>\n", element);
}

static void put_experiment(const Writer *it) {
  const HaSettings *settings = &it->export->study->graph->settings;
  g_string_append(it->out, "  <DefaultExperiment");
  put_number(it->out, "startTime", settings->start);
  put_number(it->out, "stopTime", settings->stop);
  put_number(it->out, "tolerance", settings->rtol);
  if (settings->points > 1)
    put_number(it->out, "stepSize",
               (settings->stop - settings->start) / (double)(settings->points - 1));
  g_string_append(it->out, "/>\n");
}

char *ha_fmu_describe_model(const HaFmuExport *export, const char *const *sources) {
  GString *out = g_string_new(XML_HEAD "<fmiModelDescription");
  const Writer it = {export, &export->model, export->version == 2, out};
  put_text(out, "fmiVersion", it.is_2 ? "2.0" : "3.0");
  put_text(out, "modelName", *export->request->name ? export->request->name : export->identifier);
  put_text(out, "description", export->study->graph->title);
  put_text(out, it.is_2 ? "guid" : "instantiationToken", export->model.token);
  put_text(out, "generationTool", "Halfarrow " HA_VERSION);
  put_text(out, "variableNamingConvention", "flat");
  if (it.is_2)
    g_string_append_printf(out, " numberOfEventIndicators=\"%d\"", export->model.n_indicators);
  g_string_append(out, ">\n");
  put_interface(&it, "ModelExchange",
                it.is_2 ? "completedIntegratorStepNotNeeded=\"false\""
                        : "needsCompletedIntegratorStep=\"true\"",
                sources);
  put_interface(&it, "CoSimulation", "canHandleVariableCommunicationStepSize=\"true\"", sources);
  put_units(&it);
  g_string_append(out, "  <LogCategories><Category name=\"logStatusError\"/></LogCategories>\n");
  put_experiment(&it);
  g_string_append(out, "  <ModelVariables>\n");
  for (int i = 0; i < export->model.n_variables; i++)
    put_variable(&it, i);
  g_string_append(out, "  </ModelVariables>\n");
  put_structure(&it);
  return g_string_free(g_string_append(out, "</fmiModelDescription>\n"), FALSE);
}

char *ha_fmu_describe_build(const HaFmuExport *export, const char *const *sources) {
  GString *out = g_string_new(XML_HEAD "<fmiBuildDescription fmiVersion=\"3.0\">\n");
  g_string_append_printf(out,
                         "  <BuildConfiguration modelIdentifier=\"%s\">\n"
                         "    <SourceFileSet language=\"C11\">\n",
                         export->identifier);
  for (; *sources; sources++)
    g_string_append_printf(out, "      <SourceFile name=\"%s\"/>\n", *sources);
  g_string_append(out, "      <IncludeDirectory name=\".\"/>\n"
                       "    </SourceFileSet>\n"
                       "    <Library name=\"m\" external=\"true\"/>\n"
                       "  </BuildConfiguration>\n"
                       "</fmiBuildDescription>\n");
  return g_string_free(out, FALSE);
}
