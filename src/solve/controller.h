/* Chooses the next step from the errors of the last ones. */
#pragma once

#include "solve/integrator.h"

typedef struct {
  HaController kind;
  int known;         /* accepted steps remembered */
  double earlier[2]; /* logarithms of their errors over the target, the latest first */
  double earlier_step;
  bool after_rejection;
} HaStepControl;

/* Each gives the factor by which to change a step whose error, in units of the tolerance, goes as
 * h^power. */
double ha_control_accepted(HaStepControl *control, double h, double error, int power);
double ha_control_rejected(HaStepControl *control, double error, int power);
