#include "app/session.h"

#include "app/layer.h"
#include "app/sameness.h"
#include "base/i18n.h"
#include "base/number.h"
#include "model/edit.h"

#include <math.h>

/* One step down into a component. */
typedef struct {
  HaId component;
  HaId instance; /* HA_NO_ID if the definition was entered by itself */
} Level;

struct _HaSession {
  GObject parent_instance;
  HaDocument *document;
  HaDocument *studied; /* the document as it was when a study was last asked for */
  HaStudy *study;
  double *values;
  bool working;  /* a worker is busy; there is never more than one */
  bool outdated; /* … with a document that has changed since */
  HaDiagnostics *run_diagnostics;
  GArray *selection;    /* of HaId */
  GArray *pointed;      /* of HaId */
  GArray *levels;       /* of Level, the outermost first */
  const HaLayer *layer; /* NULL for none */
  char *scope_path;
  guint last_gesture;
  bool wants_numbers;
};

G_DEFINE_FINAL_TYPE(HaSession, ha_session, G_TYPE_OBJECT)

enum {
  DOCUMENT_CHANGED,
  STUDY_CHANGED,
  SELECTION_CHANGED,
  POINTED_CHANGED,
  NUMBERS_CHANGED,
  LAYER_CHANGED,
  LAYER_REPAINTED,
  SCOPE_CHANGED,
  RUN_CHANGED,
  EDIT_REQUESTED,
  MESSAGE,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

static void emit(HaSession *self, guint signal) {
  g_signal_emit(self, signals[signal], 0);
}

/* Studies */

static void start_worker(HaSession *self);

static void study_in_thread(GTask *task, gpointer source, gpointer snapshot,
                            GCancellable *cancellable) {
  g_task_return_pointer(task, ha_study_new(snapshot), (GDestroyNotify)ha_study_unref);
}

/* An outdated study is shown too, or nothing would change for as long as a drag goes on. */
static void take_study(GObject *source, GAsyncResult *result, gpointer data) {
  GWeakRef *session = data;
  g_autoptr(HaSession) self = g_weak_ref_get(session);
  g_weak_ref_clear(session);
  g_free(session);
  if (!self)
    return;

  /* The parts may still point into it until they have heard of the new one. */
  HaStudy *previous = self->study;
  g_free(self->values);
  self->study = g_task_propagate_pointer(G_TASK(result), NULL);
  const HaGraph *graph = self->study->graph;
  self->values = g_memdup2(graph->values, graph->n_symbols * sizeof(double));
  self->working = false;
  if (self->outdated)
    start_worker(self);
  emit(self, STUDY_CHANGED);
  g_clear_pointer(&previous, ha_study_unref);
}

/* The task does not hold the session, so a window closes at once however long its study takes. */
static void start_worker(HaSession *self) {
  GWeakRef *session = g_new(GWeakRef, 1);
  g_weak_ref_init(session, self);
  g_autoptr(GTask) task = g_task_new(NULL, NULL, take_study, session);
  g_task_set_task_data(task, ha_document_snapshot(self->document),
                       (GDestroyNotify)ha_document_free);
  self->working = true;
  self->outdated = false;
  g_task_run_in_thread(task, study_in_thread);
}

static void mark_studied(HaSession *self) {
  g_clear_pointer(&self->studied, ha_document_free);
  self->studied = ha_document_snapshot(self->document);
}

static void ask_for_study(HaSession *self) {
  mark_studied(self);
  if (self->working)
    self->outdated = true;
  else
    start_worker(self);
}

void ha_session_study_again(HaSession *self) {
  ask_for_study(self);
}

HaStudy *ha_session_get_study(HaSession *self) {
  return self->study;
}

bool ha_session_is_studying(HaSession *self) {
  return self->working;
}

const double *ha_session_get_values(HaSession *self) {
  return self->values;
}

/* Selection */

/* The statement with this id, or the one that holds the bond with it; NULL if it is gone. */
static const HaStatement *statement_of(HaSession *self, HaId id) {
  const HaStatement *statement = ha_document_get(self->document, id);
  if (!statement && !ha_document_get_bond(self->document, id, &statement))
    return NULL;
  return statement;
}

static bool prune_selection(HaSession *self) {
  HaId *ids = (HaId *)self->selection->data;
  guint before = self->selection->len, kept = 0;
  for (guint i = 0; i < before; i++)
    if (statement_of(self, ids[i]))
      ids[kept++] = ids[i];
  g_array_set_size(self->selection, kept);
  return kept < before;
}

const HaId *ha_session_get_selection(HaSession *self, guint *count) {
  *count = self->selection->len;
  return (const HaId *)self->selection->data;
}

/* False if the list holds just these already. `ids` may lie in it. */
static bool replace_ids(GArray **list, const HaId *ids, guint count) {
  GArray *previous = *list;
  if (count == previous->len &&
      (count == 0 || memcmp(ids, previous->data, count * sizeof(HaId)) == 0))
    return false;
  *list = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(HaId)), ids, count);
  g_array_unref(previous);
  return true;
}

