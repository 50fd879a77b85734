#include "exchange/rehearsal.h"

#include "base/i18n.h"
#include "base/number.h"
#include "derive/instance.h"
#include "run/run.h"

#include <math.h>

enum {
  USUAL_ROWS = 1001,
  MOST_ROWS = 100001,
  MOST_STEPS = 300000,
  STEPS_PER_EVENT = 2,
  LEAST_STEPS = 100,
  IMPLICIT_COST = 16, /* in explicit steps */
  TIME_DIGITS = 6,
};
static const double LOOSEST_RTOL = 1e-7, TIGHTEST_RTOL = 1e-12, REFERENCE_RTOL = 1e-9;
static const double AGREEMENT = 1e-5;
/* Steps times states, for one run. */
static const double MOST_WORK = 2e7;

/* The probes are the states, each switch's value, whether that is above zero, and the symbols. */
typedef struct {
  const HaListing *listing;
  HaRehearsal *result;
  HaInstance *instance;
  double *probes;
} Stage;

static HaSettings adaptive_settings(const HaListing *listing, double rtol) {
  HaSettings settings = listing->study->graph->settings;
  settings.method = g_intern_static_string("auto");
  settings.controller = NULL;
  settings.step = settings.min_step = 0;
  settings.rtol = rtol;
  return settings;
}

static GArray *list_probes(HaListing *listing, const GPtrArray *symbols) {
  g_autoptr(GPtrArray) sources = g_ptr_array_new();
  const HaExpr *zero = ha_number(listing->pool, 0);
  for (guint i = 0; i < listing->states->len; i++)
    g_ptr_array_add(sources, (gpointer)ha_listed_at(listing->states, i)->symbol);
  for (guint i = 0; i < listing->switches->len; i++) {
    const HaListedSwitch *it = ha_listing_switch(listing, i);
    const HaExpr *value = it->may_slide ? it->source : zero;
    g_ptr_array_add(sources, (gpointer)value);
    g_ptr_array_add(sources, (gpointer)ha_binary(listing->pool, HA_OP_GREATER, value, zero));
  }
  if (symbols)
    g_ptr_array_extend(sources, (GPtrArray *)symbols, NULL, NULL);
  GArray *probes = g_array_new(FALSE, FALSE, sizeof(HaVariable));
  for (guint i = 0; i < sources->len; i++) {
    HaVariable probe = ha_listing_probe(listing, sources->pdata[i]);
    g_array_append_val(probes, probe);
  }
  return probes;
}

static void observe(Stage *stage, double t, const double *x) {
  HaRehearsal *result = stage->result;
  ha_instance_outputs(stage->instance, t, x, stage->probes);
  const double *probe = stage->probes;
  for (guint i = 0; i < stage->listing->states->len; i++, probe++) {
    result->scales[i] = fmax(result->scales[i], fabs(*probe));
    result->moves[i] |= result->start_states &&
                        fabs(*probe - result->start_states[i]) > AGREEMENT * result->scales[i];
  }
  for (guint i = 0; i < stage->listing->switches->len; i++, probe += 2) {
    result->peaks[i] = fmax(result->peaks[i], fabs(probe[0]));
    result->slides[i] |= probe[1] > 0 && probe[1] < 1;
  }
}

static void play(Stage *stage, HaIntegrator *integrator, GCancellable *cancellable,
                 HaDiagnostics *notes) {
  HaRehearsal *result = stage->result;
  bool going = true;
  long steps = 0;
  while (going && ha_integrator_time(integrator) < result->stop && steps++ < MOST_STEPS &&
         !g_cancellable_is_cancelled(cancellable)) {
    HaStepResult outcome = ha_integrator_step(integrator);
    going = outcome == HA_STEP_TAKEN ||
            (outcome == HA_STEP_AT_EVENT && ha_integrator_cross_event(integrator));
    if (going)
      observe(stage, ha_integrator_time(integrator), ha_integrator_state(integrator));
  }
  HaStats stats = ha_integrator_stats(integrator);
  double reached = ha_integrator_time(integrator);
  result->stiff = stats.factorisations > 0;
  result->finished = going && reached >= result->stop;
  result->n_events = stats.events;
  if (going && reached > result->start)
    result->n_events =
        (long)fmin(stats.events * (result->stop - result->start) / (reached - result->start), 1e9);
  char time[HA_NUMBER_SIZE];
  ha_number_round(time, reached, TIME_DIGITS);
  if (!result->finished)
    ha_diagnostics_add(notes, HA_SEVERITY_WARNING, (HaPosition){0},
                       going ? _("The run is so long that it was tried only up to t = %s. Compare "
                                 "the export with it before you rely on what follows.")
                             : _("The run fails at t = %s. Do not rely on what the export gives "
                                 "from then on."),
                       time);
}

