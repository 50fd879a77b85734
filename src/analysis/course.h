/* An instance on its way through time, for those who need its steps or its state and not its rows.
 */
#pragma once

#include "derive/instance.h"
#include "solve/integrator.h"

#include <gio/gio.h>

typedef enum {
  HA_COURSE_GOING,
  HA_COURSE_DONE,
  HA_COURSE_CANCELLED,
  HA_COURSE_TOO_SLOW, /* it has used up its evaluations */
  HA_COURSE_FAILED,
} HaCourseState;

/* The caller fills in the first five, all borrowed, and leaves the rest zero. */
typedef struct {
  HaInstance *instance; /* started */
  HaIntegratorOptions options;
  GCancellable *cancellable;  /* may be NULL */
  long most_evaluations;      /* 0 for no limit */
  HaDiagnostics *diagnostics; /* hears why it failed */
  HaIntegrator *integrator;
  HaCourseState state;
  bool at_event;
} HaCourse;

void ha_course_begin(HaCourse *course, const double *x);
void ha_course_clear(HaCourse *course);

/* Passes any event at the end of the last step, and takes the next. False if there is none: `state`
 * says why. */
bool ha_course_step(HaCourse *course);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HaCourse, ha_course_clear)
