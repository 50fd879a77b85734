/* The pages of all statements but elements. */
#include "app/inspector-private.h"
#include "model/fmu-block.h"

static const struct {
  const char *title, *hint;
} kinds[] = {
    [HA_STATEMENT_USE] = {N_("Used File"), N_("Its components can be placed in this model.")},
    [HA_STATEMENT_PARAM] = {N_("Parameter"),
                            N_("A constant: a number such as 2 [kg], or a formula in other "
                               "parameters.")},
    [HA_STATEMENT_INPUT] = {N_("Input"), N_("A signal that may be driven from outside the model.")},
    [HA_STATEMENT_SIGNAL] =
        {N_("Signal"), N_("A formula in t, parameters, signals and variables such as mass.f.")},
    [HA_STATEMENT_OUTPUT] = {N_("Output"), N_("A signal that is offered to the outside.")},
    [HA_STATEMENT_STATE] = {N_("Integrator"), N_("A signal that changes at the given rate.")},
    [HA_STATEMENT_VAR] = {N_("Unknown"),
                          N_("Equations decide it. A start value holds exactly; a guess only "
                             "starts the search.")},
    [HA_STATEMENT_EQUATION] = {N_("Equation"),
                               N_("Differential or algebraic, as in m * der(y) = -c * y^3.")},
    [HA_STATEMENT_WHEN] = {N_("Event"),
                           N_("Resets states as its condition turns true, as in: height < 0 then "
                              "ball.p = -0.8 * ball.p")},
    [HA_STATEMENT_COMPONENT] = {N_("Component"), NULL},
    [HA_STATEMENT_PORT] = {N_("Port"), N_("It takes one bond inside the component and one outside, "
                                          "and both point the same way through it.")},
    [HA_STATEMENT_NOTE] = {N_("Note"), N_("A remark on the drawing, with no effect on the model.")},
    [HA_STATEMENT_PLOT] = {N_("Chart"), NULL},
};

const char *ha_statement_kind_title(const HaStatement *statement) {
  if (statement->kind == HA_STATEMENT_ELEMENT)
    return _(ha_kind_info(statement->element)->title);
  if (statement->kind == HA_STATEMENT_INSTANCE)
    return ha_statement_fmu(statement) ? _("FMU") : statement->type;
  return kinds[statement->kind].title ? _(kinds[statement->kind].title) : _("Line of the File");
}

static HaInspectorField *add_field(HaInspector *self, HaSlotKind kind, const HaStatement *statement,
                                   const char *key, HaFieldLabels labels) {
  return ha_form_field(self->form, (HaSlot){.kind = kind, .id = statement->id, .key = key}, labels);
}

static HaFieldLabels description_labels(void) {
  return (HaFieldLabels){_("Description"), NULL, _("optional")};
}

void ha_inspector_describe_identity(HaInspector *self, const HaStatement *statement) {
  ha_form_group(self->form, "identity");
  if (statement->name)
    self->name_field =
        add_field(self, HA_SLOT_NAME, statement, NULL, (HaFieldLabels){.title = _("Name")});
  add_field(self, HA_SLOT_DESCRIPTION, statement, NULL, description_labels());
}

void ha_inspector_describe_parameter(HaInspector *self, const HaStatement *component,
                                     const HaArgument *parameter) {
  ha_inspector_set_heading(self, _("Parameter"), component->name);
  ha_form_group(self->form, "identity");
  self->name_field = add_field(self, HA_SLOT_PARAMETER_NAME, component, parameter->key,
                               (HaFieldLabels){.title = _("Name")});
  add_field(self, HA_SLOT_PARAMETER_DESCRIPTION, component, parameter->key, description_labels());
  ha_form_group(self->form, "value");
  self->main_field = add_field(self, HA_SLOT_DEFAULT, component, parameter->key,
                               (HaFieldLabels){_("Default"), NULL, _("none")});
  ha_inspector_list_faults(self, component->id);
  ha_form_hint(self->form, _("Each use of the component may give it another value, or a signal."));
}

static void open_definition(HaInspector *self, const HaFormCommand *command, guint choice) {
  const HaStatement *statement = ha_document_get(self->document, command->id);
  if (statement)
    ha_session_enter(self->session, command->number, statement->type ? statement->name : NULL);
}

