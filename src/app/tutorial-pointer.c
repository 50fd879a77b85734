#include "app/tutorial-pointer.h"

#include "app/inspector-field.h"
#include "app/plot-offer.h"

static const float RING_WIDTH = 3, RING_RADIUS = 9, GLOW_BLUR = 9;
/* Pixels between a ring and the letters or the middle of a bond. */
static const double NODE_GAP = 9, BOND_GAP = 16;

static const char *text_of(GtkWidget *widget) {
  return GTK_IS_LABEL(widget) ? gtk_label_get_text(GTK_LABEL(widget)) : gtk_widget_get_name(widget);
}

/* The first of a type that is on the screen within `root`. With `text` NULL, any will do. */
static GtkWidget *find(GtkWidget *root, GType type, const char *text) {
  if (!root || !gtk_widget_get_mapped(root))
    return NULL;
  if (G_TYPE_CHECK_INSTANCE_TYPE(root, type) && (!text || strcmp(text_of(root), text) == 0))
    return root;
  GtkWidget *found = NULL;
  for (GtkWidget *child = gtk_widget_get_first_child(root); child && !found;
       child = gtk_widget_get_next_sibling(child))
    found = find(child, type, text);
  return found;
}

static GtkWidget *find_labelled(GtkWidget *root, GType type, const char *text) {
  GtkWidget *label = find(root, GTK_TYPE_LABEL, text);
  return label ? gtk_widget_get_ancestor(label, type) : NULL;
}

static GtkWidget *find_focused_field(GtkWidget *inspector) {
  GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(inspector));
  return focus ? gtk_widget_get_ancestor(focus, HA_TYPE_INSPECTOR_FIELD) : NULL;
}

static GtkWidget *find_flow_button(GtkWidget *plots, const char *element) {
  g_autofree char *flow = g_strconcat(element, ".f", NULL);
  return find(find(plots, HA_TYPE_PLOT_OFFER, NULL), GTK_TYPE_BUTTON, flow);
}

/* NULL if the step is to be done on the canvas, or begins there. */
static GtkWidget *find_control(const HaTutorialStep *step, const HaTutorialStage *stage) {
  HaSession *session = ha_canvas_get_session(stage->canvas);
  const HaStatement *subject = ha_document_get(ha_session_get_document(session), step->subject);
  const HaPiece *piece = ha_canvas_get_piece(stage->canvas);
  guint n_selected;
  const HaId *selected = ha_session_get_selection(session, &n_selected);
  if (step->task == HA_TASK_ADD &&
      !(piece && piece->kind == HA_STATEMENT_ELEMENT && piece->element == step->kind))
    return find_labelled(stage->palette, GTK_TYPE_BUTTON, ha_kind_info(step->kind)->keyword);
  if (!subject)
    return NULL;
  if (step->task == HA_TASK_SET_VALUE && n_selected == 1 && selected[0] == subject->id)
    return find_focused_field(stage->inspector);
  if (step->task == HA_TASK_PLOT)
    return find_flow_button(stage->plots, subject->name);
  if (step->task == HA_TASK_SLIDE)
    return find(find_labelled(stage->sliders, GTK_TYPE_BOX, subject->name), GTK_TYPE_SCALE, NULL);
  return NULL;
}

/* In the canvas's coordinates; empty for none. */
static HaBox find_on_canvas(const HaTutorialStep *step, HaCanvas *canvas, HaBox view) {
  const HaScene *scene = ha_canvas_get_scene(canvas);
  HaId id = step->task == HA_TASK_ADD ? step->junction : step->subject;
  if (id == HA_NO_ID)
    return step->task == HA_TASK_ADD ? ha_box_grow(view, -BOND_GAP) : HA_BOX_EMPTY;
  const HaNode *node = ha_scene_node(scene, id);
  if (node) {
    HaBox body = ha_node_body(node);
    return ha_box_grow(
        ha_box_spanning(ha_canvas_to_widget(canvas, (HaPoint){body.left, body.top}),
                        ha_canvas_to_widget(canvas, (HaPoint){body.right, body.bottom})),
        NODE_GAP);
  }
  const HaLink *bond = ha_scene_bond(scene, id);
  return bond ? ha_box_around(ha_canvas_to_widget(canvas, bond->bend), BOND_GAP, BOND_GAP)
              : HA_BOX_EMPTY;
}

/* A control that is scrolled out of view gets no ring. */
static bool locate_control(GtkWidget *control, GtkWidget *window, graphene_rect_t *place) {
  GtkWidget *scroller = gtk_widget_get_ancestor(control, GTK_TYPE_SCROLLED_WINDOW);
  graphene_rect_t whole, view;
  return gtk_widget_compute_bounds(control, window, &whole) &&
         gtk_widget_compute_bounds(scroller ? scroller : window, window, &view) &&
         graphene_rect_intersection(&whole, &view, place);
}

bool ha_tutorial_locate(const HaTutorialStep *step, const HaTutorialStage *stage, GtkWidget *window,
                        graphene_rect_t *place) {
  GtkWidget *control = find_control(step, stage);
  if (control)
    return locate_control(control, window, place);
  graphene_rect_t view;
  GtkWidget *sheet = find(GTK_WIDGET(stage->canvas), GTK_TYPE_DRAWING_AREA, NULL);
  if (!sheet || !gtk_widget_compute_bounds(sheet, window, &view))
    return false;
  HaBox box = find_on_canvas(
      step, stage->canvas,
      ha_box_spanning((HaPoint){0, 0}, (HaPoint){view.size.width, view.size.height}));
  if (ha_box_is_empty(box))
    return false;
  graphene_rect_t whole = GRAPHENE_RECT_INIT(view.origin.x + box.left, view.origin.y + box.top,
                                             box.right - box.left, box.bottom - box.top);
  return graphene_rect_intersection(&whole, &view, place);
}

void ha_tutorial_draw_ring(GtkSnapshot *snapshot, GtkWidget *window, const graphene_rect_t *place) {
  GdkRGBA ink;
  gtk_style_context_lookup_color(gtk_widget_get_style_context(window), "orange_3", &ink);
  GskRoundedRect ring;
  gsk_rounded_rect_init_from_rect(&ring, place, RING_RADIUS);
  gtk_snapshot_append_outset_shadow(snapshot, &ring, &ink, 0, 0, 0, GLOW_BLUR);
  gtk_snapshot_append_border(snapshot, &ring,
                             (float[]){RING_WIDTH, RING_WIDTH, RING_WIDTH, RING_WIDTH},
                             (GdkRGBA[]){ink, ink, ink, ink});
}
