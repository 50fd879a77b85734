#include "app/problems-pane.h"

#include "app/diagnostic-row.h"
#include "base/i18n.h"

/* A file that is no model at all has a fault on every line; widgets for them all would be slow. */
enum { MOST_ROWS = 100 };

struct _HaProblemsPane {
  AdwBin parent_instance;
  HaSession *session; /* owned */
  guint count;
  bool has_errors;

  GtkStack *stack;
  GtkListBox *list;
  GtkLabel *rest;
};

G_DEFINE_FINAL_TYPE(HaProblemsPane, ha_problems_pane, ADW_TYPE_BIN)

enum { PROP_COUNT = 1, PROP_HAS_ERRORS, N_PROPERTIES };

static GParamSpec *properties[N_PROPERTIES];

/* The gravest first, and within one severity the file's order. */
static int compare_severities(gconstpointer a, gconstpointer b) {
  return (int)(*(HaDiagnostic *const *)b)->severity - (int)(*(HaDiagnostic *const *)a)->severity;
}

static GPtrArray *gather(HaSession *session) {
  GPtrArray *all = g_ptr_array_new();
  const HaStudy *study = ha_session_get_study(session);
  if (study)
    g_ptr_array_extend(all, study->diagnostics, NULL, NULL);
  g_ptr_array_extend(all, ha_session_get_run_diagnostics(session), NULL, NULL);
  g_ptr_array_sort(all, compare_severities);
  return all;
}

static void fill_list(HaProblemsPane *self) {
  GtkListBoxRow *row;
  while ((row = gtk_list_box_get_row_at_index(self->list, 0)))
    gtk_list_box_remove(self->list, GTK_WIDGET(row));
  g_autoptr(GPtrArray) all = gather(self->session);
  guint shown = MIN(all->len, MOST_ROWS), rest = all->len - shown;
  for (guint i = 0; i < shown; i++)
    gtk_list_box_append(self->list, ha_diagnostic_row_new(self->session, all->pdata[i]));

  g_autofree char *text = g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "%u more problem", "%u more problems", rest), rest);
  gtk_label_set_text(self->rest, text);
  gtk_widget_set_visible(GTK_WIDGET(self->rest), rest > 0);
  gtk_stack_set_visible_child_name(self->stack, shown ? "list" : "empty");

  self->count = all->len;
  self->has_errors = shown && ((HaDiagnostic *)all->pdata[0])->severity == HA_SEVERITY_ERROR;
  g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_COUNT]);
  g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_HAS_ERRORS]);
}

static void reveal_row(GtkListBox *list, HaDiagnosticRow *row) {
  ha_diagnostic_row_reveal(row);
}

static void ha_problems_pane_get_property(GObject *object, guint id, GValue *value,
                                          GParamSpec *spec) {
  HaProblemsPane *self = HA_PROBLEMS_PANE(object);
  if (id == PROP_COUNT)
    g_value_set_uint(value, self->count);
  else
    g_value_set_boolean(value, self->has_errors);
}

static void ha_problems_pane_dispose(GObject *object) {
  g_clear_object(&HA_PROBLEMS_PANE(object)->session);
  G_OBJECT_CLASS(ha_problems_pane_parent_class)->dispose(object);
}

static void ha_problems_pane_class_init(HaProblemsPaneClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  object_class->get_property = ha_problems_pane_get_property;
  object_class->dispose = ha_problems_pane_dispose;
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  properties[PROP_COUNT] = g_param_spec_uint("count", NULL, NULL, 0, G_MAXUINT, 0, flags);
  properties[PROP_HAS_ERRORS] = g_param_spec_boolean("has-errors", NULL, NULL, FALSE, flags);
  g_object_class_install_properties(object_class, N_PROPERTIES, properties);

  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/problems-pane.ui");
  gtk_widget_class_bind_template_child(widget_class, HaProblemsPane, stack);
  gtk_widget_class_bind_template_child(widget_class, HaProblemsPane, list);
  gtk_widget_class_bind_template_child(widget_class, HaProblemsPane, rest);
  gtk_widget_class_bind_template_callback(widget_class, reveal_row);
}

static void ha_problems_pane_init(HaProblemsPane *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *ha_problems_pane_new(HaSession *session) {
  HaProblemsPane *self = g_object_new(HA_TYPE_PROBLEMS_PANE, NULL);
  self->session = g_object_ref(session);
  g_signal_connect_object(session, "study-changed", G_CALLBACK(fill_list), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(session, "run-changed", G_CALLBACK(fill_list), self, G_CONNECT_SWAPPED);
  fill_list(self);
  return GTK_WIDGET(self);
}
