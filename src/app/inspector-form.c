#include "app/inspector-form.h"

#include "app/diagnostic-row.h"
#include "app/inspector-private.h"

/* The children of the page, or of one list, as far as they have been described. */
typedef struct {
  GtkWidget *parent;
  GtkWidget *last;
  guint count;
} Run;

struct HaForm {
  HaInspector *inspector;
  HaSession *session;
  GHashTable *before, *now; /* from key to widget: the last description, and this one */
  Run page, list;
  char *group_key;
  GHashTable *shown; /* the arguments that have a field */
  bool describing;
};

typedef struct {
  HaForm *form;
  HaFormCommand command;
} Binding;

static GHashTable *new_table(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
}

HaForm *ha_form_new(HaInspector *inspector, HaSession *session, GtkBox *box) {
  HaForm *form = g_new(HaForm, 1);
  *form = (HaForm){inspector,
                   session,
                   new_table(),
                   new_table(),
                   .page.parent = GTK_WIDGET(box),
                   .shown = g_hash_table_new(NULL, NULL)};
  return form;
}

void ha_form_free(HaForm *form) {
  g_hash_table_unref(form->before);
  g_hash_table_unref(form->now);
  g_hash_table_unref(form->shown);
  g_free(form->group_key);
  g_free(form);
}

static void remove_widget(HaForm *form, GtkWidget *widget) {
  GtkWidget *parent = gtk_widget_get_parent(widget);
  if (ha_widget_holds_focus(widget))
    ha_inspector_finish(form->inspector);
  if (GTK_IS_LIST_BOX(parent))
    gtk_list_box_remove(GTK_LIST_BOX(parent), widget);
  else if (parent)
    gtk_box_remove(GTK_BOX(parent), widget);
}

void ha_form_begin(HaForm *form) {
  GHashTable *empty = form->before;
  form->before = form->now;
  form->now = empty;
  form->page.last = NULL;
  g_hash_table_remove_all(form->shown);
  form->describing = true;
}

void ha_form_end(HaForm *form) {
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, form->before);
  for (gpointer widget = NULL; g_hash_table_iter_next(&iter, NULL, &widget);)
    remove_widget(form, widget);
  g_hash_table_remove_all(form->before);
  form->describing = false;
}

void ha_form_clear(HaForm *form) {
  ha_form_begin(form);
  ha_form_end(form);
}

/* The widget that had this key last time, or NULL. */
static gpointer reuse(HaForm *form, const char *key) {
  return g_hash_table_lookup(form->before, key);
}

static void keep(HaForm *form, const char *key, GtkWidget *widget) {
  g_hash_table_insert(form->now, g_strdup(key), g_object_ref_sink(widget));
  g_hash_table_remove(form->before, key);
}

static void place_on_page(HaForm *form, const char *key, GtkWidget *widget) {
  keep(form, key, widget);
  if (!gtk_widget_get_parent(widget) || gtk_widget_get_prev_sibling(widget) != form->page.last)
    gtk_widget_insert_after(widget, form->page.parent, form->page.last);
  form->page.last = widget;
}

void ha_form_group(HaForm *form, const char *key) {
  g_free(form->group_key);
  form->group_key = g_strconcat("list ", key, NULL);
  form->list = (Run){0};
}

guint ha_form_group_size(const HaForm *form) {
  return form->list.count;
}

static void run_binding(gpointer widget, guint choice) {
  Binding binding = *(const Binding *)g_object_get_data(widget, "binding");
  if (!binding.form->describing)
    binding.command.run(binding.form->inspector, &binding.command, choice);
}

static void bind(HaForm *form, gpointer widget, HaFormCommand command) {
  Binding binding = {form, command};
  g_object_set_data_full(widget, "binding", g_memdup2(&binding, sizeof binding), g_free);
}

static void on_clicked(GtkWidget *widget) {
  run_binding(widget, 0);
}

static void on_selected(AdwComboRow *row) {
  run_binding(row, adw_combo_row_get_selected(row));
}

static void open_list(HaForm *form) {
  GtkWidget *list = reuse(form, form->group_key);
  if (!list) {
    list = gtk_list_box_new();
    gtk_list_box_set_selection_mode(GTK_LIST_BOX(list), GTK_SELECTION_NONE);
    gtk_widget_add_css_class(list, "boxed-list");
  }
  place_on_page(form, form->group_key, list);
  form->list.parent = list;
}

