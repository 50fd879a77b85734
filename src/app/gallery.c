#include "app/gallery.h"

#include "app/example-card.h"
#include "base/i18n.h"

#include <adwaita.h>

enum { N_COLUMNS = 5, DIALOG_WIDTH = 1080, DIALOG_HEIGHT = 760, DIALOG_INSET = 40 };

struct _HaGallery {
  GtkGrid parent_instance;
};

G_DEFINE_FINAL_TYPE(HaGallery, ha_gallery, GTK_TYPE_GRID)

static void fill(GtkGrid *grid) {
  guint n_groups;
  const HaExampleGroup *groups = ha_example_groups(&n_groups);
  int row = 0;
  for (const HaExampleGroup *group = groups; group < groups + n_groups; group++) {
    GtkWidget *heading = g_object_new(GTK_TYPE_LABEL, "label", _(group->title), "xalign", 0.0,
                                      "accessible-role", GTK_ACCESSIBLE_ROLE_HEADING, NULL);
    gtk_widget_add_css_class(heading, "heading");
    gtk_grid_attach(grid, heading, 0, row++, N_COLUMNS, 1);
    for (int i = 0; i < (int)group->n_examples; i++) {
      row += i > 0 && i % N_COLUMNS == 0;
      gtk_grid_attach(grid, ha_example_card_new(&group->examples[i]), i % N_COLUMNS, row, 1, 1);
    }
    row++;
  }
}

/* A window that opens straight on a file never pays for the cards. */
static void ha_gallery_realize(GtkWidget *widget) {
  if (!gtk_widget_get_first_child(widget))
    fill(GTK_GRID(widget));
  GTK_WIDGET_CLASS(ha_gallery_parent_class)->realize(widget);
}

static void ha_gallery_class_init(HaGalleryClass *class) {
  GTK_WIDGET_CLASS(class)->realize = ha_gallery_realize;
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "gallery");
}

static void ha_gallery_init(HaGallery *self) {
  gtk_grid_set_column_homogeneous(GTK_GRID(self), TRUE);
}

static void choose(GSimpleAction *action, GVariant *name, gpointer dialog) {
  GtkWindow *window = gtk_window_get_transient_for(dialog);
  gtk_window_close(dialog);
  g_action_group_activate_action(G_ACTION_GROUP(window), "open-example", name);
}

void ha_gallery_present(GtkApplicationWindow *window) {
  static const GActionEntry actions[] = {
      {.name = "open-example", .activate = choose, .parameter_type = "s"},
  };
  g_type_ensure(HA_TYPE_GALLERY);
  g_autoptr(GtkBuilder) builder =
      gtk_builder_new_from_resource("/org/halfarrow/Halfarrow/ui/gallery-dialog.ui");
  GtkWindow *dialog = GTK_WINDOW(gtk_builder_get_object(builder, "dialog"));
  g_autoptr(GSimpleActionGroup) group = g_simple_action_group_new();
  g_action_map_add_action_entries(G_ACTION_MAP(group), actions, G_N_ELEMENTS(actions), dialog);
  gtk_widget_insert_action_group(GTK_WIDGET(dialog), "win", G_ACTION_GROUP(group));

  GtkGrid *gallery = GTK_GRID(gtk_builder_get_object(builder, "gallery"));
  fill(gallery);
  gtk_window_set_focus(dialog, gtk_grid_get_child_at(gallery, 0, 1));
  gtk_window_set_transient_for(dialog, GTK_WINDOW(window));
  gtk_window_set_default_size(
      dialog, MIN(DIALOG_WIDTH, gtk_widget_get_width(GTK_WIDGET(window)) - DIALOG_INSET),
      MIN(DIALOG_HEIGHT, gtk_widget_get_height(GTK_WIDGET(window)) - DIALOG_INSET));
  gtk_window_present(dialog);
}
