/* Sliders for the inputs and parameters of a real-time run. They leave the document alone.
 *
 * Signals: "changed"; and "refused" (const char *why), for a value that the equations cannot take.
 */
#pragma once

#include "derive/study.h"

#include <adwaita.h>

#define HA_TYPE_REALTIME_SLIDERS (ha_realtime_sliders_get_type())
G_DECLARE_FINAL_TYPE(HaRealtimeSliders, ha_realtime_sliders, HA, REALTIME_SLIDERS, AdwBin)

/* `study` is the document's, derived to be driven. Without a system there are no sliders. */
void ha_realtime_sliders_fill(HaRealtimeSliders *self, const HaDocument *document, HaStudy *study);
/* Back to the model's values, and to inputs that follow their definitions. */
void ha_realtime_sliders_reset(HaRealtimeSliders *self);

/* Both as ha_realtime_set_values() takes them. */
const double *ha_realtime_sliders_values(HaRealtimeSliders *self);
const double *ha_realtime_sliders_inputs(HaRealtimeSliders *self);

/* The inputs that a link drives only show their values. `names` may be NULL. */
void ha_realtime_sliders_leave_to_link(HaRealtimeSliders *self, const char *const *names);
/* The inputs as the run has them now, for the sliders that do not hold theirs. */
void ha_realtime_sliders_follow(HaRealtimeSliders *self, const double *inputs);
