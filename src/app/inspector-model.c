/* The page of the model, or of the component being edited: all that is declared and not drawn. */
#include "app/inspector-private.h"

#define KIND(name) (1U << HA_STATEMENT_##name)

static HaFormCommand select_command(const HaStatement *statement) {
  return (HaFormCommand){ha_inspector_select, statement->id, 0};
}

static void add_field_with_details(HaInspector *self, HaSlot slot, HaFieldLabels labels,
                                   const char *name, HaFormCommand details) {
  g_autofree char *tooltip = g_strdup_printf(_("Details of “%s”"), name);
  ha_form_field_button(self->form, ha_form_field(self->form, slot, labels), HA_ICON_DETAILS,
                       tooltip, details);
}

/* As in “Input: Supply voltage”. */
static char *caption_of(const HaStatement *statement) {
  const char *kind = ha_statement_kind_title(statement), *description = statement->description;
  if (statement->kind == HA_STATEMENT_PARAM && !statement->scope)
    return g_strdup(description);
  if (statement->kind == HA_STATEMENT_PARAM)
    kind = _("Constant");
  /* Translators: a kind of declaration and its description, as in: Input: Supply voltage */
  return description ? g_strdup_printf(_("%s: %s"), kind, description) : g_strdup(kind);
}

static void add_definition(HaInspector *self, const HaStatement *statement) {
  bool integrates = statement->kind == HA_STATEMENT_STATE;
  g_autofree char *prefix = g_strdup_printf(integrates ? "der(%s) =" : "%s =", statement->name);
  g_autofree char *caption = caption_of(statement);
  add_field_with_details(
      self, (HaSlot){.kind = HA_SLOT_VALUE, .id = statement->id, .key = integrates ? "der" : NULL},
      (HaFieldLabels){caption, prefix, NULL}, statement->name, select_command(statement));
}

static void add_relation(HaInspector *self, const HaStatement *statement) {
  g_autofree char *body = ha_statement_body(statement);
  g_autofree char *caption = caption_of(statement);
  add_field_with_details(
      self, (HaSlot){.kind = HA_SLOT_BODY, .id = statement->id, .key = NULL},
      (HaFieldLabels){caption, statement->kind == HA_STATEMENT_WHEN ? "when" : NULL, NULL}, body,
      select_command(statement));
}

static void add_line_to_mend(HaInspector *self, const HaStatement *statement) {
  g_autofree char *title =
      g_strdup_printf(_("Line %d"), ha_document_position(self->document, statement, 0).line);
  add_field_with_details(self, (HaSlot){.kind = HA_SLOT_LINE, .id = statement->id, .key = NULL},
                         (HaFieldLabels){.title = title}, title, select_command(statement));
}

static void enter(HaInspector *self, const HaFormCommand *command, guint choice) {
  ha_session_enter(self->session, command->id, NULL);
}

static void add_row(HaInspector *self, const HaStatement *statement) {
  g_autofree char *caption = caption_of(statement);
  switch (statement->kind) {
  case HA_STATEMENT_EQUATION:
  case HA_STATEMENT_WHEN:
    add_relation(self, statement);
    break;
  case HA_STATEMENT_VAR:
    ha_form_link(self->form, statement->name, caption, HA_ICON_DETAILS, select_command(statement));
    break;
  case HA_STATEMENT_PORT:
    ha_form_link(self->form, statement->name, statement->description, HA_ICON_DETAILS,
                 select_command(statement));
    break;
  case HA_STATEMENT_COMPONENT:
    ha_form_link(self->form, statement->name, statement->description, HA_ICON_DETAILS,
                 (HaFormCommand){enter, statement->id, 0});
    break;
  case HA_STATEMENT_USE:
    ha_form_link(self->form, statement->description, ha_statement_kind_title(statement),
                 HA_ICON_DETAILS, select_command(statement));
    break;
  default:
    add_definition(self, statement);
  }
}

static bool needs_mending(const HaStatement *statement) {
  return statement->faulty || statement->kind == HA_STATEMENT_UNREADABLE ||
         (statement->kind == HA_STATEMENT_END && !statement->scope);
}

