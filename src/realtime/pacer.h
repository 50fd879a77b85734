/* When each step is due by the wall clock, and how well that was kept. Times are in seconds. */
#pragma once

#include <stdint.h>

typedef struct {
  double (*now)(void *data);
  /* Until that time, or until `fd` can be read if it is not -1. It may return sooner. */
  void (*wait)(void *data, double until, int fd);
  void *data;
} HaClock;

extern const HaClock ha_wall_clock;

/* A run that is further behind than this gives up catching up. */
#define HA_LONGEST_LAG 0.1

typedef struct {
  int64_t steps;
  double worst_step, total_step;     /* the work, without any wait for the controller */
  double worst_jitter, total_jitter; /* how long after it was due a step began */
  int64_t overruns;                  /* steps that ended after the next was due */
  double slipped;                    /* the lag that was written off */
} HaTiming;

typedef struct {
  double period; /* 0 if each step follows the last at once */
  double anchor; /* due times are counted from here, so that no error adds up */
  int64_t steps_since;
  double began;
  HaTiming timing;
} HaPacer;

/* The next step is due now. */
void ha_pacer_restart(HaPacer *pacer, double now, double period);
double ha_pacer_due(const HaPacer *pacer);
void ha_pacer_begin(HaPacer *pacer, double now);
/* `waited` is the part of the step that was no work. */
void ha_pacer_end(HaPacer *pacer, double now, double waited);
