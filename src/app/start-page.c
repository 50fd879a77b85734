#include "app/start-page.h"

#include "app/gallery.h"
#include "app/recent.h"
#include "app/tutorial.h"
#include "model/kind.h"

enum { MOST_RECENT = 5, RECENT_WIDTH_CHARS = 22 };

struct _HaStartPage {
  AdwBin parent_instance;
  GtkWidget *new_button, *offer, *recent;
};

G_DEFINE_FINAL_TYPE(HaStartPage, ha_start_page, ADW_TYPE_BIN)

static gboolean ha_start_page_grab_focus(GtkWidget *widget) {
  return gtk_widget_grab_focus(HA_START_PAGE(widget)->new_button);
}

/* A window that opens straight on a file does not use up the offer. */
static void ha_start_page_realize(GtkWidget *widget) {
  gtk_widget_set_visible(HA_START_PAGE(widget)->offer, ha_tutorial_claim_first_run());
  GTK_WIDGET_CLASS(ha_start_page_parent_class)->realize(widget);
}

static void decline_tutorial(HaStartPage *self) {
  gtk_widget_grab_focus(self->new_button);
  gtk_widget_hide(self->offer);
}

static void ha_start_page_class_init(HaStartPageClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  widget_class->grab_focus = ha_start_page_grab_focus;
  widget_class->realize = ha_start_page_realize;
  g_type_ensure(HA_TYPE_GALLERY);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/start-page.ui");
  gtk_widget_class_bind_template_child(widget_class, HaStartPage, new_button);
  gtk_widget_class_bind_template_child(widget_class, HaStartPage, offer);
  gtk_widget_class_bind_template_child(widget_class, HaStartPage, recent);
  gtk_widget_class_bind_template_callback(widget_class, decline_tutorial);
  for (HaKind kind = 0; kind < HA_N_KINDS; kind++)
    if (ha_kind_info(kind)->key)
      gtk_widget_class_add_binding_action(widget_class, ha_kind_info(kind)->key, 0,
                                          "win.new-with-element", "u", kind);
}

static GtkWidget *append_line(GtkWidget *box, const char *text) {
  GtkWidget *label = gtk_label_new(text);
  gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_MIDDLE);
  gtk_label_set_max_width_chars(GTK_LABEL(label), RECENT_WIDTH_CHARS);
  gtk_box_append(GTK_BOX(box), label);
  return label;
}

static GtkWidget *new_recent_button(const char *path) {
  g_autofree char *name = ha_describe_file(path), *folder = ha_describe_folder(path);
  GtkWidget *lines = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  append_line(lines, name);
  GtkWidget *caption = append_line(lines, folder);
  gtk_widget_add_css_class(caption, "caption");
  gtk_widget_add_css_class(caption, "dim-label");

  GtkWidget *button = gtk_button_new();
  g_autofree char *whole = g_filename_display_name(path);
  gtk_button_set_child(GTK_BUTTON(button), lines);
  gtk_widget_set_tooltip_text(button, whole);
  gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "^ay", path);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "win.open-recent");
  return button;
}

static void fill_recent(gpointer box, GStrv paths) {
  for (GtkWidget *old; (old = gtk_widget_get_first_child(box));)
    gtk_box_remove(GTK_BOX(box), old);
  for (char **path = paths; *path; path++)
    gtk_box_append(GTK_BOX(box), new_recent_button(*path));
  gtk_widget_set_visible(box, *paths != NULL);
}

static void ha_start_page_init(HaStartPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  ha_recent_follow(self->recent, MOST_RECENT, fill_recent);
}
