#include "run/knob.h"

#include "base/i18n.h"
#include "base/number.h"
#include "model/edit.h"
#include "model/probe.h"

#include <math.h>

enum { SHOWN_DIGITS = 5 };

/* A bare number is tried on a copy, where it can be found again with the unit that it was given. */
#define TRIAL "918273645"

static char *unit_of_trial(const HaStatement *statement) {
  for (guint i = 0; i < statement->n_arguments; i++)
    if (g_str_has_prefix(statement->arguments[i].text, TRIAL))
      return g_strdup(statement->arguments[i].value->text);
  return NULL;
}

static void find_value(HaKnob *knob, const HaDocument *document, const HaGraph *graph,
                       const HaStatement *statement, const char *key) {
  const HaArgument *argument = ha_statement_argument(statement, key);
  g_autoptr(HaProbe) probe = ha_probe_new(document, statement, argument);
  guint parameter = ha_graph_find_parameter(graph, knob->name);
  if (argument && argument->value && ha_syntax_names_anything(argument->value))
    knob->formula = g_strdup(argument->text);
  if (probe)
    knob->value = ha_probe_is_constant(probe) ? ha_probe_value(probe, 0) : NAN;
  else if (parameter != HA_NONE)
    knob->value = graph->values[graph->parameters[parameter].symbol->symbol->index];
  else
    knob->value = argument || statement->kind == HA_STATEMENT_INSTANCE ? NAN : 0;

  /* A start value has the unit of its variable: spring.q0 that of spring.q. */
  g_autofree char *variable_name = g_strdup(knob->name);
  if (key && statement->kind == HA_STATEMENT_ELEMENT)
    variable_name[strlen(variable_name) - strlen(strchr(key, '_') ? "_0" : "0")] = '\0';
  HaVariable variable = {0};
  if (!ha_graph_find_variable(graph, variable_name, &variable) || !variable.unit)
    variable.unit = probe ? ha_probe_unit(probe) : NULL;
  knob->si_unit = variable.unit && *variable.unit ? g_strdup(variable.unit) : NULL;
}

static HaKnob *begin_knob(const HaDocument *document, const char *name, GError **error) {
  g_autoptr(HaDocument) copy = ha_document_snapshot(document);
  if (!ha_edit_set_value(copy, name, TRIAL, error))
    return NULL;
  g_autofree char *first = g_strndup(name, strcspn(name, "."));
  HaKnob *knob = g_new0(HaKnob, 1);
  knob->name = g_strdup(name);
  knob->written_unit = unit_of_trial(ha_document_find(copy, HA_NO_ID, first));
  if (!knob->written_unit || !ha_unit_parse(knob->written_unit, &knob->unit, NULL))
    knob->unit = (HaUnit){.factor = 1};
  return knob;
}

HaKnob *ha_knob_new(const HaDocument *document, const HaGraph *graph, const char *name,
                    GError **error) {
  g_autoptr(HaKnob) knob = begin_knob(document, name, error);
  if (!knob)
    return NULL;
  g_auto(GStrv) parts = g_strsplit(name, ".", 2);
  const HaStatement *statement = ha_document_find(document, HA_NO_ID, parts[0]);
  if (statement->kind == HA_STATEMENT_INSTANCE && ha_graph_find_parameter(graph, name) == HA_NONE &&
      !ha_graph_find_variable(graph, name, &(HaVariable){0})) {
    g_set_error(error, HA_DOCUMENT_ERROR, HA_DOCUMENT_ERROR_NAME, _("“%s” has no parameter “%s”."),
                parts[0], parts[1]);
    return NULL;
  }
  find_value(knob, document, graph, statement, parts[1]);
  return g_steal_pointer(&knob);
}

void ha_knob_free(HaKnob *knob) {
  g_free(knob->name);
  g_free(knob->written_unit);
  g_free(knob->si_unit);
  g_free(knob->formula);
  g_free(knob);
}

const HaKnob *ha_knob_add(GPtrArray *knobs, const HaDocument *document, const HaGraph *graph,
                          const char *name, GError **error) {
  for (guint i = 0; i < knobs->len; i++)
    if (g_str_equal(((const HaKnob *)knobs->pdata[i])->name, name)) {
      g_set_error(error, HA_DOCUMENT_ERROR, HA_DOCUMENT_ERROR_NAME, _("“%s” is chosen twice."),
                  name);
      return NULL;
    }
  HaKnob *knob = ha_knob_new(document, graph, name, error);
  if (knob)
    g_ptr_array_add(knobs, knob);
  return knob;
}

bool ha_knob_exists(const HaDocument *document, const char *name) {
  g_autoptr(HaDocument) copy = ha_document_snapshot(document);
  return ha_edit_set_value(copy, name, TRIAL, NULL);
}

static void add_joined(GStrvBuilder *names, const char *name, const char *key) {
  g_autofree char *joined = g_strconcat(name, ".", key, NULL);
  g_strv_builder_add(names, joined);
}

static void list_starts(GStrvBuilder *names, const HaStatement *statement, const HaGraph *graph) {
  static const char *const keys[] = {"q0", "p0", "e0", "f0", "x0"};
  bool given = false;
  for (guint i = 0; i < G_N_ELEMENTS(keys); i++)
    if (ha_statement_argument(statement, keys[i]) && statement->kind != HA_STATEMENT_INSTANCE) {
      add_joined(names, statement->name, keys[i]);
      given = true;
    }
  guint index = ha_graph_find_element(graph, statement->name);
  const HaElement *element = index == HA_NONE ? NULL : &graph->elements[index];
  if (!given && element && element->n_ports == 1 && element->ports[0].stored)
    add_joined(names, statement->name, element->ports[0].stores_momentum ? "p0" : "q0");
}

