/* Shared by the files that prepare a real-time run, loop it, and explain it. */
#pragma once

#include "derive/drive.h"
#include "realtime/handover.h"
#include "realtime/realtime.h"
#include "solve/bounded.h"
#include "tape/live.h"

/* What one step may cost: the parts that events and failed iterations cut it into, and the trials,
 * Newton iterations and searches for a crossing in all of those together. */
enum { HA_MOST_PARTS = 100, HA_MOST_ROUNDS = 5000 };

typedef enum {
  HA_ENDING_NONE,
  HA_ENDING_DONE,
  HA_ENDING_FAULT,
  HA_ENDING_GAVE_UP,
  HA_ENDING_TOO_MUCH_WORK,
  HA_ENDING_SILENCE,
  HA_ENDING_BROKEN_LINK,
} HaEnding;

typedef struct {
  HaInputSlots slots;
  bool linked;
} HaRealtimeInput;

struct HaRealtime {
  /* Constant once it is prepared. */
  HaStudy *study;
  HaClock clock;
  HaIntegratorOptions options;
  HaPosition position; /* of the settings */
  int64_t n_steps;     /* INT64_MAX for a run without end */
  guint n_names, n_inputs;
  HaRealtimeInput *inputs;
  HaInputSlots taken[HA_LINK_MOST_VALUES]; /* by place in the frame */
  bool lock_step;
  double timeout;

  /* The loop's, until it has ended. */
  HaBounded bounded;
  HaInstance *instance;
  HaChanges *changes;
  HaLive *live;
  HaLiveLink *link; /* may be NULL */
  HaPacer pacer;
  double time;
  double *row;       /* as it is handed over, followed by what the link sends */
  double last_heard; /* by the clock */
  double waited;     /* within this step */
  int rounds;        /* the same */
  int64_t dropped_rows;
  HaEnding ending;

  /* Between the threads. */
  HaRowRing rows;
  HaMailbox figures;
  HaMailbox wishes; /* a double for each parameter, then one for each input */
  atomic_bool paused, stopping;
  _Atomic double speed;

  /* The other thread's. */
  GThread *thread;
  double *taken_row, *wished;
};

/* For the integrator's `cancelled`. */
bool ha_realtime_is_over_budget(void *self);