/* With `kinds` 0, the lines that need mending. At the top, those of every scope. */
static bool belongs(const HaInspector *self, const HaStatement *statement, guint kinds) {
  bool in_scope = statement->scope == self->subject.scope;
  if (!kinds)
    return needs_mending(statement) &&
           (in_scope || !self->subject.scope || statement->id == self->subject.scope);
  return in_scope && !statement->faulty && (kinds & 1U << statement->kind);
}

static void add_rows(HaInspector *self, guint kinds, const char *hint_if_empty) {
  guint count = 0;
  for (guint i = 0; i < ha_document_n_statements(self->document); i++) {
    const HaStatement *statement = ha_document_statement(self->document, i);
    if (!belongs(self, statement, kinds) || count++ >= self->rows_a_list)
      continue;
    if (!kinds && count == 1)
      ha_form_titled_group(self->form, _("Lines to Mend"), NULL, (HaFormCommand){0});
    (kinds ? add_row : add_line_to_mend)(self, statement);
    ha_inspector_list_faults(self, statement->id);
  }
  if (count > self->rows_a_list) {
    guint rest = count - self->rows_a_list;
    g_autofree char *left =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u more", "%u more", rest), rest);
    ha_form_link(self->form, _("Show More"), left, "go-down-symbolic",
                 (HaFormCommand){.run = ha_inspector_show_more});
  }
  if (hint_if_empty && !ha_form_group_size(self->form))
    ha_form_hint(self->form, hint_if_empty);
}

static void add_component_parameters(HaInspector *self, const HaStatement *component) {
  for (guint i = 0; i < component->n_arguments && !component->faulty; i++) {
    const HaArgument *parameter = &component->arguments[i];
    g_autofree char *prefix = g_strconcat(parameter->key, " =", NULL);
    add_field_with_details(
        self, (HaSlot){.kind = HA_SLOT_DEFAULT, .id = component->id, .key = parameter->key},
        (HaFieldLabels){parameter->description, prefix, _("no default")}, parameter->key,
        (HaFormCommand){ha_inspector_open_parameter, HA_NO_ID, i});
  }
}

static void delete_component(HaInspector *self, const HaFormCommand *command, guint choice) {
  ha_edit_delete(self->document, command->id);
  ha_session_edited(self->session);
}

void ha_inspector_describe_model(HaInspector *self) {
  const HaStatement *component = ha_document_get(self->document, self->subject.scope);
  ha_inspector_set_heading(self, component ? _("Component") : _("Model"),
                           ha_session_get_scope_path(self->session));
  if (component) {
    ha_inspector_describe_identity(self, component);
    if (!component->faulty)
      ha_inspector_list_faults(self, component->id);
  } else {
    ha_form_group(self->form, "title");
    self->name_field = ha_form_field(self->form, (HaSlot){.kind = HA_SLOT_TITLE},
                                     (HaFieldLabels){_("Title"), NULL, _("optional")});
  }
  add_rows(self, 0, NULL);

  ha_inspector_begin_list(self, HA_LIST_PARAMETERS, _("Parameters"));
  if (component)
    add_component_parameters(self, component);
  add_rows(self, KIND(PARAM), _("Named constants for use in any value."));
  if (component) {
    ha_inspector_begin_list(self, HA_LIST_PORTS, _("Ports"));
    add_rows(self, KIND(PORT), _("Where bonds from outside join the component."));
  }
  ha_inspector_begin_list(self, HA_LIST_SIGNALS, _("Signals"));
  add_rows(self, KIND(INPUT) | KIND(SIGNAL) | KIND(OUTPUT) | KIND(STATE),
           _("Inputs, outputs, formulas and integrators."));
  ha_inspector_begin_list(self, HA_LIST_EQUATIONS, _("Equations and Events"));
  add_rows(self, KIND(VAR) | KIND(EQUATION) | KIND(WHEN),
           _("Unknowns with their equations, and resets."));
  if (component) {
    /* Not in the heading, where a second click on an element’s delete button would land. */
    ha_form_group(self->form, "removal");
    ha_form_link(self->form, _("Delete Component"), NULL, "user-trash-symbolic",
                 (HaFormCommand){delete_component, component->id, 0});
  } else {
    ha_inspector_begin_list(self, HA_LIST_COMPONENTS, _("Components"));
    add_rows(self, KIND(COMPONENT) | KIND(USE), _("Parts to draw once and use many times."));
  }
}
