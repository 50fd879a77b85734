/* A searchable list of a model's variables, whose ticks edit one `plot` line. */
#pragma once

#include "app/session.h"
#include "draw/job.h"

#define HA_TYPE_VARIABLE_CHOOSER (ha_variable_chooser_get_type())
G_DECLARE_FINAL_TYPE(HaVariableChooser, ha_variable_chooser, HA, VARIABLE_CHOOSER, GtkPopover)

/* Pops up for one of the job's charts; with `chart` past the last, for a new one. */
void ha_variable_chooser_open(HaVariableChooser *self, HaSession *session, HaJob *job, guint chart);
