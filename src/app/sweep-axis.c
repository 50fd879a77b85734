#include "app/sweep-axis.h"

#include "app/study-controls.h"
#include "base/i18n.h"
#include "base/number.h"
#include "expr/typed.h"
#include "run/spread.h"
#include <math.h>

enum { N_FIELDS = 3, FIELD_CHARS = 3, SPACING = 4, DIGITS = 4, UNIT_CHARS = 7 };

static const struct {
  const char *title;
  const char *fields[N_FIELDS]; /* their names */
  const char *joint;            /* between the first two */
} KINDS[HA_N_SPREADS] = {
    [HA_SPREAD_LIST] = {N_("List"), {N_("Values, with commas between them")}, ""},
    [HA_SPREAD_LINEAR] = {N_("Even Steps"),
                          {N_("First Value"), N_("Last Value"), N_("Number of Values")},
                          "…"},
    [HA_SPREAD_GEOMETRIC] = {N_("Log Steps"),
                             {N_("First Value"), N_("Last Value"), N_("Number of Values")},
                             "…"},
    [HA_SPREAD_UNIFORM] = {N_("Uniform"), {N_("Lowest Value"), N_("Highest Value")}, "…"},
    [HA_SPREAD_LOG_UNIFORM] = {N_("Log-Uniform"), {N_("Lowest Value"), N_("Highest Value")}, "…"},
    [HA_SPREAD_NORMAL] = {N_("Normal"), {N_("Mean"), N_("Standard Deviation")}, "±"},
};

struct _HaSweepAxis {
  GtkBox parent_instance;
  HaSession *session; /* owned */
  HaSpreadKind kind;
  bool filling;

  GtkWidget *name, *kinds, *fields[N_FIELDS], *joint, *unit, *times, *replaced;
};

G_DEFINE_FINAL_TYPE(HaSweepAxis, ha_sweep_axis, GTK_TYPE_BOX)

static guint changed_signal, remove_signal;

static void tell_change(HaSweepAxis *self) {
  if (!self->filling)
    g_signal_emit(self, changed_signal, 0);
}

static void ask_removal(HaSweepAxis *self) {
  g_signal_emit(self, remove_signal, 0);
}

static void lay_out(HaSweepAxis *self) {
  for (int i = 0; i < N_FIELDS; i++) {
    const char *name = KINDS[self->kind].fields[i];
    gtk_widget_set_visible(self->fields[i], name != NULL);
    if (name)
      ha_control_named(self->fields[i], _(name));
  }
  /* A deviation may be in per cent, so there the unit follows the mean. */
  gtk_box_reorder_child_after(GTK_BOX(gtk_widget_get_parent(self->unit)), self->unit,
                              self->fields[self->kind != HA_SPREAD_NORMAL]);
  gtk_label_set_text(GTK_LABEL(self->joint), KINDS[self->kind].joint);
  gtk_widget_set_visible(self->joint, gtk_widget_get_visible(self->fields[1]));
  gtk_widget_set_visible(self->times, gtk_widget_get_visible(self->fields[2]));
}

/* Shows its unit and any formula, and returns its present value in that. */
static double follow_knob(HaSweepAxis *self) {
  g_autoptr(HaKnob) knob =
      ha_knob_new(ha_session_get_document(self->session),
                  ha_session_get_study(self->session)->graph, ha_sweep_axis_get_name(self), NULL);
  const char *unit = knob ? ha_knob_shown_unit(knob) : NULL;
  gtk_label_set_text(GTK_LABEL(self->unit), unit ? unit : "");
  gtk_widget_set_visible(self->unit, unit != NULL);
  const char *formula = knob ? knob->formula : NULL;
  /* Translators: a swept number takes the place of a formula */
  g_autofree char *caution = formula ? g_strdup_printf(_("In place of %s"), formula) : NULL;
  gtk_label_set_text(GTK_LABEL(self->replaced), caution ? caution : "");
  gtk_widget_set_visible(self->replaced, formula != NULL);
  return knob && isfinite(knob->value) ? ha_knob_as_written(knob, knob->value) : 1;
}

/* From half the present value to twice it. */
static void suggest_values(HaSweepAxis *self) {
  double value = follow_knob(self);
  char low[HA_NUMBER_SIZE], present[HA_NUMBER_SIZE], high[HA_NUMBER_SIZE];
  ha_number_round(low, value / 2, DIGITS);
  ha_number_round(present, value, 2 * DIGITS);
  ha_number_round(high, value != 0 ? 2 * value : 1, DIGITS);
  g_autofree char *list = g_strjoin(", ", low, value != 0 ? present : "0.5", high, NULL);
  bool is_normal = self->kind == HA_SPREAD_NORMAL;
  const char *texts[N_FIELDS] = {self->kind == HA_SPREAD_LIST ? list
                                 : is_normal                  ? present
                                                              : low,
                                 !is_normal   ? high
                                 : value != 0 ? "10 %"
                                              : "1",
                                 "4"};
  self->filling = true;
  for (int i = 0; i < N_FIELDS; i++)
    gtk_editable_set_text(GTK_EDITABLE(self->fields[i]), texts[i]);
  self->filling = false;
}

