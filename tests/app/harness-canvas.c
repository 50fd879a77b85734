#include "harness-canvas.h"

#include <string.h>

HaWindow *window;
HaCanvas *canvas;

void open_model(const char *text) {
  ha_harness_close_all();
  window = ha_harness_open("model.bgraph", text);
  canvas = ha_harness_find_type(window, HA_TYPE_CANVAS);
}

HaSession *session(void) {
  return ha_window_get_session(window);
}

HaDocument *document(void) {
  return ha_session_get_document(session());
}

HaScene *scene(void) {
  return ha_canvas_get_scene(canvas);
}

bool has_text(const char *part) {
  g_autofree char *text = ha_document_write(document());
  return strstr(text, part) != NULL;
}

void assert_holds(const char *part) {
  if (!has_text(part))
    g_error("“%s” is not in:\n%s", part, ha_document_write(document()));
}

const HaNode *node(const char *name) {
  const HaNode *found = ha_scene_node_named(scene(), name);
  g_assert_nonnull(found);
  return found;
}

HaPoint place_of(const char *name) {
  return ha_canvas_to_widget(canvas, node(name)->at);
}

void click_at(HaPoint at) {
  ha_harness_click_at(canvas, at.x, at.y);
}

void drag(HaPoint from, HaPoint to) {
  ha_harness_drag(canvas, from.x, from.y, to.x, to.y);
}

void choose(const char *label) {
  HA_WAIT_UNTIL(ha_harness_find_label(window, label));
  ha_harness_click(ha_harness_find_label(window, label));
}
