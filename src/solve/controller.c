#include "solve/controller.h"

#include "solve/vector.h"

static const double TARGET = 0.5;
static const double NEGLIGIBLE = 1e-10; /* an error that says nothing */
static const double LEAST_REMEMBERED = 1e-2;
static const double DEEPEST_CUT = 0.1, DEEPEST_CUT_WHEN_ACCEPTED = 0.2, MILDEST_CUT = 0.9;

/* The exponents of the last three errors, times the power. PI: Gustafsson, ACM TOMS 17 (1991). PID:
 * those of ARKODE. The predictive controller is from Gustafsson, ACM TOMS 20 (1994). */
static const struct {
  const char *name;
  double gains[3];
} CONTROLLERS[HA_N_CONTROLLERS] = {
    [HA_CONTROLLER_I] = {"i", {1}},
    [HA_CONTROLLER_PI] = {"pi", {0.7, -0.4}},
    [HA_CONTROLLER_PID] = {"pid", {0.58, -0.21, 0.1}},
    [HA_CONTROLLER_GUSTAFSSON] = {"gustafsson", {1}},
};

const char *ha_controller_name(HaController controller) {
  return CONTROLLERS[controller].name;
}

double ha_control_accepted(HaStepControl *control, double h, double error, int power) {
  const double *gains = CONTROLLERS[control->kind].gains;
  const double now = log(ha_max(error, NEGLIGIBLE) / TARGET);
  double exponent = now;
  if (control->known >= 2)
    exponent = gains[0] * now + gains[1] * control->earlier[0] + gains[2] * control->earlier[1];
  double factor = exp(-exponent / power);
  if (control->kind == HA_CONTROLLER_GUSTAFSSON && control->known >= 1)
    factor *= ha_min(1, h / control->earlier_step * exp((control->earlier[0] - now) / power));
  if (control->after_rejection)
    factor = ha_min(factor, 1);

  control->earlier[1] = control->earlier[0];
  control->earlier[0] = ha_max(now, log(LEAST_REMEMBERED));
  control->earlier_step = h;
  control->known += control->known < 2;
  control->after_rejection = false;
  return ha_max(factor, DEEPEST_CUT_WHEN_ACCEPTED);
}

double ha_control_rejected(HaStepControl *control, double error, int power) {
  double factor = pow(error / TARGET, -1.0 / power);
  /* A second failure shows that the error does not fall as it should. */
  if (control->after_rejection)
    factor /= 2;
  control->after_rejection = true;
  return ha_min(ha_max(factor, DEEPEST_CUT), MILDEST_CUT);
}
