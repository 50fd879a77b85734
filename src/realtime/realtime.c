/* What the thread that owns a real-time run does with it. */
#include "realtime/realtime-private.h"

#include "base/i18n.h"
#include "base/number.h"
#include "run/report.h"

#include <sys/prctl.h>
#include <unistd.h>

enum { TIME_DIGITS = 9 };

static gpointer run_in_thread(gpointer self) {
  /* Linux would otherwise wake it up to 50 µs late, to save power. */
  prctl(PR_SET_TIMERSLACK, 1UL);
  ha_realtime_run(self);
  return NULL;
}

void ha_realtime_start(HaRealtime *self) {
  self->thread = g_thread_new("real time", run_in_thread, self);
}

void ha_realtime_free(HaRealtime *self) {
  if (!self)
    return;
  ha_realtime_stop(self);
  if (self->thread)
    g_thread_join(self->thread);
  if (self->link)
    close(self->link->cable.fd);
  ha_live_free(self->live);
  ha_instance_free(self->instance);
  ha_study_unref(self->study);
  ha_row_ring_clear(&self->rows);
  ha_mailbox_clear(&self->figures);
  ha_mailbox_clear(&self->wishes);
  g_free(self->link);
  g_free(self->inputs);
  g_free(self->row);
  g_free(self->taken_row);
  g_free(self->wished);
  g_free(self);
}

void ha_realtime_pause(HaRealtime *self, bool paused) {
  atomic_store(&self->paused, paused);
}

void ha_realtime_stop(HaRealtime *self) {
  atomic_store(&self->stopping, true);
}

void ha_realtime_set_values(HaRealtime *self, const double *values, const double *inputs) {
  const HaGraph *graph = self->study->graph;
  for (guint i = 0; i < graph->n_parameters; i++)
    self->wished[i] = values[graph->parameters[i].symbol->symbol->index];
  for (guint i = 0; i < self->n_inputs; i++)
    self->wished[graph->n_parameters + i] = inputs[i];
  ha_mailbox_post(&self->wishes, self->wished);
}

void ha_realtime_set_speed(HaRealtime *self, double speed) {
  atomic_store(&self->speed, speed);
}

const double *ha_realtime_take_row(HaRealtime *self) {
  return ha_row_ring_take(&self->rows, self->taken_row) ? self->taken_row : NULL;
}

const double *ha_realtime_inputs_in(const HaRealtime *self, const double *row) {
  return row + 1 + self->n_names;
}

HaRealtimeFigures ha_realtime_figures(HaRealtime *self) {
  return *(const HaRealtimeFigures *)ha_mailbox_read(&self->figures);
}

bool ha_realtime_advise(HaRealtime *self, HaDiagnostics *diagnostics) {
  const HaStability stability = ha_realtime_figures(self).stability;
  ha_report_stability(stability, &self->options, self->position, diagnostics);
  return stability.unstable;
}

static char *describe_ending(const HaRealtime *self) {
  char time[HA_NUMBER_SIZE], timeout[HA_NUMBER_SIZE];
  ha_number_round(time, self->time, TIME_DIGITS);
  ha_number_round(timeout, self->timeout, TIME_DIGITS);
  if (self->ending == HA_ENDING_TOO_MUCH_WORK)
    return g_strdup_printf(_("The step from t = %s has more events or iterations than real time "
                             "allows. Choose a shorter step, or look for something that switches "
                             "back and forth there."),
                           time);
  if (self->ending == HA_ENDING_BROKEN_LINK)
    return g_strdup_printf(_("The link broke at t = %s: %s. Connect it, and start again."), time,
                           g_strerror(self->link->error));
  if (self->link->counts.malformed > 0)
    return g_strdup_printf(
        _("No usable answer came for %s s, so the run ended at t = %s. Some frames were malformed: "
          "check their layout and checksum, and that they hold one value for each input."),
        timeout, time);
  return g_strdup_printf(_("No answer came for %s s, so the run ended at t = %s. Check that the "
                           "controller is running, on this port or device."),
                         timeout, time);
}

bool ha_realtime_explain(HaRealtime *self, HaDiagnostics *diagnostics) {
  if (self->ending == HA_ENDING_DONE)
    return true;
  if (self->ending == HA_ENDING_FAULT) {
    ha_instance_explain(self->instance, diagnostics);
  } else if (self->ending == HA_ENDING_GAVE_UP) {
    ha_report_failure(ha_live_failure(self->live), ha_live_integrator(self->live), self->instance,
                      &self->options, self->position, diagnostics);
  } else {
    g_autofree char *message = describe_ending(self);
    ha_diagnostics_add(diagnostics, HA_SEVERITY_ERROR, (HaPosition){0}, "%s", message);
  }
  return false;
}
