#include "app/slider.h"

#include "app/scale-wheel.h"
#include "app/slider-range.h"
#include "base/number.h"
#include "expr/unit.h"
#include "model/library.h"

#include <math.h>

/* Enough for any value that is typed, and few enough to hide the rounding in 3 × 0.1. */
enum { WRITTEN_DIGITS = 15, SHOWN_DIGITS = 5 };

struct _HaSlider {
  GObject parent_instance;
  HaId id;
  const char *key;
  char *text; /* of the statement when it was last read */
  char *name, *description;
  char *unit;   /* as written, or NULL */
  double value; /* in that unit */
  bool any_sign;
  bool inverse; /* the model has 1 / value, as for a spring that is given by its stiffness */
  char *label;
  HaSliderRange range;
};

G_DEFINE_FINAL_TYPE(HaSlider, ha_slider, G_TYPE_OBJECT)

static guint changed_signal;

static bool is_inverse(const HaSyntax *value) {
  if (!value || value->kind != HA_SYNTAX_OPERATOR || value->n_args != 2 ||
      value->args[1]->kind != HA_SYNTAX_INVERT)
    return false;
  const HaSyntax *one = value->args[0], *divisor = value->args[1]->args[0];
  return one->kind == HA_SYNTAX_NUMBER && one->number == 1 && !one->text &&
         divisor->kind == HA_SYNTAX_NUMBER && divisor->number > 0;
}

static const HaSyntax *find_number(const HaArgument *argument, double *sign) {
  const HaSyntax *value = argument ? argument->value : NULL;
  bool negated = value && value->kind == HA_SYNTAX_NEGATE;
  *sign = negated ? -1 : 1;
  if (negated)
    value = value->args[0];
  else if (is_inverse(value))
    value = value->args[1]->args[0];
  return value && value->kind == HA_SYNTAX_NUMBER ? value : NULL;
}

static void add_if_number(GArray *list, const HaStatement *statement, const HaArgument *argument,
                          const char *key) {
  double sign;
  if (find_number(argument, &sign))
    g_array_append_vals(list, &(HaSlidable){statement, argument, g_intern_string(key)}, 1);
}

/* The library is read only for arguments that are given in order, and so have no keys. */
static void add_arguments(GArray *list, const HaDocument *document, const HaStatement *instance,
                          HaLibrary **library) {
  for (guint i = 0, place = 0; i < instance->n_arguments; i++) {
    const char *key = instance->arguments[i].key;
    if (!key && !*library)
      *library = ha_library_new(document, NULL);
    const HaComponent *component = key ? NULL : ha_library_find(*library, instance->type);
    if (component && place < component->n_parameters)
      key = component->parameters[place++].name;
    if (key)
      add_if_number(list, instance, &instance->arguments[i], key);
  }
}

GArray *ha_slidables_list(const HaDocument *document) {
  GArray *list = g_array_new(FALSE, FALSE, sizeof(HaSlidable));
  g_autoptr(HaLibrary) library = NULL;
  for (guint i = 0; i < ha_document_n_statements(document); i++) {
    const HaStatement *statement = ha_document_statement(document, i);
    if (statement->scope != HA_NO_ID || statement->faulty)
      continue;
    if (statement->kind == HA_STATEMENT_PARAM || statement->kind == HA_STATEMENT_ELEMENT)
      add_if_number(list, statement, ha_statement_argument(statement, NULL), NULL);
    else if (statement->kind == HA_STATEMENT_INSTANCE)
      add_arguments(list, document, statement, &library);
  }
  return list;
}

static double to_si(const HaSlider *self, double value) {
  HaUnit unit;
  /* With a unit that is not known the model cannot run, and the result goes unused. */
  return self->unit && ha_unit_parse(self->unit, &unit, NULL) ? ha_unit_to_si(&unit, value) : value;
}

static double position_of(const HaSlider *self) {
  return ha_slider_range_position(self->range, self->value);
}

static void centre(HaSlider *self) {
  self->range = ha_slider_range_about(self->value, self->any_sign);
}

bool ha_slider_update(HaSlider *self, const HaSlidable *slidable) {
  const HaStatement *statement = slidable->statement;
  if (self->id != statement->id || self->key != slidable->key)
    return false;
  if (g_strcmp0(self->text, statement->text) == 0)
    return true;
  double sign = 1, before = self->value;
  const HaSyntax *number = find_number(slidable->argument, &sign);
  bool is_new = !self->text || g_strcmp0(self->unit, number->text) != 0;
  g_free(self->text);
  g_free(self->name);
  g_free(self->label);
  g_free(self->description);
  g_free(self->unit);
  self->text = g_strdup(statement->text);
  self->name = g_strjoin(".", statement->name, self->key, NULL);
  self->inverse = is_inverse(slidable->argument->value);
  self->label = g_strconcat(self->inverse ? "1/" : "", self->name, NULL);
  self->description = g_strdup(self->key ? NULL : statement->description);
  self->unit = g_strdup(number->text);
  self->value = sign * number->number;
  bool is_source = statement->kind == HA_STATEMENT_ELEMENT &&
                   (statement->element == HA_KIND_SE || statement->element == HA_KIND_SF);
  self->any_sign = !self->inverse && (is_source || to_si(self, 0) != 0);
  /* The row sets the value before it edits, so any change here is someone else's. A 0 may have been
   * only the first digit of 0.5. */
  if (is_new || (self->value != before && (before == 0 || !(fabs(position_of(self)) < 1))))
    centre(self);
  g_signal_emit(self, changed_signal, 0);
  return true;
}

const char *ha_slider_get_name(HaSlider *self) {
  return self->name;
}

