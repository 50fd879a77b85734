/* One number of the model that can be slid, and the row that shows one. */
#pragma once

#include "app/session.h"

#define HA_TYPE_SLIDER (ha_slider_get_type())
G_DECLARE_FINAL_TYPE(HaSlider, ha_slider, HA, SLIDER, GObject)

/* True of a top-level parameter or element whose value is a plain number. */
bool ha_slider_fits(const HaStatement *statement);

HaSlider *ha_slider_new(const HaStatement *statement);
/* After an edit of the same statement. */
void ha_slider_update(HaSlider *self, const HaStatement *statement);
HaId ha_slider_get_id(HaSlider *self);
const char *ha_slider_get_name(HaSlider *self);

#define HA_TYPE_SLIDER_ROW (ha_slider_row_get_type())
G_DECLARE_FINAL_TYPE(HaSliderRow, ha_slider_row, HA, SLIDER_ROW, GtkBox)

/* The name joins `names`, so that all the scales begin in line. */
GtkWidget *ha_slider_row_new(HaSession *session, GtkSizeGroup *names);
/* NULL lets go of the slider. */
void ha_slider_row_bind(HaSliderRow *self, HaSlider *slider);
