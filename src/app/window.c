#include "app/window-private.h"

#include "app/analysis-pane.h"
#include "app/causality-pane.h"
#include "app/equations-pane.h"
#include "app/inspector.h"
#include "app/layer.h"
#include "app/palette.h"
#include "app/plots-pane.h"
#include "app/power-pane.h"
#include "app/problems-pane.h"
#include "app/realtime-window.h"
#include "app/recent.h"
#include "app/run-controls.h"
#include "app/sliders.h"
#include "app/solvers-pane.h"
#include "app/start-page.h"
#include "app/studies-pane.h"
#include "app/text-pane.h"
#include "app/window-fmu.h"
#include "base/i18n.h"
#include "model/edit.h"

G_DEFINE_FINAL_TYPE(HaWindow, ha_window, ADW_TYPE_APPLICATION_WINDOW)

/* Of the window's height, what the canvas gets at first. */
static const double CANVAS_SHARE = 0.48;

char *ha_window_dup_name(HaWindow *self) {
  const char *path = ha_document_path(ha_session_get_document(self->session));
  return path ? ha_describe_file(path) : g_strdup(self->name);
}

static void follow_document(HaWindow *self) {
  const HaDocument *document = ha_session_get_document(self->session);
  g_autofree char *name = ha_window_dup_name(self);
  g_autofree char *title = g_strconcat(ha_edit_is_modified(document) ? "• " : "", name, NULL);
  const char *path = ha_document_path(document);
  g_autofree char *folder = path ? ha_describe_folder(path) : g_strdup(_("Not saved yet"));
  gtk_window_set_title(GTK_WINDOW(self), title);
  adw_window_title_set_subtitle(self->title, folder);
  ha_window_keep_draft(self);
  ha_window_update_actions(self);
}

static void forget_toast(HaWindow *self) {
  g_clear_weak_pointer(&self->toast);
}

/* A new toast replaces the old one, so that none is shown after it has ceased to be true. */
void ha_window_say(HaWindow *self, const char *message) {
  if (self->toast)
    adw_toast_dismiss(self->toast);
  g_autofree char *markup = g_markup_escape_text(message, -1);
  AdwToast *toast = adw_toast_new(markup);
  g_set_weak_pointer(&self->toast, toast);
  g_signal_connect_object(toast, "dismissed", G_CALLBACK(forget_toast), self, G_CONNECT_SWAPPED);
  adw_toast_overlay_add_toast(self->toasts, toast);
}

static void focus_canvas(HaWindow *self) {
  GtkWidget *canvas = adw_bin_get_child(self->canvas);
  if (canvas)
    gtk_widget_grab_focus(canvas);
}

void ha_window_finish_typing(HaWindow *self) {
  if (GTK_IS_TEXT(gtk_window_get_focus(GTK_WINDOW(self))))
    focus_canvas(self);
}

static void show_sidebar(HaWindow *self) {
  g_action_group_change_action_state(G_ACTION_GROUP(self), "show-sidebar",
                                     g_variant_new_boolean(TRUE));
}

static void add_problems_pane(HaWindow *self) {
  GtkWidget *pane = ha_problems_pane_new(self->session);
  adw_bin_set_child(self->problems, pane);
  g_object_bind_property(pane, "count", self->problems_page, "badge-number", G_BINDING_SYNC_CREATE);
  g_object_bind_property(pane, "has-errors", self->problems_page, "needs-attention",
                         G_BINDING_SYNC_CREATE);
}

static void add_inspector(HaWindow *self) {
  GtkWidget *inspector = ha_inspector_new(self->session);
  adw_bin_set_child(self->inspector, inspector);
  g_signal_connect_object(inspector, "finished", G_CALLBACK(focus_canvas), self, G_CONNECT_SWAPPED);
}

static void add_text_pane(HaWindow *self) {
  GtkWidget *pane = ha_text_pane_new(self->session);
  adw_bin_set_child(self->text, pane);
  g_signal_connect_object(pane, "finished", G_CALLBACK(focus_canvas), self, G_CONNECT_SWAPPED);
}

/* While causality is practised, every other pane would give some of it away. */
static void follow_layer(HaWindow *self) {
  bool conceals = ha_session_get_layer(self->session)->conceals;
  g_autoptr(GtkSelectionModel) pages = adw_view_stack_get_pages(self->panes);
  for (guint i = 0; i < g_list_model_get_n_items(G_LIST_MODEL(pages)); i++) {
    g_autoptr(AdwViewStackPage) page = g_list_model_get_item(G_LIST_MODEL(pages), i);
    adw_view_stack_page_set_visible(page, !conceals || adw_view_stack_page_get_child(page) ==
                                                           GTK_WIDGET(self->causality));
  }
}

