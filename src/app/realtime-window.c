#include "app/realtime-window-private.h"

#include "app/sameness.h"
#include "base/i18n.h"
#include "base/number.h"
#include "realtime/figures.h"
#include "run/report.h"

#include <math.h>

G_DEFINE_FINAL_TYPE(HaRealtimeWindow, ha_realtime_window, ADW_TYPE_WINDOW)

enum { MILLISECONDS_BETWEEN_LOOKS = 30, MOST_ROWS_AT_A_LOOK = 1 << 16, MOST_FINDINGS = 3 };
static const char PARENT_KEY[] = "ha-realtime-window";

static bool is_outdated(HaRealtimeWindow *self) {
  return !self->studied ||
         !ha_documents_study_alike(self->studied, ha_session_get_document(self->session));
}

/* What it shows */

static void show_notice(HaRealtimeWindow *self) {
  g_autoptr(GPtrArray) lines = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  for (guint i = 0; i < MIN(self->findings->len, MOST_FINDINGS); i++)
    g_ptr_array_add(lines, ((HaDiagnostic *)self->findings->pdata[i])->message);
  if (self->run && is_outdated(self))
    g_ptr_array_add(lines,
                    _("The model has been edited. Stop and start again to run the new one."));
  if (self->remark)
    g_ptr_array_add(lines, self->remark);
  g_autofree char *text = g_strjoinv("\n", (char **)lines->pdata);
  gtk_label_set_text(self->notice_label, text);
  gtk_widget_set_visible(self->notice, lines->len > 0);
  (self->findings->len ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(self->notice,
                                                                                 "grave");
}

static void show_time(HaRealtimeWindow *self) {
  /* As many decimals as can be followed by eye. */
  char format[sizeof "%.99f"], time[G_ASCII_DTOSTR_BUF_SIZE];
  g_snprintf(format, sizeof format, "%%.%df", (int)CLAMP(1 - floor(log10(self->speed)), 0, 15));
  g_ascii_formatd(time, sizeof time, format, self->time);
  g_autofree char *text = !self->run     ? g_strdup_printf(_("Stopped at t = %s s"), time)
                          : self->paused ? g_strdup_printf(_("Paused at t = %s s"), time)
                                         : g_strdup_printf(_("Running, t = %s s"), time);
  adw_window_title_set_subtitle(self->title, isnan(self->time) ? NULL : text);
}

/* A field that turns insensitive would keep the focus, and never hear that it has lost it. */
static void lock_while_running(HaRealtimeWindow *self, GtkWidget *settings) {
  GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
  if (self->run && focus && gtk_widget_is_ancestor(focus, settings))
    gtk_widget_grab_focus(self->start_button);
  gtk_widget_set_sensitive(settings, !self->run);
}

static void show_state(HaRealtimeWindow *self) {
  const bool runs = self->run && !self->paused;
  GtkWidget *widget = GTK_WIDGET(self);
  adw_button_content_set_label(self->start_content, runs        ? _("_Pause")
                                                    : self->run ? _("_Resume")
                                                                : _("_Start"));
  adw_button_content_set_icon_name(self->start_content, runs ? "media-playback-pause-symbolic"
                                                             : "media-playback-start-symbolic");
  gtk_widget_action_set_enabled(widget, "realtime.start", !self->study || self->study->system);
  gtk_widget_action_set_enabled(widget, "realtime.stop", self->run || self->working);
  lock_while_running(self, self->fixed_settings);
  lock_while_running(self, self->link_settings);
  show_time(self);
  show_notice(self);
}

static void forget_findings(HaRealtimeWindow *self) {
  g_ptr_array_set_size(self->findings, 0);
  g_clear_pointer(&self->remark, g_free);
  self->advised = false;
}

static void refuse(HaRealtimeWindow *self, const char *why) {
  ha_diagnostics_add(self->findings, HA_SEVERITY_ERROR, (HaPosition){0}, "%s", why);
  show_state(self);
}

static void say(HaRealtimeWindow *self, const char *message) {
  g_autofree char *markup = g_markup_escape_text(message, -1);
  adw_toast_overlay_add_toast(self->toasts, adw_toast_new(markup));
}

/* Workers. Once cancelled, a task gives no result, and the window may have been closed. */

static void start(HaRealtimeWindow *self);

static void work(HaRealtimeWindow *self, GTaskThreadFunc job, gpointer data, GDestroyNotify release,
                 GAsyncReadyCallback done) {
  self->working = g_cancellable_new();
  g_autoptr(GTask) task = g_task_new(NULL, self->working, done, self);
  g_task_set_task_data(task, data, release);
  g_task_run_in_thread(task, job);
  show_state(self);
}

static void cancel_work(HaRealtimeWindow *self) {
  g_cancellable_cancel(self->working);
  g_clear_object(&self->working);
  self->starts_when_studied = false;
}

static bool was_cancelled(GAsyncResult *result) {
  return g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result)));
}

