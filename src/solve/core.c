#include "solve/core.h"

#include "solve/vector.h"

#include <float.h>

static const double RESOLUTION = 4 * DBL_EPSILON;
static const double EARLIEST_SHARE = 1e-30; /* of the span: keeps the resolution at t = 0 finite */
static const double VERTICAL = 1e40;
static const double JACOBIAN_OFFSET = 1e-3; /* of the tolerance */

bool ha_core_cancelled(const HaCore *core) {
  return core->options.cancelled && core->options.cancelled(core->options.cancel_context);
}

double ha_core_time(const HaCore *core, double share) {
  return share >= 1 ? core->t_new : ha_min(core->t + share * core->h, core->t_new);
}

double ha_core_resolution(const HaCore *core, double t) {
  return RESOLUTION * ha_max(fabs(t), EARLIEST_SHARE * (core->options.stop - core->options.start));
}

double ha_core_next_stop(const HaCore *core) {
  const HaProblem *problem = core->problem;
  double event = problem->next_event_time ? problem->next_event_time(problem->context) : INFINITY;
  return ha_min(ha_max(core->t, event), core->options.stop);
}

static bool finite_or_blamed(HaCore *core, const double *vector) {
  if (ha_all_finite(core->n, vector))
    return true;
  for (core->culprit = 0; isfinite(vector[core->culprit]);)
    core->culprit++;
  return false;
}

/* A problem need not write the rates where it has none, so no bad one is left to be blamed again.
 */
static bool evaluate(HaCore *core, double t, const double *x, double *rates) {
  core->stats.evaluations++;
  bool has_value = core->problem->derivatives(core->problem->context, t, x, rates);
  if (finite_or_blamed(core, rates))
    return has_value;
  ha_clear(core->n, rates);
  return false;
}

HA_VECTORISED static bool dips_below_zero(int n, const double *x, const double *a,
                                          const double *b) {
  uint64_t signs = 0;
  for (int i = 0; i < n; i++)
    signs |= (HaBits){x[i]}.bits & ~((HaBits){a[i] + 0.0}.bits | (HaBits){b[i] + 0.0}.bits);
  return signs > INT64_MAX;
}

bool ha_core_lift_to_zero(const HaCore *core, double *x, const double *other_end) {
  const HaTolerance *tolerance = &core->tolerance;
  if (!dips_below_zero(core->n, x, core->x, other_end))
    return false;
  bool lifted = false;
  for (int i = 0; i < core->n; i++) {
    if (x[i] < 0 && core->x[i] >= 0 && other_end[i] >= 0 &&
        (-x[i] <= ha_core_weight(core, i, 0) ||
         (tolerance->forgiving && tolerance->size[i] == 0))) {
      x[i] = 0;
      lifted = true;
    }
  }
  return lifted;
}

bool ha_core_evaluate(HaCore *core, double t, const double *x, double *rates) {
  if (!finite_or_blamed(core, x))
    return false;
  if (evaluate(core, t, x, rates))
    return true;
  ha_copy(core->n, core->point, x);
  if (!ha_core_lift_to_zero(core, core->point, core->x))
    return false;
  core->lifted = true;
  return evaluate(core, t, core->point, rates);
}

bool ha_core_evaluate_stage(HaCore *core, double t, const double *x, double *rates) {
  if (!core->problem->derivatives(core->problem->context, t, x, rates))
    return ha_core_evaluate(core, t, x, rates);
  core->stats.evaluations++;
  return true;
}

