/* From a request to a run that has all its memory, and stands at its start. */
#include "realtime/realtime-private.h"

#include "base/i18n.h"
#include "base/number.h"
#include "derive/start.h"
#include "run/run.h"

#include <math.h>

static const double USUAL_STEP = 1e-3, LEAST_STEPS = 1000;
static const double SLIVER = 1e-6; /* of a step: too little to be a last one of its own */
enum { BITS_IN_SERIAL_BYTE = 10 };

HaStudy *ha_realtime_study(const HaDocument *document) {
  return ha_study_new_driven(document);
}

double ha_realtime_usual_step(const HaSettings *settings) {
  const double longest = (settings->stop - settings->start) / LEAST_STEPS;
  if (settings->step > 0)
    return settings->step;
  return longest > 0 && longest < USUAL_STEP ? ha_number_round_down(longest) : USUAL_STEP;
}

static GStrv list_signals(const HaStudy *study, HaStatementKind kind) {
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (guint i = 0; i < study->graph->n_signals; i++) {
    const HaSignal *signal = &study->graph->signals[i];
    HaInputSlots slots;
    if (signal->kind == kind && !strchr(signal->origin.path, '.') &&
        (kind != HA_STATEMENT_INPUT || ha_system_input(study->system, i, &slots)))
      g_strv_builder_add(names, signal->origin.path);
  }
  return g_strv_builder_end(names);
}

GStrv ha_realtime_inputs(const HaStudy *study) {
  return list_signals(study, HA_STATEMENT_INPUT);
}

GStrv ha_realtime_outputs(const HaStudy *study) {
  return list_signals(study, HA_STATEMENT_OUTPUT);
}

bool ha_realtime_accepts(HaStudy *study, double *values) {
  const HaGraph *graph = study->graph;
  ha_graph_update_values(graph, values);
  for (guint i = 0; i < graph->n_parameters; i++) {
    const guint slot = graph->parameters[i].symbol->symbol->index;
    if (!isfinite(values[slot]) && values[slot] != graph->values[slot])
      return false;
  }
  return ha_system_accepts(study->system, values);
}

#define REFUSE(diagnostics, ...)                                                                   \
  (ha_diagnostics_add(diagnostics, HA_SEVERITY_ERROR, (HaPosition){0}, __VA_ARGS__), false)

static bool add_variables(const HaGraph *graph, const char *const *names, GArray *variables,
                          HaDiagnostics *diagnostics) {
  for (; *names; names++) {
    HaVariable variable;
    if (!ha_graph_find_variable(graph, *names, &variable)) {
      g_autofree char *why = ha_graph_explain_unknown(graph, *names);
      return REFUSE(diagnostics, "%s", why);
    }
    g_array_append_val(variables, variable);
  }
  return true;
}

/* They are the last of the variables so far. */
static void find_inputs(HaRealtime *self, const GArray *variables) {
  self->inputs = g_new0(HaRealtimeInput, self->n_inputs + 1);
  for (guint i = 0; i < self->n_inputs; i++) {
    const HaExpr *symbol = g_array_index(variables, HaVariable, self->n_names + i).symbol;
    ha_system_input(self->study->system, self->study->graph->meanings[symbol->symbol->index].owner,
                    &self->inputs[i].slots);
  }
}

static bool link_input(HaRealtime *self, GStrv inputs, const char *name, guint place,
                       HaDiagnostics *diagnostics) {
  for (guint i = 0; i < self->n_inputs; i++) {
    if (!g_str_equal(inputs[i], name))
      continue;
    if (self->inputs[i].linked)
      return REFUSE(diagnostics, _("The input “%s” is named twice. Name it once."), name);
    self->inputs[i].linked = true;
    self->taken[place] = self->inputs[i].slots;
    return true;
  }
  return REFUSE(diagnostics,
                _("“%s” is not an input, so the link cannot drive it. Declare it as in "
                  "“input voltage = 0”."),
                name);
}

static void check_baud(const HaRealtime *self, int baud, int count, HaDiagnostics *diagnostics) {
  const double needed = (double)HA_LINK_FRAME_SIZE(count) * BITS_IN_SERIAL_BYTE *
                        atomic_load(&self->speed) / self->options.step;
  if (baud > 0 && !self->lock_step && isfinite(needed) && needed > baud)
    ha_diagnostics_add(diagnostics, HA_SEVERITY_WARNING, (HaPosition){0},
                       _("These frames need %.0f baud, and the line has %d, so they will be late "
                         "or lost. Choose a higher rate, a longer step, or lock-step."),
                       needed, baud);
}

