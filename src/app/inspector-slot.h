/* A piece of the document that one entry shows and changes. */
#pragma once

#include "model/document.h"
#include "model/waveform.h"

typedef enum {
  HA_SLOT_TITLE,
  HA_SLOT_NAME,
  HA_SLOT_DESCRIPTION,
  HA_SLOT_VALUE,   /* the argument `key` */
  HA_SLOT_OPTION,  /* the same, where an empty entry removes it */
  HA_SLOT_START,   /* the same, for a store's start value */
  HA_SLOT_DEFAULT, /* these three are of a component's parameter `key` */
  HA_SLOT_PARAMETER_NAME,
  HA_SLOT_PARAMETER_DESCRIPTION,
  HA_SLOT_WAVE, /* one `part` of the waveform that the argument `key` is */
  HA_SLOT_BODY, /* of an equation or a `when` */
  HA_SLOT_LINE, /* all of a statement's text */
} HaSlotKind;

typedef struct {
  HaSlotKind kind;
  HaId id;
  const char *key;
  HaWavePart part;
} HaSlot;

/* Empty if it is not there. */
char *ha_slot_read(const HaSlot *slot, const HaDocument *document);
/* If `text` is a whole law for the slot's one-port, as in f = sqrt(e): its right side, and through
 * `letter` its left. Else NULL. */
const char *ha_slot_find_law(const HaSlot *slot, const HaDocument *document, const char *text,
                             char *letter);

/* What was typed, as the other functions want it: with decimal points. */
char *ha_slot_take_typed(const HaSlot *slot, const char *typed);
bool ha_slot_write(const HaSlot *slot, HaDocument *document, const char *text, GError **error);
/* False where half-typed text would do harm, so that it is written only when it is finished. */
bool ha_slot_is_live(const HaSlot *slot);
/* True where names of the model may be used. */
bool ha_slot_is_formula(const HaSlot *slot);
/* The argument whose value it is, or NULL. */
const HaArgument *ha_slot_argument(const HaSlot *slot, const HaDocument *document);
/* A name in it that nothing declares, or NULL. */
const char *ha_slot_find_undeclared(const HaSlot *slot, const HaDocument *document);
bool ha_slot_declare_parameter(const HaSlot *slot, HaDocument *document, const char *name,
                               const char *value, GError **error);