static void add_parts(HaWindow *self) {
  GtkWidget *canvas = ha_canvas_new(self->session);
  adw_bin_set_child(self->canvas, canvas);
  adw_bin_set_child(self->palette, ha_palette_new(HA_CANVAS(canvas)));
  add_inspector(self);
  adw_bin_set_child(self->equations, ha_equations_pane_new(self->session));
  adw_bin_set_child(self->causality, ha_causality_pane_new(self->session));
  adw_bin_set_child(self->power, ha_power_pane_new(self->session));
  g_signal_connect_swapped(self->session, "layer-changed", G_CALLBACK(follow_layer), self);
  follow_layer(self);
  self->simulation = ha_simulation_new(self->session);
  g_signal_connect_object(self->session, "layer-changed", G_CALLBACK(ha_window_update_exports),
                          self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->simulation, "changed", G_CALLBACK(ha_window_update_exports), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->session, "scope-changed", G_CALLBACK(ha_window_update_exports),
                          self, G_CONNECT_SWAPPED);
  GtkWidget *controls = ha_run_controls_new(self->simulation);
  adw_bin_set_child(self->run_controls, controls);
  g_signal_connect_object(controls, "finished", G_CALLBACK(focus_canvas), self, G_CONNECT_SWAPPED);
  adw_bin_set_child(self->plots, ha_plots_pane_new(self->simulation));
  adw_bin_set_child(self->sliders, ha_sliders_new(self->session));
  adw_bin_set_child(self->analysis, ha_analysis_pane_new(self->session));
  adw_bin_set_child(self->solvers, ha_solvers_pane_new(self->session));
  adw_bin_set_child(self->studies, ha_studies_pane_new(self->session));
  add_problems_pane(self);
  add_text_pane(self);
}

/* The view stack's pages outlive the window, so the parts are let go of by hand. */
static void drop_session(HaWindow *self) {
  if (!self->session)
    return;
  g_signal_handlers_disconnect_by_data(self->session, self);
  ha_realtime_window_close(GTK_WINDOW(self));
  ha_window_drop_lessons(self);
  ha_window_discard_draft(self);
  ha_window_unwatch_file(self);
  g_signal_handlers_disconnect_by_data(self->simulation, self);
  AdwBin *slots[] = {self->inspector, self->sliders,  self->run_controls, self->palette,
                     self->canvas,    self->plots,    self->equations,    self->causality,
                     self->power,     self->analysis, self->solvers,      self->studies,
                     self->problems,  self->text};
  for (gsize i = 0; i < G_N_ELEMENTS(slots); i++)
    adw_bin_set_child(slots[i], NULL);
  g_clear_object(&self->simulation);
  g_clear_object(&self->session);
  g_clear_pointer(&self->name, g_free);
}

void ha_window_set_document(HaWindow *self, HaDocument *document, const char *name) {
  /* If the focus were hidden with its page, GTK 4.8 would move it on after the next frame. */
  gtk_window_set_focus(GTK_WINDOW(self), NULL);
  drop_session(self);
  self->session = ha_session_new(document);
  self->name = g_strdup(name);
  g_signal_connect_swapped(self->session, "document-changed", G_CALLBACK(follow_document), self);
  g_signal_connect_swapped(self->session, "study-changed", G_CALLBACK(ha_window_update_actions),
                           self);
  g_signal_connect_swapped(self->session, "layer-changed", G_CALLBACK(ha_window_update_actions),
                           self);
  g_signal_connect_swapped(self->session, "study-changed", G_CALLBACK(ha_window_watch_fmus), self);
  g_signal_connect_swapped(self->session, "edit-requested", G_CALLBACK(show_sidebar), self);
  g_signal_connect_swapped(self->session, "message", G_CALLBACK(ha_window_say), self);
  add_parts(self);
  /* After the parts, which may put new text in the entry. */
  g_signal_connect_data(self->session, "document-changed", G_CALLBACK(ha_window_settle_typing),
                        self, NULL, G_CONNECT_SWAPPED | G_CONNECT_AFTER);

  gtk_widget_show(self->history_buttons);
  gtk_stack_set_visible_child_name(self->pages, "editor");
  follow_document(self);
  focus_canvas(self);
}

/* True of the start page, and of a new model or an example that has never been touched. */
static bool holds_no_work(HaWindow *self) {
  if (!self->session)
    return true;
  ha_window_finish_typing(self);
  const HaDocument *document = ha_session_get_document(self->session);
  return !ha_document_path(document) && !ha_edit_undo_label(document) &&
         !ha_edit_redo_label(document) && !ha_edit_is_modified(document);
}

