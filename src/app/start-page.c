#include "app/start-page.h"

#include "app/example-card.h"
#include "app/examples.h"
#include "model/kind.h"

struct _HaStartPage {
  AdwBin parent_instance;
  GtkWidget *new_button;
  GtkFlowBox *examples;
};

G_DEFINE_FINAL_TYPE(HaStartPage, ha_start_page, ADW_TYPE_BIN)

static gboolean ha_start_page_grab_focus(GtkWidget *widget) {
  return gtk_widget_grab_focus(HA_START_PAGE(widget)->new_button);
}

static void ha_start_page_class_init(HaStartPageClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  widget_class->grab_focus = ha_start_page_grab_focus;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/start-page.ui");
  gtk_widget_class_bind_template_child(widget_class, HaStartPage, new_button);
  gtk_widget_class_bind_template_child(widget_class, HaStartPage, examples);
  for (HaKind kind = 0; kind < HA_N_KINDS; kind++)
    if (ha_kind_info(kind)->key)
      gtk_widget_class_add_binding_action(widget_class, ha_kind_info(kind)->key, 0,
                                          "win.new-with-element", "u", kind);
}

static void ha_start_page_init(HaStartPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  g_auto(GStrv) names = ha_example_names();
  for (char **name = names; *name; name++) {
    GtkWidget *card = ha_example_card_new(*name);
    gtk_flow_box_append(self->examples, card);
    /* The button takes the focus, not the box's wrapper round it. */
    gtk_widget_set_focusable(gtk_widget_get_parent(card), FALSE);
  }
}