static void add_opener(HaInspector *self, const HaStatement *statement,
                       const HaStatement *component) {
  g_autofree char *title = g_strdup_printf(_("Open “%s”"), component->name);
  ha_form_group(self->form, "definition");
  ha_form_link(self->form, title, NULL, HA_ICON_DETAILS,
               (HaFormCommand){open_definition, statement->id, component->id});
}

static void add_line(HaInspector *self, const HaStatement *statement) {
  g_autofree char *title =
      g_strdup_printf(_("Line %d"), ha_document_position(self->document, statement, 0).line);
  HaInspectorField *field =
      add_field(self, HA_SLOT_LINE, statement, NULL, (HaFieldLabels){.title = title});
  if (!self->main_field)
    self->main_field = field;
}

/* An argument that is misspelt, repeated or otherwise without a field is reached through its line.
 */
static void add_line_if_needed(HaInspector *self, const HaStatement *statement) {
  for (guint i = 0; i < statement->n_arguments; i++) {
    const HaArgument *argument = &statement->arguments[i];
    bool is_choice = statement->kind == HA_STATEMENT_ELEMENT &&
                     argument == ha_statement_argument(statement, "domain");
    if (!is_choice && !ha_form_shows_argument(self->form, argument)) {
      ha_form_group(self->form, "line");
      add_line(self, statement);
      return;
    }
  }
}

static void add_instance_arguments(HaInspector *self, const HaStatement *statement,
                                   const HaComponent *component) {
  /* Arguments that are given in order have no keys to edit them by. */
  if (ha_statement_argument(statement, NULL))
    return;
  for (guint i = 0; component && i < component->n_parameters; i++) {
    const HaComponentParameter *parameter = &component->parameters[i];
    const char *fallback = parameter->argument->text;
    g_autofree char *prefix = g_strconcat(parameter->name, " =", NULL);
    HaInspectorField *field =
        add_field(self, HA_SLOT_OPTION, statement, parameter->name,
                  (HaFieldLabels){ha_component_translate(component, parameter->description), prefix,
                                  fallback ? fallback : _("needs a value")});
    if (i == 0)
      self->main_field = field;
  }
}

static void add_port_notes(HaInspector *self, const HaComponent *component) {
  g_autoptr(GString) notes = g_string_new(NULL);
  for (guint i = 0; i < component->n_ports; i++) {
    const HaStatement *port = component->ports[i].statement;
    g_string_append(notes, i ? "\n" : "");
    g_string_append_printf(notes, port->description ? _("%s: %s") : "%s", port->name,
                           ha_component_translate(component, port->description));
  }
  ha_form_titled_group(self->form, _("Ports"), NULL, (HaFormCommand){0});
  ha_form_hint(self->form, notes->str);
}

static bool is_readable(const HaStatement *statement) {
  return statement->kind == HA_STATEMENT_SIGNAL || statement->kind == HA_STATEMENT_OUTPUT ||
         statement->kind == HA_STATEMENT_INPUT || statement->kind == HA_STATEMENT_STATE ||
         statement->kind == HA_STATEMENT_VAR;
}

/* By the names that they have outside it. */
static void add_signal_notes(HaInspector *self, const HaStatement *instance,
                             const HaComponent *component) {
  g_autoptr(GString) notes = g_string_new(NULL);
  for (guint i = 0; i < component->n_body; i++) {
    const HaStatement *signal = component->body[i];
    if (!is_readable(signal) || !signal->name)
      continue;
    g_autofree char *path = g_strjoin(".", instance->name, signal->name, NULL);
    g_string_append(notes, notes->len ? "\n" : "");
    g_string_append_printf(notes, signal->description ? _("%s: %s") : "%s", path,
                           ha_component_translate(component, signal->description));
  }
  if (notes->len == 0)
    return;
  ha_form_titled_group(self->form, _("Signals"), NULL, (HaFormCommand){0});
  ha_form_hint(self->form, notes->str);
}

static void describe_instance(HaInspector *self, const HaStatement *statement) {
  const HaComponent *component = ha_library_find(ha_inspector_library(self), statement->type);
  g_autofree char *origin = component && component->source == HA_COMPONENT_USED
                                ? g_filename_display_basename(component->file)
                                : g_strdup(component && component->source == HA_COMPONENT_BUILT_IN
                                               ? _("Library component")
                                               : _("Component"));
  ha_inspector_set_heading(self, statement->type, origin);
  ha_inspector_describe_identity(self, statement);
  if (component && component->description)
    ha_form_hint(self->form, ha_component_translate(component, component->description));
  ha_form_group(self->form, "arguments");
  add_instance_arguments(self, statement, component);
  ha_inspector_list_faults(self, statement->id);
  if (component && component->n_parameters)
    ha_form_hint(self->form,
                 _("An empty entry takes the default. A number without a [unit] is in SI units."));
  if (component && component->n_ports)
    add_port_notes(self, component);
  if (component)
    add_signal_notes(self, statement, component);
  if (component && component->source == HA_COMPONENT_OWN)
    add_opener(self, statement, component->statement);
  ha_form_group(self->form, "causality");
  ha_inspector_list_causality(self, statement->id, HA_NONE, HA_NONE);
}

