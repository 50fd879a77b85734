#include "app/studies-pane.h"

#include "app/fit-page.h"
#include "app/sweep-page.h"
#include "base/i18n.h"

enum { SWEEP, FIT, N_PAGES };

struct _HaStudiesPane {
  AdwBin parent_instance;
  HaSession *session; /* owned */
  GtkStack *stack;
  GtkWidget *pages[N_PAGES];
  GtkToggleButton *buttons[N_PAGES][N_PAGES];
};

G_DEFINE_FINAL_TYPE(HaStudiesPane, ha_studies_pane, ADW_TYPE_BIN)

/* Each page has a pair of these above its form. The focus goes over to the other pair. */
static void switch_page(GtkToggleButton *button, HaStudiesPane *self) {
  int page = gtk_widget_get_prev_sibling(GTK_WIDGET(button)) ? FIT : SWEEP;
  gtk_stack_set_visible_child(self->stack, self->pages[page]);
  gtk_widget_grab_focus(GTK_WIDGET(self->buttons[page][page]));
  for (int i = 0; i < N_PAGES; i++)
    for (int k = 0; k < N_PAGES; k++)
      gtk_toggle_button_set_active(self->buttons[i][k], i == k);
}

static GtkWidget *new_switcher(HaStudiesPane *self, int page) {
  const char *titles[N_PAGES] = {C_("study", "Sweep"), C_("study", "Fit")};
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, NULL);
  gtk_widget_add_css_class(box, "linked");
  for (int k = 0; k < N_PAGES; k++) {
    self->buttons[page][k] =
        g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", titles[k], "active", k == page, NULL);
    g_signal_connect_after(self->buttons[page][k], "clicked", G_CALLBACK(switch_page), self);
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(self->buttons[page][k]));
  }
  return box;
}

static void build(HaStudiesPane *self) {
  self->stack = g_object_new(GTK_TYPE_STACK, "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
  self->pages[SWEEP] = ha_sweep_page_new(self->session, new_switcher(self, SWEEP));
  self->pages[FIT] = ha_fit_page_new(self->session, new_switcher(self, FIT));
  for (int page = 0; page < N_PAGES; page++)
    gtk_stack_add_child(self->stack, self->pages[page]);
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->stack));
}

static void ha_studies_pane_map(GtkWidget *widget) {
  if (!adw_bin_get_child(ADW_BIN(widget)))
    build(HA_STUDIES_PANE(widget));
  GTK_WIDGET_CLASS(ha_studies_pane_parent_class)->map(widget);
}

static void ha_studies_pane_dispose(GObject *object) {
  g_clear_object(&HA_STUDIES_PANE(object)->session);
  G_OBJECT_CLASS(ha_studies_pane_parent_class)->dispose(object);
}

static void ha_studies_pane_class_init(HaStudiesPaneClass *class) {
  G_OBJECT_CLASS(class)->dispose = ha_studies_pane_dispose;
  GTK_WIDGET_CLASS(class)->map = ha_studies_pane_map;
}

static void ha_studies_pane_init(HaStudiesPane *self) {}

GtkWidget *ha_studies_pane_new(HaSession *session) {
  HaStudiesPane *self = g_object_new(HA_TYPE_STUDIES_PANE, NULL);
  self->session = g_object_ref(session);
  return GTK_WIDGET(self);
}
