#include "app/example-card.h"

#include "app/sketch.h"
#include "base/i18n.h"

struct _HaExampleCard {
  GtkButton parent_instance;
  HaSketch *sketch;
  GtkLabel *title, *topic;
};

G_DEFINE_FINAL_TYPE(HaExampleCard, ha_example_card, GTK_TYPE_BUTTON)

static void ha_example_card_class_init(HaExampleCardClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  g_type_ensure(HA_TYPE_SKETCH);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/example-card.ui");
  gtk_widget_class_bind_template_child(widget_class, HaExampleCard, sketch);
  gtk_widget_class_bind_template_child(widget_class, HaExampleCard, title);
  gtk_widget_class_bind_template_child(widget_class, HaExampleCard, topic);
}

static void ha_example_card_init(HaExampleCard *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *ha_example_card_new(const HaExample *example) {
  HaExampleCard *self = g_object_new(HA_TYPE_EXAMPLE_CARD, NULL);
  ha_sketch_set_name(self->sketch, example->name);
  gtk_label_set_text(self->title, _(example->title));
  gtk_label_set_text(self->topic, _(example->topic));
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _(example->title), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 _(example->topic), -1);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(self), "s", example->name);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(self), "win.open-example");
  return GTK_WIDGET(self);
}
