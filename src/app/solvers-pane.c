#include "app/solvers-pane.h"

#include "app/analysis-sheets.h"
#include "app/desk.h"
#include "app/model-export.h"
#include "app/name-chooser.h"
#include "app/solvers-work.h"
#include "base/i18n.h"
#include "base/number.h"

enum { GAP = 6, SHEET_GAP = 18, SETTING_DIGITS = 2, METHOD_COLUMNS = 2 };
static const char *const FIRST_METHODS[] = {"euler", "rk4", "dopri5", NULL};

/* A slider of powers of ten, under its title and value. */
typedef struct {
  GtkWidget *row;
  GtkRange *scale;
  GtkLabel *value;
} Dial;

typedef struct {
  double least, first, most, stride;
} Powers;

/* The step is a share of the run, so that the slider suits any model. */
static const Powers STEP_POWERS = {-5, -2.7, -0.7, 0.05}, RTOL_POWERS = {-10, -3, -1, 0.5};

struct _HaSolversPane {
  AdwBin parent_instance;
  HaSession *session; /* owned */
  HaLab *lab;         /* owned: the latest, whose reference may serve again */

  HaDesk *desk; /* NULL until it is first shown, as are the rest */
  HaDiagramView *charts[HA_N_SOLVERS_VIEWS];
  AdwBin *tableaus;
  GtkGrid *methods, *verdicts;
  HaNameChooser *variable;
  GtkWidget *variable_row;
  Dial step, rtol;
  GtkCheckButton *all_fixed;
};

G_DEFINE_FINAL_TYPE(HaSolversPane, ha_solvers_pane, ADW_TYPE_BIN)

static GtkCheckButton *tick_of(HaSolversPane *self, int method) {
  int rows = (ha_method_count() + METHOD_COLUMNS - 1) / METHOD_COLUMNS;
  return GTK_CHECK_BUTTON(gtk_grid_get_child_at(self->methods, method / rows, method % rows));
}

static void read_methods(HaSolversPane *self, HaSolversWork *work) {
  for (int i = 0; i < ha_method_count() && work->n_methods < HA_SOLVERS_MOST_METHODS; i++)
    if (gtk_check_button_get_active(tick_of(self, i)))
      work->methods[work->n_methods++] = ha_method_at(i);
  for (int i = 0; i < ha_method_count(); i++)
    gtk_widget_set_sensitive(GTK_WIDGET(tick_of(self, i)),
                             work->n_methods < HA_SOLVERS_MOST_METHODS ||
                                 gtk_check_button_get_active(tick_of(self, i)));
}

/* The value that is used is the rounded one that is shown. */
static double read_dial(const Dial *dial, double unit, const char *suffix) {
  char number[HA_NUMBER_SIZE];
  double value = unit * pow(10, gtk_range_get_value(dial->scale));
  ha_number_parse(ha_number_round(number, value, SETTING_DIGITS), &value);
  g_autofree char *text = g_strconcat(number, suffix, NULL);
  gtk_label_set_text(dial->value, text);
  gtk_accessible_update_property(GTK_ACCESSIBLE(dial->scale), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT,
                                 text, -1);
  return value;
}

static void show_controls(HaSolversPane *self, const HaSolversWork *work) {
  bool any_fixed = work->all_fixed, any_adaptive = false;
  for (guint i = 0; i < work->n_methods; i++)
    *(work->methods[i]->adaptive ? &any_adaptive : &any_fixed) = true;
  const bool runs = work->view <= HA_SOLVERS_STEPS;
  gtk_widget_set_visible(self->variable_row, runs || work->view == HA_SOLVERS_WORK);
  gtk_widget_set_visible(self->step.row, (runs && any_fixed) || work->view == HA_SOLVERS_STABILITY);
  gtk_widget_set_visible(self->rtol.row, runs && any_adaptive && !work->all_fixed);
  gtk_widget_set_visible(GTK_WIDGET(self->verdicts), work->view != HA_SOLVERS_TABLEAUS);
}

static void show_tableaus(HaSolversPane *self, const HaSolversWork *work) {
  GtkWidget *sheets = gtk_box_new(GTK_ORIENTATION_VERTICAL, SHEET_GAP);
  gtk_widget_add_css_class(sheets, "sheet");
  for (guint i = 0; i < work->n_methods; i++)
    gtk_box_append(GTK_BOX(sheets),
                   ha_tableau_sheet_new(ha_method_in_effect(work->methods[i], work->all_fixed)));
  adw_bin_set_child(self->tableaus, sheets);
  ha_desk_show_views(self->desk, NULL);
}

