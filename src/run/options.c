/* From a model's settings to an integrator's options. */
#include "run/run.h"

#include "base/i18n.h"
#include "model/most.h"

#include <math.h>

static const double LEAST_FIXED_STEPS = 1000;

static const HaMethodInfo *find_method(const HaSettings *settings, HaDiagnostics *diagnostics) {
  const char *name = settings->method ? settings->method : "auto";
  const HaMethodInfo *method = ha_method_named(name);
  if (method)
    return method;
  g_autoptr(GString) choices = g_string_new(NULL);
  for (int i = 0; i < ha_method_count(); i++)
    g_string_append_printf(choices, "%s%s", i ? ", " : "", ha_method_at(i)->name);
  HaDiagnostic *fault =
      ha_diagnostics_add(diagnostics, HA_SEVERITY_ERROR, settings->position,
                         _("There is no method “%s”. The methods are: %s."), name, choices->str);
  ha_diagnostic_offer(fault, HA_FIX_USE_METHOD, HA_NO_ID, _("Use Automatic Method"), NULL, "auto");
  return NULL;
}

static bool find_controller(const HaSettings *settings, HaController *found,
                            HaDiagnostics *diagnostics) {
  g_autoptr(GString) choices = g_string_new(NULL);
  for (HaController controller = 0; controller < HA_N_CONTROLLERS; controller++) {
    const char *name = ha_controller_name(controller);
    if (g_strcmp0(name, settings->controller) == 0) {
      *found = controller;
      return true;
    }
    if (name)
      g_string_append_printf(choices, "%s%s", choices->len ? ", " : "", name);
  }
  ha_diagnostics_add(diagnostics, HA_SEVERITY_ERROR, settings->position,
                     _("There is no step controller “%s”. The controllers are: %s."),
                     settings->controller, choices->str);
  return false;
}

static bool is_size(double value) {
  return isfinite(value) && value >= 0;
}

/* What is wrong with the numbers, or NULL. */
static const char *number_fault(const HaSettings *settings) {
  if (!isfinite(settings->stop - settings->start) || settings->stop <= settings->start)
    return _("The stop time must be a number later than the start time.");
  if (settings->points < 0)
    return _("The number of points cannot be negative. With 0, each solver step gives a row.");
  if ((double)settings->points > HA_MOST_POINTS)
    return _("“points” must be a whole number from 1 to 1e12, or 0 for a row at each step.");
  if (!(settings->rtol > 0 && settings->rtol < 1))
    return _("The relative tolerance “rtol” must lie between 0 and 1. The usual value is 1e-6.");
  if (!is_size(settings->atol))
    return _("The absolute tolerance “atol” must be a positive number, or auto.");
  if (!is_size(settings->step) || !is_size(settings->min_step) || !is_size(settings->max_step))
    return _("A step must be a positive number.");
  if (settings->max_step > 0 && settings->min_step > settings->max_step)
    return _("The minimum step must not be longer than the maximum step.");
  double latest = fmax(fabs(settings->start), fabs(settings->stop));
  double longest = settings->step > 0 ? settings->step : settings->max_step;
  if (longest > 0 && latest + longest == latest)
    return _("The step is too short to move the time on. Choose a longer one.");
  if (longest > 0 && (settings->stop - settings->start) / longest > HA_MOST_POINTS)
    return _("The run would take more than 1e12 steps, which is the limit. Choose a longer step "
             "or a shorter run.");
  return NULL;
}

bool ha_run_options(const HaSettings *settings, HaIntegratorOptions *options,
                    HaDiagnostics *diagnostics) {
  *options = (HaIntegratorOptions){
      .method = find_method(settings, diagnostics),
      .start = settings->start,
      .stop = settings->stop,
      .rtol = settings->rtol,
      .atol = settings->atol,
      .step = settings->step,
      .min_step = settings->min_step,
      .max_step = settings->max_step,
  };
  bool has_controller = find_controller(settings, &options->controller, diagnostics);
  const char *fault = number_fault(settings);
  if (fault)
    ha_diagnostics_add(diagnostics, HA_SEVERITY_ERROR, settings->position, "%s", fault);
  if (!options->method || !has_controller || fault)
    return false;
  if (!options->method->adaptive && options->step == 0) {
    /* Steps end on the rows, but asking for few rows must not make the answer a poor one. */
    double intervals = (double)MAX(settings->points - 1, 1);
    options->step =
        (settings->stop - settings->start) / (intervals * ceil(LEAST_FIXED_STEPS / intervals));
  }
  return true;
}
