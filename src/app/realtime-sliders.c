#include "app/realtime-sliders.h"

#include "app/scale-wheel.h"
#include "app/slider-range.h"
#include "app/slider.h"
#include "base/i18n.h"
#include "base/number.h"
#include "realtime/realtime.h"
#include "run/knob.h"

#include <math.h>

enum { MOST_SLIDERS = 200, SHOWN_DIGITS = 5, NAME_CHARS = 10, VALUE_CHARS = 12, SPACING = 6 };

typedef struct {
  HaRealtimeSliders *owner;
  char *name, *unit;
  HaKnob *knob;  /* NULL for an input */
  guint index;   /* a parameter's symbol, or an input's place */
  double shown;  /* in that unit; NAN for an input that has had no value yet */
  bool any_sign; /* of its range */
  HaSliderRange range;
  GtkWidget *scale, *value;
} Row;

struct _HaRealtimeSliders {
  AdwBin parent_instance;
  HaStudy *study; /* owned, as is the rest */
  GPtrArray *rows;
  double *values, *inputs;
  int n_lines; /* of the grid */
};

G_DEFINE_FINAL_TYPE(HaRealtimeSliders, ha_realtime_sliders, ADW_TYPE_BIN)

static guint changed_signal, refused_signal;

static void free_row(gpointer data) {
  Row *row = data;
  g_free(row->name);
  g_free(row->unit);
  g_clear_pointer(&row->knob, ha_knob_free);
  g_free(row);
}

static void show_value(Row *row, double value) {
  char number[HA_NUMBER_SIZE];
  g_autoptr(GString) text = g_string_new(ha_number_round(number, value, SHOWN_DIGITS));
  g_string_replace(text, "-", "−", 0);
  if (row->unit)
    g_string_append_printf(text, " %s", row->unit);
  row->shown = value;
  gtk_label_set_text(GTK_LABEL(row->value), text->str);
  gtk_range_set_value(GTK_RANGE(row->scale), ha_slider_range_position(row->range, value));
  gtk_accessible_update_property(GTK_ACCESSIBLE(row->scale), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT,
                                 text->str, -1);
}

static void centre(Row *row, double value) {
  row->range = ha_slider_range_about(value, row->any_sign);
  show_value(row, value);
}

static bool set_parameter(HaRealtimeSliders *self, const Row *row, double shown) {
  const double before = self->values[row->index];
  self->values[row->index] = ha_unit_to_si(&row->knob->unit, shown);
  if (ha_realtime_accepts(self->study, self->values))
    return true;
  self->values[row->index] = before;
  ha_graph_update_values(self->study->graph, self->values);
  char number[HA_NUMBER_SIZE];
  g_autofree char *why =
      g_strdup_printf(_("“%s” = %s needs other equations. Set it in the model, and start again."),
                      row->name, ha_number_round(number, shown, SHOWN_DIGITS));
  g_signal_emit(self, refused_signal, 0, why);
  return false;
}

static gboolean slide(Row *row, GtkScrollType how, double position) {
  HaRealtimeSliders *self = row->owner;
  const double value = ha_slider_range_value(row->range, CLAMP(position, -1, 1));
  if (!row->knob)
    self->inputs[row->index] = value;
  if (!row->knob || set_parameter(self, row, value)) {
    show_value(row, value);
    g_signal_emit(self, changed_signal, 0);
  }
  /* The knob moves on even past a value that is refused, or it could never cross zero by keys. */
  return FALSE;
}

/* A knob that is let go at an end returns to the middle, so that the next drag can go further. */
static gboolean watch_input(Row *row, GdkEvent *event) {
  const GdkEventType type = gdk_event_get_event_type(event);
  if ((type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_END || type == GDK_KEY_RELEASE) &&
      fabs(gtk_range_get_value(GTK_RANGE(row->scale))) >= 1 && !isnan(row->shown))
    centre(row, row->shown);
  return FALSE;
}

