#include "app/analysis-pane.h"

#include "app/analysis-sheets.h"
#include "app/analysis-work.h"
#include "app/desk.h"
#include "app/errand.h"
#include "app/export-chooser.h"
#include "app/model-export.h"
#include "app/modes-view.h"
#include "app/name-chooser.h"
#include "base/draft-file.h"
#include "base/i18n.h"
#include "base/number.h"
#include "exchange/linear-text.h"
#include "exchange/response-csv.h"
#include "expr/typed.h"
#include "model/edit.h"

enum { AT_STEADY, AT_TIME };
enum { ENTRY_CHARACTERS = 6 };

struct _HaAnalysisPane {
  AdwBin parent_instance;
  HaSession *session;    /* owned */
  HaAnalysisWork *shown; /* owned; NULL unless it has a transfer function */
  bool filling;

  HaDesk *desk; /* NULL until it is first shown, as are the rest */
  HaModesView *modes;
  AdwBin *point_sheet, *transfer_sheet;
  HaDiagramView *charts[HA_N_ANALYSIS_VIEWS];
  GtkDropDown *at, *unit;
  GtkEditable *time;
  HaNameChooser *input, *output;
  GtkCheckButton *start;
  GtkWidget *time_row, *input_row, *output_row, *unit_row, *export;
};

G_DEFINE_FINAL_TYPE(HaAnalysisPane, ha_analysis_pane, ADW_TYPE_BIN)

/* The work */

static void show_controls(HaAnalysisPane *self, const HaStudy *study) {
  const HaAnalysisView view = ha_desk_get_view(self->desk);
  const bool steady = gtk_drop_down_get_selected(self->at) == AT_STEADY;
  char start[HA_NUMBER_SIZE];
  ha_number_format(start, study->graph->settings.start);
  gtk_entry_set_placeholder_text(GTK_ENTRY(self->time), start);
  gtk_widget_set_visible(self->time_row, !steady);
  gtk_widget_set_visible(GTK_WIDGET(self->start), view <= HA_ANALYSIS_POINT);
  gtk_widget_set_visible(self->input_row, view != HA_ANALYSIS_MODES);
  gtk_widget_set_visible(self->output_row, view != HA_ANALYSIS_MODES);
  gtk_widget_set_visible(self->unit_row, view == HA_ANALYSIS_BODE);
  gtk_widget_set_visible(self->export, view >= HA_ANALYSIS_TRANSFER);
  self->filling = true;
  if (!ha_session_is_studying(self->session))
    gtk_check_button_set_active(self->start, study->graph->settings.steady);
  self->filling = false;
}

static void keep_for_export(HaAnalysisPane *self, HaAnalysisWork *work) {
  g_clear_pointer(&self->shown, ha_analysis_work_release);
  self->shown = work && work->transfer ? g_atomic_rc_box_acquire(work) : NULL;
  gtk_widget_set_sensitive(self->export, self->shown != NULL);
}

static gpointer refuse(HaAnalysisPane *self, const char *title, const char *text) {
  keep_for_export(self, NULL);
  ha_desk_show_message(self->desk, title, text);
  return NULL;
}

static gpointer plan(gpointer pane, HaStudy *study) {
  HaAnalysisPane *self = pane;
  show_controls(self, study);
  if (ha_system_order(study->system) > HA_ANALYSIS_MOST_STATES) {
    g_autofree char *text = g_strdup_printf(
        _("The window analyses models of up to %d states. “halfarrow-cli linearize” takes more."),
        HA_ANALYSIS_MOST_STATES);
    return refuse(self, _("Too Many States"), text);
  }
  g_autofree char *typed = g_strstrip(ha_formula_from_typed(gtk_editable_get_text(self->time)));
  HaLinearPoint point = gtk_drop_down_get_selected(self->at) == AT_STEADY ? HA_AT_STEADY
                        : *typed                                          ? HA_AT_TIME
                                                                          : HA_AT_START;
  double time = 0;
  if (point == HA_AT_TIME && !ha_number_parse(typed, &time))
    return refuse(self, _("Which Time?"), _("Type a number of seconds, such as 0.5."));
  HaAnalysisWork *work = ha_analysis_work_new();
  work->document = ha_document_snapshot(ha_session_get_document(self->session));
  work->view = ha_desk_get_view(self->desk);
  work->point = point;
  work->time = time;
  work->in_hertz = gtk_drop_down_get_selected(self->unit) > 0;
  work->wished_input = g_strdup(ha_name_chooser_get_wish(self->input));
  work->wished_output = g_strdup(ha_name_chooser_get_wish(self->output));
  return work;
}

