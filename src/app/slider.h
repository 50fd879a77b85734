/* One number of the model that can be slid, and the row that shows one. */
#pragma once

#include "app/session.h"

#define HA_TYPE_SLIDER (ha_slider_get_type())
G_DECLARE_FINAL_TYPE(HaSlider, ha_slider, HA, SLIDER, GObject)

/* A value that can be slid. */
typedef struct {
  const HaStatement *statement;
  const HaArgument *argument;
  const char *key; /* interned: which parameter of an instance it is; else NULL */
} HaSlidable;

/* Of HaSlidable, in the file's order: every plain number, or 1 over one, that is the value of a
 * top-level parameter or element, or an argument of a top-level instance. */
GArray *ha_slidables_list(const HaDocument *document);

HaSlider *ha_slider_new(const HaSlidable *slidable);
/* After an edit. False, with nothing done, if it is another value's slider. */
bool ha_slider_update(HaSlider *self, const HaSlidable *slidable);
const char *ha_slider_get_name(HaSlider *self);

#define HA_TYPE_SLIDER_ROW (ha_slider_row_get_type())
G_DECLARE_FINAL_TYPE(HaSliderRow, ha_slider_row, HA, SLIDER_ROW, GtkBox)

/* The name joins `names`, so that all the scales begin in line. */
GtkWidget *ha_slider_row_new(HaSession *session, GtkSizeGroup *names);
/* NULL lets go of the slider. */
void ha_slider_row_bind(HaSliderRow *self, HaSlider *slider);
