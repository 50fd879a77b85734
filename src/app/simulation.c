#include "app/simulation.h"

#include "app/errand.h"

enum { TICK_MILLISECONDS = 40 };
/* A run is slow if, once it has had a fair start, it looks like taking longer than this. A quick
 * run is only ever shown whole, and is left to finish when the model changes, so that curves follow
 * a drag. A slow one is shown as it grows, and gives way to the next. */
static const double FAIR_START_SECONDS = 0.1;
static const double SLOW_SECONDS = 0.5;

struct _HaSimulation {
  GObject parent_instance;
  HaSession *session; /* owned, as are the jobs */
  HaJob *running;     /* there is never more than one */
  HaJob *shown;
  bool again; /* another run is to follow this one */
  bool busy;
  bool stale;
  guint tick;
};

G_DEFINE_FINAL_TYPE(HaSimulation, ha_simulation, G_TYPE_OBJECT)

static GParamSpec *running_property;
static guint changed_signal;

static void announce(HaSimulation *self) {
  g_signal_emit(self, changed_signal, 0);
}

/* NULL stands for none. */
static void publish(HaSimulation *self, HaDiagnostics *diagnostics) {
  g_autoptr(HaDiagnostics) next = diagnostics ? g_ptr_array_ref(diagnostics) : ha_diagnostics_new();
  HaDiagnostics *present = ha_session_get_run_diagnostics(self->session);
  if (next != present && next->len + present->len > 0)
    ha_session_set_run_diagnostics(self->session, next);
}

static void show(HaSimulation *self, HaJob *job) {
  self->stale = ha_results_n_rows(job->results) == 0;
  if (self->stale || job == self->shown)
    return;
  g_clear_pointer(&self->shown, ha_job_unref);
  self->shown = ha_job_ref(job);
}

static gboolean look_in(gpointer data) {
  HaSimulation *self = data;
  HaJob *job = self->running;
  double age = (double)(g_get_monotonic_time() - job->began) / G_USEC_PER_SEC;
  bool slow = age > FAIR_START_SECONDS && age > SLOW_SECONDS * ha_job_progress(job);
  if (job->abandoned || (!slow && job != self->shown))
    return G_SOURCE_CONTINUE;
  if (self->again)
    g_cancellable_cancel(job->cancellable);
  self->busy = true;
  show(self, job);
  publish(self, ha_job_advice(job));
  announce(self);
  return G_SOURCE_CONTINUE;
}

static void begin_job(HaSimulation *self);

static void end_job(gpointer owner, HaJob *ended) {
  HaSimulation *self = owner;
  g_autoptr(HaJob) job = g_steal_pointer(&self->running);
  g_clear_handle_id(&self->tick, g_source_remove);
  if (!job->abandoned) {
    show(self, job);
    publish(self, job->diagnostics);
  }
  if (self->again) {
    begin_job(self);
  } else {
    self->busy = false;
    g_object_notify_by_pspec(G_OBJECT(self), running_property);
  }
  announce(self);
}

static void begin_job(HaSimulation *self) {
  self->again = false;
  self->running =
      ha_job_new(ha_session_get_study(self->session), ha_session_get_values(self->session));
  ha_job_keep_colours(self->running, self->shown);
  self->tick = g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, TICK_MILLISECONDS, look_in, self, NULL);
  ha_errand_start(self->running, self, end_job);
}

bool ha_simulation_can_start(HaSimulation *self) {
  const HaStudy *study = ha_session_get_study(self->session);
  return study && study->system;
}

void ha_simulation_start(HaSimulation *self) {
  if (!ha_simulation_can_start(self))
    return;
  if (self->running) {
    self->again = true;
    return;
  }
  begin_job(self);
  g_object_notify_by_pspec(G_OBJECT(self), running_property);
}

void ha_simulation_stop(HaSimulation *self) {
  if (!self->running)
    return;
  /* If the model has moved on, even the rows so far are not its own. */
  self->running->abandoned |= self->again;
  self->stale |= self->again;
  self->again = false;
  g_cancellable_cancel(self->running->cancellable);
}

static void follow_study(HaSimulation *self) {
  if (ha_simulation_can_start(self)) {
    ha_simulation_start(self);
    return;
  }
  ha_simulation_stop(self);
  if (self->running)
    self->running->abandoned = true;
  self->stale = true;
  const HaGraph *graph = ha_session_get_study(self->session)->graph;
  if (graph->n_elements + graph->n_signals == 0)
    g_clear_pointer(&self->shown, ha_job_unref);
  publish(self, NULL);
  announce(self);
}

HaSession *ha_simulation_get_session(HaSimulation *self) {
  return self->session;
}

bool ha_simulation_is_running(HaSimulation *self) {
  return self->running != NULL;
}

bool ha_simulation_is_busy(HaSimulation *self) {
  return self->busy;
}

double ha_simulation_get_progress(HaSimulation *self) {
  return self->running ? ha_job_progress(self->running) : 0;
}

HaJob *ha_simulation_get_job(HaSimulation *self) {
  return self->shown;
}

bool ha_simulation_is_stale(HaSimulation *self) {
  return self->stale;
}

static void ha_simulation_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  g_value_set_boolean(value, ha_simulation_is_running(HA_SIMULATION(object)));
}

static void ha_simulation_finalize(GObject *object) {
  HaSimulation *self = HA_SIMULATION(object);
  ha_simulation_stop(self);
  g_clear_handle_id(&self->tick, g_source_remove);
  g_clear_pointer(&self->running, ha_job_unref);
  g_clear_pointer(&self->shown, ha_job_unref);
  g_object_unref(self->session);
  G_OBJECT_CLASS(ha_simulation_parent_class)->finalize(object);
}

static void ha_simulation_class_init(HaSimulationClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  object_class->get_property = ha_simulation_get_property;
  object_class->finalize = ha_simulation_finalize;
  running_property =
      g_param_spec_boolean("running", NULL, NULL, FALSE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property(object_class, 1, running_property);
  changed_signal = g_signal_new("changed", HA_TYPE_SIMULATION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void ha_simulation_init(HaSimulation *self) {}

HaSimulation *ha_simulation_new(HaSession *session) {
  HaSimulation *self = g_object_new(HA_TYPE_SIMULATION, NULL);
  self->session = g_object_ref(session);
  g_signal_connect_object(session, "study-changed", G_CALLBACK(follow_study), self,
                          G_CONNECT_SWAPPED);
  ha_simulation_start(self);
  return self;
}