/* The reason why there is no steady state is given in full only where its values would be. */
static char *write_notice(const HaAnalysisWork *work) {
  GString *notice = g_string_new(NULL);
  if (work->not_steady)
    g_string_append_printf(notice, "%s ",
                           _("There is no steady state, so this holds at the start."));
  for (guint i = 0; i < work->diagnostics->len; i++) {
    const HaDiagnostic *it = work->diagnostics->pdata[i];
    if (it->severity == HA_SEVERITY_WARNING || work->view == HA_ANALYSIS_POINT)
      g_string_append_printf(notice, "%s ", it->message);
  }
  if (work->transfer && !work->transfer->factors_hold)
    g_string_append(notice, ha_transfer_doubt_text());
  return g_strchomp(g_string_free(notice, FALSE));
}

static bool can_show(HaAnalysisPane *self, const HaAnalysisWork *work) {
  if (!work->model || (work->view == HA_ANALYSIS_MODES && !work->modes)) {
    g_autofree char *why = ha_model_export_join_notes(work->diagnostics, HA_SEVERITY_UNFINISHED);
    return refuse(self, _("No Linear Model"), why);
  }
  if (work->view < HA_ANALYSIS_TRANSFER)
    return true;
  if (!work->transfer)
    return refuse(self, _("No Input"), _("A transfer function needs a source or an input."));
  if (!work->transfer->factors_hold)
    return work->view >= HA_ANALYSIS_BODE ||
           refuse(self, _("No Poles and Zeros"), ha_transfer_doubt_text());
  if (work->transfer->gain != 0)
    return true;
  g_autofree char *text = g_strdup_printf(
      _("At this point, small changes of “%s” do not move “%s”."), work->input, work->output);
  return refuse(self, _("No Response"), text);
}

static void show(gpointer pane, gpointer data) {
  HaAnalysisPane *self = pane;
  HaAnalysisWork *work = data;
  if (work->inputs) {
    ha_name_chooser_show(self->input, work->inputs, work->input);
    ha_name_chooser_show(self->output, work->outputs, work->output);
  }
  if (!can_show(self, work))
    return;
  keep_for_export(self, work);
  g_autofree char *notice = write_notice(work);
  ha_desk_show_views(self->desk, notice);
  if (work->view == HA_ANALYSIS_MODES)
    ha_modes_view_show(self->modes, work->modes);
  else if (work->view == HA_ANALYSIS_POINT)
    adw_bin_set_child(self->point_sheet, ha_point_sheet_new(work->model));
  else if (work->view == HA_ANALYSIS_TRANSFER)
    adw_bin_set_child(self->transfer_sheet, ha_transfer_sheet_new(work->transfer, work->name));
  else
    ha_diagram_view_set_diagram(self->charts[work->view], work->diagram);
}

/* Export */

typedef struct {
  HaAnalysisWork *work;
  char *path, *name;
  GError *error;
} Export;

static void free_export(gpointer data) {
  g_autofree Export *self = data;
  ha_analysis_work_release(self->work);
  g_free(self->path);
  g_free(self->name);
  g_clear_error(&self->error);
}

/* A transfer function is for one thread at a time, so each export finds its own. */
static void write_response(gpointer data) {
  Export *self = data;
  g_autoptr(HaTransfer) own = ha_transfer_new(self->work->model, 0, 0);
  const HaTransfer *transfer = own;
  g_autoptr(GArray) frequencies =
      ha_response_frequencies(&transfer, 1, ha_response_band(&transfer, 1), 0);
  g_autoptr(GBytes) bytes =
      ha_response_csv(&(HaResponseTable){self->work->model, &transfer, frequencies, HA_CSV_PLAIN});
  ha_draft_file_write_whole(self->path, bytes, &self->error);
}

static void tell_of_export(gpointer pane, gpointer data) {
  HaAnalysisPane *self = pane;
  const Export *export = data;
  g_autofree char *done = g_strdup_printf(_("Exported “%s”"), export->name);
  if (self->session && export->error)
    ha_export_refuse(GTK_WINDOW(gtk_widget_get_root(pane)), export->name, export->error->message);
  else if (self->session)
    ha_session_say(self->session, done);
}

static void start_export(GtkWindow *window, const char *path, const char *name, gpointer pane) {
  HaAnalysisPane *self = pane;
  if (!self->shown || !ha_session_get_study(self->session)->system) {
    ha_export_refuse(window, name, _("The model has changed, and has no such response now."));
    return;
  }
  Export *export = g_new0(Export, 1);
  *export = (Export){g_atomic_rc_box_acquire(self->shown), g_strdup(path), g_strdup(name), NULL};
  ha_errand_send(write_response, export, free_export, self, tell_of_export);
}

static void export_response(HaAnalysisPane *self) {
  ha_export_choose(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))), self->session,
                   (HaExportQuestion){_("Export Frequency Response"), _("-response.csv"),
                                      start_export, g_object_ref(self), g_object_unref});
}

/* The widgets */