static void attach(HaRealtimeSliders *self, GtkWidget *widget, int column, int width) {
  gtk_grid_attach(GTK_GRID(adw_bin_get_child(ADW_BIN(self))), widget, column, self->n_lines, width,
                  1);
}

static void add_text(HaRealtimeSliders *self, const char *text, const char *style) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                  "margin-top", self->n_lines ? 2 * SPACING : 0, NULL);
  gtk_widget_add_css_class(label, style);
  attach(self, label, 0, 3);
  self->n_lines++;
}

static GtkWidget *new_scale(Row *row) {
  GtkWidget *scale = g_object_new(GTK_TYPE_SCALE, "hexpand", TRUE, "has-origin", FALSE, NULL);
  gtk_range_set_range(GTK_RANGE(scale), -1, 1);
  gtk_range_set_increments(GTK_RANGE(scale), HA_SLIDER_STEP, 10 * HA_SLIDER_STEP);
  gtk_accessible_update_property(GTK_ACCESSIBLE(scale), GTK_ACCESSIBLE_PROPERTY_LABEL, row->name,
                                 -1);
  ha_scale_ignore_wheel(scale);
  g_signal_connect_swapped(scale, "change-value", G_CALLBACK(slide), row);
  GtkEventController *watcher = gtk_event_controller_legacy_new();
  gtk_event_controller_set_propagation_phase(watcher, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(watcher, "event", G_CALLBACK(watch_input), row);
  gtk_widget_add_controller(scale, watcher);
  return scale;
}

static Row *add_row(HaRealtimeSliders *self, const char *name, const char *unit, guint index) {
  Row *row = g_new(Row, 1);
  *row = (Row){.owner = self,
               .name = g_strdup(name),
               .unit = g_strdup(unit),
               .index = index,
               .shown = NAN,
               .range = ha_slider_range_about(0, true)};
  g_ptr_array_add(self->rows, row);
  row->scale = new_scale(row);
  row->value = g_object_new(GTK_TYPE_LABEL, "xalign", 1.0, "width-chars", VALUE_CHARS,
                            "max-width-chars", VALUE_CHARS, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_add_css_class(row->value, "numeric");
  attach(self,
         g_object_new(GTK_TYPE_LABEL, "label", name, "tooltip-text", name, "xalign", 0.0,
                      "max-width-chars", NAME_CHARS, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL),
         0, 1);
  attach(self, row->scale, 1, 1);
  attach(self, row->value, 2, 1);
  self->n_lines++;
  return row;
}

static void add_inputs(HaRealtimeSliders *self) {
  g_auto(GStrv) names = ha_realtime_inputs(self->study);
  self->inputs = g_new(double, g_strv_length(names) + 1);
  if (names[0])
    add_text(self, _("Inputs"), "heading");
  for (guint i = 0; names[i]; i++) {
    HaVariable variable = {0};
    self->inputs[i] = NAN;
    ha_graph_find_variable(self->study->graph, names[i], &variable);
    if (i < MOST_SLIDERS)
      add_row(self, names[i], variable.unit, i)->any_sign = true;
  }
}

static void add_parameter(HaRealtimeSliders *self, const HaDocument *document,
                          const HaSlidable *slidable, guint first_row) {
  const HaGraph *graph = self->study->graph;
  const HaStatement *statement = slidable->statement;
  g_autofree char *name = g_strjoin(".", statement->name, slidable->key, NULL);
  const guint index = ha_graph_find_parameter(graph, name);
  if (index == HA_NONE || graph->parameters[index].definition->op != HA_OP_NUMBER)
    return;
  HaKnob *knob = ha_knob_new(document, graph, name, NULL);
  if (!knob)
    return;
  if (self->rows->len == first_row)
    add_text(self, _("Parameters"), "heading");
  Row *row =
      add_row(self, name, knob->written_unit, graph->parameters[index].symbol->symbol->index);
  row->knob = knob;
  row->any_sign = ha_unit_to_si(&knob->unit, 0) != 0 ||
                  (statement->kind == HA_STATEMENT_ELEMENT &&
                   (statement->element == HA_KIND_SE || statement->element == HA_KIND_SF));
  centre(row, ha_knob_as_written(knob, graph->values[row->index]));
}

static void clear(HaRealtimeSliders *self) {
  adw_bin_set_child(ADW_BIN(self), NULL);
  g_clear_pointer(&self->rows, g_ptr_array_unref);
  g_clear_pointer(&self->study, ha_study_unref);
  g_clear_pointer(&self->values, g_free);
  g_clear_pointer(&self->inputs, g_free);
  self->n_lines = 0;
}

void ha_realtime_sliders_fill(HaRealtimeSliders *self, const HaDocument *document, HaStudy *study) {
  clear(self);
  if (!study->system)
    return;
  self->study = ha_study_ref(study);
  self->rows = g_ptr_array_new_with_free_func(free_row);
  self->values = g_memdup2(study->graph->values, study->graph->n_symbols * sizeof(double));
  adw_bin_set_child(ADW_BIN(self), gtk_grid_new());
  add_inputs(self);
  g_autoptr(GArray) slidables = ha_slidables_list(document);
  const guint first_row = self->rows->len;
  for (guint i = 0; i < slidables->len && self->rows->len < MOST_SLIDERS; i++)
    add_parameter(self, document, &g_array_index(slidables, HaSlidable, i), first_row);
  if (self->rows->len == 0)
    add_text(self, _("Each input and each parameter of the model gets a slider here."),
             "dim-label");
}

void ha_realtime_sliders_reset(HaRealtimeSliders *self) {
  if (!self->study)
    return;
  const HaGraph *graph = self->study->graph;
  memcpy(self->values, graph->values, graph->n_symbols * sizeof(double));
  for (guint i = 0; i < self->rows->len; i++) {
    Row *row = self->rows->pdata[i];
    if (row->knob)
      centre(row, ha_knob_as_written(row->knob, graph->values[row->index]));
    else
      self->inputs[row->index] = NAN;
  }
  g_signal_emit(self, changed_signal, 0);
}

const double *ha_realtime_sliders_values(HaRealtimeSliders *self) {
  return self->values;
}

const double *ha_realtime_sliders_inputs(HaRealtimeSliders *self) {
  return self->inputs;
}

void ha_realtime_sliders_leave_to_link(HaRealtimeSliders *self, const char *const *names) {
  for (guint i = 0; self->rows && i < self->rows->len; i++) {
    const Row *row = self->rows->pdata[i];
    const bool linked = !row->knob && names && g_strv_contains(names, row->name);
    gtk_widget_set_sensitive(row->scale, !linked);
    if (linked)
      self->inputs[row->index] = NAN;
  }
}

void ha_realtime_sliders_follow(HaRealtimeSliders *self, const double *inputs) {
  for (guint i = 0; i < self->rows->len; i++) {
    Row *row = self->rows->pdata[i];
    if (row->knob || !isnan(self->inputs[row->index]) || inputs[row->index] == row->shown)
      continue;
    const double value = inputs[row->index];
    if (isnan(row->shown) || fabs(ha_slider_range_position(row->range, value)) > 1)
      centre(row, value);
    else
      show_value(row, value);
  }
}

static void ha_realtime_sliders_dispose(GObject *object) {
  clear(HA_REALTIME_SLIDERS(object));
  G_OBJECT_CLASS(ha_realtime_sliders_parent_class)->dispose(object);
}

static void ha_realtime_sliders_class_init(HaRealtimeSlidersClass *class) {
  G_OBJECT_CLASS(class)->dispose = ha_realtime_sliders_dispose;
  changed_signal = g_signal_new("changed", HA_TYPE_REALTIME_SLIDERS, G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 0);
  refused_signal = g_signal_new("refused", HA_TYPE_REALTIME_SLIDERS, G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void ha_realtime_sliders_init(HaRealtimeSliders *self) {}