static int index_of(GtkWidget *row) {
  return row ? gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row)) : -1;
}

static void place_row(HaForm *form, const char *key, gpointer row) {
  if (!form->list.parent)
    open_list(form);
  keep(form, key, row);
  if (gtk_widget_get_parent(row) && index_of(row) < index_of(form->list.last))
    remove_widget(form, row);
  if (!gtk_widget_get_parent(row))
    gtk_list_box_insert(GTK_LIST_BOX(form->list.parent), row, index_of(form->list.last) + 1);
  form->list.last = row;
  form->list.count++;
}

static void on_item_chosen(GtkWidget *button, GVariant *index) {
  run_binding(button, g_variant_get_uint32(index));
}

static GtkWidget *new_add_menu(const char *const *items) {
  GtkWidget *button = gtk_menu_button_new();
  g_autoptr(GMenu) menu = g_menu_new();
  for (guint i = 0; items[i]; i++) {
    g_autoptr(GMenuItem) item = g_menu_item_new(items[i], NULL);
    g_menu_item_set_action_and_target(item, "list.add", "u", i);
    g_menu_append_item(menu, item);
  }
  g_autoptr(GSimpleAction) action = g_simple_action_new("add", G_VARIANT_TYPE_UINT32);
  g_signal_connect_object(action, "activate", G_CALLBACK(on_item_chosen), button,
                          G_CONNECT_SWAPPED);
  g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
  g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(action));
  gtk_widget_insert_action_group(button, "list", G_ACTION_GROUP(actions));
  gtk_menu_button_set_menu_model(GTK_MENU_BUTTON(button), G_MENU_MODEL(menu));
  return button;
}