static void study_in_thread(GTask *task, gpointer source, gpointer document,
                            GCancellable *cancellable) {
  g_task_return_pointer(task, ha_realtime_study(document), (GDestroyNotify)ha_study_unref);
}

static void follow_document(HaRealtimeWindow *self);

static void take_study(GObject *source, GAsyncResult *result, gpointer data) {
  if (was_cancelled(result))
    return;
  HaRealtimeWindow *self = data;
  g_clear_object(&self->working);
  if (self->study && !self->study->system)
    forget_findings(self);
  g_clear_pointer(&self->study, ha_study_unref);
  g_clear_pointer(&self->studied, ha_document_free);
  self->study = g_task_propagate_pointer(G_TASK(result), NULL);
  self->studied = ha_document_snapshot(g_task_get_task_data(G_TASK(result)));
  ha_realtime_sliders_fill(self->sliders, self->studied, self->study);
  if (self->study->system) {
    ha_realtime_settings_suggest(self);
  } else {
    const char *fault = ha_report_gravest(self->study->diagnostics);
    forget_findings(self);
    refuse(self, fault ? fault : _("The model is empty. Draw it first, or open an example."));
  }
  follow_document(self);
  if (!self->working && self->starts_when_studied) {
    self->starts_when_studied = false;
    if (self->study->system)
      start(self);
  }
}

/* A run keeps the model that it began with. */
static void follow_document(HaRealtimeWindow *self) {
  if (!self->run && !self->working && is_outdated(self))
    work(self, study_in_thread, ha_document_snapshot(ha_session_get_document(self->session)),
         (GDestroyNotify)ha_document_free, take_study);
  else
    show_state(self);
}

/* The run */

static void take_rows(HaRealtimeWindow *self) {
  const double *last = NULL, *row = NULL;
  for (int i = 0; i < MOST_ROWS_AT_A_LOOK && (row = ha_realtime_take_row(self->run)); i++)
    ha_realtime_chart_add(self->chart, last = row);
  if (!last)
    return;
  ha_realtime_chart_show(self->chart, self->view);
  ha_realtime_sliders_follow(self->sliders, ha_realtime_inputs_in(self->run, last));
}

static void end_run(HaRealtimeWindow *self) {
  ha_realtime_explain(self->run, self->findings);
  g_clear_pointer(&self->run, ha_realtime_free);
  ha_realtime_sliders_leave_to_link(self->sliders, NULL);
  self->timer = 0;
  follow_document(self);
}

static gboolean plan_next_look(gpointer data);

static gboolean look_at_run(gpointer data) {
  HaRealtimeWindow *self = data;
  HaRealtimeFigures figures = ha_realtime_figures(self->run);
  take_rows(self);
  self->time = figures.time;
  ha_realtime_figure_list_show(self->figures, &figures);
  show_time(self);

  /* An overrun that was made up for needs no more than its figure. */
  figures.timing.overruns = 0;
  g_autofree char *remark = self->remark;
  self->remark = ha_figures_remark(&figures);
  const bool has_new_advice = !self->advised && ha_realtime_advise(self->run, self->findings);
  self->advised |= has_new_advice;
  if (has_new_advice || g_strcmp0(remark, self->remark) != 0)
    show_notice(self);
  if (figures.ended)
    end_run(self);
  else
    self->timer = g_idle_add(plan_next_look, self);
  return G_SOURCE_REMOVE;
}

/* The wait begins once the chart is drawn, so a slow machine looks less often, and is not swamped.
 */
static gboolean plan_next_look(gpointer data) {
  HaRealtimeWindow *self = data;
  self->timer = g_timeout_add(MILLISECONDS_BETWEEN_LOOKS, look_at_run, self);
  return G_SOURCE_REMOVE;
}

