/* Watches whether stability, rather than accuracy, rules a run by an explicit method. */
#pragma once

#include "solve/spectrum.h"

typedef struct {
  HaCore *core;
  HaSpectrum *spectrum;
  int degree;
  double polynomial[HA_MAX_STAGES + 1]; /* the stability function */
  HaStability report;
  long last_check, next_check; /* in steps */
  double false_growth;         /* fixed step: its logarithm, so far */
  int strikes;                 /* adaptive: checks in a row that found the step at its limit */
  double first_seen;
} HaStabilityWatch;

void ha_stability_init(HaStabilityWatch *watch, HaCore *core, HaSpectrum *spectrum,
                       const HaTableau *tableau);
/* After each step; it looks only now and then, unless the step is the last. */
void ha_stability_advance(HaStabilityWatch *self, bool is_last);