static void list_component_parameters(GStrvBuilder *names, const HaDocument *document,
                                      const HaGraph *graph) {
  for (guint i = 0; i < graph->n_parameters; i++) {
    const HaOrigin *origin = &graph->parameters[i].origin;
    const char *dot = strchr(origin->path, '.');
    const HaStatement *declared = ha_document_get(document, origin->id);
    bool is_inner = declared && (declared->kind == HA_STATEMENT_PARAM ||
                                 declared->kind == HA_STATEMENT_ELEMENT);
    if (dot && !strchr(dot + 1, '.') && !is_inner &&
        ha_graph_find_element(graph, origin->path) == HA_NONE)
      g_strv_builder_add(names, origin->path);
  }
}

GStrv ha_knob_list(const HaDocument *document, const HaGraph *graph) {
  enum { PARAMETERS, VALUES, STARTS, N_PASSES };
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (int pass = 0; pass < N_PASSES; pass++) {
    for (guint i = 0; i < ha_document_n_statements(document); i++) {
      const HaStatement *statement = ha_document_statement(document, i);
      if (statement->scope != HA_NO_ID || !statement->name || statement->faulty ||
          statement->kind == HA_STATEMENT_COMPONENT)
        continue;
      bool has_value =
          (statement->kind == HA_STATEMENT_ELEMENT || statement->kind == HA_STATEMENT_INPUT) &&
          ha_statement_argument(statement, NULL);
      if (pass == STARTS)
        list_starts(names, statement, graph);
      else if (pass == VALUES ? has_value : statement->kind == HA_STATEMENT_PARAM)
        g_strv_builder_add(names, statement->name);
    }
    if (pass == VALUES)
      list_component_parameters(names, document, graph);
  }
  return g_strv_builder_end(names);
}

bool ha_knob_check_unit(const HaKnob *knob, const HaUnit *unit, GError **error) {
  if (!knob->written_unit || ha_dimension_equal(knob->unit.dimension, unit->dimension))
    return true;
  g_autofree char *given = ha_dimension_to_text(unit->dimension);
  g_set_error(error, HA_DOCUMENT_ERROR, HA_DOCUMENT_ERROR_UNFIT,
              _("“%s” is in %s, so it cannot take values in %s."), knob->name, knob->written_unit,
              given);
  return false;
}

static bool holds_unit(const HaSyntax *syntax) {
  bool found = syntax->kind == HA_SYNTAX_NUMBER && syntax->text;
  for (guint i = 0; i < syntax->n_args && !found; i++)
    found = holds_unit(syntax->args[i]);
  return found;
}

bool ha_knob_check_formula(const HaKnob *knob, const char *text, const HaSyntax *syntax,
                           GError **error) {
  if (ha_unit_is_si(&knob->unit) || ha_syntax_names_anything(syntax) || holds_unit(syntax))
    return true;
  g_set_error(error, HA_DOCUMENT_ERROR, HA_DOCUMENT_ERROR_UNFIT,
              _("“%s” is a formula, so it is in SI, and not in %s as a bare number would be. Write "
                "it as one number."),
              text, knob->written_unit);
  return false;
}

bool ha_knob_check_text(const HaDocument *document, const char *name, const char *text,
                        GError **error) {
  g_autoptr(HaArena) arena = ha_arena_new();
  const HaSyntax *syntax = ha_syntax_parse(arena, text, &(HaSyntaxError){0});
  const HaSyntax *number = ha_syntax_without_minus(syntax);
  if (!number || (number->kind == HA_SYNTAX_NUMBER && !number->text))
    return true;
  g_autoptr(HaKnob) knob = begin_knob(document, name, NULL);
  HaUnit unit;
  if (knob && number->kind != HA_SYNTAX_NUMBER)
    return ha_knob_check_formula(knob, text, syntax, error);
  return !knob || !ha_unit_parse(number->text, &unit, NULL) ||
         ha_knob_check_unit(knob, &unit, error);
}

double ha_knob_as_written(const HaKnob *knob, double value) {
  return (value - knob->unit.offset) / knob->unit.factor / pow(10, knob->unit.decades);
}

const char *ha_knob_shown_unit(const HaKnob *knob) {
  return knob->written_unit ? knob->written_unit : knob->si_unit;
}

bool ha_knob_set(const HaKnob *knob, HaDocument *document, HaKnobValue value, GError **error) {
  if (value.text)
    return ha_edit_set_value(document, knob->name, value.text, error);
  char number[HA_NUMBER_SIZE];
  ha_number_format(number, value.number);
  /* The brackets keep it from taking the written unit. */
  g_autofree char *text = g_strconcat("(", number, ")", NULL);
  return ha_edit_set_value(document, knob->name, text, error);
}

char *ha_knob_describe_values(const GPtrArray *knobs, const HaKnobValue *values, guint left_out) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < knobs->len; i++) {
    const HaKnob *knob = knobs->pdata[i];
    char number[HA_NUMBER_SIZE];
    if (i == left_out)
      continue;
    g_string_append_printf(
        text, "%s%s = %s", text->len ? ", " : "", knob->name,
        values[i].text
            ? values[i].text
            : ha_number_round(number, ha_knob_as_written(knob, values[i].number), SHOWN_DIGITS));
    if (!values[i].text && ha_knob_shown_unit(knob))
      g_string_append_printf(text, " %s", ha_knob_shown_unit(knob));
  }
  return g_string_free(text, FALSE);
}