static gpointer plan(gpointer pane, HaStudy *study) {
  HaSolversPane *self = pane;
  const HaSettings *settings = &study->graph->settings;
  HaSolversWork work = {.view = ha_desk_get_view(self->desk),
                        .step = read_dial(&self->step, settings->stop - settings->start, " s"),
                        .rtol = read_dial(&self->rtol, 1, ""),
                        .all_fixed = gtk_check_button_get_active(self->all_fixed)};
  read_methods(self, &work);
  show_controls(self, &work);
  if (!work.n_methods) {
    gtk_widget_hide(GTK_WIDGET(self->verdicts));
    ha_desk_show_message(self->desk, _("No Methods"), _("Choose some to compare."));
    return NULL;
  }
  if (work.view == HA_SOLVERS_TABLEAUS) {
    show_tableaus(self, &work);
    return NULL;
  }
  work.study = ha_study_ref(study);
  work.values =
      g_memdup2(ha_session_get_values(self->session), study->graph->n_symbols * sizeof(double));
  work.wish = g_strdup(ha_name_chooser_get_wish(self->variable));
  work.lab = self->lab ? ha_lab_ref(self->lab) : NULL;
  return g_memdup2(&work, sizeof work);
}

static void show_verdicts(HaSolversPane *self, const HaSolversWork *work) {
  for (int i = 0; i < HA_SOLVERS_MOST_METHODS; i++) {
    const char *texts[] = {work->verdicts[i] ? work->methods[i]->name : "", work->verdicts[i]};
    for (int column = 0; column < (int)G_N_ELEMENTS(texts); column++) {
      GtkWidget *label = gtk_grid_get_child_at(self->verdicts, column, i);
      gtk_label_set_text(GTK_LABEL(label), texts[column] ? texts[column] : "");
      gtk_widget_set_tooltip_text(label, work->details[i]);
      gtk_widget_set_visible(label, work->verdicts[i] != NULL);
    }
  }
}

static void show(gpointer pane, gpointer data) {
  HaSolversPane *self = pane;
  HaSolversWork *work = data;
  ha_name_chooser_show(self->variable, work->names, work->name);
  show_verdicts(self, work);
  g_clear_pointer(&self->lab, ha_lab_unref);
  if (!work->lab) {
    g_autofree char *why = ha_model_export_join_notes(work->diagnostics, HA_SEVERITY_UNFINISHED);
    ha_desk_show_message(self->desk, _("Nothing to Compare"), why);
    return;
  }
  self->lab = ha_lab_ref(work->lab);
  ha_diagram_view_set_diagram(self->charts[work->view], work->diagram);
  ha_desk_show_views(self->desk, work->notice);
}

/* The widgets */

static gpointer refreshing(HaSolversPane *self, gpointer control, const char *signal) {
  g_signal_connect_object(control, signal, G_CALLBACK(ha_desk_refresh), self->desk,
                          G_CONNECT_SWAPPED);
  return control;
}

static void add_views(HaSolversPane *self) {
  HaDesk *desk = self->desk;
  self->charts[HA_SOLVERS_CURVES] =
      ha_desk_add_chart(desk, _("Curves"), _("Chart of each method’s result and error"));
  self->charts[HA_SOLVERS_STEPS] =
      ha_desk_add_chart(desk, C_("of a solver", "Steps"), _("Chart of step sizes and rejections"));
  self->charts[HA_SOLVERS_STABILITY] =
      ha_desk_add_chart(desk, _("Stability"), _("Chart of stability regions"));
  self->charts[HA_SOLVERS_WORK] =
      ha_desk_add_chart(desk, _("Work"), _("Chart of error against work"));
  self->tableaus = ADW_BIN(adw_bin_new());
  ha_desk_add_view(desk, _("Tableaus"), GTK_WIDGET(self->tableaus));
}