static void take_name(gpointer data) {
  suggest_values(data);
  tell_change(data);
}

/* The ends stay as they were typed, if both kinds have ends. */
static void take_kind(gpointer data) {
  HaSweepAxis *self = data;
  const char *joint = KINDS[self->kind].joint;
  self->kind = ha_picker_get_index(self->kinds);
  lay_out(self);
  if (!g_str_equal(joint, KINDS[self->kind].joint))
    suggest_values(self);
  tell_change(self);
}

void ha_sweep_axis_set_names(HaSweepAxis *self, const char *const *names) {
  ha_picker_set(self->name, names, NULL);
  follow_knob(self);
}

const char *ha_sweep_axis_get_name(HaSweepAxis *self) {
  return ha_picker_get(self->name);
}

bool ha_sweep_axis_is_random(HaSweepAxis *self) {
  return ha_spread_kind_is_random(self->kind);
}

static void append_field(GString *text, GtkWidget *field) {
  g_autofree char *formula = ha_formula_from_typed(gtk_editable_get_text(GTK_EDITABLE(field)));
  g_string_append(text, formula);
}

char *ha_sweep_axis_dup_values(HaSweepAxis *self) {
  const char *function = ha_spread_kind_name(self->kind);
  GString *text = g_string_new(function);
  for (int i = 0; i < N_FIELDS && KINDS[self->kind].fields[i]; i++)
    append_field(g_string_append(text, i ? ", " : function ? "(" : ""), self->fields[i]);
  return g_string_free(g_string_append(text, function ? ")" : ""), FALSE);
}

static void ha_sweep_axis_finalize(GObject *object) {
  g_object_unref(HA_SWEEP_AXIS(object)->session);
  G_OBJECT_CLASS(ha_sweep_axis_parent_class)->finalize(object);
}

static void ha_sweep_axis_class_init(HaSweepAxisClass *class) {
  G_OBJECT_CLASS(class)->finalize = ha_sweep_axis_finalize;
  changed_signal = g_signal_new("changed", HA_TYPE_SWEEP_AXIS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  remove_signal = g_signal_new("remove", HA_TYPE_SWEEP_AXIS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void ha_sweep_axis_init(HaSweepAxis *self) {
  self->kind = HA_SPREAD_LINEAR;
  self->name = ha_picker_new(_("What to Vary"), take_name, self);
  gtk_widget_set_hexpand(self->name, TRUE);
  self->kinds = ha_picker_new(_("How to Vary It"), take_kind, self);
  const char *titles[HA_N_SPREADS + 1] = {0};
  for (HaSpreadKind kind = 0; kind < HA_N_SPREADS; kind++)
    titles[kind] = _(KINDS[kind].title);
  ha_picker_set(self->kinds, titles, titles[self->kind]);
  GtkWidget *remove = ha_control_remove_button(_("Stop Varying This"));
  g_signal_connect_swapped(remove, "clicked", G_CALLBACK(ask_removal), self);

  for (int i = 0; i < N_FIELDS; i++) {
    self->fields[i] = g_object_new(GTK_TYPE_ENTRY, "width-chars", FIELD_CHARS, "max-width-chars",
                                   FIELD_CHARS, "hexpand", i < 2, NULL);
    g_signal_connect_swapped(self->fields[i], "changed", G_CALLBACK(tell_change), self);
  }
  self->joint = gtk_label_new(NULL);
  self->unit = ha_control_caption(NULL);
  gtk_label_set_max_width_chars(GTK_LABEL(self->unit), UNIT_CHARS);
  self->times = g_object_new(GTK_TYPE_LABEL, "label", "n =", "margin-start", SPACING, NULL);
  gtk_box_append(GTK_BOX(self), ha_control_row(self->name, self->kinds, remove, NULL));
  gtk_box_append(GTK_BOX(self), ha_control_row(self->fields[0], self->joint, self->fields[1],
                                               self->unit, self->times, self->fields[2], NULL));
  self->replaced = ha_control_caption(NULL);
  gtk_widget_add_css_class(self->replaced, "warning");
  gtk_box_append(GTK_BOX(self), self->replaced);
  lay_out(self);
}

HaSweepAxis *ha_sweep_axis_new(HaSession *session, const char *const *names, const char *name) {
  HaSweepAxis *self = g_object_new(HA_TYPE_SWEEP_AXIS, "orientation", GTK_ORIENTATION_VERTICAL,
                                   "spacing", SPACING, "margin-bottom", SPACING, NULL);
  self->session = g_object_ref(session);
  ha_picker_set(self->name, names, name);
  suggest_values(self);
  return self;
}
