/* A row with an entry that is bound to a slot of the document. One spell of editing is one step to
 * undo. Text that is left with a fault stays in the entry, and the document as it was before.
 *
 * Its signal "finished" says that the user is done with it, by Enter or Escape. */
#pragma once

#include "app/inspector-slot.h"
#include "app/session.h"

#define HA_TYPE_INSPECTOR_FIELD (ha_inspector_field_get_type())
G_DECLARE_FINAL_TYPE(HaInspectorField, ha_inspector_field, HA, INSPECTOR_FIELD, GtkListBoxRow)

/* Any of the texts may be NULL. */
typedef struct {
  const char *title;  /* above the entry */
  const char *prefix; /* before it, as in: k = */
  const char *placeholder;
} HaFieldLabels;

HaInspectorField *ha_inspector_field_new(HaSession *session);
/* Leaves the text and the cursor alone, unless something else has changed the slot. */
void ha_inspector_field_show(HaInspectorField *self, const HaSlot *slot,
                             const HaFieldLabels *labels);
/* At the end of the row, and hidden at first. */
GtkWidget *ha_inspector_field_get_button(HaInspectorField *self);
