#include "app/causality-player.h"

#include "app/causality-steps.h"
#include "app/layer.h"
#include "app/play-button.h"
#include "base/i18n.h"

enum { STEP_MILLISECONDS = 2500, GAP = 10 };

struct _HaCausalityPlayer {
  AdwBin parent_instance;
  HaSession *session; /* owned */
  HaLayer layer;
  guint shown; /* how many steps the canvas shows; HA_NONE while it is left alone */
  guint timer;
  char *status;
  GArray *lit;

  GtkLabel *heading;
  GtkButton *play_button;
  GtkWidget *list;
  GtkSingleSelection *selection;
  HaCausalitySteps *steps;
};

G_DEFINE_FINAL_TYPE(HaCausalityPlayer, ha_causality_player, ADW_TYPE_BIN)

static const HaStudy *study_of(HaCausalityPlayer *self) {
  return ha_causality_steps_get_study(self->steps);
}

static guint count_steps(HaCausalityPlayer *self) {
  return g_list_model_get_n_items(G_LIST_MODEL(self->steps));
}

/* Conflicts, and all that is said about the whole, come with the last stroke. */
static void dress(gpointer data, HaScene *scene) {
  HaCausalityPlayer *self = data;
  const HaStudy *study = study_of(self);
  if (study != ha_session_get_study(self->session) || self->shown >= count_steps(self))
    return;
  g_autofree bool *placed = g_new0(bool, study->graph->n_bonds);
  for (guint i = 0; i < self->shown; i++)
    placed[study->causality->steps[i].bond] = true;
  for (HaLink *bond = scene->links; bond < scene->links + scene->n_bonds; bond++) {
    if (bond->flat == HA_NONE || !placed[bond->flat])
      bond->stroke = HA_STROKE_NONE;
    bond->findings =
        (HaFindings){.marks = bond->stroke ? bond->findings.marks & ~HA_MARK_CONFLICT : 0};
  }
  for (HaNode *node = scene->nodes; node < scene->nodes + scene->n_nodes; node++) {
    guint8 beside = 0;
    for (guint i = 0; i < node->n_links; i++)
      beside |= scene->links[node->links[i]].findings.marks;
    node->findings = (HaFindings){.marks = node->findings.marks & beside};
  }
}

static void describe_step(HaCausalityPlayer *self) {
  const HaStudy *study = study_of(self);
  g_clear_pointer(&self->status, g_free);
  g_array_set_size(self->lit, 0);
  if (self->shown == 0) {
    self->status = g_strdup(_("No bond has its stroke yet. The sources come first, then the "
                              "stores, then the resistors."));
  } else if (self->shown != HA_NONE) {
    const HaCausalStep *step = &study->causality->steps[self->shown - 1];
    self->status = ha_causality_explain_step(study->graph, study->causality, self->shown - 1);
    ha_ids_add_bond(self->lit, &study->graph->bonds[step->bond]);
    ha_ids_add_element(self->lit, &study->graph->elements[step->element]);
  }
  self->layer.status = self->status;
}

static void update_controls(HaCausalityPlayer *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  bool stepping = self->shown != HA_NONE;
  g_autofree char *heading =
      stepping ? g_strdup_printf(_("Step %u of %u"), self->shown, count_steps(self))
               : g_strdup(_("Step by step"));
  gtk_label_set_text(self->heading, heading);
  gtk_widget_action_set_enabled(widget, "steps.rewind", self->shown > 0);
  gtk_widget_action_set_enabled(widget, "steps.back", self->shown > 0);
  gtk_widget_action_set_enabled(widget, "steps.finish", stepping);
  ha_play_button_show(self->play_button, self->timer != 0);
  if (stepping)
    gtk_widget_add_css_class(self->list, "stepping");
  else
    gtk_widget_remove_css_class(self->list, "stepping");
}

static void show(HaCausalityPlayer *self, guint shown) {
  self->shown = shown;
  if (shown >= count_steps(self))
    g_clear_handle_id(&self->timer, g_source_remove);
  describe_step(self);
  update_controls(self);
  bool at_step = shown != HA_NONE && shown > 0;
  gtk_single_selection_set_selected(self->selection,
                                    at_step ? shown - 1 : GTK_INVALID_LIST_POSITION);
  if (shown == HA_NONE) {
    ha_session_drop_layer(self->session, &self->layer);
    return;
  }
  gtk_widget_activate_action(self->list, "list.scroll-to-item", "u", at_step ? shown - 1 : 0);
  ha_session_set_layer(self->session, &self->layer);
}

static void go_to(HaCausalityPlayer *self, guint shown) {
  g_clear_handle_id(&self->timer, g_source_remove);
  show(self, count_steps(self) > 0 ? shown : HA_NONE);
}

static gboolean advance(gpointer data) {
  HaCausalityPlayer *self = data;
  show(self, self->shown + 1);
  return G_SOURCE_CONTINUE;
}

static void run_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  HaCausalityPlayer *self = HA_CAUSALITY_PLAYER(widget);
  guint count = count_steps(self);
  if (g_str_equal(name, "steps.rewind")) {
    go_to(self, 0);
  } else if (g_str_equal(name, "steps.back")) {
    go_to(self, MIN(self->shown, count) - 1);
  } else if (g_str_equal(name, "steps.forward")) {
    go_to(self, self->shown == HA_NONE ? 1 : self->shown < count ? self->shown + 1 : HA_NONE);
  } else if (g_str_equal(name, "steps.finish") || count == 0) {
    go_to(self, HA_NONE);
  } else if (self->timer) {
    go_to(self, self->shown);
  } else {
    self->timer = g_timeout_add(STEP_MILLISECONDS, advance, self);
    show(self, self->shown < count ? self->shown + 1 : 1);
  }
}

