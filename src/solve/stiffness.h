/* Decides when the automatic method changes between its explicit and its implicit stepper. */
#pragma once

#include "solve/spectrum.h"

typedef struct {
  HaCore *core;
  HaSpectrum *spectrum;
  bool stiff;
  double threshold;             /* of h times the spectral radius */
  int strikes;                  /* recent checks that spoke for a change */
  int patience;                 /* how many it takes to turn implicit */
  long last_switch, last_check; /* in steps */
  long events;                  /* before the last step */
  double longest_step;          /* since the last check */
} HaStiffness;

void ha_stiffness_init(HaStiffness *stiffness, HaCore *core, HaSpectrum *spectrum);
/* Before each step but the first. True if `stiff` has changed. */
bool ha_stiffness_advance(HaStiffness *self, double next_step);
