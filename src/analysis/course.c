#include "analysis/course.h"

#include "run/report.h"

static bool must_stop(void *context) {
  HaCourse *course = context;
  if (g_cancellable_is_cancelled(course->cancellable))
    course->state = HA_COURSE_CANCELLED;
  else if (course->most_evaluations &&
           ha_integrator_stats(course->integrator).evaluations > course->most_evaluations)
    course->state = HA_COURSE_TOO_SLOW;
  return course->state != HA_COURSE_GOING;
}

void ha_course_begin(HaCourse *course, const double *x) {
  course->options.cancelled = must_stop;
  course->options.cancel_context = course;
  course->integrator =
      ha_integrator_new(ha_instance_problem(course->instance), &course->options, x);
  if (!course->integrator)
    g_error("out of memory");
}

void ha_course_clear(HaCourse *course) {
  g_clear_pointer(&course->integrator, ha_integrator_free);
}

bool ha_course_step(HaCourse *course) {
  if (must_stop(course))
    return false;
  if (course->at_event && !ha_integrator_cross_event(course->integrator)) {
    ha_instance_explain(course->instance, course->diagnostics);
    course->state = HA_COURSE_FAILED;
    return false;
  }
  if (ha_integrator_time(course->integrator) >= course->options.stop) {
    course->state = HA_COURSE_DONE;
    return false;
  }
  HaStepResult result = ha_integrator_step(course->integrator);
  course->at_event = result == HA_STEP_AT_EVENT;
  if (result == HA_STEP_TAKEN || course->at_event)
    return true;
  if (!must_stop(course)) {
    ha_report_failure(result, course->integrator, course->instance, &course->options,
                      (HaPosition){0}, course->diagnostics);
    course->state = HA_COURSE_FAILED;
  }
  return false;
}