static void add_methods(HaSolversPane *self) {
  const int rows = (ha_method_count() + METHOD_COLUMNS - 1) / METHOD_COLUMNS;
  self->methods = g_object_new(GTK_TYPE_GRID, "column-spacing", GAP, NULL);
  for (int i = 0; i < ha_method_count(); i++) {
    const HaMethodInfo *method = ha_method_at(i);
    g_autofree char *help = g_strjoin("\n", _(method->title), _(method->summary), NULL);
    GtkWidget *tick =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "label", method->name, "tooltip-text", help, "active",
                     g_strv_contains(FIRST_METHODS, method->name), NULL);
    gtk_grid_attach(self->methods, refreshing(self, tick, "toggled"), i / rows, i % rows, 1, 1);
  }
  self->all_fixed = refreshing(
      self, gtk_check_button_new_with_label(_("Give adaptive methods the fixed step too")),
      "toggled");
  gtk_grid_attach(self->methods, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL), 0, rows,
                  METHOD_COLUMNS, 1);
  gtk_grid_attach(self->methods, GTK_WIDGET(self->all_fixed), 0, rows + 1, METHOD_COLUMNS, 1);
  GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", self->methods, NULL);
  ha_desk_add_control(self->desk, NULL,
                      g_object_new(GTK_TYPE_MENU_BUTTON, "label", _("Methods"), "direction",
                                   GTK_ARROW_UP, "popover", popover, NULL));
}

static Dial add_dial(HaSolversPane *self, const char *title, const char *help, Powers powers) {
  GtkWidget *scale = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, powers.least, powers.most,
                                              powers.stride);
  g_object_set(scale, "has-origin", FALSE, "round-digits", -1, "hexpand", TRUE, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(scale), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  gtk_range_set_value(GTK_RANGE(scale), powers.first);
  GtkGrid *grid = GTK_GRID(gtk_grid_new());
  GtkWidget *value = ha_sheet_label_new("", "numeric");
  gtk_label_set_xalign(GTK_LABEL(value), 1);
  GtkWidget *label = ha_sheet_label_new(title, NULL);
  gtk_widget_set_tooltip_text(label, help);
  gtk_grid_attach(grid, label, 0, 0, 1, 1);
  gtk_grid_attach(grid, value, 1, 0, 1, 1);
  gtk_grid_attach(grid, refreshing(self, scale, "value-changed"), 0, 1, 2, 1);
  return (Dial){ha_desk_add_control(self->desk, NULL, GTK_WIDGET(grid)), GTK_RANGE(scale),
                GTK_LABEL(value)};
}

static void add_verdicts(HaSolversPane *self) {
  self->verdicts = g_object_new(GTK_TYPE_GRID, "column-spacing", GAP, NULL);
  for (int i = 0; i < HA_SOLVERS_MOST_METHODS; i++) {
    GtkWidget *verdict = ha_sheet_label_new("", "caption");
    g_object_set(verdict, "wrap", TRUE, "hexpand", TRUE, NULL);
    gtk_grid_attach(self->verdicts, ha_sheet_label_new("", "caption-heading"), 0, i, 1, 1);
    gtk_grid_attach(self->verdicts, verdict, 1, i, 1, 1);
  }
  ha_desk_add_control(self->desk, NULL, GTK_WIDGET(self->verdicts));
}

static void add_controls(HaSolversPane *self) {
  add_methods(self);
  self->variable = ha_name_chooser_new(_("The Variable to Compare"));
  self->variable_row =
      ha_desk_add_control(self->desk, _("Variable"), refreshing(self, self->variable, "chosen"));
  self->step = add_dial(self, _("Step h"), _("For Methods with a Fixed Step"), STEP_POWERS);
  self->rtol = add_dial(self, _("Tolerance"), _("For Adaptive Methods"), RTOL_POWERS);
  add_verdicts(self);
}

static void ha_solvers_pane_map(GtkWidget *widget) {
  static const HaDeskTrade trade = {plan, ha_solvers_work_run, show, ha_solvers_work_free};
  HaSolversPane *self = HA_SOLVERS_PANE(widget);
  if (!self->desk) {
    self->desk = ha_desk_new(self->session, &trade, self);
    add_views(self);
    add_controls(self);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->desk));
  }
  GTK_WIDGET_CLASS(ha_solvers_pane_parent_class)->map(widget);
}

static void ha_solvers_pane_dispose(GObject *object) {
  HaSolversPane *self = HA_SOLVERS_PANE(object);
  g_clear_object(&self->session);
  g_clear_pointer(&self->lab, ha_lab_unref);
  G_OBJECT_CLASS(ha_solvers_pane_parent_class)->dispose(object);
}

static void ha_solvers_pane_class_init(HaSolversPaneClass *class) {
  G_OBJECT_CLASS(class)->dispose = ha_solvers_pane_dispose;
  GTK_WIDGET_CLASS(class)->map = ha_solvers_pane_map;
}

static void ha_solvers_pane_init(HaSolversPane *self) {}

GtkWidget *ha_solvers_pane_new(HaSession *session) {
  HaSolversPane *self = g_object_new(HA_TYPE_SOLVERS_PANE, NULL);
  self->session = g_object_ref(session);
  return GTK_WIDGET(self);
}
