#include "app/scale-wheel.h"

void ha_scale_ignore_wheel(GtkWidget *scale) {
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(scale);
  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
    if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
      gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(controller), GTK_PHASE_NONE);
  }
}
