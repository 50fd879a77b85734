#include "app/example-card.h"

#include "app/examples.h"
#include "base/i18n.h"
#include "draw/scene-paint.h"
#include "model/domain.h"

#include <adwaita.h>

/* Small graphs are not blown up to fill the card, so that the five look like one set. */
static const double LARGEST_SCALE = 0.7;
static const double BOND_SHORTENING = 0.62;

struct _HaExampleCard {
  GtkButton parent_instance;
  char *name;
  HaScene *scene; /* NULL until the card is first shown */

  GtkDrawingArea *figure;
  GtkLabel *title, *domain;
};

G_DEFINE_FINAL_TYPE(HaExampleCard, ha_example_card, GTK_TYPE_BUTTON)

static void draw_figure(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
  const HaScene *scene = HA_EXAMPLE_CARD(data)->scene;
  HaBox box = scene->bounds;
  HaPoint centre = ha_box_centre(box);
  double scale = fmin(width / (box.right - box.left), height / (box.bottom - box.top));
  scale = fmin(scale, LARGEST_SCALE);
  cairo_translate(cr, width / 2.0, height / 2.0);
  cairo_scale(cr, scale, scale);
  cairo_translate(cr, -centre.x, -centre.y);
  bool dark = adw_style_manager_get_dark(adw_style_manager_get_default());
  ha_scene_paint(cr, scene, &(HaPaintStyle){.inks = ha_inks(dark), .density = 1});
}

/* Labels would be too small to read. Without them the bonds can be short, and the letters large. */
static void make_thumbnail(HaScene *scene) {
  for (guint i = 0; i < scene->n_nodes; i++)
    scene->nodes[i].at = ha_point_between((HaPoint){0, 0}, scene->nodes[i].at, BOND_SHORTENING);
  ha_scene_arrange(scene);
  scene->bounds = HA_BOX_EMPTY;
  for (guint i = 0; i < scene->n_nodes; i++) {
    scene->nodes[i].label_side = HA_LABEL_NONE;
    scene->bounds = ha_box_union(scene->bounds, ha_node_body(&scene->nodes[i]));
  }
}

static void load(HaExampleCard *self) {
  g_autoptr(HaDocument) document = ha_example_read(self->name);
  g_autoptr(HaStudy) study = ha_study_new(document);
  self->scene = ha_scene_new((HaSceneSource){.document = document, .study = study});
  make_thumbnail(self->scene);
  gtk_label_set_text(self->title, ha_example_title(document));
  gtk_label_set_text(self->domain, _(ha_domain_info(ha_domain_of_element(study->graph, 0))->title));
}

/* A window that opens straight on a file never pays for the examples. */
static void ha_example_card_realize(GtkWidget *widget) {
  HaExampleCard *self = HA_EXAMPLE_CARD(widget);
  if (!self->scene)
    load(self);
  GTK_WIDGET_CLASS(ha_example_card_parent_class)->realize(widget);
}

static void ha_example_card_finalize(GObject *object) {
  HaExampleCard *self = HA_EXAMPLE_CARD(object);
  g_clear_pointer(&self->scene, ha_scene_free);
  g_free(self->name);
  G_OBJECT_CLASS(ha_example_card_parent_class)->finalize(object);
}

static void ha_example_card_class_init(HaExampleCardClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ha_example_card_finalize;
  widget_class->realize = ha_example_card_realize;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/example-card.ui");
  gtk_widget_class_bind_template_child(widget_class, HaExampleCard, figure);
  gtk_widget_class_bind_template_child(widget_class, HaExampleCard, title);
  gtk_widget_class_bind_template_child(widget_class, HaExampleCard, domain);
}

static void ha_example_card_init(HaExampleCard *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_drawing_area_set_draw_func(self->figure, draw_figure, self, NULL);
}

GtkWidget *ha_example_card_new(const char *name) {
  HaExampleCard *self = g_object_new(HA_TYPE_EXAMPLE_CARD, NULL);
  self->name = g_strdup(name);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(self), "s", name);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(self), "win.open-example");
  return GTK_WIDGET(self);
}
