/* The model, its sections and its declarations. */
#include "exchange/modelica-reader.h"

#include "base/i18n.h"

#include <math.h>
#include <string.h>

static const char CLASSES[] =
    "model block class function package record connector operator expandable";
static const char SECTIONS[] = "equation algorithm initial public protected";

GPtrArray *ha_mo_new_list(HaMoReader *self) {
  GPtrArray *list = g_ptr_array_new();
  g_ptr_array_add(self->lists, list);
  return list;
}

static bool at_end(const HaMoReader *self) {
  return ha_mo_peek(self, 0)->kind == HA_MO_END;
}

static const char *read_description(HaMoReader *self) {
  if (self->failed || ha_mo_peek(self, 0)->kind != HA_MO_STRING)
    return NULL;
  g_autoptr(GString) text = g_string_new(ha_mo_advance(self)->text);
  while (ha_mo_peek(self, 1)->kind == HA_MO_STRING && ha_mo_accept(self, "+"))
    g_string_append(text, ha_mo_advance(self)->text);
  return ha_arena_strdup(self->arena, text->str);
}

static void read_experiment(HaMoReader *self) {
  static const char *const keys[] = {"StartTime", "StopTime", "Interval", "Tolerance"};
  double *const values[] = {&self->start, &self->stop, &self->interval, &self->tolerance};
  do {
    const HaMoToken *key = ha_mo_peek(self, 0);
    for (guint i = 0; i < G_N_ELEMENTS(keys); i++) {
      if (!ha_mo_accept(self, keys[i]) || !ha_mo_expect(self, "="))
        continue;
      double sign = ha_mo_accept(self, "-") ? -1 : 1;
      const HaMoToken *number = ha_mo_peek(self, 0);
      if (number->kind == HA_MO_NUMBER && ha_mo_is_among(ha_mo_peek(self, 1)->text, ", )"))
        *values[i] = sign * g_ascii_strtod(number->text, NULL);
      else
        ha_diagnostics_add(self->notes, HA_SEVERITY_WARNING, key->position,
                           _("“%s” is left out, as it is not a plain number."), key->text);
    }
    ha_mo_skip_to(self, ", )");
  } while (ha_mo_accept(self, ","));
  ha_mo_expect(self, ")");
}

const char *ha_mo_read_comment(HaMoReader *self) {
  const char *description = read_description(self);
  if (!ha_mo_accept(self, "annotation") || !ha_mo_expect(self, "("))
    return description;
  do {
    if (ha_mo_accept(self, "experiment") && ha_mo_accept(self, "("))
      read_experiment(self);
    ha_mo_skip_to(self, ", )");
  } while (ha_mo_accept(self, ","));
  ha_mo_expect(self, ")");
  return description;
}

void ha_mo_end_statement(HaMoReader *self) {
  if (ha_mo_expect(self, ";"))
    return;
  while (!at_end(self) && !ha_mo_at(self, "; equation"))
    self->next++;
  self->failed = at_end(self);
  ha_mo_accept(self, ";");
}

static void read_attribute(HaMoReader *self, HaMoVariable *variable) {
  while (ha_mo_accept(self, "each final"))
    continue;
  const HaMoToken *key = ha_mo_advance(self);
  if (!ha_mo_is_among(
          key->text, "start fixed unit displayUnit quantity min max nominal stateSelect unbounded"))
    ha_mo_fail(self, key->position, _("“%s” is not an attribute that can be imported."), key->text);
  if (!ha_mo_expect(self, "="))
    return;
  if (g_str_equal(key->text, "start")) {
    variable->start = ha_mo_read_expression(self);
  } else if (g_str_equal(key->text, "unit")) {
    variable->unit = read_description(self);
  } else if (g_str_equal(key->text, "fixed")) {
    variable->fixed = ha_mo_at(self, "true");
    if (!ha_mo_accept(self, "true false") || (variable->is_parameter && !variable->fixed))
      ha_mo_fail(self, key->position,
                 _("“fixed” must be true, or on a variable false. A parameter that is found at the "
                   "start cannot be imported."));
  } else {
    ha_mo_skip_to(self, ", )");
  }
}

static void read_attributes(HaMoReader *self, HaMoVariable *variable) {
  if (ha_mo_at(self, "["))
    ha_mo_fail(self, ha_mo_peek(self, 0)->position,
               _("Arrays cannot be imported. Write one variable for each element."));
  if (!ha_mo_accept(self, "(") || ha_mo_accept(self, ")"))
    return;
  do
    read_attribute(self, variable);
  while (ha_mo_accept(self, ","));
  ha_mo_expect(self, ")");
}

