#include "app/start-page.h"

#include "app/examples.h"
#include "base/i18n.h"

struct _HaStartPage {
  AdwBin parent_instance;
  GtkFlowBox *examples;
};

G_DEFINE_FINAL_TYPE(HaStartPage, ha_start_page, ADW_TYPE_BIN)

static GtkWidget *new_card(const char *name) {
  g_autoptr(HaDocument) document = ha_example_read(name);
  GtkWidget *button = gtk_button_new_with_label(ha_example_title(document));
  gtk_widget_add_css_class(button, "card");
  gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "s", name);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "win.open-example");
  return button;
}

static void ha_start_page_class_init(HaStartPageClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/start-page.ui");
  gtk_widget_class_bind_template_child(widget_class, HaStartPage, examples);
}

static void ha_start_page_init(HaStartPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  g_auto(GStrv) names = ha_example_names();
  for (char **name = names; *name; name++) {
    GtkWidget *card = new_card(*name);
    gtk_flow_box_append(self->examples, card);
    /* The button takes the focus, not the box's wrapper round it. */
    gtk_widget_set_focusable(gtk_widget_get_parent(card), FALSE);
  }
}