static void follow_study(HaCausalityPlayer *self) {
  HaStudy *study = ha_session_get_study(self->session);
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || !study || study == study_of(self))
    return;
  ha_causality_steps_set_study(self->steps, study);
  go_to(self, HA_NONE);
}

/* The list */

static void click_step(GtkGesture *gesture, int n_presses, double x, double y, GtkListItem *item) {
  gtk_widget_activate_action(gtk_list_item_get_child(item), "list.activate-item", "u",
                             gtk_list_item_get_position(item));
}

/* The list's own single click would also select whatever the pointer passes over. */
static void set_up_step(GtkSignalListItemFactory *factory, GtkListItem *item) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, GAP);
  gtk_box_append(GTK_BOX(box),
                 g_object_new(GTK_TYPE_LABEL, "xalign", 1.0, "valign", GTK_ALIGN_START,
                              "css-classes", (const char *[]){"dim-label", "numeric", NULL}, NULL));
  gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "wrap",
                                            TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL));
  GtkGesture *click = gtk_gesture_click_new();
  g_signal_connect(click, "released", G_CALLBACK(click_step), item);
  gtk_widget_add_controller(box, GTK_EVENT_CONTROLLER(click));
  gtk_list_item_set_child(item, box);
}

static void bind_step(HaCausalityPlayer *self, GtkListItem *item) {
  GtkWidget *row = gtk_list_item_get_child(item);
  g_autofree char *number = g_strdup_printf("%u", gtk_list_item_get_position(item) + 1);
  GtkLabel *label = GTK_LABEL(gtk_widget_get_first_child(row));
  gtk_label_set_text(label, number);
  gtk_label_set_width_chars(label, g_snprintf(NULL, 0, "%u", count_steps(self)));
  gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(row)),
                     gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

static void reveal_step(HaCausalityPlayer *self, guint position) {
  go_to(self, position + 1);
  ha_session_reveal(self->session, (const HaId *)self->lit->data, self->lit->len);
}

static void follow_list(HaCausalityPlayer *self) {
  guint position = gtk_single_selection_get_selected(self->selection);
  if (position != GTK_INVALID_LIST_POSITION && position + 1 != self->shown)
    go_to(self, position + 1);
}

static void ha_causality_player_map(GtkWidget *widget) {
  GTK_WIDGET_CLASS(ha_causality_player_parent_class)->map(widget);
  follow_study(HA_CAUSALITY_PLAYER(widget));
}

static void ha_causality_player_unmap(GtkWidget *widget) {
  go_to(HA_CAUSALITY_PLAYER(widget), HA_NONE);
  GTK_WIDGET_CLASS(ha_causality_player_parent_class)->unmap(widget);
}

static void ha_causality_player_finalize(GObject *object) {
  HaCausalityPlayer *self = HA_CAUSALITY_PLAYER(object);
  g_clear_object(&self->session);
  g_array_unref(self->lit);
  g_free(self->status);
  G_OBJECT_CLASS(ha_causality_player_parent_class)->finalize(object);
}

static void ha_causality_player_class_init(HaCausalityPlayerClass *class) {
  static const char *const ACTIONS[] = {"steps.rewind", "steps.back", "steps.play", "steps.forward",
                                        "steps.finish"};
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ha_causality_player_finalize;
  widget_class->map = ha_causality_player_map;
  widget_class->unmap = ha_causality_player_unmap;
  for (guint i = 0; i < G_N_ELEMENTS(ACTIONS); i++)
    gtk_widget_class_install_action(widget_class, ACTIONS[i], NULL, run_action);

  g_type_ensure(HA_TYPE_CAUSALITY_STEPS);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/causality-player.ui");
  gtk_widget_class_bind_template_child(widget_class, HaCausalityPlayer, heading);
  gtk_widget_class_bind_template_child(widget_class, HaCausalityPlayer, play_button);
  gtk_widget_class_bind_template_child(widget_class, HaCausalityPlayer, list);
  gtk_widget_class_bind_template_child(widget_class, HaCausalityPlayer, selection);
  gtk_widget_class_bind_template_child(widget_class, HaCausalityPlayer, steps);
  gtk_widget_class_bind_template_callback(widget_class, reveal_step);
  gtk_widget_class_bind_template_callback(widget_class, follow_list);
  gtk_widget_class_bind_template_callback(widget_class, set_up_step);
  gtk_widget_class_bind_template_callback(widget_class, bind_step);
}

static void ha_causality_player_init(HaCausalityPlayer *self) {
  self->shown = HA_NONE;
  self->lit = g_array_new(FALSE, FALSE, sizeof(HaId));
  self->layer = (HaLayer){.lit = self->lit, .data = self, .dress = dress};
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *ha_causality_player_new(HaSession *session) {
  HaCausalityPlayer *self = g_object_new(HA_TYPE_CAUSALITY_PLAYER, NULL);
  self->session = g_object_ref(session);
  g_signal_connect_object(session, "study-changed", G_CALLBACK(follow_study), self,
                          G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}