static void toggle_start(HaAnalysisPane *self) {
  if (self->filling)
    return;
  g_autoptr(GError) error = NULL;
  if (ha_edit_set_setting(ha_session_get_document(self->session), "initial",
                          gtk_check_button_get_active(self->start) ? "steady" : NULL, &error))
    ha_session_edited(self->session);
  else
    ha_session_say(self->session, error->message);
}

static void add_views(HaAnalysisPane *self) {
  HaDesk *desk = self->desk;
  self->modes = ha_modes_view_new(self->session);
  self->point_sheet = ADW_BIN(adw_bin_new());
  self->transfer_sheet = ADW_BIN(adw_bin_new());
  ha_desk_add_view(desk, _("Modes"), GTK_WIDGET(self->modes));
  ha_desk_add_view(desk, _("Values"), GTK_WIDGET(self->point_sheet));
  ha_desk_add_view(desk, _("Transfer"), GTK_WIDGET(self->transfer_sheet));
  self->charts[HA_ANALYSIS_POLES] =
      ha_desk_add_chart(desk, _("Poles"), _("Chart of poles and zeros"));
  self->charts[HA_ANALYSIS_BODE] = ha_desk_add_chart(desk, _("Bode"), _("Bode chart"));
  self->charts[HA_ANALYSIS_NYQUIST] = ha_desk_add_chart(desk, _("Nyquist"), _("Nyquist chart"));
}

static GtkWidget *add_control(HaAnalysisPane *self, const char *title, gpointer control,
                              const char *signal) {
  g_signal_connect_object(control, signal, G_CALLBACK(ha_desk_refresh), self->desk,
                          G_CONNECT_SWAPPED);
  return ha_desk_add_control(self->desk, title, control);
}

static void add_controls(HaAnalysisPane *self) {
  self->at = GTK_DROP_DOWN(
      gtk_drop_down_new_from_strings((const char *[]){_("Steady state"), _("A time"), NULL}));
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->at), _("Where the Model Is Linearised"));
  add_control(self, C_("linearise", "At"), self->at, "notify::selected");
  self->time = g_object_new(GTK_TYPE_ENTRY, "width-chars", ENTRY_CHARACTERS, "max-width-chars",
                            ENTRY_CHARACTERS, "tooltip-text", _("In Seconds"), NULL);
  self->time_row = add_control(self, _("Time"), self->time, "changed");
  self->input = ha_name_chooser_new(_("Input of the Transfer Function"));
  self->input_row = add_control(self, _("Input"), self->input, "chosen");
  self->output = ha_name_chooser_new(_("Output of the Transfer Function"));
  self->output_row = add_control(self, _("Output"), self->output, "chosen");
  self->unit = GTK_DROP_DOWN(gtk_drop_down_new_from_strings((const char *[]){"rad/s", "Hz", NULL}));
  self->unit_row = add_control(self, _("Axis"), self->unit, "notify::selected");
  self->start = GTK_CHECK_BUTTON(gtk_check_button_new_with_label(_("Run from steady state")));
  g_signal_connect_swapped(self->start, "toggled", G_CALLBACK(toggle_start), self);
  ha_desk_add_control(self->desk, NULL, GTK_WIDGET(self->start));
  self->export = gtk_button_new_with_label(_("Export Response…"));
  g_signal_connect_swapped(self->export, "clicked", G_CALLBACK(export_response), self);
  ha_desk_add_control(self->desk, NULL, self->export);
}

static void ha_analysis_pane_map(GtkWidget *widget) {
  static const HaDeskTrade trade = {plan, ha_analysis_work_run, show, ha_analysis_work_release};
  HaAnalysisPane *self = HA_ANALYSIS_PANE(widget);
  if (!self->desk) {
    self->desk = ha_desk_new(self->session, &trade, self);
    add_views(self);
    add_controls(self);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->desk));
  }
  GTK_WIDGET_CLASS(ha_analysis_pane_parent_class)->map(widget);
}

static void ha_analysis_pane_dispose(GObject *object) {
  HaAnalysisPane *self = HA_ANALYSIS_PANE(object);
  g_clear_object(&self->session);
  g_clear_pointer(&self->shown, ha_analysis_work_release);
  G_OBJECT_CLASS(ha_analysis_pane_parent_class)->dispose(object);
}

static void ha_analysis_pane_class_init(HaAnalysisPaneClass *class) {
  G_OBJECT_CLASS(class)->dispose = ha_analysis_pane_dispose;
  GTK_WIDGET_CLASS(class)->map = ha_analysis_pane_map;
}

static void ha_analysis_pane_init(HaAnalysisPane *self) {}

GtkWidget *ha_analysis_pane_new(HaSession *session) {
  HaAnalysisPane *self = g_object_new(HA_TYPE_ANALYSIS_PANE, NULL);
  self->session = g_object_ref(session);
  return GTK_WIDGET(self);
}