static void pass_on_values(HaRealtimeWindow *self) {
  if (self->run)
    ha_realtime_set_values(self->run, ha_realtime_sliders_values(self->sliders),
                           ha_realtime_sliders_inputs(self->sliders));
}

static void prepare_in_thread(GTask *task, gpointer source, gpointer data,
                              GCancellable *cancellable) {
  HaRealtimeOrder *order = data;
  HaRealtime *run = ha_realtime_new(&order->request, cancellable, order->diagnostics);
  order->link.fd = -1;
  g_task_return_pointer(task, run, (GDestroyNotify)ha_realtime_free);
}

static void take_run(GObject *source, GAsyncResult *result, gpointer data) {
  if (was_cancelled(result))
    return;
  HaRealtimeWindow *self = data;
  const HaRealtimeOrder *order = g_task_get_task_data(G_TASK(result));
  g_clear_object(&self->working);
  self->starts_when_studied = self->paused = false;
  self->run = g_task_propagate_pointer(G_TASK(result), NULL);
  ha_diagnostics_add_copies(self->findings, order->diagnostics);
  if (self->run) {
    self->speed = order->request.speed;
    ha_realtime_sliders_leave_to_link(self->sliders, (const char *const *)order->taken);
    pass_on_values(self);
    ha_realtime_start(self->run);
    ha_realtime_chart_show(self->chart, self->view);
    ha_diagram_view_reset_zoom(self->view);
    gtk_stack_set_visible_child_name(self->display, "chart");
    plan_next_look(self);
  }
  follow_document(self);
}

static void start(HaRealtimeWindow *self) {
  g_autoptr(GError) error = NULL;
  double speed = 0, span = 0;
  HaRealtimeOrder *order = NULL;
  forget_findings(self);
  if (ha_realtime_settings_read_pace(self, &speed, &span, &error))
    order = ha_realtime_settings_order(self, speed, &error);
  else
    gtk_stack_set_visible_child_name(self->pages, "timing");
  if (!order) {
    refuse(self, error->message);
    return;
  }
  g_clear_pointer(&self->chart, ha_realtime_chart_free);
  self->chart = ha_realtime_chart_new(self->study, span);
  order->names = ha_realtime_chart_dup_names(self->chart);
  order->request.names = (const char *const *)order->names;
  work(self, prepare_in_thread, order, (GDestroyNotify)ha_realtime_order_free, take_run);
}

/* Commands */

static void start_or_pause(GtkWidget *widget, const char *action, GVariant *parameter) {
  HaRealtimeWindow *self = HA_REALTIME_WINDOW(widget);
  if (self->run) {
    self->paused = !self->paused;
    ha_realtime_pause(self->run, self->paused);
    show_state(self);
  } else if (self->working || is_outdated(self)) {
    self->starts_when_studied = true;
    follow_document(self);
  } else {
    start(self);
  }
}

static void stop(GtkWidget *widget, const char *action, GVariant *parameter) {
  HaRealtimeWindow *self = HA_REALTIME_WINDOW(widget);
  if (self->run)
    ha_realtime_stop(self->run);
  cancel_work(self);
  follow_document(self);
}

static void reset(GtkWidget *widget, const char *action, GVariant *parameter) {
  ha_realtime_sliders_reset(HA_REALTIME_WINDOW(widget)->sliders);
}

/* On Enter or on leaving the field: a number that is half typed must not reach a running system. */
static void change_pace(HaRealtimeWindow *self) {
  double speed = 0, span = 0;
  if (!self->study || !ha_realtime_settings_read_pace(self, &speed, &span, NULL) || !self->run)
    return;
  self->speed = speed;
  ha_realtime_set_speed(self->run, speed);
  ha_realtime_chart_set_span(self->chart, span);
  ha_realtime_chart_show(self->chart, self->view);
}

/* Life */

static void let_go(HaRealtimeWindow *self) {
  cancel_work(self);
  g_clear_handle_id(&self->timer, g_source_remove);
  g_clear_pointer(&self->run, ha_realtime_free);
  g_clear_pointer(&self->chart, ha_realtime_chart_free);
  g_clear_pointer(&self->study, ha_study_unref);
  g_clear_pointer(&self->studied, ha_document_free);
  if (self->session)
    g_signal_handlers_disconnect_by_data(self->session, self);
  g_clear_object(&self->session);
}

