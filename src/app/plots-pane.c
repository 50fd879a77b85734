#include "app/plots-pane.h"

#include "app/chart-view.h"
#include "app/diagnostic-row.h"
#include "app/lent-room.h"
#include "app/plot-offer.h"
#include "app/readings.h"
#include "app/results-table.h"
#include "app/variable-chooser.h"
#include "base/i18n.h"

enum { TIME_DIGITS = 4 };
static const double STALE_OPACITY = 0.25;

struct _HaPlotsPane {
  GtkWidget parent_instance;
  HaSimulation *simulation; /* owned, as is the next */
  HaViewing *viewing;

  GtkListBox *warnings;
  GtkWidget *results, *notice, *reset_button, *stop_button, *add_button;
  GtkToggleButton *measure_button, *keep_button, *table_button;
  AdwBin *readings, *table, *offer;
  HaChartView *charts;
  guint n_charts;
  GtkLabel *notice_title, *notice_text, *status;
  GtkProgressBar *progress;
  HaVariableChooser *chooser;
};

G_DEFINE_FINAL_TYPE(HaPlotsPane, ha_plots_pane, GTK_TYPE_WIDGET)

static HaSession *session_of(HaPlotsPane *self) {
  return ha_simulation_get_session(self->simulation);
}

static void choose(HaPlotsPane *self, guint chart, GtkWidget *button) {
  graphene_rect_t box;
  HaJob *job = ha_simulation_get_job(self->simulation);
  if (!job || !gtk_widget_compute_bounds(button, GTK_WIDGET(self), &box))
    return;
  GdkRectangle place = {(int)box.origin.x, (int)box.origin.y, (int)box.size.width,
                        (int)box.size.height};
  gtk_popover_set_pointing_to(GTK_POPOVER(self->chooser), &place);
  ha_variable_chooser_open(self->chooser, session_of(self), job, chart);
}

static void add_chart(HaPlotsPane *self) {
  choose(self, G_MAXUINT, self->add_button);
}

static void stop(HaPlotsPane *self) {
  ha_simulation_stop(self->simulation);
}

static void reset_zoom(HaPlotsPane *self) {
  ha_viewing_reset(self->viewing);
}

static void toggle_measure(HaPlotsPane *self) {
  ha_viewing_want_tally(self->viewing, gtk_toggle_button_get_active(self->measure_button));
}

static void toggle_keep(HaPlotsPane *self) {
  ha_viewing_keep(self->viewing, gtk_toggle_button_get_active(self->keep_button));
}

static void toggle_table(HaPlotsPane *self) {
  ha_viewing_want_rows(self->viewing, gtk_toggle_button_get_active(self->table_button));
}

static void reveal(HaPlotsPane *self, HaDiagnosticRow *row) {
  ha_diagnostic_row_reveal(row);
}

/* One is enough here, and the Problems pane has them all. Advice comes last: it is the cause of a
 * failure that goes with it. */
static void show_warning(HaPlotsPane *self) {
  const HaDiagnostics *all = ha_session_get_run_diagnostics(session_of(self));
  GtkListBoxRow *old = gtk_list_box_get_row_at_index(self->warnings, 0);
  if (old)
    gtk_list_box_remove(self->warnings, GTK_WIDGET(old));
  gtk_widget_set_visible(GTK_WIDGET(self->warnings), all->len > 0);
  if (all->len == 0)
    return;
  GtkWidget *row = ha_diagnostic_row_new(session_of(self), all->pdata[all->len - 1]);
  ha_diagnostic_row_make_bar(HA_DIAGNOSTIC_ROW(row));
  gtk_list_box_append(self->warnings, row);
}

/* Why there are no curves of the model as it is. */
static const char *explain_lack(HaPlotsPane *self) {
  const HaStudy *study = ha_session_get_study(session_of(self));
  if (ha_simulation_is_running(self->simulation))
    return _("The run is starting.");
  if (study && study->system)
    return ha_session_get_run_diagnostics(session_of(self))->len
               ? _("The run could not start.")
               : _("The run was stopped before it had any results.");
  for (guint i = 0; study && i < study->diagnostics->len; i++) {
    const HaDiagnostic *diagnostic = study->diagnostics->pdata[i];
    if (diagnostic->severity == HA_SEVERITY_ERROR)
      return diagnostic->message;
  }
  return _("The response appears here as soon as the model is complete.");
}

