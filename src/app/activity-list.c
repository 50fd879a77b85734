#include "app/activity-list.h"

#include "app/layer.h"
#include "base/i18n.h"
#include "base/number.h"
#include "draw/energy-picture.h"

enum { MOST_ROWS = 100, GAP = 8, NAME_CHARS = 11, SHARE_CHARS = 6, DIGITS = 3, PERCENT = 100 };

struct _HaActivityList {
  GtkBox parent_instance;
  HaSession *session; /* owned */
  const HaEnergy *energy;
  GtkListBox *rows;
  GtkLabel *fault, *remarks;
};

G_DEFINE_FINAL_TYPE(HaActivityList, ha_activity_list, GTK_TYPE_BOX)

static GArray *ids_of(HaActivityList *self, GtkListBoxRow *row) {
  GArray *ids = g_array_new(FALSE, FALSE, sizeof(HaId));
  if (row) {
    const HaActivity *entry =
        &g_array_index(self->energy->ranking, HaActivity, gtk_list_box_row_get_index(row));
    ha_ids_add_element(ids, &self->energy->study->graph->elements[entry->element]);
  }
  return ids;
}

static void reveal_row(HaActivityList *self, GtkListBoxRow *row) {
  g_autoptr(GArray) ids = ids_of(self, row);
  ha_session_reveal(self->session, (const HaId *)ids->data, ids->len);
}

static void point_at_row(HaActivityList *self, double x, double y) {
  g_autoptr(GArray) ids = ids_of(self, gtk_list_box_get_row_at_y(self->rows, (int)y));
  ha_session_point(self->session, (const HaId *)ids->data, ids->len);
}

static void stop_pointing(HaActivityList *self) {
  ha_session_point(self->session, NULL, 0);
}

static GtkWidget *make_row(const HaActivity *entry, const char *name) {
  g_autofree char *share = PERCENT * entry->share >= 0.1 || entry->share == 0
                               ? g_strdup_printf(_("%.1f%%"), PERCENT * entry->share)
                               : g_strdup_printf(_("<%.1f%%"), 0.1);
  g_autofree char *joules = ha_format_quantity(entry->activity, DIGITS, "J");
  g_autofree char *tooltip = g_strdup_printf(_("%s passes in and out of “%s”."), joules, name);
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "spacing", GAP, "tooltip-text", tooltip, NULL);
  gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "label", name, "xalign", 0.0,
                                            "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "width-chars",
                                            NAME_CHARS, "max-width-chars", NAME_CHARS, NULL));
  gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_PROGRESS_BAR, "fraction", entry->share,
                                            "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL));
  gtk_box_append(GTK_BOX(box),
                 g_object_new(GTK_TYPE_LABEL, "label", share, "xalign", 1.0, "width-chars",
                              SHARE_CHARS, "css-classes", (const char *[]){"numeric", NULL}, NULL));
  if (entry->minor)
    gtk_widget_add_css_class(box, "dim-label");
  return box;
}

static void add_paragraph(GString *text, const char *paragraph) {
  g_string_append_printf(text, "%s%s", text->len ? "\n\n" : "", paragraph);
}

static void remark_on_ranking(GString *text, const HaEnergy *energy) {
  const GArray *ranking = energy->ranking;
  g_autoptr(GPtrArray) minor = g_ptr_array_new();
  for (guint i = 0; i < ranking->len; i++) {
    const HaActivity *entry = &g_array_index(ranking, HaActivity, i);
    if (entry->minor)
      g_ptr_array_add(minor, (gpointer)energy->study->graph->elements[entry->element].origin.path);
  }
  if (ranking->len == 0)
    add_paragraph(text, _("This model has no store or resistor to rank."));
  if (ranking->len > MOST_ROWS) {
    guint rest = ranking->len - MOST_ROWS;
    g_autofree char *more =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u more", "%u more", rest), rest);
    add_paragraph(text, more);
  }
  if (minor->len == 0)
    return;
  g_autofree char *names = ha_quote_names((const char *const *)minor->pdata, minor->len);
  g_autofree char *advice = g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE,
                  "%s has under %g%% of the activity, so this run might do without it.",
                  "%s together have under %g%% of the activity, so this run might do without them.",
                  minor->len),
      names, PERCENT * HA_MINOR_SHARE);
  add_paragraph(text, advice);
}

static void remark_on_residual(GString *text, const HaEnergy *energy) {
  double residual = energy->peaks[HA_ACCOUNT_RESIDUAL], scale = ha_energy_scale(energy);
  if (!(scale > 0))
    return;
  char share[HA_NUMBER_SIZE];
  g_autofree char *joules = ha_format_quantity(residual, 2, "J");
  g_autofree char *sentence = g_strdup_printf(
      _("The residual is energy that the solver made or lost: at most %s, or %s of the largest "
        "account."),
      joules, ha_number_round(share, residual / scale, 1));
  add_paragraph(text, sentence);
}

void ha_activity_list_show(HaActivityList *self, const HaEnergy *energy) {
  self->energy = energy;
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->rows, 0));)
    gtk_list_box_remove(self->rows, GTK_WIDGET(row));
  for (guint i = 0; i < MIN(energy->ranking->len, MOST_ROWS); i++) {
    const HaActivity *entry = &g_array_index(energy->ranking, HaActivity, i);
    gtk_list_box_append(
        self->rows, make_row(entry, energy->study->graph->elements[entry->element].origin.path));
  }
  g_autoptr(GString) fault = g_string_new(NULL);
  g_autoptr(GString) remarks = g_string_new(NULL);
  remark_on_ranking(remarks, energy);
  remark_on_residual(remarks, energy);
  for (guint i = 0; i < energy->diagnostics->len; i++) {
    const HaDiagnostic *diagnostic = energy->diagnostics->pdata[i];
    add_paragraph(diagnostic->severity == HA_SEVERITY_ERROR ? fault : remarks, diagnostic->message);
  }
  gtk_label_set_text(self->remarks, remarks->str);
  gtk_label_set_text(self->fault, fault->str);
  gtk_widget_set_visible(GTK_WIDGET(self->fault), fault->len > 0);
}

static void ha_activity_list_finalize(GObject *object) {
  g_clear_object(&HA_ACTIVITY_LIST(object)->session);
  G_OBJECT_CLASS(ha_activity_list_parent_class)->finalize(object);
}

static void ha_activity_list_class_init(HaActivityListClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ha_activity_list_finalize;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/activity-list.ui");
  gtk_widget_class_bind_template_child(widget_class, HaActivityList, rows);
  gtk_widget_class_bind_template_child(widget_class, HaActivityList, fault);
  gtk_widget_class_bind_template_child(widget_class, HaActivityList, remarks);
  gtk_widget_class_bind_template_callback(widget_class, reveal_row);
  gtk_widget_class_bind_template_callback(widget_class, point_at_row);
  gtk_widget_class_bind_template_callback(widget_class, stop_pointing);
}

static void ha_activity_list_init(HaActivityList *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *ha_activity_list_new(HaSession *session) {
  HaActivityList *self = g_object_new(HA_TYPE_ACTIVITY_LIST, NULL);
  self->session = g_object_ref(session);
  return GTK_WIDGET(self);
}