/* The link must close with the window, however long others hold on to that. */
static void ha_realtime_window_unrealize(GtkWidget *widget) {
  GtkWindow *parent = gtk_window_get_transient_for(GTK_WINDOW(widget));
  if (parent)
    g_object_set_data(G_OBJECT(parent), PARENT_KEY, NULL);
  let_go(HA_REALTIME_WINDOW(widget));
  GTK_WIDGET_CLASS(ha_realtime_window_parent_class)->unrealize(widget);
}

static void ha_realtime_window_finalize(GObject *object) {
  HaRealtimeWindow *self = HA_REALTIME_WINDOW(object);
  g_ptr_array_unref(self->findings);
  g_free(self->remark);
  G_OBJECT_CLASS(ha_realtime_window_parent_class)->finalize(object);
}

static void bind_children(GtkWidgetClass *class) {
#define CHILD(name)                                                                                \
  { #name, G_STRUCT_OFFSET(HaRealtimeWindow, name) }
  static const struct {
    const char *name;
    gssize offset;
  } CHILDREN[] = {CHILD(title),          CHILD(toasts),       CHILD(start_content),
                  CHILD(notice),         CHILD(start_button), CHILD(fixed_settings),
                  CHILD(link_settings),  CHILD(notice_label), CHILD(display),
                  CHILD(pages),          CHILD(view),         CHILD(figures),
                  CHILD(sliders),        CHILD(method),       CHILD(link_kind),
                  CHILD(step),           CHILD(speed_entry),  CHILD(span),
                  CHILD(address),        CHILD(own_port),     CHILD(device),
                  CHILD(baud),           CHILD(sent),         CHILD(taken),
                  CHILD(timeout),        CHILD(udp_settings), CHILD(serial_settings),
                  CHILD(frame_settings), CHILD(lock_step)};
  for (gsize i = 0; i < G_N_ELEMENTS(CHILDREN); i++)
    gtk_widget_class_bind_template_child_full(class, CHILDREN[i].name, FALSE, CHILDREN[i].offset);
}

static void ha_realtime_window_class_init(HaRealtimeWindowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ha_realtime_window_finalize;
  widget_class->unrealize = ha_realtime_window_unrealize;
  g_type_ensure(HA_TYPE_DIAGRAM_VIEW);
  g_type_ensure(HA_TYPE_REALTIME_FIGURE_LIST);
  g_type_ensure(HA_TYPE_REALTIME_SLIDERS);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/realtime-window.ui");
  bind_children(widget_class);
  gtk_widget_class_bind_template_callback(widget_class, change_pace);
  gtk_widget_class_bind_template_callback(widget_class, pass_on_values);
  gtk_widget_class_bind_template_callback(widget_class, say);
  gtk_widget_class_install_action(widget_class, "realtime.start", NULL, start_or_pause);
  gtk_widget_class_install_action(widget_class, "realtime.stop", NULL, stop);
  gtk_widget_class_install_action(widget_class, "realtime.reset", NULL, reset);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_F5, 0, "realtime.start", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_F5, GDK_SHIFT_MASK, "realtime.stop",
                                      NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close",
                                      NULL);
}

static void ha_realtime_window_init(HaRealtimeWindow *self) {
  self->findings = ha_diagnostics_new();
  self->time = NAN;
  self->speed = 1;
  gtk_widget_init_template(GTK_WIDGET(self));
  ha_realtime_settings_init(self);
}

void ha_realtime_window_present(GtkWindow *parent, HaSession *session) {
  HaRealtimeWindow *self = g_object_get_data(G_OBJECT(parent), PARENT_KEY);
  if (!self) {
    self = g_object_new(HA_TYPE_REALTIME_WINDOW, "transient-for", parent, NULL);
    self->session = g_object_ref(session);
    g_object_set_data(G_OBJECT(parent), PARENT_KEY, self);
    g_signal_connect_swapped(session, "document-changed", G_CALLBACK(follow_document), self);
    follow_document(self);
  }
  gtk_window_present(GTK_WINDOW(self));
}

void ha_realtime_window_close(GtkWindow *parent) {
  GtkWindow *self = g_object_steal_data(G_OBJECT(parent), PARENT_KEY);
  if (self)
    gtk_window_destroy(self);
}