HaWindow *ha_window_present_document(HaWindow *self, HaDocument *document, const char *name) {
  HaWindow *window =
      holds_no_work(self) ? self : ha_window_new(gtk_window_get_application(GTK_WINDOW(self)));
  ha_window_set_document(window, document, name);
  gtk_window_present(GTK_WINDOW(window));
  return window;
}

HaSession *ha_window_get_session(HaWindow *self) {
  return self->session;
}

HaSimulation *ha_window_get_simulation(HaWindow *self) {
  return self->simulation;
}

/* Only now is the height known: a small screen gives less than the window asks for. */
static void ha_window_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  HaWindow *self = HA_WINDOW(widget);
  if (self->session && !self->divided) {
    gtk_paned_set_position(self->canvas_and_panes, (int)(CANVAS_SHARE * height));
    self->divided = true;
  }
  GTK_WIDGET_CLASS(ha_window_parent_class)->size_allocate(widget, width, height, baseline);
}

static void ha_window_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  GTK_WIDGET_CLASS(ha_window_parent_class)->snapshot(widget, snapshot);
  ha_window_draw_pointer(HA_WINDOW(widget), snapshot);
}

static gboolean ha_window_close_request(GtkWindow *window) {
  return ha_window_hold_close(HA_WINDOW(window)) ||
         GTK_WINDOW_CLASS(ha_window_parent_class)->close_request(window);
}

static void ha_window_dispose(GObject *object) {
  HaWindow *self = HA_WINDOW(object);
  drop_session(self);
  g_clear_list(&self->abandoned, (GDestroyNotify)ha_draft_free);
  g_clear_object(&self->chooser);
  g_clear_weak_pointer(&self->dialog);
  g_clear_weak_pointer(&self->toast);
  G_OBJECT_CLASS(ha_window_parent_class)->dispose(object);
}

static void ha_window_finalize(GObject *object) {
  g_free(HA_WINDOW(object)->settled_text);
  G_OBJECT_CLASS(ha_window_parent_class)->finalize(object);
}

static void ha_window_class_init(HaWindowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ha_window_dispose;
  G_OBJECT_CLASS(class)->finalize = ha_window_finalize;
  widget_class->size_allocate = ha_window_size_allocate;
  widget_class->snapshot = ha_window_snapshot;
  GTK_WINDOW_CLASS(class)->close_request = ha_window_close_request;

  g_type_ensure(HA_TYPE_START_PAGE);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/window.ui");
  gtk_widget_class_bind_template_child(widget_class, HaWindow, title);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, toasts);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, notice);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, notice_label);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, notice_button);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, pages);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, history_buttons);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, undo_button);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, redo_button);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, tutorial);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, guide);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, recent_menu);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, export_model_menu);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, sidebar);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, lower_pane);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, canvas_and_panes);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, panes);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, tabs);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, problems_page);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, run_controls);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, palette);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, canvas);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, inspector);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, sliders);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, plots);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, equations);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, causality);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, power);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, analysis);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, solvers);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, studies);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, problems);
  gtk_widget_class_bind_template_child(widget_class, HaWindow, text);
}

/* The stack would pass the focus from the text to whatever comes first on the next page. */
static void follow_pane(HaWindow *self) {
  GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
  if (!focus || gtk_widget_is_ancestor(focus, GTK_WIDGET(self->panes)))
    focus_canvas(self);
}

static void ha_window_init(HaWindow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  ha_window_install_actions(self);
  ha_window_install_opening(self);
  /* Nine tabs, each as wide as the widest, would not fit on a projector. */
  gtk_box_layout_set_homogeneous(GTK_BOX_LAYOUT(gtk_widget_get_layout_manager(self->tabs)), FALSE);
  /* A look at another pane leaves the keys with the canvas. */
  for (GtkWidget *tab = gtk_widget_get_first_child(self->tabs); tab;
       tab = gtk_widget_get_next_sibling(tab))
    gtk_widget_set_focus_on_click(tab, FALSE);
  g_signal_connect_object(self->panes, "notify::visible-child", G_CALLBACK(follow_pane), self,
                          G_CONNECT_SWAPPED);
  gtk_widget_grab_focus(gtk_stack_get_visible_child(self->pages));
}

HaWindow *ha_window_new(GtkApplication *application) {
  HaWindow *self = g_object_new(HA_TYPE_WINDOW, "application", application, NULL);
  /* In a group of its own, a window's dialogs do not block the other windows. */
  g_autoptr(GtkWindowGroup) group = gtk_window_group_new();
  gtk_window_group_add_window(group, GTK_WINDOW(self));
  return self;
}