void ha_session_select(HaSession *self, const HaId *ids, guint count) {
  if (!replace_ids(&self->selection, ids, count))
    return;
  prune_selection(self);
  emit(self, SELECTION_CHANGED);
}

const HaId *ha_session_get_pointed(HaSession *self, guint *count) {
  *count = self->pointed->len;
  return (const HaId *)self->pointed->data;
}

bool ha_session_is_pointed(HaSession *self, HaId id) {
  for (guint i = 0; i < self->pointed->len; i++)
    if (g_array_index(self->pointed, HaId, i) == id)
      return id != HA_NO_ID;
  return false;
}

void ha_session_point(HaSession *self, const HaId *ids, guint count) {
  if (replace_ids(&self->pointed, ids, count))
    emit(self, POINTED_CHANGED);
}

bool ha_session_wants_numbers(HaSession *self) {
  return self->wants_numbers;
}

void ha_session_want_numbers(HaSession *self, bool wanted) {
  if (wanted == self->wants_numbers)
    return;
  self->wants_numbers = wanted;
  emit(self, NUMBERS_CHANGED);
}

/* Scope */

static char *build_scope_path(HaSession *self) {
  g_autoptr(GString) path = g_string_new(NULL);
  for (guint i = 0; i < self->levels->len; i++) {
    HaId id = g_array_index(self->levels, Level, i).instance;
    const HaStatement *instance = ha_document_get(self->document, id);
    if (!instance || !instance->name)
      return NULL;
    g_string_append_printf(path, "%s%s", i ? "." : "", instance->name);
  }
  return path->len ? g_strdup(path->str) : NULL;
}

static bool update_scope_path(HaSession *self) {
  g_autofree char *previous = self->scope_path;
  self->scope_path = build_scope_path(self);
  return g_strcmp0(previous, self->scope_path) != 0;
}

/* Steps out of components that no longer exist. */
static bool prune_levels(HaSession *self) {
  for (guint i = 0; i < self->levels->len; i++) {
    const HaStatement *head =
        ha_document_get(self->document, g_array_index(self->levels, Level, i).component);
    if (!head || head->kind != HA_STATEMENT_COMPONENT) {
      g_array_set_size(self->levels, i);
      return true;
    }
  }
  return false;
}

static void announce_scope(HaSession *self) {
  update_scope_path(self);
  ha_session_select(self, NULL, 0);
  emit(self, SCOPE_CHANGED);
}

HaId ha_session_get_scope(HaSession *self) {
  guint depth = self->levels->len;
  return depth ? g_array_index(self->levels, Level, depth - 1).component : HA_NO_ID;
}

const char *ha_session_get_scope_path(HaSession *self) {
  return self->scope_path;
}

void ha_session_enter(HaSession *self, HaId component, const char *instance) {
  const HaStatement *through =
      instance ? ha_document_find(self->document, ha_session_get_scope(self), instance) : NULL;
  Level level = {component, through ? through->id : HA_NO_ID};
  g_array_append_val(self->levels, level);
  announce_scope(self);
}

void ha_session_leave(HaSession *self) {
  if (self->levels->len == 0)
    return;
  g_array_set_size(self->levels, self->levels->len - 1);
  announce_scope(self);
}

