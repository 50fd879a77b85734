#include "app/analysis-work.h"

#include "app/name-chooser.h"
#include "draw/linear-charts.h"

HaAnalysisWork *ha_analysis_work_new(void) {
  HaAnalysisWork *self = g_atomic_rc_box_new0(HaAnalysisWork);
  self->diagnostics = ha_diagnostics_new();
  return self;
}

static void clear_work(gpointer data) {
  HaAnalysisWork *self = data;
  g_clear_pointer(&self->diagram, ha_diagram_unref);
  g_free(self->name);
  ha_transfer_free(self->transfer);
  ha_modes_free(self->modes);
  ha_linear_model_free(self->model);
  g_ptr_array_unref(self->diagnostics);
  g_strfreev(self->inputs);
  g_strfreev(self->outputs);
  g_free(self->wished_input);
  g_free(self->wished_output);
  ha_document_free(self->document);
}

void ha_analysis_work_release(gpointer work) {
  g_atomic_rc_box_release_full(work, clear_work);
}

/* The session's study may be of an older document than this one. */
static bool choose_names(HaAnalysisWork *self) {
  g_autoptr(HaStudy) study = ha_study_new(self->document);
  if (!study->system) {
    ha_diagnostics_add_copies(self->diagnostics, study->diagnostics);
    return false;
  }
  self->inputs = ha_linear_all_inputs(study->graph);
  self->outputs =
      ha_names_join(ha_linear_default_outputs(study), ha_graph_list_variables(study->graph));
  ha_put_response_first(study, self->outputs);
  self->input = ha_names_pick(self->inputs, self->wished_input);
  self->output = ha_names_pick(self->outputs, self->wished_output);
  return true;
}

static void linearise(HaAnalysisWork *self, GCancellable *cancellable) {
  const bool modes_only = self->view == HA_ANALYSIS_MODES;
  HaLinearRequest request = {.document = self->document,
                             .point = self->point,
                             .time = self->time,
                             .inputs = (const char *[]){modes_only ? NULL : self->input, NULL},
                             .outputs = (const char *[]){modes_only ? NULL : self->output, NULL},
                             .most_states = HA_ANALYSIS_MOST_STATES};
  if (ha_linearise(&request, cancellable, &self->model, self->diagnostics) !=
          HA_LINEAR_NOT_STEADY ||
      request.point != HA_AT_STEADY)
    return;
  g_autoptr(HaDiagnostics) more = ha_diagnostics_new();
  request.point = HA_AT_START;
  self->not_steady = ha_linearise(&request, cancellable, &self->model, more) == HA_LINEAR_DONE;
  if (self->not_steady)
    ha_diagnostics_add_copies(self->diagnostics, more);
}

static void find_transfer(HaAnalysisWork *self) {
  const HaTransfer *transfer = self->transfer = ha_transfer_new(self->model, 0, 0);
  self->name = g_strdup_printf("%s / %s", self->output, self->input);
  if (self->view == HA_ANALYSIS_BODE)
    self->diagram = ha_bode_diagram(transfer, self->name, self->in_hertz);
  else if (self->view == HA_ANALYSIS_NYQUIST)
    self->diagram = ha_nyquist_diagram(transfer);
  else if (self->view == HA_ANALYSIS_POLES)
    self->diagram = ha_poles_diagram(transfer);
}

void ha_analysis_work_run(gpointer work, GCancellable *cancellable) {
  HaAnalysisWork *self = work;
  if (choose_names(self))
    linearise(self, cancellable);
  if (!self->model || g_cancellable_is_cancelled(cancellable))
    return;
  if (self->view == HA_ANALYSIS_MODES)
    self->modes = ha_modes_new(self->model, self->diagnostics);
  else if (self->view >= HA_ANALYSIS_TRANSFER && self->input && self->output)
    find_transfer(self);
}
