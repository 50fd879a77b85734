#include "app/solvers-work.h"

#include "analysis/linear.h"
#include "analysis/region.h"
#include "app/name-chooser.h"
#include "base/i18n.h"
#include "base/number.h"
#include "draw/lab-charts.h"
#include "run/run.h"

#include <complex.h>

enum { ERROR_DIGITS = 2, TIME_DIGITS = 3 };
/* Of its range: a reference that is less sure than this is remarked on. */
static const double NOTABLE_DOUBT = 1e-5;
/* Of |hλ|: about where the chart of the regions ends. */
static const double EDGE_OF_VIEW = 5;

static bool suits(const HaLab *lab, const HaSolversWork *self) {
  return lab->study == self->study && g_str_equal(lab->name, self->name) &&
         memcmp(lab->values, self->values, self->study->graph->n_symbols * sizeof(double)) == 0;
}

static bool takes_the_step(const HaSolversWork *self, guint index) {
  return self->all_fixed || !self->methods[index]->adaptive;
}

static char *judge_run(const HaLabRun *run) {
  char number[HA_NUMBER_SIZE];
  ha_number_round(number, run->reached, TIME_DIGITS);
  if (run->outcome == HA_LAB_BLEW_UP)
    return g_strdup_printf(_("blows up by t = %s"), number);
  if (run->outcome == HA_LAB_TOO_SLOW)
    return g_strdup_printf(_("too slow; ended at t = %s"), number);
  if (run->outcome != HA_LAB_DONE)
    return g_strdup_printf(_("gives up at t = %s"), number);
  return g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "%ld step, error %s", "%ld steps, error %s", run->stats.steps),
      run->stats.steps, ha_number_round(number, run->rms_error, ERROR_DIGITS));
}

static void compare(HaSolversWork *self, GCancellable *cancellable) {
  g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)ha_lab_run_free);
  for (guint i = 0; i < self->n_methods; i++) {
    HaTrialSetup setup = {self->methods[i], 0, self->rtol};
    if (takes_the_step(self, i))
      setup = (HaTrialSetup){setup.method, self->step, self->lab->reference->setup.rtol};
    HaLabRun *run = ha_lab_try(self->lab, setup, cancellable);
    g_ptr_array_add(runs, run);
    self->verdicts[i] = judge_run(run);
    self->details[i] =
        run->failure ? g_strdup(run->failure) : ha_run_describe_stats(&run->stats, false);
  }
  self->diagram = (self->view == HA_SOLVERS_CURVES ? ha_lab_curves_diagram
                                                   : ha_lab_steps_diagram)(self->lab, runs);
}

static char *judge_limit(double limit, double step) {
  char number[HA_NUMBER_SIZE];
  if (isinf(limit) || limit == 0)
    return g_strdup(limit == 0 ? _("unstable at any step") : _("stable at any step"));
  g_autofree char *time = g_strconcat(ha_number_round(number, limit, TIME_DIGITS), "\u00a0s", NULL);
  return g_strdup_printf(step <= limit ? _("stable up to h = %s") : _("unstable beyond h = %s"),
                         time);
}

static void add_notice(HaSolversWork *self, char *sentence) {
  g_autofree char *taken = sentence, *before = self->notice;
  self->notice = before ? g_strjoin(" ", before, taken, NULL) : g_steal_pointer(&taken);
}

static void find_stability(HaSolversWork *self) {
  const GArray *eigenvalues = self->lab->eigenvalues;
  const HaMethodInfo *methods[HA_SOLVERS_MOST_METHODS];
  for (guint i = 0; i < self->n_methods; i++) {
    methods[i] = ha_method_in_effect(self->methods[i], self->all_fixed);
    HaStabilityRegion region = ha_stability_region(methods[i]);
    if (eigenvalues)
      self->verdicts[i] =
          judge_limit(ha_stability_region_limit(&region, (const HaComplex *)eigenvalues->data,
                                                eigenvalues->len),
                      self->step);
  }
  self->diagram = ha_lab_region_diagram(self->lab, methods, self->n_methods, self->step);
  double farthest = 0;
  for (guint k = 0; eigenvalues && k < eigenvalues->len; k++)
    farthest = MAX(farthest, self->step * cabs(g_array_index(eigenvalues, HaComplex, k)));
  char number[HA_NUMBER_SIZE];
  if (!eigenvalues)
    add_notice(self, g_strdup_printf(_("Eigenvalues are shown for models of up to %d states."),
                                     HA_LAB_MOST_STATES));
  else if (farthest > EDGE_OF_VIEW)
    add_notice(self, g_strdup_printf(_("The fastest mode lies far out, at |hλ| = %s."),
                                     ha_number_round(number, farthest, TIME_DIGITS)));
}

static void find_work(HaSolversWork *self, GCancellable *cancellable) {
  g_autoptr(GPtrArray) curves = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  for (guint i = 0; i < self->n_methods; i++) {
    GArray *curve = ha_lab_work_curve(self->lab, self->methods[i], self->all_fixed, cancellable);
    g_ptr_array_add(curves, curve);
    if (!curve->len)
      self->verdicts[i] = g_strdup(_("no run came to its end"));
  }
  self->diagram = ha_lab_work_diagram(self->lab, self->methods, curves);
}

static void remark_on_reference(HaSolversWork *self) {
  const HaLab *lab = self->lab;
  const HaLabRun *reference = lab->reference;
  char number[HA_NUMBER_SIZE];
  if (reference->outcome != HA_LAB_DONE)
    add_notice(self,
               g_strdup_printf(reference->failure
                                   ? _("The comparison ends at t = %s, where the model fails.")
                                   : _("The comparison ends at t = %s, to save time."),
                               ha_number_round(number, reference->reached, TIME_DIGITS)));
  if (self->view != HA_SOLVERS_STABILITY && lab->high > lab->low &&
      lab->doubt > NOTABLE_DOUBT * MAX(fabs(lab->low), fabs(lab->high)))
    add_notice(self, g_strdup_printf(_("The reference is itself sure only to about %s."),
                                     ha_number_round(number, lab->doubt, 1)));
}

void ha_solvers_work_run(gpointer work, GCancellable *cancellable) {
  HaSolversWork *self = work;
  self->diagnostics = ha_diagnostics_new();
  self->names =
      ha_names_join(ha_run_default_names(self->study), ha_graph_list_variables(self->study->graph));
  ha_put_response_first(self->study, self->names);
  self->name = ha_names_pick(self->names, self->wish);
  if (self->lab && !(self->name && suits(self->lab, self)))
    g_clear_pointer(&self->lab, ha_lab_unref);
  if (!self->lab && self->name)
    self->lab = ha_lab_new(self->study, self->values, self->name, cancellable, self->diagnostics);
  if (!self->lab)
    return;
  remark_on_reference(self);
  if (self->view == HA_SOLVERS_STABILITY)
    find_stability(self);
  else if (self->view == HA_SOLVERS_WORK)
    find_work(self, cancellable);
  else
    compare(self, cancellable);
}

void ha_solvers_work_free(gpointer work) {
  g_autofree HaSolversWork *self = work;
  for (guint i = 0; i < self->n_methods; i++) {
    g_free(self->verdicts[i]);
    g_free(self->details[i]);
  }
  g_free(self->notice);
  g_clear_pointer(&self->diagram, ha_diagram_unref);
  g_clear_pointer(&self->diagnostics, g_ptr_array_unref);
  g_strfreev(self->names);
  g_clear_pointer(&self->lab, ha_lab_unref);
  g_free(self->wish);
  g_free(self->values);
  ha_study_unref(self->study);
}
