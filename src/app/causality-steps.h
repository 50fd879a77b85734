/* The steps of a study's causality as a list of GtkStringObject, each worded when it is asked for.
 */
#pragma once

#include "derive/study.h"

#include <gtk/gtk.h>

#define HA_TYPE_CAUSALITY_STEPS (ha_causality_steps_get_type())
G_DECLARE_FINAL_TYPE(HaCausalitySteps, ha_causality_steps, HA, CAUSALITY_STEPS, GObject)

/* NULL at first. */
HaStudy *ha_causality_steps_get_study(HaCausalitySteps *self);
void ha_causality_steps_set_study(HaCausalitySteps *self, HaStudy *study);