static void note_differences(const HaListing *listing, HaDiagnostics *notes) {
  const HaSettings *settings = &listing->study->graph->settings;
  if (listing->frozen->len) {
    g_autofree char *names =
        ha_quote_names((const char *const *)listing->frozen->pdata, listing->frozen->len);
    ha_diagnostics_add(notes, HA_SEVERITY_NOTE, (HaPosition){0},
                       _("The form of the equations depends on the value of %s, which is therefore "
                         "exported as a constant. To change it, export again."),
                       names);
  }
  if (listing->has_quadrature)
    ha_diagnostics_add(
        notes, HA_SEVERITY_WARNING, (HaPosition){0},
        _("The “energy” of a store whose law has no simple integral is exported as a "
          "sum of 24 samples. It is less exact than here if the law has a kink or "
          "is very steep."));
  if (settings->steady)
    ha_diagnostics_add(notes, HA_SEVERITY_NOTE, settings->position,
                       _("The steady state that the export starts from is written as numbers, and "
                         "will not follow its parameters."));
  if (settings->step > 0)
    ha_diagnostics_add(notes, HA_SEVERITY_NOTE, settings->position,
                       _("The export does not use “%s” at this fixed step, so it will not show "
                         "that method’s errors."),
                       settings->method);
}

static HaRehearsal *new_rehearsal(const HaListing *listing) {
  const HaSettings *settings = &listing->study->graph->settings;
  HaRehearsal *result = g_new(HaRehearsal, 1);
  *result = (HaRehearsal){
      .start = settings->start,
      .stop = settings->stop,
      .rtol = CLAMP(settings->rtol, TIGHTEST_RTOL, LOOSEST_RTOL),
      .n_rows = settings->points < 2 ? USUAL_ROWS : settings->points,
      .scales = g_new0(double, listing->states->len + 1),
      .moves = g_new0(bool, listing->states->len + 1),
      .peaks = g_new0(double, listing->switches->len + 1),
      .slides = g_new0(bool, listing->switches->len + 1),
  };
  return result;
}

HaRehearsal *ha_rehearse(HaListing *listing, const GPtrArray *symbols, GCancellable *cancellable,
                         HaDiagnostics *notes) {
  g_autoptr(HaRehearsal) result = new_rehearsal(listing);
  HaSettings settings = adaptive_settings(listing, result->rtol);
  HaIntegratorOptions options = {0};
  if (!ha_run_options(&settings, &options, notes))
    return NULL;
  guint n_states = listing->states->len;
  g_autoptr(GArray) probes = list_probes(listing, symbols);
  g_autoptr(HaInstance) instance =
      ha_instance_new(listing->study->system, NULL, (const HaVariable *)probes->data, probes->len);
  g_autofree double *x = g_new0(double, n_states + 1);
  g_autofree double *values = g_new0(double, probes->len + 1);
  if (!ha_instance_start(instance, result->start, result->stop, x, notes))
    return NULL;
  Stage stage = {listing, result, instance, values};
  observe(&stage, result->start, x);
  guint first_symbol = n_states + 2 * listing->switches->len;
  result->start_states = g_memdup2(values, (n_states + 1) * sizeof(double));
  result->start_values =
      g_memdup2(values + first_symbol, (probes->len + 1 - first_symbol) * sizeof(double));
  HaIntegrator *integrator = ha_integrator_new(ha_instance_problem(instance), &options, x);
  if (integrator) {
    play(&stage, integrator, cancellable, notes);
    ha_integrator_free(integrator);
  }
  for (guint i = 0; i < n_states; i++)
    result->scales[i] = isnormal(result->scales[i]) ? ha_number_round_down(result->scales[i]) : 1;
  note_differences(listing, notes);
  return g_steal_pointer(&result);
}

void ha_rehearsal_free(HaRehearsal *rehearsal) {
  g_free(rehearsal->start_states);
  g_free(rehearsal->scales);
  g_free(rehearsal->moves);
  g_free(rehearsal->start_values);
  g_free(rehearsal->peaks);
  g_free(rehearsal->slides);
  g_free(rehearsal);
}