static void show_notice(HaPlotsPane *self, const HaJob *job, bool stale) {
  bool has_curves = job && job->curves->len > 0;
  bool awaited = !job && !stale && !ha_simulation_is_busy(self->simulation);
  gtk_widget_set_visible(self->notice, (!has_curves || stale) && !awaited);
  if (job && !stale) {
    gtk_label_set_text(self->notice_title, _("Nothing to Plot Yet"));
    gtk_label_set_text(self->notice_text,
                       _("This model stores no energy, so it has no states. Add a chart to see "
                         "its efforts and flows."));
  } else {
    gtk_label_set_text(self->notice_title, has_curves ? _("Out of Date") : _("No Results Yet"));
    gtk_label_set_text(self->notice_text, explain_lack(self));
  }
  if (has_curves)
    gtk_widget_add_css_class(self->notice, "over-charts");
  else
    gtk_widget_remove_css_class(self->notice, "over-charts");
}

static char *describe_run(const HaJob *job, bool busy) {
  gsize last = ha_results_n_rows(job->results) - 1;
  g_autofree char *time = ha_axis_format_value(ha_results_times(job->results)[last], TIME_DIGITS,
                                               ha_job_time_unit(job));
  if (busy || !job->ended)
    return g_strdup_printf(_("Running, at t = %s"), time);
  g_autofree char *stats = ha_run_describe_stats(&job->stats, false);
  if (job->outcome == HA_RUN_DONE)
    return g_steal_pointer(&stats);
  /* Translators: the time, then the run's statistics. */
  return g_strdup_printf(_("Stopped at t = %s, after %s"), time, stats);
}

static void show_status(HaPlotsPane *self, const HaJob *job, bool busy) {
  g_autofree char *run = job ? describe_run(job, busy) : NULL;
  g_autoptr(GString) text = g_string_new(NULL);
  if (job && job->n_left_out > 0)
    g_string_printf(text,
                    g_dngettext(GETTEXT_PACKAGE, "%u more variable is not shown · ",
                                "%u more variables are not shown · ", job->n_left_out),
                    job->n_left_out);
  if (job && ha_viewing_is_coarse(self->viewing))
    g_string_append(text, _("Refining the curves… · "));
  g_string_append(text, run ? run : "");
  g_autofree char *all = job && job->ended ? ha_run_describe_stats(&job->stats, true) : NULL;
  gtk_label_set_text(self->status, text->str);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->status), all);
}

/* Once the stack has its new height. */
static gboolean scroll_to_last_chart(GtkWidget *charts, GdkFrameClock *clock, gpointer data) {
  GtkAdjustment *place =
      gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(gtk_widget_get_parent(charts)));
  int height = 0;
  gtk_widget_measure(charts, GTK_ORIENTATION_VERTICAL, -1, &height, NULL, NULL, NULL);
  if (gtk_widget_get_mapped(charts) && gtk_widget_get_allocated_height(charts) < height)
    return G_SOURCE_CONTINUE;
  gtk_adjustment_set_value(place, height);
  return G_SOURCE_REMOVE;
}

static void count_charts(HaPlotsPane *self, const HaJob *job) {
  guint count = job ? job->charts->len : 0;
  if (self->n_charts > 0 && count == self->n_charts + 1)
    gtk_widget_add_tick_callback(GTK_WIDGET(self->charts), scroll_to_last_chart, NULL, NULL);
  self->n_charts = count;
}

static void follow_simulation(HaPlotsPane *self) {
  HaJob *job = ha_simulation_get_job(self->simulation);
  bool stale = ha_simulation_is_stale(self->simulation);
  bool busy = ha_simulation_is_busy(self->simulation);
  gtk_widget_set_visible(self->reset_button, ha_viewing_is_zoomed(self->viewing));
  gtk_widget_set_sensitive(GTK_WIDGET(self->keep_button),
                           ha_viewing_get_kept(self->viewing) || (job && job->ended && !stale));
  gtk_widget_set_opacity(self->results, stale ? STALE_OPACITY : 1);
  gtk_widget_set_sensitive(self->results, !stale);
  gtk_widget_set_sensitive(self->add_button, job && !stale);
  gtk_widget_set_visible(GTK_WIDGET(self->progress), busy);
  gtk_widget_set_visible(self->stop_button, busy);
  gtk_progress_bar_set_fraction(self->progress, ha_simulation_get_progress(self->simulation));
  count_charts(self, job);
  show_notice(self, job, stale);
  show_status(self, stale ? NULL : job, busy);
}