static bool linearise_beside(HaCore *core, double t, const double *x, double side) {
  const HaProblem *problem = core->problem;
  for (int i = 0; i < core->n; i++) {
    double offset =
        JACOBIAN_OFFSET * (core->tolerance.rtol * fabs(x[i]) + core->tolerance.floor[i]);
    offset = ha_max(offset, 8 * DBL_EPSILON * fabs(x[i])) * (0.5 + ha_uneven(i));
    core->point[i] = x[i] + (core->tolerance.size[i] > 0 ? side * copysign(offset, x[i]) : 0);
  }
  if (!problem->jacobian(problem->context, t, core->point, core->spare_jacobian, core->time_slope))
    return false;
  /* A state that has no size yet has no distance to stand off by. No slope is safer than that. */
  const int *start = problem->pattern.column_start;
  for (int j = 0; j < core->n && !problem->is_linear; j++)
    for (int k = start[j]; k < start[j + 1] && core->point[j] == 0; k++)
      if (!(fabs(core->spare_jacobian[k]) < VERTICAL))
        core->spare_jacobian[k] = 0;
  return ha_all_finite(start[core->n], core->spare_jacobian);
}

/* The slope is taken a little way off, well within the tolerance. On a square root's vertical
 * tangent it would otherwise shrink every correction to nothing, and freeze the state unnoticed. */
void ha_core_linearise(HaCore *core, double t, const double *x) {
  core->jacobian_age = 0;
  if (core->n == 0 || (core->jacobian_exact && !core->time_slope))
    return;
  const int entries = core->problem->pattern.column_start[core->n];
  core->stats.jacobians++;
  bool found = linearise_beside(core, t, x, 1) || linearise_beside(core, t, x, -1) ||
               linearise_beside(core, t, x, 0);
  if (!found)
    ha_clear(entries, core->spare_jacobian);
  core->jacobian_exact = found && core->problem->is_linear;
  for (int i = 0; i < core->n && core->time_slope; i++)
    if (!found || !(fabs(core->time_slope[i]) < VERTICAL))
      core->time_slope[i] = 0;
  for (int k = 0; k < entries; k++) {
    if (core->spare_jacobian[k] != core->jacobian[k]) {
      ha_swap(&core->jacobian, &core->spare_jacobian);
      core->jacobian_version++;
      return;
    }
  }
}

double ha_core_weight(const HaCore *core, int state, double value) {
  const HaTolerance *tolerance = &core->tolerance;
  double weight =
      tolerance->rtol * ha_max(fabs(core->x[state]), fabs(value)) + tolerance->floor[state];
  if (tolerance->noisy)
    weight += ha_noise_allowance(tolerance, state, core->h);
  return weight;
}

HA_SPECIALISED void find_ratios(bool plain, const HaCore *core, const double *errors) {
  const HaTolerance tolerance = core->tolerance;
  const double *x = core->x, *x_new = core->x_new, h = core->h;
  const double least_size = tolerance.forgiving ? DBL_TRUE_MIN : 0;
  const int n = core->n;
  double *ratios = core->ratios;
  HA_IN_LANES
  for (int i = 0; i < n; i++) {
    double weight = tolerance.rtol * ha_max(fabs(x[i]), fabs(x_new[i])) + tolerance.floor[i];
    if (!plain)
      weight += ha_noise_allowance(&tolerance, i, h);
    const double ratio = ha_min(fabs(errors[i]) / weight, INFINITY);
    ratios[i] = plain || tolerance.size[i] >= least_size ? ratio : 0;
  }
}

HA_VECTORISED static double find_worst_ratio(const HaCore *core, const double *errors) {
  if (core->tolerance.noisy || core->tolerance.forgiving)
    find_ratios(false, core, errors);
  else
    find_ratios(true, core, errors);
  return ha_largest(core->n, core->ratios);
}

double ha_core_norm(HaCore *core, const double *errors) {
  core->culprit = HA_WORST_RATIO;
  return find_worst_ratio(core, errors);
}

int ha_core_culprit(const HaCore *core) {
  if (core->culprit != HA_WORST_RATIO)
    return core->culprit;
  int worst = -1;
  for (int i = 0; i < core->n; i++)
    if (core->ratios[i] > (worst < 0 ? 0 : core->ratios[worst]))
      worst = i;
  return worst;
}