static bool prepare_link(HaRealtime *self, const HaLinkRequest *request, GStrv inputs,
                         HaDiagnostics *diagnostics) {
  const int n_sent = self->link->outputs.count, n_taken = self->link->n_inputs;
  self->lock_step = request->lock_step;
  self->timeout = request->timeout;
  if (n_sent + n_taken == 0)
    return REFUSE(diagnostics, _("The link has nothing to carry. Give the model an “input” or an "
                                 "“output”, or name variables to send."));
  if (MAX(n_sent, n_taken) > HA_LINK_MOST_VALUES)
    return REFUSE(diagnostics, _("A frame holds at most %d values. Name fewer to send or receive."),
                  HA_LINK_MOST_VALUES);
  for (int i = 0; i < n_taken; i++)
    if (!link_input(self, inputs, request->taken[i], i, diagnostics))
      return false;
  check_baud(self, request->baud, MAX(n_sent, n_taken), diagnostics);
  return true;
}

static bool prepare_variables(HaRealtime *self, const HaRealtimeRequest *request,
                              HaDiagnostics *diagnostics) {
  const HaGraph *graph = self->study->graph;
  g_autoptr(GArray) variables = g_array_new(FALSE, FALSE, sizeof(HaVariable));
  g_auto(GStrv) inputs = ha_realtime_inputs(self->study);
  self->n_names = g_strv_length((char **)request->names);
  self->n_inputs = g_strv_length(inputs);
  if (!add_variables(graph, request->names, variables, diagnostics) ||
      !add_variables(graph, (const char *const *)inputs, variables, diagnostics))
    return false;
  find_inputs(self, variables);
  if (request->link && !(prepare_link(self, request->link, inputs, diagnostics) &&
                         add_variables(graph, request->link->sent, variables, diagnostics)))
    return false;

  self->instance = ha_instance_new(self->study->system, request->values,
                                   (const HaVariable *)variables->data, variables->len);
  self->row = g_new0(double, variables->len + 1);
  self->taken_row = g_new0(double, variables->len + 1);
  self->wished = g_new0(double, graph->n_parameters + self->n_inputs + 1);
  ha_row_ring_init(&self->rows, 1 + self->n_names + self->n_inputs);
  ha_mailbox_init(&self->wishes, (graph->n_parameters + self->n_inputs) * sizeof(double));
  ha_mailbox_init(&self->figures, sizeof(HaRealtimeFigures));
  return true;
}

static bool prepare_steps(HaRealtime *self, const HaRealtimeRequest *request,
                          HaDiagnostics *diagnostics) {
  HaSettings settings = request->settings;
  settings.step = ha_realtime_usual_step(&settings);
  if (!ha_run_options(&settings, &self->options, diagnostics))
    return false;
  self->options.cancelled = ha_realtime_is_over_budget;
  self->options.cancel_context = self;
  self->position = settings.position;
  self->time = settings.start;
  const double steps = ceil((settings.stop - settings.start) / settings.step - SLIVER);
  self->n_steps = request->ends ? (int64_t)fmax(steps, 1) : INT64_MAX;
  return true;
}

static bool find_start(HaRealtime *self, HaDiagnostics *diagnostics) {
  self->changes = ha_instance_changes(self->instance);
  self->live = ha_live_new(ha_instance_machine(self->instance), self->changes);
  const HaLiveResult result =
      self->live ? ha_live_start(self->live, &self->options) : HA_LIVE_NO_MEMORY;
  if (result == HA_LIVE_NO_MEMORY)
    return REFUSE(diagnostics, _("There is not enough memory to run this model in real time."));
  ha_instance_report_rest(self->instance, self->options.start, diagnostics);
  if (result != HA_LIVE_DONE || !ha_live_outputs(self->live, self->row + 1)) {
    ha_instance_explain(self->instance, diagnostics);
    return false;
  }
  return self->bounded.largest_refused == 0 ||
         REFUSE(diagnostics,
                _("This run would solve %d equations together, and in real time the limit is %d. "
                  "Choose an explicit method such as “rk4”; if the model has an algebraic loop of "
                  "that size, break it with a small store."),
                self->bounded.largest_refused, HA_LARGEST_BOUNDED);
}

static bool prepare(HaRealtime *self, const HaRealtimeRequest *request, GCancellable *cancellable,
                    HaDiagnostics *diagnostics) {
  if (!prepare_steps(self, request, diagnostics) || !prepare_variables(self, request, diagnostics))
    return false;
  ha_instance_choose_start(self->instance, request->settings.steady, cancellable);
  return find_start(self, diagnostics);
}

HaRealtime *ha_realtime_new(const HaRealtimeRequest *request, GCancellable *cancellable,
                            HaDiagnostics *diagnostics) {
  g_autoptr(HaRealtime) self = g_new0(HaRealtime, 1);
  self->study = ha_study_ref(request->study);
  self->clock = request->clock ? *request->clock : ha_wall_clock;
  atomic_store(&self->speed, request->speed);
  if (request->link) {
    self->link = g_new(HaLiveLink, 1);
    ha_link_init(self->link, request->link->fd, (int)g_strv_length((char **)request->link->sent),
                 (int)g_strv_length((char **)request->link->taken));
  }
  ha_backend_set_bounded(&self->bounded);
  const bool prepared = prepare(self, request, cancellable, diagnostics);
  ha_backend_set_bounded(NULL);
  return prepared ? g_steal_pointer(&self) : NULL;
}
