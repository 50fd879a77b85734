#include "app/readings.h"

#include "base/i18n.h"

#include <math.h>

enum { DIGITS = 5, MOST_DIGITS = 12, MOST_HEIGHT = 104, SPACING = 12, CELL_CHARACTERS = 9 };
enum { N_CURSOR_COLUMNS = 3, ROUGH_DIGITS = 2 };
/* Below this share of a variable's size, a sum or difference is rounding noise. */
static const double NOISE = 1e-13;
/* Below this share of its range, a value is too small to mean anything beside the others. */
static const double NEGLIGIBLE = 1e-8;
static const char *const TITLES[] = {
    "A", "B", "B − A", N_("Minimum"), N_("Maximum"), N_("Mean"), N_("RMS"),
};

struct _HaReadings {
  GtkBox parent_instance;
  HaViewing *viewing; /* owned, as is the job */
  HaJob *job;         /* whose numbers are in the grid */
  GtkCheckButton *cursors;
  GtkLabel *heading;
  GtkGrid *grid;
};

G_DEFINE_FINAL_TYPE(HaReadings, ha_readings, GTK_TYPE_BOX)

static void add_cell(HaReadings *self, int column, int row, const char *text) {
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", column ? 1.0 : 0.0, "width-chars",
                   CELL_CHARACTERS, "selectable", row && column, "can-focus", FALSE, NULL);
  gtk_widget_add_css_class(label, row ? "numeric" : "dim-label");
  gtk_grid_attach(self->grid, label, column, row, 1, 1);
}

static double size_of(HaRange range) {
  return fmax(fabs(range.low), fabs(range.high));
}

/* Enough to show a small change in a large value. */
static int count_digits(HaRange range) {
  double length = range.high - range.low;
  double more = length > NOISE * size_of(range) ? log10(size_of(range) / length) : 0;
  return MIN(DIGITS + (int)more, MOST_DIGITS);
}

static void add_row(HaReadings *self, guint index, int first_column) {
  const HaCurve *curve = &g_array_index(self->job->curves, HaCurve, index);
  HaSummary of = ha_tally_summary(self->job->tally, index);
  HaRange range = {of.low, of.high};
  double values[] = {of.first, of.last, of.last - of.first, of.low, of.high, of.mean, of.rms};
  add_cell(self, 0, (int)index + 1, curve->name);
  for (int i = first_column; i < (int)G_N_ELEMENTS(values); i++) {
    bool is_difference = i == N_CURSOR_COLUMNS - 1;
    bool rough = of.rough && i >= N_CURSOR_COLUMNS;
    double least = fmax(NOISE * size_of(range), NEGLIGIBLE * (of.high - of.low));
    int digits = is_difference ? DIGITS : count_digits(range);
    g_autofree char *number = ha_axis_format_value(fabs(values[i]) < least ? 0 : values[i],
                                                   rough ? ROUGH_DIGITS : digits, curve->unit);
    g_autofree char *text = g_strconcat(rough ? "≈ " : "", number, NULL);
    add_cell(self, i - first_column + 1, (int)index + 1, text);
  }
}

static char *describe_span(const HaJob *job, bool at_cursors) {
  const char *unit = ha_job_time_unit(job);
  double length = job->span.high - job->span.low;
  g_autofree char *from = ha_axis_format_value(job->span.low, count_digits(job->span), unit);
  g_autofree char *to = ha_axis_format_value(job->span.high, count_digits(job->span), unit);
  if (!at_cursors)
    return g_strdup_printf(_("From t = %s to %s"), from, to);
  g_autofree char *difference = ha_axis_format_value(length, DIGITS, unit);
  g_autofree char *rate = ha_axis_format_value(1 / length, DIGITS, unit ? "Hz" : NULL);
  return g_strdup_printf("A = %s    B = %s    Δt = %s    1/Δt = %s", from, to, difference, rate);
}

static void fill(HaReadings *self, bool at_cursors) {
  for (GtkWidget *cell; (cell = gtk_widget_get_first_child(GTK_WIDGET(self->grid)));)
    gtk_grid_remove(self->grid, cell);
  int first_column = at_cursors ? 0 : N_CURSOR_COLUMNS;
  for (int i = first_column; i < (int)G_N_ELEMENTS(TITLES); i++)
    add_cell(self, i - first_column + 1, 0, _(TITLES[i]));
  for (guint i = 0; i < self->job->curves->len; i++)
    if (!ha_job_repeats(self->job, i))
      add_row(self, i, first_column);
  g_autofree char *span = describe_span(self->job, at_cursors);
  gtk_label_set_text(self->heading, span);
}

static void follow_viewing(HaReadings *self) {
  HaRange cursors;
  bool has_cursors = ha_viewing_get_cursors(self->viewing, &cursors);
  HaJob *job = ha_viewing_get_tally(self->viewing);
  bool known = job && ha_job_clip(job, job->span).high == job->span.high;
  gtk_check_button_set_active(self->cursors, has_cursors);
  /* The old numbers keep their room, so that the charts do not jump. */
  gtk_widget_set_opacity(GTK_WIDGET(self->grid), known);
  if (known && job == self->job)
    return;
  g_clear_pointer(&self->job, ha_job_unref);
  if (!known) {
    gtk_label_set_text(self->heading, ha_viewing_is_measuring(self->viewing)
                                          ? _("Measuring…")
                                          : _("No results for this time"));
    return;
  }
  self->job = ha_job_ref(job);
  fill(self, has_cursors && job->span.high == cursors.high);
}

static void toggle_cursors(HaReadings *self) {
  ha_viewing_show_cursors(self->viewing, gtk_check_button_get_active(self->cursors));
}

static void ha_readings_finalize(GObject *object) {
  HaReadings *self = HA_READINGS(object);
  g_clear_pointer(&self->job, ha_job_unref);
  g_object_unref(self->viewing);
  G_OBJECT_CLASS(ha_readings_parent_class)->finalize(object);
}

static void ha_readings_class_init(HaReadingsClass *class) {
  G_OBJECT_CLASS(class)->finalize = ha_readings_finalize;
}

static void ha_readings_init(HaReadings *self) {
  self->cursors =
      g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _("Cursors"), "focus-on-click", FALSE, NULL);
  g_signal_connect_swapped(self->cursors, "toggled", G_CALLBACK(toggle_cursors), self);
  self->heading = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  self->grid = g_object_new(GTK_TYPE_GRID, "column-spacing", SPACING, NULL);
  GtkBox *top = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SPACING));
  gtk_box_append(top, GTK_WIDGET(self->cursors));
  gtk_box_append(top, GTK_WIDGET(self->heading));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(top));
  gtk_box_append(GTK_BOX(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->grid,
                                             "propagate-natural-height", TRUE, "max-content-height",
                                             MOST_HEIGHT, NULL));
  gtk_widget_add_css_class(GTK_WIDGET(self), "readings");
}

GtkWidget *ha_readings_new(HaViewing *viewing) {
  HaReadings *self = g_object_new(HA_TYPE_READINGS, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  self->viewing = g_object_ref(viewing);
  g_signal_connect_object(viewing, "changed", G_CALLBACK(follow_viewing), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}
