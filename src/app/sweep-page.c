#include "app/sweep-page.h"

#include "app/export-chooser.h"
#include "app/sameness.h"
#include "app/study-controls.h"
#include "app/sweep-chores.h"
#include "base/i18n.h"
#include "draw/study-diagrams.h"
#include "exchange/sources.h"

#include <math.h>

enum { MOST_CASES_UNASKED = 500, PAUSE_MILLISECONDS = 120 };
/* The metrics follow. */
enum { VIEW_CURVES, VIEW_BANDS, FIRST_METRIC_VIEW };

struct _HaSweepPage {
  AdwBin parent_instance;
  HaSession *session;    /* owned, as are the next two */
  HaDocument *document;  /* as it was when the latest sweep began */
  HaSweepRecord *record; /* on show; NULL if that is out of date */
  bool due;              /* something has changed since that sweep began */
  bool edited;           /* the model has, so there may be other names to offer */
  bool exporting;
  bool was_random;
  HaSweepTable export_table;
  guint pause;

  HaWorkbench *bench;
  HaSweepForm *form;
  GtkWidget *variable, *view, *against, *summary, *export;
};

G_DEFINE_FINAL_TYPE(HaSweepPage, ha_sweep_page, ADW_TYPE_BIN)

static const char *const VIEWS[FIRST_METRIC_VIEW + HA_N_METRICS] = {
    N_("Curves"),  N_("Bands"), N_("Final Value"), N_("Peak"),          N_("Minimum"),
    N_("Maximum"), N_("Mean"),  N_("RMS"),         N_("Settling Time"),
};

/* Showing */

static void add_sentence(GString *text, const char *format, ...) G_GNUC_PRINTF(2, 3);

static void add_sentence(GString *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_string_append_vprintf(g_string_append(text, text->len ? " " : ""), format, arguments);
  va_end(arguments);
}

static guint count_unsettled(const HaSweepRecord *record) {
  guint count = 0;
  for (gsize i = 0; i < record->count; i++)
    count += isnan(record->measures[i * HA_N_METRICS + HA_METRIC_SETTLING]) != 0;
  return count - record->n_failed;
}

static char *describe_troubles(const HaSweepRecord *record, guint view) {
  GString *text = g_string_new(NULL);
  if (record->n_failed)
    add_sentence(
        text,
        g_dngettext(GETTEXT_PACKAGE, "%u case failed. %s", "%u cases failed. %s", record->n_failed),
        record->n_failed, record->first_failure);
  if (record->n_warned)
    add_sentence(text,
                 g_dngettext(GETTEXT_PACKAGE, "%u case has a warning. %s",
                             "%u cases have warnings. %s", record->n_warned),
                 record->n_warned, record->first_warning);
  guint unsettled = view == FIRST_METRIC_VIEW + HA_METRIC_SETTLING ? count_unsettled(record) : 0;
  if (unsettled)
    add_sentence(text,
                 g_dngettext(GETTEXT_PACKAGE, "%u case has not settled by the end of the run.",
                             "%u cases have not settled by the end of the run.", unsettled),
                 unsettled);
  return g_string_free(text, FALSE);
}

static void show_record(gpointer data) {
  HaSweepPage *self = data;
  const HaSweepRecord *record = self->record;
  guint view = ha_picker_get_index(self->view);
  gtk_widget_set_sensitive(self->export, record != NULL);
  gtk_widget_set_visible(self->summary, record != NULL);
  if (!record)
    return;
  gtk_widget_set_visible(self->against,
                         view >= FIRST_METRIC_VIEW && ha_cases_knobs(record->cases)->len > 1);
  g_autofree char *summary =
      view == VIEW_CURVES && record->n_curves < record->count
          ? g_strdup_printf(
                g_dngettext(GETTEXT_PACKAGE, "%u of %u case", "%u of %u cases", record->count),
                record->n_curves, record->count)
          : g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u case", "%u cases", record->count),
                            record->count);
  gtk_label_set_text(GTK_LABEL(self->summary), summary);
  g_autoptr(HaDiagram) diagram = view == VIEW_CURVES ? ha_diagram_of_family(record)
                                 : view == VIEW_BANDS
                                     ? ha_diagram_of_bands(record)
                                     : ha_diagram_of_measure(record, view - FIRST_METRIC_VIEW,
                                                             ha_picker_get_index(self->against));
  g_autofree char *troubles = describe_troubles(record, view);
  ha_workbench_show_diagram(self->bench, diagram, troubles);
}

static void offer_views(HaSweepPage *self, guint chosen) {
  const char *titles[G_N_ELEMENTS(VIEWS) + 1] = {0};
  for (guint i = 0; i < G_N_ELEMENTS(VIEWS); i++)
    titles[i] = _(VIEWS[i]);
  ha_picker_set(self->view, titles, titles[chosen]);
}

