#include "app/results-table.h"

#include "base/i18n.h"
#include "base/number.h"

enum { VALUE_DIGITS = 7, TIME_DIGITS = 13 };

struct _HaResultsTable {
  AdwBin parent_instance;
  HaViewing *viewing; /* owned, as is the job */
  HaJob *job;
  GtkColumnView *view;
  GtkStringList *rows; /* only their number matters */
  GHashTable *cells;   /* the column of each GtkListItem that is bound; the time's is 0 */
};

G_DEFINE_FINAL_TYPE(HaResultsTable, ha_results_table, ADW_TYPE_BIN)

static void fill_cell(gpointer cell, gpointer column_pointer, gpointer data) {
  const HaResults *results = HA_RESULTS_TABLE(data)->job->results;
  guint column = GPOINTER_TO_UINT(column_pointer), row = gtk_list_item_get_position(cell);
  const double *values =
      column ? ha_results_values(results, column - 1) : ha_results_times(results);
  char number[HA_NUMBER_SIZE];
  g_autoptr(GString) text =
      g_string_new(ha_number_round(number, values[row], column ? VALUE_DIGITS : TIME_DIGITS));
  g_string_replace(text, "-", "−", 0);
  gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(cell)), text->str);
}

static void set_up_cell(HaResultsTable *self, GtkListItem *cell) {
  gtk_list_item_set_activatable(cell, FALSE);
  gtk_list_item_set_child(cell, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, NULL));
}

static void bind_cell(HaResultsTable *self, GtkListItem *cell, GObject *factory) {
  gpointer column = g_object_get_data(factory, "column");
  g_hash_table_insert(self->cells, cell, column);
  fill_cell(cell, column, self);
}

static void unbind_cell(HaResultsTable *self, GtkListItem *cell) {
  g_hash_table_remove(self->cells, cell);
}

static void add_column(HaResultsTable *self, guint index, const char *name, const char *unit) {
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  g_object_set_data(G_OBJECT(factory), "column", GUINT_TO_POINTER(index));
  g_signal_connect_object(factory, "setup", G_CALLBACK(set_up_cell), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(factory, "bind", G_CALLBACK(bind_cell), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(factory, "unbind", G_CALLBACK(unbind_cell), self, G_CONNECT_SWAPPED);
  g_autofree char *title = unit && *unit ? g_strdup_printf("%s (%s)", name, unit) : g_strdup(name);
  g_autoptr(GtkColumnViewColumn) column = gtk_column_view_column_new(title, factory);
  gtk_column_view_column_set_expand(column, TRUE);
  gtk_column_view_append_column(self->view, column);
}

static guint count_rows(HaResultsTable *self) {
  return g_list_model_get_n_items(G_LIST_MODEL(self->rows));
}

static void lay_out(HaResultsTable *self) {
  GListModel *columns = gtk_column_view_get_columns(self->view);
  while (g_list_model_get_n_items(columns) > 0) {
    g_autoptr(GtkColumnViewColumn) column = g_list_model_get_item(columns, 0);
    gtk_column_view_remove_column(self->view, column);
  }
  add_column(self, 0, _("time"), ha_job_time_unit(self->job));
  for (guint i = 0; i < self->job->curves->len; i++) {
    const HaCurve *curve = &g_array_index(self->job->curves, HaCurve, i);
    if (!ha_job_repeats(self->job, i))
      add_column(self, i + 1, curve->name, curve->unit);
  }
  gsize count = ha_results_n_rows(self->job->results);
  g_autofree const char **blanks = g_new0(const char *, count + 1);
  for (gsize i = 0; i < count; i++)
    blanks[i] = "";
  gtk_string_list_splice(self->rows, 0, 0, blanks);
}

/* While a slider moves, the rows stay where they are and only their numbers change. */
static void follow_viewing(HaResultsTable *self) {
  HaJob *job = ha_viewing_get_rows(self->viewing);
  if (job == self->job)
    return;
  bool same_shape = job && self->job && job->study == self->job->study &&
                    ha_results_n_rows(job->results) == count_rows(self);
  if (!same_shape)
    gtk_string_list_splice(self->rows, 0, count_rows(self), NULL);
  g_clear_pointer(&self->job, ha_job_unref);
  self->job = job ? ha_job_ref(job) : NULL;
  if (same_shape)
    g_hash_table_foreach(self->cells, fill_cell, self);
  else if (job)
    lay_out(self);
}

static void ha_results_table_finalize(GObject *object) {
  HaResultsTable *self = HA_RESULTS_TABLE(object);
  g_clear_pointer(&self->job, ha_job_unref);
  g_hash_table_unref(self->cells);
  g_object_unref(self->viewing);
  G_OBJECT_CLASS(ha_results_table_parent_class)->finalize(object);
}

static void ha_results_table_class_init(HaResultsTableClass *class) {
  G_OBJECT_CLASS(class)->finalize = ha_results_table_finalize;
}

static void ha_results_table_init(HaResultsTable *self) {
  self->cells = g_hash_table_new(NULL, NULL);
  self->rows = gtk_string_list_new(NULL);
  GtkWidget *view =
      gtk_column_view_new(GTK_SELECTION_MODEL(gtk_no_selection_new(G_LIST_MODEL(self->rows))));
  self->view = GTK_COLUMN_VIEW(view);
  gtk_column_view_set_reorderable(self->view, FALSE);
  gtk_column_view_set_show_column_separators(self->view, TRUE);
  gtk_widget_add_css_class(view, "data-table");
  gtk_widget_add_css_class(view, "numeric");
  gtk_accessible_update_property(GTK_ACCESSIBLE(view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _("Table of results"), -1);
  adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, NULL));
}

GtkWidget *ha_results_table_new(HaViewing *viewing) {
  HaResultsTable *self = g_object_new(HA_TYPE_RESULTS_TABLE, NULL);
  self->viewing = g_object_ref(viewing);
  g_signal_connect_object(viewing, "changed", G_CALLBACK(follow_viewing), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}
