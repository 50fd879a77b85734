#include "app/palette-components.h"

#include "base/i18n.h"
#include "model/library.h"

enum { LIST_WIDTH = 340, LIST_HEIGHT = 380, MARGIN = 6 };

static const char TYPE_KEY[] = "component-type";
static const char GROUP_KEY[] = "component-group";
static const char WORDS_KEY[] = "component-words";
static const char PERSONAL_KEY[] = "component-is-personal";

static GtkWidget *add_row(GtkListBox *list, const char *title, const char *description,
                          const char *type, const char *group) {
  GtkWidget *row = adw_action_row_new();
  g_autofree char *title_markup = g_markup_escape_text(title, -1);
  g_autofree char *markup = g_markup_escape_text(description ? description : "", -1);
  g_object_set(row, "title", title_markup, "subtitle", markup, "activatable", TRUE, NULL);
  g_object_set_data(G_OBJECT(row), TYPE_KEY, (gpointer)g_intern_string(type));
  g_object_set_data(G_OBJECT(row), GROUP_KEY, (gpointer)g_intern_string(group));
  g_autofree char *words = g_strjoin(" ", title, group, description, NULL);
  g_object_set_data_full(G_OBJECT(row), WORDS_KEY, g_utf8_casefold(words, -1), g_free);
  gtk_list_box_append(list, row);
  return row;
}

static void set_header(GtkListBoxRow *row, GtkListBoxRow *before, gpointer data) {
  const char *group = g_object_get_data(G_OBJECT(row), GROUP_KEY);
  if (before && group == g_object_get_data(G_OBJECT(before), GROUP_KEY)) {
    gtk_list_box_row_set_header(row, NULL);
    return;
  }
  GtkWidget *header = g_object_new(GTK_TYPE_LABEL, "label", group, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_add_css_class(header, "heading");
  gtk_list_box_row_set_header(row, header);
}

static HaPiece piece_of(GtkListBoxRow *row) {
  return (HaPiece){.kind = HA_STATEMENT_INSTANCE,
                   .type = g_object_get_data(G_OBJECT(row), TYPE_KEY),
                   .personal = g_object_get_data(G_OBJECT(row), PERSONAL_KEY) != NULL};
}

static void offer_rows(GtkListBox *list, HaCanvas *canvas) {
  GtkListBoxRow *row;
  for (int i = 0; (row = gtk_list_box_get_row_at_index(list, i)); i++) {
    HaPiece piece = piece_of(row);
    ha_canvas_offer_piece(canvas, GTK_WIDGET(row), &piece);
  }
}

static void choose(GtkListBox *list, GtkListBoxRow *row, HaCanvas *canvas) {
  HaPiece piece = piece_of(row);
  gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(GTK_WIDGET(list), GTK_TYPE_POPOVER)));
  ha_canvas_set_piece(canvas, &piece);
  gtk_widget_grab_focus(GTK_WIDGET(canvas));
}

static char *name_group(const HaComponent *component) {
  if (component->source == HA_COMPONENT_OWN)
    return g_strdup(_("This Model"));
  return component->group ? g_strdup(ha_component_translate(component, component->group))
                          : g_filename_display_basename(component->file);
}

static void add_personal_rows(GtkListBox *list, HaLibrary *library) {
  g_autoptr(GPtrArray) components = ha_library_list_personal(library);
  for (guint i = 0; i < components->len; i++) {
    const HaComponent *component = components->pdata[i];
    GtkWidget *row =
        add_row(list, component->name, component->description, component->name, _("My Library"));
    g_object_set_data(G_OBJECT(row), PERSONAL_KEY, GINT_TO_POINTER(true));
  }
}

static GtkWidget *new_list(HaCanvas *canvas) {
  HaSession *session = ha_canvas_get_session(canvas);
  GtkListBox *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  gtk_list_box_set_header_func(list, set_header, NULL, NULL);
  add_row(list, _("New Component"), _("An empty one: double-click it to draw its inside"), NULL,
          _("This Model"));
  g_autoptr(HaLibrary) library = ha_library_new(ha_session_get_document(session), NULL);
  g_autoptr(GPtrArray) components = ha_library_list(library);
  bool past_own = false;
  for (guint i = 0; i < components->len; i++) {
    const HaComponent *component = components->pdata[i];
    g_autofree char *group = name_group(component);
    if (!past_own && component->source != HA_COMPONENT_OWN)
      add_personal_rows(list, library);
    past_own = component->source != HA_COMPONENT_OWN;
    /* A component cannot hold itself. */
    if (component->source != HA_COMPONENT_OWN ||
        component->statement->id != ha_session_get_scope(session))
      add_row(list, component->name, ha_component_translate(component, component->description),
              component->name, group);
  }
  offer_rows(list, canvas);
  g_signal_connect_object(list, "row-activated", G_CALLBACK(choose), canvas, 0);
  return GTK_WIDGET(list);
}

