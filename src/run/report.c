#include "run/report.h"

#include "base/i18n.h"
#include "base/number.h"
#include "run/run.h"

enum { TIME_DIGITS = 6, STEP_DIGITS = 3 };
/* Past this many steps, another method is better advice than a shorter step. */
static const double MOST_STEPS_ADVISED = 1e6;

static void offer_automatic(HaDiagnostic *diagnostic) {
  ha_diagnostic_offer(diagnostic, HA_FIX_USE_METHOD, HA_NO_ID, _("Use Automatic Method"), NULL,
                      "auto");
}

static void offer_step(HaDiagnostic *diagnostic, double step) {
  char text[HA_NUMBER_SIZE];
  g_autofree char *label = g_strdup_printf(_("Use Step %s"), ha_number_round(text, step, 1));
  ha_diagnostic_offer(diagnostic, HA_FIX_USE_STEP, HA_NO_ID, label, NULL, text);
}

void ha_report_stability(HaStability stability, const HaIntegratorOptions *options,
                         HaPosition position, HaDiagnostics *diagnostics) {
  const char *method = options->method->name;
  char time[HA_NUMBER_SIZE], step[HA_NUMBER_SIZE], largest[HA_NUMBER_SIZE];
  ha_number_round(time, stability.time, STEP_DIGITS);
  ha_number_round(step, options->step, STEP_DIGITS);
  ha_number_round(largest, stability.largest_stable_step, STEP_DIGITS);
  if (stability.unstable && stability.largest_stable_step > 0) {
    HaDiagnostic *advice = ha_diagnostics_add(
        diagnostics, HA_SEVERITY_WARNING, position,
        _("The step %s is unstable for “%s” on this model, so the results are wrong from t = %s. "
          "The largest stable step is about %s."),
        step, method, time, largest);
    /* Well inside the limit: at the limit itself, errors never die away. */
    double safe = ha_number_round_down(stability.largest_stable_step / 2);
    if ((options->stop - options->start) / safe <= MOST_STEPS_ADVISED)
      offer_step(advice, safe);
    else
      offer_automatic(advice);
  } else if (stability.unstable) {
    offer_automatic(ha_diagnostics_add(
        diagnostics, HA_SEVERITY_WARNING, position,
        _("“%s” is unstable on this model at any step: it makes an undamped oscillation grow. "
          "Choose another method, such as “auto”."),
        method));
  } else if (stability.held_back) {
    offer_automatic(ha_diagnostics_add(
        diagnostics, HA_SEVERITY_WARNING, position,
        _("The model is stiff from t = %s: stability holds “%s” back, to a largest stable step of "
          "about %s. The method “auto” can take far longer steps."),
        time, method, largest));
  }
}

static char *describe_failure(HaStepResult result, const char *name) {
  if (result == HA_STEP_OVERFLOW)
    return name ? g_strdup_printf(_("“%s” grew too large for a number."), name)
                : g_strdup(_("A state grew too large for a number."));
  if (result == HA_STEP_NO_CONVERGENCE)
    return name ? g_strdup_printf(_("Newton’s iteration found no value for “%s”."), name)
                : g_strdup(_("Newton’s iteration did not converge."));
  return name ? g_strdup_printf(_("“%s” changes too fast for the shortest step."), name)
              : g_strdup(_("The model changes too fast for the shortest step."));
}

static const char *remedy(HaStepResult result, const HaIntegratorOptions *options) {
  if (options->step > 0)
    return _("Try a shorter step, or the method “auto” with no fixed step.");
  if (result != HA_STEP_OVERFLOW && options->min_step > 0)
    return _("Try a shorter minimum step, or a looser tolerance.");
  if (result == HA_STEP_NO_CONVERGENCE)
    return _("Look for a law with an infinite slope there, or try another method.");
  if (result == HA_STEP_OVERFLOW)
    return _("Look for a wrong sign or a negative resistance, or stop the run earlier.");
  return _("If it runs away to infinity, check its law and its signs, or stop the run earlier. "
           "Otherwise try a looser tolerance or another method.");
}

void ha_report_failure(HaStepResult result, const HaIntegrator *integrator, HaInstance *instance,
                       const HaIntegratorOptions *options, HaPosition position,
                       HaDiagnostics *diagnostics) {
  if (result == HA_STEP_NO_VALUE) {
    ha_instance_explain(instance, diagnostics);
    return;
  }
  int culprit = ha_integrator_culprit(integrator);
  const HaOrigin *origin = NULL;
  const char *name = culprit < 0 ? NULL : ha_instance_state_name(instance, culprit, &origin);
  g_autofree char *cause = describe_failure(result, name);
  char time[HA_NUMBER_SIZE];
  HaDiagnostic *failure = ha_diagnostics_add(
      diagnostics, HA_SEVERITY_ERROR, origin ? origin->position : position,
      /* Translators: the time, a sentence with the cause, and one with the remedy. */
      _("The solver gave up at t = %s. %s %s"),
      ha_number_round(time, ha_integrator_time(integrator), TIME_DIGITS), cause,
      remedy(result, options));
  if (origin)
    ha_diagnostic_concern(failure, origin->path, origin->top_id);
  if (options->step > 0 || options->method != ha_method_named("auto"))
    offer_automatic(failure);
}

static G_GNUC_PRINTF(3, 4) void append_if(GString *text, bool wanted, const char *format, ...) {
  if (!wanted)
    return;
  if (text->len)
    g_string_append(text, ", ");
  va_list arguments;
  va_start(arguments, format);
  g_string_append_vprintf(text, format, arguments);
  va_end(arguments);
}

char *ha_run_describe_stats(const HaStats *stats, bool all) {
  GString *text = g_string_new(NULL);
  long n = stats->steps;
  append_if(text, true, g_dngettext(GETTEXT_PACKAGE, "%ld step", "%ld steps", n), n);
  n = stats->rejections;
  append_if(text, all || n, g_dngettext(GETTEXT_PACKAGE, "%ld rejection", "%ld rejections", n), n);
  n = stats->evaluations;
  append_if(text, all || n, g_dngettext(GETTEXT_PACKAGE, "%ld evaluation", "%ld evaluations", n),
            n);
  n = stats->jacobians;
  append_if(text, all || n, g_dngettext(GETTEXT_PACKAGE, "%ld Jacobian", "%ld Jacobians", n), n);
  n = stats->factorisations;
  append_if(text, all || n,
            g_dngettext(GETTEXT_PACKAGE, "%ld factorisation", "%ld factorisations", n), n);
  n = stats->newton_iterations;
  append_if(text, all || n,
            g_dngettext(GETTEXT_PACKAGE, "%ld Newton iteration", "%ld Newton iterations", n), n);
  n = stats->events;
  append_if(text, all || n, g_dngettext(GETTEXT_PACKAGE, "%ld event", "%ld events", n), n);
  n = stats->switches;
  append_if(text, all || n,
            g_dngettext(GETTEXT_PACKAGE, "%ld method switch", "%ld method switches", n), n);
  return g_string_free(text, FALSE);
}

const char *ha_report_gravest(const HaDiagnostics *diagnostics) {
  const HaDiagnostic *gravest = NULL;
  for (guint i = 0; i < diagnostics->len; i++) {
    const HaDiagnostic *diagnostic = diagnostics->pdata[i];
    if (!gravest || diagnostic->severity > gravest->severity)
      gravest = diagnostic;
  }
  return gravest ? gravest->message : NULL;
}
