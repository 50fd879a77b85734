/* Cut, copy, paste and duplicate. The clipboard holds model text. */
#include "app/canvas-rework.h"

#include "base/i18n.h"
#include "draw/layout.h"
#include "model/rework.h"

/* Between what is added and the rest. */
static const double CLEARANCE = HA_GRID;

/* With the positions that are on screen, though the document may give none. */
static char *write_selection(HaCanvas *self) {
  g_autoptr(HaDocument) copy = ha_document_snapshot(ha_session_get_document(self->session));
  guint count;
  const HaId *ids = ha_session_get_selection(self->session, &count);
  for (guint i = 0; i < count; i++) {
    const HaNode *node = ha_scene_node(ha_canvas_get_scene(self), ids[i]);
    if (node)
      ha_edit_move(copy, node->id, node->at.x, node->at.y);
  }
  return ha_fragment_write(copy, ids, count);
}

void ha_canvas_copy(HaCanvas *self) {
  g_autofree char *text = write_selection(self);
  gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), text);
}

void ha_canvas_cut(HaCanvas *self) {
  ha_canvas_copy(self);
  ha_canvas_begin_edit(self, _("Cut"), 0);
  ha_canvas_delete_selection(self);
  ha_canvas_end_edit(self);
}

static HaBox transposed(HaBox box) {
  return (HaBox){.left = box.top, .top = box.left, .right = box.bottom, .bottom = box.right};
}

static int compare_tops(gconstpointer first, gconstpointer second) {
  double a = ((const HaBox *)first)->top, b = ((const HaBox *)second)->top;
  return (a > b) - (a < b);
}

/* How far down the box must go to be free of the others. */
static double drop_until_free(HaBox box, GArray *others) {
  g_array_sort(others, compare_tops);
  double drop = 0;
  for (guint i = 0; i < others->len; i++) {
    HaBox other = g_array_index(others, HaBox, i);
    if (other.left < box.right && other.right > box.left && other.top < box.bottom + drop &&
        other.bottom > box.top + drop)
      drop = ceil((other.bottom + CLEARANCE - box.top) / HA_GRID) * HA_GRID;
  }
  return drop;
}

/* Down or to the right, whichever is nearer. */
static HaPoint find_way_out(HaBox box, GArray *others) {
  double down = drop_until_free(box, others);
  for (guint i = 0; i < others->len; i++)
    g_array_index(others, HaBox, i) = transposed(g_array_index(others, HaBox, i));
  double right = drop_until_free(transposed(box), others);
  return right < down ? (HaPoint){right, 0} : (HaPoint){0, down};
}

void ha_canvas_move_clear(HaCanvas *self, const GArray *added) {
  g_autoptr(GHashTable) is_added = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < added->len; i++)
    g_hash_table_add(is_added, GUINT_TO_POINTER(g_array_index(added, HaId, i)));
  self->scene_outdated = true;
  const HaScene *scene = ha_canvas_get_scene(self);
  g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(HaBox));
  g_autoptr(GPtrArray) moving = g_ptr_array_new();
  HaBox box = {0};
  for (guint i = 0; i < scene->n_nodes; i++) {
    HaNode *node = &scene->nodes[i];
    HaBox extent = ha_node_extent(node);
    if (!g_hash_table_contains(is_added, GUINT_TO_POINTER(node->id))) {
      g_array_append_val(others, extent);
    } else if (node->pinned) {
      box = moving->len ? ha_box_union(box, extent) : extent;
      g_ptr_array_add(moving, node);
    }
  }
  HaPoint shift = find_way_out(box, others);
  for (guint i = 0; i < moving->len; i++) {
    const HaNode *node = moving->pdata[i];
    ha_edit_move(ha_session_get_document(self->session), node->id, node->at.x + shift.x,
                 node->at.y + shift.y);
  }
}

static void finish_pasting(HaEditAttempt *attempt, GArray *added) {
  if (added)
    ha_canvas_move_clear(attempt->canvas, added);
  ha_attempt_finish_adding(attempt, added);
}

typedef struct {
  GWeakRef canvas;
  HaPoint at;
} Pasting;

static void paste_text(GObject *clipboard, GAsyncResult *result, gpointer data) {
  g_autofree Pasting *pasting = data;
  g_autoptr(HaCanvas) self = g_weak_ref_get(&pasting->canvas);
  g_weak_ref_clear(&pasting->canvas);
  g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
  if (!self || !gtk_widget_get_root(GTK_WIDGET(self)))
    return;
  if (!text) {
    ha_session_say(self->session, _("The clipboard holds no text to paste"));
    return;
  }
  HaEditAttempt attempt = ha_canvas_attempt(self, _("Paste"));
  finish_pasting(&attempt, ha_edit_paste(attempt.document, ha_session_get_scope(self->session),
                                         text, pasting->at.x, pasting->at.y, &attempt.error));
}

void ha_canvas_paste(HaCanvas *self) {
  /* While a menu is up, the pointer is still where that was asked for. */
  bool at_pointer = self->pointer_inside || self->menu_closing;
  Pasting *pasting = g_new(Pasting, 1);
  g_weak_ref_init(&pasting->canvas, self);
  pasting->at = ha_layout_snap(at_pointer ? ha_canvas_to_scene(self, self->pointer) : self->centre);
  gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(self)), NULL, paste_text,
                                pasting);
}

void ha_canvas_duplicate(HaCanvas *self) {
  guint count;
  const HaId *ids = ha_session_get_selection(self->session, &count);
  HaEditAttempt attempt = ha_canvas_attempt(self, _("Duplicate"));
  finish_pasting(&attempt, ha_edit_duplicate(attempt.document, ids, count, 0, 0, &attempt.error));
}
