/* Finding by name, all over the document: the match is selected as one types. */
#include "app/canvas-arranging.h"

#include "base/i18n.h"

#include <string.h>

/* A match that would be smaller than this is shown at normal size. */
static const double LEGIBLE_ZOOM = 0.5;

typedef enum { WHOLE_NAME, START_OF_NAME, ELSEWHERE, NO_MATCH } Match;

static Match match(const HaStatement *statement, const char *folded_wish) {
  bool is_note = statement->kind == HA_STATEMENT_NOTE;
  const char *text = is_note ? statement->description : statement->name;
  g_autofree char *folded = g_utf8_casefold(text ? text : "", -1);
  const char *found = strstr(folded, folded_wish);
  if (!found)
    return NO_MATCH;
  if (found != folded || is_note)
    return ELSEWHERE;
  return g_str_equal(folded, folded_wish) ? WHOLE_NAME : START_OF_NAME;
}

/* Of statements: the best first, and else in the file's order. */
static GPtrArray *find_matches(const HaDocument *document, const char *wish) {
  g_autofree char *folded = g_strstrip(g_utf8_casefold(wish, -1));
  GPtrArray *matches = g_ptr_array_new();
  for (Match wanted = WHOLE_NAME; wanted < NO_MATCH && *folded; wanted++)
    for (guint i = 0; i < ha_document_n_statements(document); i++)
      if (match(ha_document_statement(document, i), folded) == wanted)
        g_ptr_array_add(matches, (gpointer)ha_document_statement(document, i));
  return matches;
}

static const HaStatement *first_instance_of(const HaDocument *document, HaId component) {
  const char *type = ha_document_get(document, component)->name;
  for (guint i = 0; type && i < ha_document_n_statements(document); i++)
    if (g_strcmp0(ha_document_statement(document, i)->type, type) == 0)
      return ha_document_statement(document, i);
  return NULL;
}

/* Through instances, since only then has the inside its causality. Does nothing if none leads
 * there. */
static void enter_through_instances(HaSession *session, HaId scope) {
  const HaDocument *document = ha_session_get_document(session);
  g_autoptr(GPtrArray) way = g_ptr_array_new();
  while (scope != HA_NO_ID) {
    const HaStatement *instance = first_instance_of(document, scope);
    if (!instance || g_ptr_array_find(way, instance, NULL))
      return;
    g_ptr_array_add(way, (gpointer)instance);
    scope = instance->scope;
  }
  while (ha_session_get_scope(session) != HA_NO_ID)
    ha_session_leave(session);
  for (guint i = way->len; i--;) {
    const HaStatement *instance = way->pdata[i];
    ha_session_enter(session, ha_document_find_component(document, instance->type)->id,
                     instance->name);
  }
}

static void reveal(HaCanvas *self, const HaStatement *statement) {
  if (statement->scope != ha_session_get_scope(self->session))
    enter_through_instances(self->session, statement->scope);
  ha_session_reveal(self->session, &statement->id, 1);
  const HaNode *node = ha_scene_node(ha_canvas_get_scene(self), statement->id);
  if (node && self->zoom < LEGIBLE_ZOOM) {
    HaPoint at = node->at;
    ha_canvas_zoom(self, 1, self->pointer);
    ha_canvas_pan(self, ha_point_minus(at, self->centre));
  }
}

/* `step` is 0 for the best match, or else leads on from the present one. */
static void find(HaCanvas *self, int step) {
  const char *wish = gtk_editable_get_text(GTK_EDITABLE(self->find_entry));
  g_autoptr(GPtrArray) matches = find_matches(ha_session_get_document(self->session), wish);
  if (matches->len == 0) {
    gtk_label_set_text(self->find_count, *wish ? _("No match") : "");
    return;
  }
  self->found = step ? (self->found + matches->len + step) % matches->len : 0;
  /* Translators: which match is shown, of how many. */
  g_autofree char *count = g_strdup_printf(_("%u of %u"), self->found + 1, matches->len);
  gtk_label_set_text(self->find_count, count);
  reveal(self, matches->pdata[self->found]);
}

static void find_best(HaCanvas *self) {
  find(self, 0);
}

static void find_next(HaCanvas *self) {
  find(self, 1);
}

static void find_previous(HaCanvas *self) {
  find(self, -1);
}

static void stop(HaCanvas *self) {
  gtk_widget_grab_focus(self->area);
  gtk_widget_hide(self->find_bar);
}

void ha_canvas_start_finding(HaCanvas *self) {
  gtk_label_set_text(self->find_count, "");
  self->found = G_MAXUINT; /* so that Enter leads to the first match of the old text */
  gtk_widget_show(self->find_bar);
  gtk_widget_grab_focus(self->find_entry);
  gtk_editable_select_region(GTK_EDITABLE(self->find_entry), 0, -1);
}

static void add_keys(GtkWidget *widget, GtkShortcutScope scope, const char *keys,
                     GtkShortcutAction *action) {
  GtkEventController *controller = gtk_shortcut_controller_new();
  gtk_shortcut_controller_set_scope(GTK_SHORTCUT_CONTROLLER(controller), scope);
  gtk_shortcut_controller_add_shortcut(
      GTK_SHORTCUT_CONTROLLER(controller),
      gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys), action));
  gtk_widget_add_controller(widget, controller);
}

void ha_canvas_install_finding(HaCanvas *self) {
  GtkWidget *entry = self->find_entry;
  g_signal_connect_swapped(entry, "changed", G_CALLBACK(find_best), self);
  g_signal_connect_swapped(entry, "activate", G_CALLBACK(find_next), self);
  g_signal_connect_swapped(entry, "next-match", G_CALLBACK(find_next), self);
  g_signal_connect_swapped(entry, "previous-match", G_CALLBACK(find_previous), self);
  g_signal_connect_swapped(entry, "stop-search", G_CALLBACK(stop), self);
  GtkEventController *focus = gtk_event_controller_focus_new();
  g_signal_connect_object(focus, "enter", G_CALLBACK(gtk_widget_hide), self->find_bar,
                          G_CONNECT_SWAPPED);
  gtk_widget_add_controller(self->area, focus);
  add_keys(entry, GTK_SHORTCUT_SCOPE_LOCAL, "Down", gtk_signal_action_new("next-match"));
  add_keys(entry, GTK_SHORTCUT_SCOPE_LOCAL, "Up", gtk_signal_action_new("previous-match"));
  add_keys(GTK_WIDGET(self), GTK_SHORTCUT_SCOPE_MANAGED, "<Control>f",
           gtk_named_action_new("canvas.find"));
}
