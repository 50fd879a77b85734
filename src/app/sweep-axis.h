/* One thing that a sweep varies, and how: a part of its form.
 *
 * Signals, without arguments: "changed", and "remove" when the user asks for that. */
#pragma once

#include "app/session.h"

#define HA_TYPE_SWEEP_AXIS (ha_sweep_axis_get_type())
G_DECLARE_FINAL_TYPE(HaSweepAxis, ha_sweep_axis, HA, SWEEP_AXIS, GtkBox)

/* It begins with a few values about the present one of `name`. The session must have a study. */
HaSweepAxis *ha_sweep_axis_new(HaSession *session, const char *const *names, const char *name);
void ha_sweep_axis_set_names(HaSweepAxis *self, const char *const *names);

const char *ha_sweep_axis_get_name(HaSweepAxis *self);
bool ha_sweep_axis_is_random(HaSweepAxis *self);
/* As ha_spread_parse() reads them. */
char *ha_sweep_axis_dup_values(HaSweepAxis *self);
