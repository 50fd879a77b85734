#include "app/example-guide.h"

#include "app/sketch.h"
#include "base/i18n.h"

struct _HaExampleGuide {
  AdwBin parent_instance;
  HaSketch *sketch;
  GtkLabel *title, *to_see, *to_try;
};

G_DEFINE_FINAL_TYPE(HaExampleGuide, ha_example_guide, ADW_TYPE_BIN)

static void ha_example_guide_class_init(HaExampleGuideClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  g_type_ensure(HA_TYPE_SKETCH);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/example-guide.ui");
  gtk_widget_class_bind_template_child(widget_class, HaExampleGuide, sketch);
  gtk_widget_class_bind_template_child(widget_class, HaExampleGuide, title);
  gtk_widget_class_bind_template_child(widget_class, HaExampleGuide, to_see);
  gtk_widget_class_bind_template_child(widget_class, HaExampleGuide, to_try);
}

static void ha_example_guide_init(HaExampleGuide *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *ha_example_guide_new(const HaExample *example) {
  HaExampleGuide *self = g_object_new(HA_TYPE_EXAMPLE_GUIDE, NULL);
  ha_sketch_set_name(self->sketch, example->name);
  gtk_label_set_text(self->title, _(example->title));
  gtk_label_set_text(self->to_see, _(example->to_see));
  /* Translators: before a suggestion of what to change in an example. */
  g_autofree char *to_try = g_markup_printf_escaped(_("<b>Try:</b> %s"), _(example->to_try));
  gtk_label_set_markup(self->to_try, to_try);
  return GTK_WIDGET(self);
}
