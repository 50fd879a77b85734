#include "app/plot-offer.h"

#include "app/plot-lines.h"
#include "base/i18n.h"
#include "model/edit.h"

#include <string.h>

enum { MOST_BUTTONS = 8 };

struct _HaPlotOffer {
  AdwBin parent_instance;
  HaSimulation *simulation; /* owned, as is the study */
  HaStudy *study;           /* whose variables are on offer */
  GtkScrolledWindow *scroller;
};

G_DEFINE_FINAL_TYPE(HaPlotOffer, ha_plot_offer, ADW_TYPE_BIN)

static void plot(HaPlotOffer *self, GtkWidget *button) {
  HaSession *session = ha_simulation_get_session(self->simulation);
  HaDocument *document = ha_session_get_document(session);
  g_autoptr(GPtrArray) names = ha_plot_lines_names(NULL);
  g_ptr_array_add(names, g_strdup(gtk_widget_get_name(button)));
  g_autofree char *label = g_strdup_printf(_("Plot “%s”"), gtk_widget_get_name(button));
  g_autoptr(GError) error = NULL;
  gtk_widget_set_sensitive(button, FALSE);
  ha_edit_begin(document, label, 0);
  ha_plot_lines_add(document, names, &error);
  ha_edit_end(document);
  if (error)
    ha_session_say(session, error->message);
  ha_session_edited(session);
}

static bool lies_in(const char *path, const char *owner) {
  return !owner ||
         (g_str_has_prefix(path, owner) && (!path[strlen(owner)] || path[strlen(owner)] == '.'));
}

static void list_bond(const HaGraph *graph, HaId id, const char *instance, GPtrArray *names) {
  for (const HaBond *bond = graph->bonds; bond < graph->bonds + graph->n_bonds; bond++)
    for (guint k = 0; k < bond->n_ids; k++)
      if (bond->ids[k] == id && (lies_in(graph->elements[bond->from].origin.path, instance) ||
                                 lies_in(graph->elements[bond->to].origin.path, instance))) {
        g_ptr_array_add(names, g_strdup(bond->effort->symbol->name));
        g_ptr_array_add(names, g_strdup(bond->flow->symbol->name));
        return;
      }
}

static void list_named(const HaGraph *graph, const char *path, GPtrArray *names) {
  g_auto(GStrv) all = ha_graph_list_variables(graph);
  for (char **name = all; *name && names->len < MOST_BUTTONS; name++)
    if (lies_in(*name, path))
      g_ptr_array_add(names, g_strdup(*name));
}

/* Gives the path that all the names lie in, or NULL. */
static char *list_selected(HaSession *session, const HaGraph *graph, GPtrArray *names) {
  guint count = 0;
  const HaId *selection = ha_session_get_selection(session, &count);
  const char *instance = ha_session_get_scope_path(session);
  if (count != 1 || (ha_session_get_scope(session) != HA_NO_ID && !instance))
    return NULL;
  const HaStatement *statement = ha_document_get(ha_session_get_document(session), *selection);
  if (!statement || !statement->name) {
    list_bond(graph, *selection, instance, names);
    return NULL;
  }
  char *path =
      instance ? g_strjoin(".", instance, statement->name, NULL) : g_strdup(statement->name);
  list_named(graph, path, names);
  return path;
}

static bool is_plotted(const HaJob *job, const char *name) {
  for (guint i = 0; i < job->curves->len; i++)
    if (g_str_equal(g_array_index(job->curves, HaCurve, i).name, name))
      return true;
  return false;
}

static void add_button(HaPlotOffer *self, GtkBox *box, const char *name, const char *owner) {
  const HaJob *job = ha_simulation_get_job(self->simulation);
  HaVariable variable;
  if (!ha_graph_find_variable(job->study->graph, name, &variable))
    return;
  /* A one-port's quantities tell its variables apart; others need their names. */
  const char *own = owner && name[strlen(owner)] ? name + strlen(owner) + 1 : NULL;
  bool is_signal =
      job->study->graph->meanings[variable.symbol->symbol->index].role == HA_ROLE_SIGNAL;
  bool plain = variable.quantity && !is_signal && (!owner || (own && !strpbrk(own, ".0123456789")));
  const char *label = own ? own : name;
  g_autofree char *tooltip = g_strdup_printf(_("Plot “%s”"), name);
  GtkWidget *button =
      g_object_new(GTK_TYPE_BUTTON, "label", plain ? variable.quantity : label, "name", name,
                   "tooltip-text", tooltip, "focus-on-click", FALSE, "sensitive",
                   ha_plot_lines_are_implied(job) || !is_plotted(job, name), NULL);
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(plot), self);
  gtk_box_append(box, button);
}

static void rebuild(HaPlotOffer *self) {
  g_autoptr(GPtrArray) names = ha_plot_lines_names(NULL);
  HaSession *session = ha_simulation_get_session(self->simulation);
  g_autofree char *owner = self->study ? list_selected(session, self->study->graph, names) : NULL;
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
  gtk_box_append(box, gtk_label_new(_("Plot:")));
  for (guint i = 0; i < names->len; i++)
    add_button(self, box, names->pdata[i], owner);
  gtk_scrolled_window_set_child(self->scroller, GTK_WIDGET(box));
  gtk_widget_set_visible(GTK_WIDGET(self), names->len > 0);
}

static void follow_simulation(HaPlotOffer *self) {
  const HaJob *job = ha_simulation_get_job(self->simulation);
  HaStudy *study = job && !ha_simulation_is_stale(self->simulation) ? job->study : NULL;
  if (study == self->study)
    return;
  g_clear_pointer(&self->study, ha_study_unref);
  self->study = study ? ha_study_ref(study) : NULL;
  rebuild(self);
}

static void ha_plot_offer_finalize(GObject *object) {
  HaPlotOffer *self = HA_PLOT_OFFER(object);
  g_clear_pointer(&self->study, ha_study_unref);
  g_object_unref(self->simulation);
  G_OBJECT_CLASS(ha_plot_offer_parent_class)->finalize(object);
}

static void ha_plot_offer_class_init(HaPlotOfferClass *class) {
  G_OBJECT_CLASS(class)->finalize = ha_plot_offer_finalize;
}

static void ha_plot_offer_init(HaPlotOffer *self) {
  self->scroller =
      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_EXTERNAL,
                   "vscrollbar-policy", GTK_POLICY_NEVER, "propagate-natural-width", TRUE, NULL);
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->scroller));
}

GtkWidget *ha_plot_offer_new(HaSimulation *simulation) {
  HaPlotOffer *self = g_object_new(HA_TYPE_PLOT_OFFER, "visible", FALSE, NULL);
  self->simulation = g_object_ref(simulation);
  g_signal_connect_object(simulation, "changed", G_CALLBACK(follow_simulation), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(ha_simulation_get_session(simulation), "selection-changed",
                          G_CALLBACK(rebuild), self, G_CONNECT_SWAPPED);
  follow_simulation(self);
  return GTK_WIDGET(self);
}