static void ha_plots_pane_dispose(GObject *object) {
  HaPlotsPane *self = HA_PLOTS_PANE(object);
  if (self->viewing)
    g_signal_handlers_disconnect_by_data(self->viewing, self);
  gtk_widget_dispose_template(GTK_WIDGET(self), HA_TYPE_PLOTS_PANE);
  for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(self)));)
    gtk_widget_unparent(child);
  g_clear_object(&self->viewing);
  g_clear_object(&self->simulation);
  G_OBJECT_CLASS(ha_plots_pane_parent_class)->dispose(object);
}

static void ha_plots_pane_class_init(HaPlotsPaneClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ha_plots_pane_dispose;
  g_type_ensure(HA_TYPE_CHART_VIEW);
  g_type_ensure(HA_TYPE_VARIABLE_CHOOSER);
  gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/plots-pane.ui");
  gtk_widget_class_bind_template_child(widget_class, HaPlotsPane, warnings);
  gtk_widget_class_bind_template_child(widget_class, HaPlotsPane, results);
  gtk_widget_class_bind_template_child(widget_class, HaPlotsPane, readings);
  gtk_widget_class_bind_template_child(widget_class, HaPlotsPane, table);
  gtk_widget_class_bind_template_child(widget_class, HaPlotsPane, offer);
  gtk_widget_class_bind_template_child(widget_class, HaPlotsPane, reset_button);
  gtk_widget_class_bind_template_child(widget_class, HaPlotsPane, measure_button);
  gtk_widget_class_bind_template_child(widget_class, HaPlotsPane, keep_button);
  gtk_widget_class_bind_template_child(widget_class, HaPlotsPane, table_button);
  gtk_widget_class_bind_template_child(widget_class, HaPlotsPane, notice);
  gtk_widget_class_bind_template_child(widget_class, HaPlotsPane, stop_button);
  gtk_widget_class_bind_template_child(widget_class, HaPlotsPane, add_button);
  gtk_widget_class_bind_template_child(widget_class, HaPlotsPane, charts);
  gtk_widget_class_bind_template_child(widget_class, HaPlotsPane, notice_title);
  gtk_widget_class_bind_template_child(widget_class, HaPlotsPane, notice_text);
  gtk_widget_class_bind_template_child(widget_class, HaPlotsPane, status);
  gtk_widget_class_bind_template_child(widget_class, HaPlotsPane, progress);
  gtk_widget_class_bind_template_child(widget_class, HaPlotsPane, chooser);
  gtk_widget_class_bind_template_callback(widget_class, choose);
  gtk_widget_class_bind_template_callback(widget_class, add_chart);
  gtk_widget_class_bind_template_callback(widget_class, stop);
  gtk_widget_class_bind_template_callback(widget_class, reset_zoom);
  gtk_widget_class_bind_template_callback(widget_class, toggle_measure);
  gtk_widget_class_bind_template_callback(widget_class, toggle_keep);
  gtk_widget_class_bind_template_callback(widget_class, toggle_table);
  gtk_widget_class_bind_template_callback(widget_class, reveal);
}

static void ha_plots_pane_init(HaPlotsPane *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *ha_plots_pane_new(HaSimulation *simulation) {
  HaPlotsPane *self = g_object_new(HA_TYPE_PLOTS_PANE, NULL);
  self->simulation = g_object_ref(simulation);
  self->viewing = ha_viewing_new(simulation);
  ha_chart_view_set_viewing(self->charts, self->viewing);
  adw_bin_set_child(self->readings, ha_readings_new(self->viewing));
  GtkWidget *viewport = gtk_widget_get_parent(GTK_WIDGET(self->charts));
  ha_lend_room(GTK_WIDGET(self->readings),
               gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(viewport)));
  adw_bin_set_child(self->table, ha_results_table_new(self->viewing));
  GtkWidget *offer = ha_plot_offer_new(simulation);
  adw_bin_set_child(self->offer, offer);
  g_object_bind_property(offer, "visible", self->offer, "visible", G_BINDING_SYNC_CREATE);
  g_signal_connect_object(self->viewing, "changed", G_CALLBACK(follow_simulation), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(session_of(self), "run-changed", G_CALLBACK(show_warning), self,
                          G_CONNECT_SWAPPED);
  follow_simulation(self);
  show_warning(self);
  return GTK_WIDGET(self);
}

HaChartView *ha_plots_pane_get_charts(HaPlotsPane *self) {
  return self->charts;
}
