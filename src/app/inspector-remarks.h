/* What an entry shows about the formula in it. */
#pragma once

#include "app/inspector-slot.h"
#include "app/session.h"

/* As in “= 0.02 m/N”; NULL unless the slot holds a constant whose value is not plain to see. */
char *ha_slot_describe_value(const HaSlot *slot, const HaDocument *document);
/* Underlines for the faults in `text`, which the slot's entry holds. */
PangoAttrList *ha_slot_underline(const HaSlot *slot, HaSession *session, const char *text);