/* The present scope if any of the ids is in it, else that of the first one. */
static HaId choose_scope(HaSession *self, const HaId *ids, guint count) {
  HaId present = ha_session_get_scope(self), chosen = present;
  for (guint i = count; i-- > 0;) {
    const HaStatement *statement = statement_of(self, ids[i]);
    if (statement && statement->scope == present)
      return present;
    if (statement)
      chosen = statement->scope;
  }
  return chosen;
}

void ha_session_reveal(HaSession *self, const HaId *ids, guint count) {
  HaId scope = choose_scope(self, ids, count);
  g_autoptr(GArray) shown = g_array_new(FALSE, FALSE, sizeof(HaId));
  for (guint i = 0; i < count; i++) {
    const HaStatement *statement = statement_of(self, ids[i]);
    if (statement && statement->scope == scope)
      g_array_append_val(shown, ids[i]);
  }
  if (scope != ha_session_get_scope(self)) {
    g_array_set_size(self->levels, 0);
    if (scope == HA_NO_ID)
      announce_scope(self);
    else
      ha_session_enter(self, scope, NULL);
  }
  ha_session_select(self, (const HaId *)shown->data, shown->len);
}

/* Edits */

HaDocument *ha_session_get_document(HaSession *self) {
  return self->document;
}

/* All is put right before the first signal, so that no handler meets an id that is gone. */
void ha_session_edited(HaSession *self) {
  bool left = prune_levels(self);
  bool renamed = update_scope_path(self);
  bool deselected = prune_selection(self);
  bool unpointed = replace_ids(&self->pointed, NULL, 0);
  if (!ha_documents_study_alike(self->studied, self->document))
    ask_for_study(self);
  if (left)
    announce_scope(self);
  emit(self, DOCUMENT_CHANGED);
  if (renamed && !left)
    emit(self, SCOPE_CHANGED);
  if (deselected)
    emit(self, SELECTION_CHANGED);
  if (unpointed)
    emit(self, POINTED_CHANGED);
}

/* A graph holds its settings as numbers, which new values would leave behind: stop = 5 * tau. */
static bool settings_are_literal(const HaDocument *document) {
  for (guint i = 0; i < ha_document_n_statements(document); i++) {
    const HaStatement *statement = ha_document_statement(document, i);
    for (guint k = 0; statement->kind == HA_STATEMENT_SIMULATE && k < statement->n_arguments; k++) {
      const HaArgument *argument = &statement->arguments[k];
      double number;
      if (g_strcmp0(argument->key, "method") != 0 && g_strcmp0(argument->key, "controller") != 0 &&
          g_strcmp0(argument->key, "initial") != 0 && g_strcmp0(argument->text, "auto") != 0 &&
          !ha_number_parse(argument->text, &number))
        return false;
    }
  }
  return true;
}

/* Warnings and faults turn on whether a parameter is negative, zero, infinite or no number. */
static bool same_signs(const HaGraph *graph, const double *before, const double *after) {
  for (guint i = 0; i < graph->n_parameters; i++) {
    guint symbol = graph->parameters[i].symbol->symbol->index;
    double a = before[symbol], b = after[symbol];
    if ((a > 0) != (b > 0) || (a < 0) != (b < 0) || isinf(a) != isinf(b) || isnan(b))
      return false;
  }
  return true;
}

/* The values with which the present study stands for the new `value`; NULL if it cannot. */
static double *values_after_slide(HaSession *self, const char *name, double value) {
  if (self->working || !self->study->system || !settings_are_literal(self->document) ||
      !ha_documents_study_alike(self->studied, self->document))
    return NULL;
  const HaGraph *graph = self->study->graph;
  guint index = ha_graph_find_parameter(graph, name);
  if (index == HA_NONE || graph->parameters[index].definition->op != HA_OP_NUMBER)
    return NULL;

  g_autofree double *values = g_memdup2(self->values, graph->n_symbols * sizeof(double));
  values[graph->parameters[index].symbol->symbol->index] = value;
  ha_graph_update_values(graph, values);
  if (!same_signs(graph, self->values, values) || !ha_system_accepts(self->study->system, values))
    return NULL;
  return g_steal_pointer(&values);
}

