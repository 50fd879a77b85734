/* The rows of an inspector page. A page is described anew after every change; a row that is asked
 * for again stays as it is, with its focus, cursor and text, and the others go. */
#pragma once

#include "app/inspector-field.h"
#include "app/inspector-preview.h"
#include "app/inspector.h"

typedef struct HaForm HaForm;

/* What a button or a choice does. `choice` is the index of the item that was chosen. */
typedef struct HaFormCommand HaFormCommand;
struct HaFormCommand {
  void (*run)(HaInspector *inspector, const HaFormCommand *command, guint choice);
  HaId id;
  guint number;
};

HaForm *ha_form_new(HaInspector *inspector, HaSession *session, GtkBox *box);
void ha_form_free(HaForm *form);
void ha_form_clear(HaForm *form);
void ha_form_begin(HaForm *form);
void ha_form_end(HaForm *form);

/* Starts a list, which shows only if it gets rows. */
void ha_form_group(HaForm *form, const char *key);
/* The same under a heading, with a button that adds one of `items`, which end with NULL. */
void ha_form_titled_group(HaForm *form, const char *title, const char *const *items,
                          HaFormCommand add);
/* Small print below a list. */
void ha_form_hint(HaForm *form, const char *text);
guint ha_form_group_size(const HaForm *form);

HaInspectorField *ha_form_field(HaForm *form, HaSlot slot, HaFieldLabels labels);
bool ha_form_shows_argument(const HaForm *form, const HaArgument *argument);
void ha_form_field_button(HaForm *form, HaInspectorField *field, const char *icon,
                          const char *tooltip, HaFormCommand command);
void ha_form_choice(HaForm *form, const char *title, const char *subtitle, const char *const *items,
                    guint selected, HaFormCommand command);
/* A row to click, with `icon` at its end. */
void ha_form_link(HaForm *form, const char *title, const char *subtitle, const char *icon,
                  HaFormCommand command);
/* A page has at most one. */
HaPreview *ha_form_preview(HaForm *form);
void ha_form_diagnostic(HaForm *form, const HaDiagnostic *diagnostic);