/* NULL unless it is a number; else the attributes that it brings. */
static const HaMoVariable *find_type(const HaMoReader *self, const char *name) {
  static const HaMoVariable plain = {0};
  for (guint i = 0; i < self->types->len; i++)
    if (g_str_equal(((const HaMoVariable *)self->types->pdata[i])->name, name))
      return self->types->pdata[i];
  bool is_number =
      ha_mo_is_among(name, "Real Integer Boolean") || g_str_has_prefix(name, "SI.") ||
      g_str_has_prefix(name, "Modelica.Units.") || g_str_has_prefix(name, "Modelica.SIunits.") ||
      ha_mo_is_among(name,
                     "Modelica.Blocks.Interfaces.RealInput Modelica.Blocks.Interfaces.RealOutput");
  return is_number ? &plain : NULL;
}

static HaMoVariable read_type(HaMoReader *self) {
  HaPosition position = ha_mo_peek(self, 0)->position;
  const char *name = ha_mo_read_name(self);
  const HaMoVariable *type = name ? find_type(self, name) : NULL;
  if (name && !type)
    ha_mo_fail(self, position,
               _("“%s” cannot be imported: only Real, Integer and Boolean can, and the types of "
                 "units. Flatten a model of components in a Modelica tool first."),
               name);
  HaMoVariable variable = type ? *type : (HaMoVariable){0};
  const char *last = name && type && !type->name ? strrchr(name, '.') : NULL;
  variable.is_temperature |=
      last && ha_mo_is_among(last + 1, "Temperature ThermodynamicTemperature Temp_K");
  variable.is_input = name && g_str_has_suffix(name, ".RealInput");
  variable.is_output = name && g_str_has_suffix(name, ".RealOutput");
  return variable;
}

static void read_declaration(HaMoReader *self) {
  bool is_parameter = false, is_input = false, is_output = false;
  if (ha_mo_at(self, "flow stream inner outer redeclare replaceable extends"))
    ha_mo_fail(self, ha_mo_peek(self, 0)->position,
               _("“%s” cannot be imported. Flatten the model in a Modelica tool first."),
               ha_mo_peek(self, 0)->text);
  while (!self->failed && ha_mo_at(self, "final parameter constant discrete input output")) {
    is_parameter |= ha_mo_at(self, "parameter constant");
    is_input |= ha_mo_at(self, "input");
    is_output |= ha_mo_at(self, "output");
    self->next++;
  }
  HaMoVariable type = read_type(self);
  do {
    HaMoVariable *variable = ha_arena_copy(self->arena, &type, sizeof type);
    variable->is_parameter = is_parameter;
    variable->is_input |= is_input;
    variable->is_output |= is_output;
    variable->position = ha_mo_peek(self, 0)->position;
    variable->name = ha_mo_at(self, "[") ? NULL : ha_mo_read_name(self);
    read_attributes(self, variable);
    if (ha_mo_accept(self, "="))
      variable->binding = ha_mo_read_expression(self);
    variable->description = ha_mo_read_comment(self);
    if (variable->name)
      g_ptr_array_add(self->variables, variable);
  } while (ha_mo_accept(self, ","));
}

static void read_type_definition(HaMoReader *self) {
  const char *name = ha_mo_read_name(self);
  ha_mo_expect(self, "=");
  HaMoVariable type = read_type(self);
  type.name = name;
  read_attributes(self, &type);
  if (name)
    g_ptr_array_add(self->types, ha_arena_copy(self->arena, &type, sizeof type));
}

static void read_import(HaMoReader *self) {
  const char *name = ha_mo_read_name(self);
  const char *meaning = ha_mo_accept(self, "=") ? ha_mo_read_name(self) : name;
  if (ha_mo_at(self, "."))
    ha_mo_fail(self, ha_mo_peek(self, 0)->position,
               _("Import each name by itself, as in “import Modelica.Constants.pi;”."));
  if (name && meaning)
    g_hash_table_insert(self->imports,
                        (gpointer)(strrchr(name, '.') ? strrchr(name, '.') + 1 : name),
                        (gpointer)meaning);
}