/* Every word that was typed is somewhere in its name, group or description. */
static gboolean matches(GtkListBoxRow *row, gpointer search) {
  g_autofree char *typed = g_utf8_casefold(gtk_editable_get_text(search), -1);
  g_auto(GStrv) words = g_strsplit(typed, " ", -1);
  for (char **word = words; *word; word++)
    if (!strstr(g_object_get_data(G_OBJECT(row), WORDS_KEY), *word))
      return FALSE;
  return TRUE;
}

/* The one of just that name, else the first whose name holds it, else the first that matches. */
static void choose_best(GtkEditable *search, GtkListBox *list) {
  g_autofree char *typed = g_utf8_casefold(gtk_editable_get_text(search), -1);
  GtkListBoxRow *row, *best = NULL;
  int best_score = 0;
  for (int i = 0; *typed && (row = gtk_list_box_get_row_at_index(list, i)); i++) {
    g_autofree char *name = g_utf8_casefold(piece_of(row).type ? piece_of(row).type : "", -1);
    int score = matches(row, search) + (strstr(name, typed) != NULL) + g_str_equal(name, typed);
    if (score > best_score) {
      best = row;
      best_score = score;
    }
  }
  if (best)
    g_signal_emit_by_name(list, "row-activated", best);
}

/* The list is made afresh each time, since any edit may change it. */
static void fill_popover(GtkMenuButton *button, gpointer canvas) {
  GtkPopover *popover = gtk_menu_button_get_popover(button);
  GtkListBox *list = GTK_LIST_BOX(new_list(canvas));
  GtkWidget *search = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text",
                                   _("Search components"), "margin-top", MARGIN, "margin-bottom",
                                   MARGIN, "margin-start", MARGIN, "margin-end", MARGIN, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(search), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _("Search components"), -1);
  gtk_list_box_set_filter_func(list, matches, search, NULL);
  gtk_list_box_set_placeholder(list,
                               g_object_new(GTK_TYPE_LABEL, "label", _("No component matches"),
                                            "margin-top", 4 * MARGIN, NULL));
  g_signal_connect_object(search, "changed", G_CALLBACK(gtk_list_box_invalidate_filter), list,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(search, "activate", G_CALLBACK(choose_best), list, 0);
  g_signal_connect_swapped(search, "stop-search", G_CALLBACK(gtk_popover_popdown), popover);
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
  gtk_box_append(box, search);
  /* Of one size, so that the popover stands still as the list shrinks. */
  gtk_box_append(box, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy",
                                   GTK_POLICY_NEVER, "width-request", LIST_WIDTH, "height-request",
                                   LIST_HEIGHT, NULL));
  gtk_popover_set_child(popover, GTK_WIDGET(box));
}

static gboolean pop_up(GtkWidget *button, GVariant *arguments, gpointer data) {
  gtk_menu_button_popup(GTK_MENU_BUTTON(button));
  return TRUE;
}

GtkWidget *ha_palette_components_new(HaCanvas *canvas) {
  GtkWidget *popover = gtk_popover_new();
  gtk_widget_add_css_class(popover, "components");
  GtkWidget *button = g_object_new(
      GTK_TYPE_MENU_BUTTON, "popover", popover, "direction", GTK_ARROW_RIGHT, "has-frame", FALSE,
      "icon-name", "halfarrow-component-symbolic", "tooltip-text", _("Components"), NULL);
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), fill_popover, canvas, NULL);
  GtkEventController *keys = gtk_shortcut_controller_new();
  gtk_shortcut_controller_set_scope(GTK_SHORTCUT_CONTROLLER(keys), GTK_SHORTCUT_SCOPE_MANAGED);
  gtk_shortcut_controller_add_shortcut(
      GTK_SHORTCUT_CONTROLLER(keys),
      gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_i, GDK_CONTROL_MASK),
                       gtk_callback_action_new(pop_up, NULL, NULL)));
  gtk_widget_add_controller(button, keys);
  return button;
}