static void take_record(HaSweepPage *self, HaSweepRecord *record) {
  self->record = ha_sweep_record_ref(record);
  const GPtrArray *knobs = ha_cases_knobs(record->cases);
  g_autofree const char **names = g_new0(const char *, knobs->len + 1);
  for (guint i = 0; i < knobs->len; i++)
    names[i] = ((const HaKnob *)knobs->pdata[i])->name;
  const char *against = ha_picker_get(self->against);
  ha_picker_set(self->against, names, against && g_strv_contains(names, against) ? NULL : names[0]);
  /* Random cases are best seen as bands, and a few chosen ones as curves. */
  bool random = ha_cases_are_random(record->cases);
  if (random != self->was_random && ha_picker_get_index(self->view) < FIRST_METRIC_VIEW)
    offer_views(self, random ? VIEW_BANDS : VIEW_CURVES);
  self->was_random = random;
  show_record(self);
}

/* Running */

static void finish_run(gpointer owner, gpointer data, const GError *error) {
  HaSweepPage *self = owner;
  const HaSweepRun *run = data;
  g_autofree char *count =
      g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%llu Case", "%llu Cases", run->n_cases),
                      (unsigned long long)run->n_cases);
  g_autofree char *limit =
      g_strdup_printf(_("The window takes %d at most. “halfarrow-cli sweep” takes any number."),
                      HA_RECORD_MOST_CASES);
  if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    ha_workbench_show_status(self->bench, _("Stopped"), _("Press Run Sweep to begin again"));
  else if (error)
    ha_workbench_show_status(self->bench, _("Cannot Sweep"), error->message);
  else if (run->record)
    take_record(self, run->record);
  else
    ha_workbench_show_status(
        self->bench, count,
        run->n_cases > HA_RECORD_MOST_CASES ? limit : _("Press Run Sweep to simulate them"));
}

static void drop_record(HaSweepPage *self) {
  g_clear_pointer(&self->record, ha_sweep_record_unref);
  ha_workbench_set_stale(self->bench, true);
  show_record(self);
}

static void start_run(HaSweepPage *self, guint64 most_cases) {
  g_clear_handle_id(&self->pause, g_source_remove);
  self->due = self->exporting = false;
  drop_record(self);
  g_clear_pointer(&self->document, ha_document_free);
  self->document = ha_document_snapshot(ha_session_get_document(self->session));
  HaSweepOrder order = ha_sweep_form_read(self->form);
  if ((!order.names[0] && !order.table) || !ha_picker_get(self->variable)) {
    ha_sweep_order_clear(&order);
    ha_workbench_abandon(self->bench);
    ha_workbench_show_status(self->bench, _("Nothing Is Varied"),
                             _("A sweep runs a finished model for many values of its parameters"));
    return;
  }
  HaChore chore =
      ha_sweep_chore_run((HaSweepRun){.document = ha_document_snapshot(self->document),
                                      .order = order,
                                      .variable = g_strdup(ha_picker_get(self->variable)),
                                      .most_cases = most_cases});
  chore.done = finish_run;
  chore.owner = self;
  ha_workbench_start(self->bench, chore);
}

static void press_run(HaSweepPage *self) {
  start_run(self, HA_RECORD_MOST_CASES);
}

static void offer_variables(HaSweepPage *self) {
  const HaStudy *study = ha_session_get_study(self->session);
  if (!study->system)
    return;
  g_auto(GStrv) names = ha_graph_list_variables(study->graph);
  g_auto(GStrv) plotted = ha_run_default_names(study);
  ha_picker_set(self->variable, (const char *const *)names,
                ha_picker_get(self->variable) ? NULL : plotted[0]);
}

static gboolean catch_up(gpointer data) {
  HaSweepPage *self = data;
  self->pause = 0;
  if (self->exporting || !gtk_widget_get_mapped(GTK_WIDGET(self)) ||
      !ha_session_get_study(self->session) || ha_session_is_studying(self->session))
    return G_SOURCE_REMOVE;
  if (self->edited) {
    ha_sweep_form_follow_study(self->form);
    offer_variables(self);
  }
  self->edited = false;
  if (self->due)
    start_run(self, MOST_CASES_UNASKED);
  return G_SOURCE_REMOVE;
}

/* The pause lets a number be typed whole. */
static void catch_up_soon(HaSweepPage *self) {
  g_clear_handle_id(&self->pause, g_source_remove);
  if ((self->due || self->edited) && gtk_widget_get_mapped(GTK_WIDGET(self)))
    self->pause = g_timeout_add(PAUSE_MILLISECONDS, catch_up, self);
}

static void note_change(gpointer data) {
  HaSweepPage *self = data;
  self->due = true;
  if (!self->exporting)
    ha_workbench_abandon(self->bench);
  drop_record(self);
  catch_up_soon(self);
}

static void follow_document(HaSweepPage *self) {
  self->edited = true;
  if (!self->document ||
      !ha_documents_study_alike(self->document, ha_session_get_document(self->session)))
    note_change(self);
}