/* Leaves its last semicolon. */
static void refuse_class(HaMoReader *self) {
  const HaMoToken *kind = ha_mo_peek(self, 0);
  while (ha_mo_at(self, CLASSES))
    self->next++;
  const char *name = ha_mo_advance(self)->text;
  ha_mo_fail(
      self, kind->position,
      _("The %s “%s” cannot be imported. The file must hold one flat model, and nothing else."),
      kind->text, name);
  bool is_short = ha_mo_at(self, "=");
  while (!is_short && !at_end(self) &&
         !(ha_mo_at(self, "end") && g_str_equal(ha_mo_peek(self, 1)->text, name)))
    self->next++;
}

static void read_element(HaMoReader *self) {
  while (ha_mo_accept(self, "encapsulated partial pure impure"))
    continue;
  if (ha_mo_at(self, CLASSES))
    refuse_class(self);
  else if (ha_mo_accept(self, "type"))
    read_type_definition(self);
  else if (ha_mo_accept(self, "import"))
    read_import(self);
  else if (!ha_mo_at(self, "annotation"))
    read_declaration(self);
  ha_mo_read_comment(self);
  ha_mo_end_statement(self);
}

static bool at_end_of_model(const HaMoReader *self) {
  return at_end(self) ||
         (ha_mo_at(self, "end") && !ha_mo_is_among(ha_mo_peek(self, 1)->text, "if when for while"));
}

static bool at_section(const HaMoReader *self) {
  return ha_mo_at(self, SECTIONS) &&
         !(ha_mo_at(self, "initial") && g_str_equal(ha_mo_peek(self, 1)->text, "("));
}

static void refuse_algorithm(HaMoReader *self, HaPosition position) {
  ha_mo_fail(self, position, _("An algorithm cannot be imported. Write it as equations."));
  self->failed = false;
  while (!at_end_of_model(self) && !at_section(self))
    self->next++;
}

static void read_sections(HaMoReader *self) {
  bool in_equations = false, initial = false;
  while (!at_end_of_model(self)) {
    HaPosition position = ha_mo_peek(self, 0)->position;
    if (at_section(self)) {
      initial = ha_mo_accept(self, "initial");
      in_equations = ha_mo_at(self, "equation");
      if (g_str_equal(ha_mo_advance(self)->text, "algorithm"))
        refuse_algorithm(self, position);
    } else if (in_equations) {
      ha_mo_read_equation(self, initial);
    } else {
      read_element(self);
    }
  }
}

static void read_model(HaMoReader *self) {
  self->name = ha_mo_read_name(self);
  self->description = read_description(self);
  self->failed = false;
  read_sections(self);
  ha_mo_expect(self, "end");
  HaPosition position = ha_mo_peek(self, 0)->position;
  const char *name = ha_mo_read_name(self);
  if (name && self->name && !g_str_equal(name, self->name))
    ha_mo_fail(self, position, _("The model “%s” must end with its own name."), self->name);
}

void ha_mo_read(HaMoReader *self, const char *text, HaDiagnostics *notes) {
  *self = (HaMoReader){.arena = ha_arena_new(),
                       .expressions = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
                       .lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
                       .notes = notes,
                       .tokens = g_array_new(FALSE, FALSE, sizeof(HaMoToken)),
                       .imports = g_hash_table_new(g_str_hash, g_str_equal),
                       .start = NAN,
                       .stop = NAN,
                       .interval = NAN,
                       .tolerance = NAN};
  GPtrArray **lists[] = {&self->types, &self->variables, &self->equations, &self->initial_equations,
                         &self->whens};
  for (guint i = 0; i < G_N_ELEMENTS(lists); i++)
    *lists[i] = ha_mo_new_list(self);
  ha_mo_tokenize(self, text);
  while (!self->failed && !at_end(self)) {
    ha_mo_accept(self, "encapsulated final");
    if (ha_mo_accept(self, "within"))
      ha_mo_skip_to(self, ";");
    else if (!self->name && ha_mo_accept(self, "model block class"))
      read_model(self);
    else if (ha_mo_at(self, CLASSES))
      refuse_class(self);
    else if (ha_mo_accept(self, "type"))
      read_type_definition(self);
    else
      break;
    ha_mo_end_statement(self);
  }
  if (!ha_diagnostics_block(notes) && (!self->name || !at_end(self)))
    ha_mo_fail(
        self, ha_mo_peek(self, 0)->position,
        _("The file must hold one model, from “model Name” to “end Name;”, and nothing else."));
}

void ha_mo_clear(HaMoReader *self) {
  g_hash_table_unref(self->imports);
  g_array_unref(self->tokens);
  g_ptr_array_unref(self->lists);
  g_ptr_array_unref(self->expressions);
  ha_arena_free(self->arena);
}