double ha_rehearsal_longest_step(const HaRehearsal *rehearsal) {
  return ha_number_round_down((rehearsal->stop - rehearsal->start) /
                              (double)MAX(LEAST_STEPS, STEPS_PER_EVENT * rehearsal->n_events));
}

/* Fixed steps */

typedef struct {
  HaRunRequest request;
  GCancellable *cancellable;
  guint width;
  GArray *reference; /* row after row, without the times */
  double *sizes;
  guint next;
} Contest;

static bool keep_row(const double *row, gpointer data) {
  Contest *contest = data;
  g_array_append_vals(contest->reference, row + 1, contest->width);
  for (guint i = 0; i < contest->width; i++)
    contest->sizes[i] = fmax(contest->sizes[i], fabs(row[i + 1]));
  return true;
}

static bool match_row(const double *row, gpointer data) {
  Contest *contest = data;
  for (guint i = 0; i < contest->width; i++) {
    double wanted = g_array_index(contest->reference, double, contest->next++);
    /* What is zero but for rounding has no digits to match. */
    if (!(fabs(row[i + 1] - wanted) <= AGREEMENT * contest->sizes[i] + REFERENCE_RTOL * AGREEMENT))
      return false;
  }
  return true;
}

static bool completes(Contest *contest) {
  g_autoptr(HaDiagnostics) ignored = ha_diagnostics_new();
  contest->next = 0;
  return ha_run(&contest->request, contest->cancellable, NULL, ignored) == HA_RUN_DONE;
}

static bool matches(Contest *contest, HaFixedStep choice) {
  contest->request.take_row = match_row;
  contest->request.settings.method = g_intern_static_string(choice.implicit ? "esdirk" : "rk4");
  contest->request.settings.step = choice.step;
  contest->request.settings.max_step = 0;
  return completes(contest);
}

HaFixedStep ha_rehearse_fixed_steps(const HaListing *listing, const HaRehearsal *rehearsal,
                                    GCancellable *cancellable, HaDiagnostics *notes) {
  guint width = listing->outputs->len;
  g_autofree const char **names = g_new0(const char *, width + 1);
  for (guint i = 0; i < width; i++)
    names[i] = ha_listed_at(listing->outputs, i)->name;
  g_autoptr(GArray) reference = g_array_new(FALSE, FALSE, sizeof(double));
  g_autofree double *sizes = g_new0(double, width + 1);
  Contest contest = {{.study = listing->study,
                      .settings = adaptive_settings(listing, fmin(rehearsal->rtol, REFERENCE_RTOL)),
                      .names = names,
                      .take_row = keep_row,
                      .data = &contest},
                     cancellable,
                     width,
                     reference,
                     sizes,
                     0};
  contest.request.settings.points = MIN(rehearsal->n_rows, USUAL_ROWS);
  bool comparable = rehearsal->finished && completes(&contest);

  double span = rehearsal->stop - rehearsal->start;
  double interval = span / (double)(MIN(rehearsal->n_rows, MOST_ROWS) - 1);
  double own = listing->study->graph->settings.step;
  double longest = fmin(ha_rehearsal_longest_step(rehearsal), own > 0 ? own : INFINITY);
  double first = interval / ceil(interval / longest * (1 - REFERENCE_RTOL));
  double finest = span / fmin(MOST_STEPS, MOST_WORK / (listing->states->len + 1));
  HaFixedStep choice = {first, rehearsal->stiff};
  for (int halvings = 0; comparable && (!halvings || ldexp(first, -halvings) >= finest);
       halvings++) {
    choice.step = ldexp(first, -halvings);
    HaFixedStep explicit = {choice.step, false}, implicit = {choice.step * IMPLICIT_COST, true};
    if (matches(&contest, explicit))
      return explicit;
    if (rehearsal->stiff && implicit.step <= first && matches(&contest, implicit))
      return implicit;
  }
  for (int halvings = 1; comparable && rehearsal->stiff && 1 << halvings <= IMPLICIT_COST;
       halvings++) {
    HaFixedStep implicit = {ldexp(choice.step * IMPLICIT_COST, -halvings), true};
    if (implicit.step <= first && matches(&contest, implicit))
      return implicit;
  }
  char text[HA_NUMBER_SIZE];
  ha_diagnostics_add(notes, HA_SEVERITY_WARNING, (HaPosition){0},
                     _("No fixed step down to %s s was found to give this run’s results to five "
                       "digits. The model may be chaotic, or have parts that are very fast. Try "
                       "shorter steps, and compare."),
                     ha_number_round(text, choice.step, TIME_DIGITS));
  return choice;
}