static void add_values(HaInspector *self, const HaStatement *statement) {
  switch (statement->kind) {
  case HA_STATEMENT_PARAM:
  case HA_STATEMENT_INPUT:
  case HA_STATEMENT_SIGNAL:
  case HA_STATEMENT_OUTPUT:
    self->main_field =
        add_field(self, HA_SLOT_VALUE, statement, NULL, (HaFieldLabels){.title = _("Value")});
    break;
  case HA_STATEMENT_STATE:
    self->main_field = add_field(self, HA_SLOT_VALUE, statement, "der",
                                 (HaFieldLabels){.title = _("Rate of change")});
    add_field(self, HA_SLOT_OPTION, statement, "x0", (HaFieldLabels){_("Start value"), NULL, "0"});
    break;
  case HA_STATEMENT_VAR:
    self->main_field = add_field(self, HA_SLOT_OPTION, statement, "x0",
                                 (HaFieldLabels){_("Start value"), NULL, _("not given")});
    add_field(self, HA_SLOT_OPTION, statement, "guess",
              (HaFieldLabels){_("Guess"), NULL, _("not given")});
    break;
  case HA_STATEMENT_EQUATION:
    self->main_field =
        add_field(self, HA_SLOT_BODY, statement, NULL, (HaFieldLabels){.title = _("Equation")});
    break;
  case HA_STATEMENT_WHEN:
    self->main_field = add_field(self, HA_SLOT_BODY, statement, NULL,
                                 (HaFieldLabels){_("Condition and resets"), "when", NULL});
    break;
  case HA_STATEMENT_NOTE:
    self->main_field =
        add_field(self, HA_SLOT_DESCRIPTION, statement, NULL, (HaFieldLabels){.title = _("Text")});
    break;
  case HA_STATEMENT_PORT:
  case HA_STATEMENT_COMPONENT:
    break;
  default:
    add_line(self, statement);
  }
}

static void describe_other_statement(HaInspector *self, const HaStatement *statement) {
  ha_inspector_set_heading(self, ha_statement_kind_title(statement), NULL);
  if (statement->name || statement->kind == HA_STATEMENT_EQUATION ||
      statement->kind == HA_STATEMENT_WHEN)
    ha_inspector_describe_identity(self, statement);
  ha_form_group(self->form, "values");
  add_values(self, statement);
  ha_inspector_list_faults(self, statement->id);
  if (kinds[statement->kind].hint)
    ha_form_hint(self->form, _(kinds[statement->kind].hint));
  if (statement->kind == HA_STATEMENT_INPUT)
    ha_inspector_describe_source(self, statement);
  if (statement->kind == HA_STATEMENT_COMPONENT)
    add_opener(self, statement, statement);
}

static void describe_faulty_statement(HaInspector *self, const HaStatement *statement) {
  ha_inspector_set_heading(self, ha_statement_kind_title(statement), statement->name);
  ha_form_group(self->form, "line");
  add_line(self, statement);
  ha_inspector_list_faults(self, statement->id);
  ha_form_hint(self->form, _("Mend the line, and press Enter."));
}

void ha_inspector_describe_statement(HaInspector *self, const HaStatement *statement) {
  if (statement->faulty || statement->kind == HA_STATEMENT_UNREADABLE) {
    describe_faulty_statement(self, statement);
    return;
  }
  if (statement->kind == HA_STATEMENT_ELEMENT)
    ha_inspector_describe_element(self, statement);
  else if (ha_statement_fmu(statement))
    ha_inspector_describe_fmu(self, statement);
  else if (statement->kind == HA_STATEMENT_INSTANCE)
    describe_instance(self, statement);
  else
    describe_other_statement(self, statement);
  if (statement->name && statement->kind != HA_STATEMENT_COMPONENT)
    add_line_if_needed(self, statement);
}
