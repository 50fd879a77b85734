/* A model that is derived and compiled once, to be run with many values of its knobs. A case that
 * those equations do not hold for is derived afresh. It is constant, so threads may share it. */
#pragma once

#include "run/knob.h"
#include "run/results.h"
#include "run/run.h"

/* Has the last word on each case's settings, on any thread. `adjust` may be NULL. */
typedef struct {
  void (*adjust)(HaSettings *settings, gconstpointer data);
  gconstpointer data;
} HaAdjuster;

typedef struct HaRig HaRig;

/* `knobs` holds HaKnob items. The shared equations are those for the `typical` values, one a knob.
 * `names` are variables of the model. */
HaRig *ha_rig_new(const HaDocument *document, GPtrArray *knobs, const HaKnobValue *typical,
                  const char *const *names, HaAdjuster adjuster);
void ha_rig_free(HaRig *rig);

const GPtrArray *ha_rig_knobs(const HaRig *rig);
const char *const *ha_rig_names(const HaRig *rig);

/* As ha_run(), having filled in the request's model, settings and names. Only the settings stay
 * valid. */
HaRunOutcome ha_rig_run(const HaRig *rig, const HaKnobValue *values, HaRunRequest *request,
                        GCancellable *cancellable, HaDiagnostics *diagnostics);
/* One case's curves for drawing, as far as its run gets. */
HaResults *ha_rig_trace(const HaRig *rig, const HaKnobValue *values, GCancellable *cancellable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaRig, ha_rig_free)
