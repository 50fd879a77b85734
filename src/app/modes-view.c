#include "app/modes-view.h"

#include "base/i18n.h"
#include "exchange/linear-text.h"

enum { N_COLUMNS = 5, MOST_NAMED = 6, COLUMN_GAP = 14, LEAST_CHARACTERS = 16 };
/* Of the largest share: an element with less is named, but not lit. */
static const double LIT_SHARE = 0.2;

struct _HaModesView {
  GtkBox parent_instance;
  HaSession *session; /* owned, as are the next two */
  GtkSizeGroup *columns[N_COLUMNS];
  GPtrArray *lit; /* by row: a GArray of HaId */
  int hovered;    /* a row, or -1 */
  bool pointing;
  GtkLabel *verdict;
  GtkWidget *header;
  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE(HaModesView, ha_modes_view, GTK_TYPE_BOX)

static void point(HaModesView *self) {
  if (!self->session)
    return;
  GtkListBoxRow *selected = gtk_list_box_get_selected_row(self->list);
  int row = self->hovered >= 0 || !selected ? self->hovered : gtk_list_box_row_get_index(selected);
  const GArray *ids =
      row >= 0 && (guint)row < self->lit->len && gtk_widget_get_mapped(GTK_WIDGET(self))
          ? self->lit->pdata[row]
          : NULL;
  if (ids || self->pointing)
    ha_session_point(self->session, ids ? (const HaId *)ids->data : NULL, ids ? ids->len : 0);
  self->pointing = ids != NULL;
}

static void hover(HaModesView *self, double x, double y) {
  GtkListBoxRow *row = gtk_list_box_get_row_at_y(self->list, (int)y);
  int index = row ? gtk_list_box_row_get_index(row) : -1;
  if (index != self->hovered) {
    self->hovered = index;
    point(self);
  }
}

/* Also when the selection moves, which then has the say until the pointer does. */
static void forget_pointer(HaModesView *self) {
  self->hovered = -1;
  point(self);
}

static GtkWidget *new_row(HaModesView *self) {
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, COLUMN_GAP);
  for (guint i = 0; i < N_COLUMNS; i++) {
    bool last = i == N_COLUMNS - 1;
    GtkWidget *cell = g_object_new(GTK_TYPE_LABEL, "xalign", i == 0 || last ? 0.0 : 1.0, NULL);
    if (last)
      g_object_set(cell, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars", LEAST_CHARACTERS, NULL);
    else
      gtk_size_group_add_widget(self->columns[i], cell);
    gtk_box_append(GTK_BOX(row), cell);
  }
  return row;
}

/* Takes the texts. */
static void fill_row(GtkWidget *row, char *texts[N_COLUMNS]) {
  GtkWidget *cell = gtk_widget_get_first_child(row);
  gtk_widget_set_tooltip_text(gtk_widget_get_last_child(row), texts[N_COLUMNS - 1]);
  for (guint i = 0; i < N_COLUMNS; i++, cell = gtk_widget_get_next_sibling(cell)) {
    gtk_label_set_text(GTK_LABEL(cell), texts[i]);
    g_free(texts[i]);
  }
}

static GArray *list_lit(const HaNaturalMode *mode) {
  GArray *ids = g_array_new(FALSE, FALSE, sizeof(HaId));
  for (guint i = 0; i < mode->n_participants; i++) {
    const HaLinearVariable *state = mode->participants[i].state;
    if (mode->participants[i].share < LIT_SHARE * mode->participants[0].share)
      break;
    g_array_append_val(ids, state->top_id);
    if (state->id != HA_NO_ID && state->id != state->top_id)
      g_array_append_val(ids, state->id);
  }
  return ids;
}

/* The rows are kept, and the selection with them, while a slider moves. */
void ha_modes_view_show(HaModesView *self, const HaModes *modes) {
  g_autofree char *verdict = ha_modes_verdict(modes);
  gtk_label_set_text(self->verdict, verdict);
  gtk_widget_set_visible(self->header, modes->count > 0);
  g_ptr_array_set_size(self->lit, 0);
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->list, (int)modes->count));)
    gtk_list_box_remove(self->list, GTK_WIDGET(row));
  for (guint k = 0; k < modes->count; k++) {
    const HaNaturalMode *mode = &modes->modes[k];
    if (!gtk_list_box_get_row_at_index(self->list, (int)k))
      gtk_list_box_append(self->list, new_row(self));
    fill_row(gtk_list_box_row_get_child(gtk_list_box_get_row_at_index(self->list, (int)k)),
             (char *[]){ha_root_text(mode->real, mode->imaginary, HA_FIGURES_TO_READ),
                        ha_figure_text(mode->frequency, HA_FIGURES_TO_READ),
                        ha_figure_text(mode->frequency / (2 * G_PI), HA_FIGURES_TO_READ),
                        ha_figure_text(mode->damping, HA_FIGURES_TO_READ),
                        ha_participants_text(mode, MOST_NAMED)});
    g_ptr_array_add(self->lit, list_lit(mode));
  }
  point(self);
}

static void ha_modes_view_unmap(GtkWidget *widget) {
  GTK_WIDGET_CLASS(ha_modes_view_parent_class)->unmap(widget);
  forget_pointer(HA_MODES_VIEW(widget));
}

static void ha_modes_view_dispose(GObject *object) {
  HaModesView *self = HA_MODES_VIEW(object);
  g_clear_object(&self->session);
  g_clear_pointer(&self->lit, g_ptr_array_unref);
  for (guint i = 0; i < N_COLUMNS; i++)
    g_clear_object(&self->columns[i]);
  G_OBJECT_CLASS(ha_modes_view_parent_class)->dispose(object);
}

static void ha_modes_view_class_init(HaModesViewClass *class) {
  G_OBJECT_CLASS(class)->dispose = ha_modes_view_dispose;
  GTK_WIDGET_CLASS(class)->unmap = ha_modes_view_unmap;
}

static void ha_modes_view_init(HaModesView *self) {
  self->lit = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  self->hovered = -1;
  for (guint i = 0; i < N_COLUMNS; i++)
    self->columns[i] = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
  self->verdict = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "css-classes",
                               (const char *[]){"heading", "verdict", NULL}, NULL);
  self->header = new_row(self);
  gtk_widget_set_css_classes(self->header, (const char *[]){"dim-label", "headings", NULL});
  fill_row(self->header, (char *[]){g_strdup(_("Eigenvalue")), g_strdup("rad/s"), g_strdup("Hz"),
                                    g_strdup(_("Damping")), g_strdup(_("Elements"))});
  self->list = g_object_new(GTK_TYPE_LIST_BOX, "css-classes",
                            (const char *[]){"navigation-sidebar", "numeric", NULL}, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->list), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _("Modes"), -1);
  GtkEventController *motion = gtk_event_controller_motion_new();
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(hover), self);
  g_signal_connect_swapped(motion, "leave", G_CALLBACK(forget_pointer), self);
  gtk_widget_add_controller(GTK_WIDGET(self->list), motion);
  g_signal_connect_swapped(self->list, "row-selected", G_CALLBACK(forget_pointer), self);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->verdict));
  gtk_box_append(GTK_BOX(self), self->header);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->list));
}

HaModesView *ha_modes_view_new(HaSession *session) {
  HaModesView *self =
      g_object_new(HA_TYPE_MODES_VIEW, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  self->session = g_object_ref(session);
  return self;
}
