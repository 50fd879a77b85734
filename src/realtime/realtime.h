/* A run at a fixed step that keeps to the wall clock, while its parameters and inputs are changed
 * from outside. The loop has a thread of its own, where it allocates nothing and takes no lock. All
 * other calls are for one other thread. */
#pragma once

#include "derive/study.h"
#include "realtime/link.h"
#include "realtime/pacer.h"
#include "solve/integrator.h"

#include <gio/gio.h>

/* The seconds without an answer after which a run ends, unless the user says otherwise. */
#define HA_USUAL_TIMEOUT 10.0

typedef struct {
  int fd;                   /* from ha_link_open_udp() or ha_link_open_serial() */
  const char *const *sent;  /* any variables; NULL-terminated, as is the next */
  const char *const *taken; /* inputs */
  bool lock_step;
  double timeout;
  int baud; /* 0 unless it is serial */
} HaLinkRequest;

typedef struct {
  HaStudy *study;            /* from ha_realtime_study(), with a system */
  HaSettings settings;       /* without a step, it is ha_realtime_usual_step() */
  bool ends;                 /* at the settings' stop time */
  const double *values;      /* by symbol, or NULL for the graph's own */
  const char *const *names;  /* of the variables in the rows, NULL-terminated */
  double speed;              /* the model's seconds in one of the clock's; INFINITY for no pacing */
  const HaLinkRequest *link; /* may be NULL; the run takes its descriptor, even if it fails */
  const HaClock *clock;      /* NULL for the wall clock */
} HaRealtimeRequest;

typedef struct {
  double time, period; /* the second is 0 without pacing */
  HaTiming timing;
  int64_t dropped_rows; /* that found no room, as nobody took the earlier ones */
  bool has_link;
  HaLinkCounts link;
  HaStability stability;
  bool ended;
} HaRealtimeFigures;

typedef struct HaRealtime HaRealtime;

/* A study whose inputs can be driven. */
HaStudy *ha_realtime_study(const HaDocument *document);
/* The model's own fixed step; else 1 ms, or less if its run is shorter than a second. */
double ha_realtime_usual_step(const HaSettings *settings);
/* The names of the model's own inputs or outputs, in alphabetical order. */
GStrv ha_realtime_inputs(const HaStudy *study);
GStrv ha_realtime_outputs(const HaStudy *study);
/* Computes the parameters that are not free. False if the equations do not hold for the values. */
bool ha_realtime_accepts(HaStudy *study, double *values);

/* Finds the start. NULL, with the reason reported, if it cannot run. `cancellable` may be NULL. */
HaRealtime *ha_realtime_new(const HaRealtimeRequest *request, GCancellable *cancellable,
                            HaDiagnostics *diagnostics);
/* Stops it first. */
void ha_realtime_free(HaRealtime *self);

/* Once: runs the loop on a new thread, or on this one until it ends. */
void ha_realtime_start(HaRealtime *self);
void ha_realtime_run(HaRealtime *self);
void ha_realtime_pause(HaRealtime *self, bool paused);
/* Only asks; the figures tell when it has ended. */
void ha_realtime_stop(HaRealtime *self);

/* These take effect at the next step. The values are by symbol, and must have been accepted. The
 * inputs are in the order of ha_realtime_inputs(); one that is NAN follows its definition, and one
 * that the link takes is left to it. */
void ha_realtime_set_values(HaRealtime *self, const double *values, const double *inputs);
void ha_realtime_set_speed(HaRealtime *self, double speed);

/* The next row, or NULL for now: the time, the variables, then every input. It lasts until the next
 * call. A paced run drops rows that are left too long; any other waits. */
const double *ha_realtime_take_row(HaRealtime *self);
/* Where the inputs begin in such a row. */
const double *ha_realtime_inputs_in(const HaRealtime *self, const double *row);
/* Once these say that it has ended, no more rows are added. */
HaRealtimeFigures ha_realtime_figures(HaRealtime *self);
/* Warns if the step has been found unstable. False if it has not. */
bool ha_realtime_advise(HaRealtime *self, HaDiagnostics *diagnostics);
/* After the end. False, with the reason reported, if it failed. */
bool ha_realtime_explain(HaRealtime *self, HaDiagnostics *diagnostics);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaRealtime, ha_realtime_free)