static void ha_slider_finalize(GObject *object) {
  HaSlider *self = HA_SLIDER(object);
  g_free(self->text);
  g_free(self->name);
  g_free(self->description);
  g_free(self->unit);
  g_free(self->label);
  G_OBJECT_CLASS(ha_slider_parent_class)->finalize(object);
}

static void ha_slider_class_init(HaSliderClass *class) {
  G_OBJECT_CLASS(class)->finalize = ha_slider_finalize;
  changed_signal = g_signal_new("changed", HA_TYPE_SLIDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
}

static void ha_slider_init(HaSlider *self) {}

HaSlider *ha_slider_new(const HaSlidable *slidable) {
  HaSlider *self = g_object_new(HA_TYPE_SLIDER, NULL);
  self->id = slidable->statement->id;
  self->key = slidable->key;
  ha_slider_update(self, slidable);
  return self;
}

/* The row */

struct _HaSliderRow {
  GtkBox parent_instance;
  HaSession *session; /* owned, as is the slider */
  HaSlider *slider;
  guint gesture; /* 0 between drags */
  bool held;     /* by the pointer */
  bool sliding;

  GtkLabel *name, *value;
  GtkRange *scale;
};

G_DEFINE_FINAL_TYPE(HaSliderRow, ha_slider_row, GTK_TYPE_BOX)

static void show_slider(HaSliderRow *self) {
  const HaSlider *slider = self->slider;
  char number[HA_NUMBER_SIZE];
  g_autoptr(GString) value = g_string_new(ha_number_round(number, slider->value, SHOWN_DIGITS));
  g_string_replace(value, "-", "−", 0);
  if (slider->unit)
    g_string_append_printf(value, " %s", slider->unit);
  gtk_label_set_text(self->name, slider->label);
  gtk_label_set_text(self->value, value->str);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->name),
                              slider->description ? slider->description : slider->label);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->value), value->str);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->scale), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 slider->label, GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, value->str, -1);
  if (!self->sliding)
    gtk_range_set_value(self->scale, position_of(slider));
}

static gboolean slide(HaSliderRow *self, GtkScrollType how, double position) {
  if (!self->slider)
    return FALSE;
  g_autoptr(HaSlider) slider = g_object_ref(self->slider);
  char text[HA_NUMBER_SIZE];
  double value = ha_slider_range_value(slider->range, CLAMP(position, -1, 1));
  if (!ha_number_parse(ha_number_round(text, value, WRITTEN_DIGITS), &value) ||
      value == slider->value)
    return FALSE;
  if (!self->gesture)
    self->gesture = ha_session_new_gesture(self->session);
  g_autofree char *name = g_strdup(slider->name);
  slider->value = value;
  self->sliding = true;
  g_autofree char *inverse = slider->unit ? g_strdup_printf("1 / %s [%s]", text, slider->unit)
                                          : g_strconcat("1 / ", text, NULL);
  double si = to_si(slider, value);
  ha_session_slide(self->session, name, slider->inverse ? inverse : text,
                   slider->inverse ? 1 / si : si, self->gesture);
  self->sliding = false;
  return FALSE;
}

/* A knob that is let go at an end returns to the middle, so that the next drag can go further. */
static void free_knob(HaSliderRow *self) {
  if (self->slider && fabs(gtk_range_get_value(self->scale)) >= 1) {
    centre(self->slider);
    show_slider(self);
  }
}

static gboolean watch_input(HaSliderRow *self, GdkEvent *event) {
  GdkEventType type = gdk_event_get_event_type(event);
  if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN) {
    self->held = true;
    self->gesture = 0;
  } else if (type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_END || type == GDK_TOUCH_CANCEL) {
    self->held = false;
    self->gesture = 0;
    free_knob(self);
  } else if (type == GDK_KEY_RELEASE && !self->held) {
    free_knob(self);
  }
  return FALSE;
}

void ha_slider_row_bind(HaSliderRow *self, HaSlider *slider) {
  if (self->slider)
    g_signal_handlers_disconnect_by_data(self->slider, self);
  g_set_object(&self->slider, slider);
  self->gesture = 0;
  if (!slider)
    return;
  g_signal_connect_swapped(slider, "changed", G_CALLBACK(show_slider), self);
  show_slider(self);
}

static void ha_slider_row_dispose(GObject *object) {
  HaSliderRow *self = HA_SLIDER_ROW(object);
  ha_slider_row_bind(self, NULL);
  g_clear_object(&self->session);
  G_OBJECT_CLASS(ha_slider_row_parent_class)->dispose(object);
}

static void ha_slider_row_class_init(HaSliderRowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ha_slider_row_dispose;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/slider-row.ui");
  gtk_widget_class_bind_template_child(widget_class, HaSliderRow, name);
  gtk_widget_class_bind_template_child(widget_class, HaSliderRow, value);
  gtk_widget_class_bind_template_child(widget_class, HaSliderRow, scale);
  gtk_widget_class_bind_template_callback(widget_class, slide);
  gtk_widget_class_bind_template_callback(widget_class, watch_input);
}

static void ha_slider_row_init(HaSliderRow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_range_set_range(self->scale, -1, 1);
  gtk_range_set_increments(self->scale, HA_SLIDER_STEP, 10 * HA_SLIDER_STEP);
  ha_scale_ignore_wheel(GTK_WIDGET(self->scale));
}

GtkWidget *ha_slider_row_new(HaSession *session, GtkSizeGroup *names) {
  HaSliderRow *self = g_object_new(HA_TYPE_SLIDER_ROW, NULL);
  self->session = g_object_ref(session);
  gtk_size_group_add_widget(names, GTK_WIDGET(self->name));
  return GTK_WIDGET(self);
}
