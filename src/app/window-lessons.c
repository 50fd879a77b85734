/* The window's part in the examples, their gallery and the tutorial. */
#include "app/window-private.h"

#include "app/example-guide.h"
#include "app/gallery.h"
#include "app/layer.h"
#include "app/tutorial.h"
#include "base/i18n.h"

static GSimpleAction *guide_action(HaWindow *self) {
  return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), "show-guide"));
}

static void hand_focus_to_canvas(HaWindow *self, AdwBin *leaving) {
  GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
  if (focus && gtk_widget_is_ancestor(focus, GTK_WIDGET(leaving)))
    gtk_widget_grab_focus(adw_bin_get_child(self->canvas));
}

/* The guide has the inspector's place while there is nothing to inspect, so the graph keeps all
 * its room and the sliders are just beneath what to try with them. */
static void place_guide(HaWindow *self) {
  g_autoptr(GVariant) wanted = g_action_get_state(G_ACTION(guide_action(self)));
  guint n_selected;
  ha_session_get_selection(self->session, &n_selected);
  bool shown = g_variant_get_boolean(wanted) && n_selected == 0 &&
               !ha_session_get_layer(self->session)->conceals &&
               ha_session_get_scope(self->session) == HA_NO_ID;
  hand_focus_to_canvas(self, shown ? self->inspector : self->guide);
  gtk_widget_set_visible(GTK_WIDGET(self->guide), shown);
  gtk_widget_set_visible(GTK_WIDGET(self->inspector), !shown);
}

static void show_guide(GSimpleAction *action, GVariant *wanted, gpointer data) {
  HaWindow *self = data;
  g_simple_action_set_state(action, wanted);
  if (g_variant_get_boolean(wanted)) {
    ha_session_select(self->session, NULL, 0);
    g_action_group_change_action_state(G_ACTION_GROUP(self), "show-sidebar", wanted);
  }
  place_guide(self);
}

static void open_example(GSimpleAction *action, GVariant *name, gpointer self) {
  const HaExample *example = ha_example_find(g_variant_get_string(name, NULL));
  if (!example)
    return;
  HaWindow *window = ha_window_present_document(self, ha_example_read(example), example->name);
  adw_bin_set_child(window->guide, ha_example_guide_new(example));
  g_signal_connect_swapped(window->session, "selection-changed", G_CALLBACK(place_guide), window);
  g_signal_connect_swapped(window->session, "scope-changed", G_CALLBACK(place_guide), window);
  g_signal_connect_swapped(window->session, "layer-changed", G_CALLBACK(place_guide), window);
  g_simple_action_set_enabled(guide_action(window), TRUE);
  g_simple_action_set_state(guide_action(window), g_variant_new_boolean(TRUE));
  place_guide(window);
}

static void show_gallery(GSimpleAction *action, GVariant *parameter, gpointer self) {
  ha_gallery_present(self);
}

static void start_tutorial(GSimpleAction *action, GVariant *parameter, gpointer self) {
  HaWindow *window = ha_window_present_document(self, ha_document_new(), _("Untitled"));
  HaTutorialStage stage = {
      .canvas = HA_CANVAS(adw_bin_get_child(window->canvas)),
      .palette = GTK_WIDGET(window->palette),
      .inspector = GTK_WIDGET(window->inspector),
      .plots = GTK_WIDGET(window->plots),
      .sliders = GTK_WIDGET(window->sliders),
  };
  adw_bin_set_child(window->tutorial, ha_tutorial_new(&stage));
  g_action_group_activate_action(G_ACTION_GROUP(window), "show-pane",
                                 g_variant_new_string("plots"));
}

static void leave_tutorial(GSimpleAction *action, GVariant *parameter, gpointer data) {
  HaWindow *self = data;
  hand_focus_to_canvas(self, self->tutorial);
  adw_bin_set_child(self->tutorial, NULL);
}

void ha_window_drop_lessons(HaWindow *self) {
  adw_bin_set_child(self->tutorial, NULL);
  adw_bin_set_child(self->guide, NULL);
  gtk_widget_hide(GTK_WIDGET(self->guide));
  gtk_widget_show(GTK_WIDGET(self->inspector));
  g_simple_action_set_enabled(guide_action(self), FALSE);
}

void ha_window_draw_pointer(HaWindow *self, GtkSnapshot *snapshot) {
  GtkWidget *tutorial = adw_bin_get_child(self->tutorial);
  graphene_rect_t place;
  if (tutorial && ha_tutorial_get_place(HA_TUTORIAL(tutorial), &place))
    ha_tutorial_draw_ring(snapshot, GTK_WIDGET(self), &place);
}

void ha_window_install_lessons(HaWindow *self) {
  static const GActionEntry actions[] = {
      {.name = "open-example", .activate = open_example, .parameter_type = "s"},
      {.name = "show-gallery", .activate = show_gallery},
      {.name = "show-guide", .change_state = show_guide, .state = "true"},
      {.name = "start-tutorial", .activate = start_tutorial},
      {.name = "leave-tutorial", .activate = leave_tutorial},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  g_simple_action_set_enabled(guide_action(self), FALSE);
}