/* Exporting */

static void finish_export(gpointer owner, gpointer data, const GError *error) {
  HaSweepPage *self = owner;
  const HaSweepExport *export = data;
  g_autofree char *message = g_strdup_printf(_("Exported the sweep to “%s”"), export->name);
  self->exporting = false;
  if (!error)
    ha_session_say(self->session, message);
  else if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    ha_export_refuse(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))), export->name,
                     error->message);
  catch_up_soon(self);
}

static void start_export(GtkWindow *window, const char *path, const char *name, gpointer data) {
  HaSweepPage *self = data;
  HaSweepOrder order = ha_sweep_form_read(self->form);
  bool is_table = order.table && ha_is_same_file(order.table, path);
  ha_sweep_order_clear(&order);
  if (is_table || !self->record) {
    ha_export_refuse(window, name,
                     is_table ? _("That file holds the cases. Choose another name.")
                              : _("The model has changed meanwhile."));
    return;
  }
  HaChore chore = ha_sweep_chore_export(
      (HaSweepExport){.record = ha_sweep_record_ref(self->record),
                      .study = ha_study_ref(ha_session_get_study(self->session)),
                      .table = self->export_table,
                      .path = g_strdup(path),
                      .name = g_strdup(name)});
  chore.done = finish_export;
  chore.owner = self;
  self->exporting = true;
  ha_workbench_start(self->bench, chore);
}

/* What is exported is the table behind the chart. */
static void press_export(HaSweepPage *self) {
  static const char *const suffixes[] = {[HA_SWEEP_MEASURES] = "-measures.csv",
                                         [HA_SWEEP_CURVES] = "-curves.csv",
                                         [HA_SWEEP_BANDS] = "-bands.csv"};
  guint view = ha_picker_get_index(self->view);
  self->export_table = view == VIEW_CURVES  ? HA_SWEEP_CURVES
                       : view == VIEW_BANDS ? HA_SWEEP_BANDS
                                            : HA_SWEEP_MEASURES;
  ha_export_choose(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))), self->session,
                   (HaExportQuestion){.title = _("Export Sweep"),
                                      .suffix = suffixes[self->export_table],
                                      .take = start_export,
                                      .data = g_object_ref(self),
                                      .clear = g_object_unref});
}

static void ha_sweep_page_dispose(GObject *object) {
  HaSweepPage *self = HA_SWEEP_PAGE(object);
  g_clear_handle_id(&self->pause, g_source_remove);
  g_clear_pointer(&self->record, ha_sweep_record_unref);
  g_clear_pointer(&self->document, ha_document_free);
  g_clear_object(&self->session);
  G_OBJECT_CLASS(ha_sweep_page_parent_class)->dispose(object);
}

static void ha_sweep_page_class_init(HaSweepPageClass *class) {
  G_OBJECT_CLASS(class)->dispose = ha_sweep_page_dispose;
}

static void ha_sweep_page_init(HaSweepPage *self) {
  self->due = self->edited = true;
  g_signal_connect_after(self, "map", G_CALLBACK(catch_up_soon), NULL);
}

static void add_tools(HaSweepPage *self) {
  self->variable = ha_picker_new(_("Variable"), note_change, self);
  self->view = ha_picker_new(_("What to Show"), show_record, self);
  offer_views(self, VIEW_CURVES);
  self->against = ha_picker_new(_("Against"), show_record, self);
  gtk_widget_hide(self->against);
  self->summary = ha_control_caption(NULL);
  gtk_widget_add_css_class(self->summary, "dim-label");
  self->export = ha_control_named(gtk_button_new_from_icon_name("document-save-symbolic"),
                                  _("Export These Numbers as CSV"));
  g_object_set(self->export, "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL);
  g_signal_connect_swapped(self->export, "clicked", G_CALLBACK(press_export), self);
  GtkWidget *tools[] = {self->variable, self->view, self->against, self->summary, self->export};
  for (guint i = 0; i < G_N_ELEMENTS(tools); i++)
    gtk_box_append(ha_workbench_get_tools(self->bench), tools[i]);
}

GtkWidget *ha_sweep_page_new(HaSession *session, GtkWidget *switcher) {
  HaSweepPage *self = g_object_new(HA_TYPE_SWEEP_PAGE, NULL);
  self->session = g_object_ref(session);
  self->bench = ha_workbench_new(switcher, _("Run Sweep"));
  self->form = ha_sweep_form_new(session);
  gtk_box_append(ha_workbench_get_form(self->bench), GTK_WIDGET(self->form));
  add_tools(self);
  show_record(self);
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->bench));
  g_signal_connect_swapped(self->bench, "start", G_CALLBACK(press_run), self);
  g_signal_connect_swapped(self->form, "changed", G_CALLBACK(note_change), self);
  g_signal_connect_object(session, "document-changed", G_CALLBACK(follow_document), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(session, "study-changed", G_CALLBACK(catch_up_soon), self,
                          G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}