void ha_session_slide(HaSession *self, const char *name, const char *text, double value,
                      guint gesture) {
  g_autofree double *values = values_after_slide(self, name, value);
  g_autofree char *label = g_strdup_printf(_("Change “%s”"), name);
  g_autoptr(GError) error = NULL;
  ha_edit_begin(self->document, label, gesture);
  bool done = ha_edit_set_value(self->document, name, text, &error);
  ha_edit_end(self->document);
  if (!done) {
    ha_session_say(self, error->message);
    return;
  }
  if (!values) {
    ha_session_edited(self);
    return;
  }
  g_free(self->values);
  self->values = g_steal_pointer(&values);
  mark_studied(self);
  emit(self, DOCUMENT_CHANGED);
  emit(self, STUDY_CHANGED);
}

guint ha_session_new_gesture(HaSession *self) {
  return ++self->last_gesture;
}

/* Messages between the parts */

HaDiagnostics *ha_session_get_run_diagnostics(HaSession *self) {
  return self->run_diagnostics;
}

void ha_session_set_run_diagnostics(HaSession *self, HaDiagnostics *diagnostics) {
  HaDiagnostics *previous = self->run_diagnostics;
  self->run_diagnostics = g_ptr_array_ref(diagnostics);
  emit(self, RUN_CHANGED);
  g_ptr_array_unref(previous);
}

const HaLayer *ha_session_get_layer(HaSession *self) {
  static const HaLayer NOTHING;
  return self->layer ? self->layer : &NOTHING;
}

void ha_session_set_layer(HaSession *self, const HaLayer *layer) {
  self->layer = layer;
  emit(self, LAYER_CHANGED);
}

void ha_session_drop_layer(HaSession *self, const HaLayer *layer) {
  if (self->layer == layer)
    ha_session_set_layer(self, NULL);
}

void ha_session_repaint_layer(HaSession *self) {
  emit(self, LAYER_REPAINTED);
}

void ha_session_request_edit(HaSession *self) {
  emit(self, EDIT_REQUESTED);
}

void ha_session_say(HaSession *self, const char *message) {
  g_signal_emit(self, signals[MESSAGE], 0, message);
}

static void ha_session_finalize(GObject *object) {
  HaSession *self = HA_SESSION(object);
  g_clear_pointer(&self->study, ha_study_unref);
  g_clear_pointer(&self->studied, ha_document_free);
  g_clear_pointer(&self->document, ha_document_free);
  g_free(self->values);
  g_ptr_array_unref(self->run_diagnostics);
  g_array_unref(self->selection);
  g_array_unref(self->pointed);
  g_array_unref(self->levels);
  g_free(self->scope_path);
  G_OBJECT_CLASS(ha_session_parent_class)->finalize(object);
}

static void ha_session_class_init(HaSessionClass *class) {
  static const char *const names[N_SIGNALS] = {
      [DOCUMENT_CHANGED] = "document-changed",   [STUDY_CHANGED] = "study-changed",
      [SELECTION_CHANGED] = "selection-changed", [POINTED_CHANGED] = "pointed-changed",
      [LAYER_CHANGED] = "layer-changed",         [LAYER_REPAINTED] = "layer-repainted",
      [SCOPE_CHANGED] = "scope-changed",         [RUN_CHANGED] = "run-changed",
      [EDIT_REQUESTED] = "edit-requested",       [MESSAGE] = "message",
      [NUMBERS_CHANGED] = "numbers-changed",
  };
  G_OBJECT_CLASS(class)->finalize = ha_session_finalize;
  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new(names[i], HA_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, i == MESSAGE ? 1 : 0, G_TYPE_STRING);
}

static void ha_session_init(HaSession *self) {
  self->run_diagnostics = ha_diagnostics_new();
  self->selection = g_array_new(FALSE, FALSE, sizeof(HaId));
  self->pointed = g_array_new(FALSE, FALSE, sizeof(HaId));
  self->levels = g_array_new(FALSE, FALSE, sizeof(Level));
}

HaSession *ha_session_new(HaDocument *document) {
  HaSession *self = g_object_new(HA_TYPE_SESSION, NULL);
  self->document = document;
  ask_for_study(self);
  return self;
}