static void name_button(GtkWidget *button, const char *icon, const char *name) {
  g_object_set(button, "icon-name", icon, "tooltip-text", name, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static GtkWidget *new_heading(HaForm *form, const char *title, const char *const *items,
                              HaFormCommand add) {
  GtkWidget *heading = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "hexpand", TRUE,
                                  "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_add_css_class(label, "heading");
  gtk_widget_add_css_class(heading, "list-heading");
  gtk_box_append(GTK_BOX(heading), label);
  if (!items)
    return heading;
  GtkWidget *button = items[1] ? new_add_menu(items) : gtk_button_new();
  if (!items[1])
    g_signal_connect(button, "clicked", G_CALLBACK(on_clicked), NULL);
  /* Translators: %s is a list, such as Parameters. */
  g_autofree char *name = g_strdup_printf(_("Add to %s"), title);
  name_button(button, "list-add-symbolic", name);
  gtk_widget_add_css_class(button, "flat");
  bind(form, button, add);
  gtk_box_append(GTK_BOX(heading), button);
  return heading;
}

void ha_form_titled_group(HaForm *form, const char *title, const char *const *items,
                          HaFormCommand add) {
  GtkWidget *heading = reuse(form, title);
  place_on_page(form, title, heading ? heading : new_heading(form, title, items, add));
  ha_form_group(form, title);
}

void ha_form_hint(HaForm *form, const char *text) {
  g_autofree char *key = g_strconcat("hint under ", form->group_key, NULL);
  GtkWidget *label = reuse(form, key);
  if (!label)
    label =
        g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                     "css-classes", (const char *[]){"caption", "dim-label", "hint", NULL}, NULL);
  gtk_label_set_text(GTK_LABEL(label), text);
  place_on_page(form, key, label);
}

HaInspectorField *ha_form_field(HaForm *form, HaSlot slot, HaFieldLabels labels) {
  /* The page of a component's parameter keeps its rows when the parameter is renamed. */
  bool by_key = slot.key && !ha_inspector_shows_parameter(form->inspector);
  g_autofree char *key = g_strdup_printf("%s field %d %u %d %s", form->group_key, slot.kind,
                                         slot.id, slot.part, by_key ? slot.key : "");
  if (g_hash_table_contains(form->now, key))
    return g_hash_table_lookup(form->now, key);
  HaInspectorField *field = reuse(form, key);
  if (!field) {
    field = ha_inspector_field_new(form->session);
    g_signal_connect_swapped(field, "finished", G_CALLBACK(ha_inspector_finish), form->inspector);
    g_signal_connect(ha_inspector_field_get_button(field), "clicked", G_CALLBACK(on_clicked), NULL);
  }
  ha_inspector_field_show(field, &slot, &labels);
  place_row(form, key, field);
  g_hash_table_add(form->shown,
                   (gpointer)ha_slot_argument(&slot, ha_session_get_document(form->session)));
  return field;
}

bool ha_form_shows_argument(const HaForm *form, const HaArgument *argument) {
  return g_hash_table_contains(form->shown, argument);
}

void ha_form_field_button(HaForm *form, HaInspectorField *field, const char *icon,
                          const char *tooltip, HaFormCommand command) {
  GtkWidget *button = ha_inspector_field_get_button(field);
  if (g_strcmp0(gtk_widget_get_tooltip_text(button), tooltip))
    name_button(button, icon, tooltip);
  bind(form, button, command);
  gtk_widget_show(button);
}

/* Rows take their titles as markup. */
static void set_titles(gpointer row, const char *title, const char *subtitle) {
  g_autofree char *safe_title = g_markup_escape_text(title, -1);
  g_autofree char *safe_subtitle = g_markup_escape_text(subtitle ? subtitle : "", -1);
  g_object_set(row, "title", safe_title, "subtitle", safe_subtitle, NULL);
}

static bool lists_items(AdwComboRow *row, const char *const *items) {
  GtkStringList *list = GTK_STRING_LIST(adw_combo_row_get_model(row));
  guint i = 0;
  while (list && items[i] && !g_strcmp0(items[i], gtk_string_list_get_string(list, i)))
    i++;
  return list && !items[i] && !gtk_string_list_get_string(list, i);
}

void ha_form_choice(HaForm *form, const char *title, const char *subtitle, const char *const *items,
                    guint selected, HaFormCommand command) {
  g_autofree char *key = g_strdup_printf("%s choice %s", form->group_key, title);
  AdwComboRow *row = reuse(form, key);
  if (!row) {
    row = ADW_COMBO_ROW(adw_combo_row_new());
    g_signal_connect(row, "notify::selected", G_CALLBACK(on_selected), NULL);
  }
  bind(form, row, command);
  set_titles(row, title, subtitle);
  if (!lists_items(row, items)) {
    g_autoptr(GtkStringList) list = gtk_string_list_new(items);
    adw_combo_row_set_model(row, G_LIST_MODEL(list));
  }
  adw_combo_row_set_selected(row, selected);
  place_row(form, key, row);
}

void ha_form_link(HaForm *form, const char *title, const char *subtitle, const char *icon,
                  HaFormCommand command) {
  g_autofree char *key =
      g_strdup_printf("%s link %u %u %s", form->group_key, command.id, command.number, icon);
  AdwActionRow *row = reuse(form, key);
  if (!row) {
    row = g_object_new(ADW_TYPE_ACTION_ROW, "activatable", TRUE, NULL);
    adw_action_row_add_suffix(row, gtk_image_new_from_icon_name(icon));
    g_signal_connect(row, "activated", G_CALLBACK(on_clicked), NULL);
  }
  bind(form, row, command);
  set_titles(row, title, subtitle);
  place_row(form, key, row);
}

HaPreview *ha_form_preview(HaForm *form) {
  HaPreview *row = reuse(form, "preview");
  if (!row)
    row = g_object_new(HA_TYPE_PREVIEW, NULL);
  place_row(form, "preview", row);
  return row;
}

void ha_form_diagnostic(HaForm *form, const HaDiagnostic *diagnostic) {
  const HaFix *fix = &diagnostic->fix;
  g_autofree char *key = g_strdup_printf("%s says %s %u %s", form->group_key, diagnostic->message,
                                         fix->target, fix->new_text ? fix->new_text : "");
  if (g_hash_table_contains(form->now, key))
    return;
  GtkWidget *row = reuse(form, key);
  if (!row) {
    row = ha_diagnostic_row_new(form->session, diagnostic);
    ha_diagnostic_row_hide_place(HA_DIAGNOSTIC_ROW(row));
    gtk_list_box_row_set_activatable(GTK_LIST_BOX_ROW(row), FALSE);
  }
  place_row(form, key, row);
}
