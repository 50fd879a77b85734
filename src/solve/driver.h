/* The integrator's own state, shared by the file that builds it and the one that steps it. */
#pragma once

#include "solve/controller.h"
#include "solve/crossing.h"
#include "solve/noise.h"
#include "solve/scales.h"
#include "solve/stability.h"
#include "solve/stepper.h"
#include "solve/stiffness.h"

typedef struct {
  const HaFamily *family;
  void *state;
} HaStepper;

struct HaIntegrator {
  HaCore core;
  HaStepper steppers[2]; /* the second is for while the automatic method finds the model stiff */
  HaStepper *stepper;    /* of the last attempt */
  HaScales *scales;
  HaNoise *noise;
  HaCrossings *crossings;
  HaSpectrum *spectrum;
  HaStiffness stiffness;      /* used if there is a second stepper */
  HaStabilityWatch stability; /* used if its core is set */
  HaStepControl control;

  double proposal;             /* for the next step; 0 before the first */
  long grid_index;             /* fixed step: of the next point */
  double last_start, last_end; /* of the last step, before any cut at a crossing */
  bool needs_restart;
  double restart_time;
  int refusals; /* steps that found no value, since `refusals_since` */
  double refusals_since;
};
