#include "app/tutorial.h"

#include "base/i18n.h"

enum { PRIVATE_FOLDER = 0700 };

struct _HaTutorial {
  AdwBin parent_instance;
  HaTutorialStage stage;
  HaTutorialStep *step;

  GtkLabel *title, *count, *instruction, *explanation;
  GtkWidget *examples_button;
};

G_DEFINE_FINAL_TYPE(HaTutorial, ha_tutorial, ADW_TYPE_BIN)

static void show_step(HaTutorial *self) {
  const HaTutorialStep *step = self->step;
  g_autofree char *count = g_strdup_printf(
      _("Step %u of %u"), MIN(step->n_done + 1, HA_TUTORIAL_N_STEPS), (guint)HA_TUTORIAL_N_STEPS);
  gtk_label_set_text(self->count, count);
  gtk_label_set_text(self->title, step->title);
  gtk_label_set_text(self->instruction, step->instruction);
  gtk_label_set_text(self->explanation, step->explanation);
  gtk_widget_set_visible(GTK_WIDGET(self->count), step->task != HA_TASK_NONE);
  gtk_widget_set_visible(self->examples_button, step->task == HA_TASK_NONE);
  /* The ring is drawn with the window, which this draws again too. */
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void uncover_controls(HaTutorial *self) {
  GtkRoot *window = gtk_widget_get_root(GTK_WIDGET(self));
  HaTask task = self->step->task;
  if (window && task == HA_TASK_PLOT)
    gtk_widget_activate_action(GTK_WIDGET(self), "win.show-pane", "s", "plots");
  if (window && task == HA_TASK_SLIDE)
    g_action_group_change_action_state(G_ACTION_GROUP(window), "show-sidebar",
                                       g_variant_new_boolean(TRUE));
}

/* A value applies with each key, and half of one is neither a step done nor a mistake. */
static bool is_typing_value(HaTutorial *self) {
  GtkRoot *window = gtk_widget_get_root(GTK_WIDGET(self));
  GtkWidget *focus = window ? gtk_root_get_focus(window) : NULL;
  return GTK_IS_TEXT(focus) && gtk_widget_is_ancestor(focus, self->stage.inspector);
}

/* Once all is done, the model is the user's to change. */
static void follow(HaTutorial *self) {
  if (self->step->task == HA_TASK_NONE)
    return;
  HaSession *session = ha_canvas_get_session(self->stage.canvas);
  const HaStudy *study = ha_session_is_studying(session) ? NULL : ha_session_get_study(session);
  g_autoptr(HaTutorialStep) step = ha_tutorial_step_new(ha_session_get_document(session), study);
  /* Only the study can tell that the whole cart runs. */
  if (step->is_drawn && (!study || (self->step->is_drawn && is_typing_value(self))))
    return;
  bool is_new = self->step->task != step->task;
  ha_tutorial_step_free(self->step);
  self->step = g_steal_pointer(&step);
  show_step(self);
  if (is_new)
    uncover_controls(self);
}

static void ha_tutorial_root(GtkWidget *widget) {
  GTK_WIDGET_CLASS(ha_tutorial_parent_class)->root(widget);
  g_signal_connect_swapped(gtk_widget_get_root(widget), "notify::focus-widget", G_CALLBACK(follow),
                           widget);
}

static void ha_tutorial_unroot(GtkWidget *widget) {
  g_signal_handlers_disconnect_by_func(gtk_widget_get_root(widget), follow, widget);
  GTK_WIDGET_CLASS(ha_tutorial_parent_class)->unroot(widget);
}

static void ha_tutorial_finalize(GObject *object) {
  g_clear_pointer(&HA_TUTORIAL(object)->step, ha_tutorial_step_free);
  G_OBJECT_CLASS(ha_tutorial_parent_class)->finalize(object);
}

static void ha_tutorial_class_init(HaTutorialClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ha_tutorial_finalize;
  widget_class->root = ha_tutorial_root;
  widget_class->unroot = ha_tutorial_unroot;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_STATUS);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/tutorial.ui");
  gtk_widget_class_bind_template_child(widget_class, HaTutorial, title);
  gtk_widget_class_bind_template_child(widget_class, HaTutorial, count);
  gtk_widget_class_bind_template_child(widget_class, HaTutorial, instruction);
  gtk_widget_class_bind_template_child(widget_class, HaTutorial, explanation);
  gtk_widget_class_bind_template_child(widget_class, HaTutorial, examples_button);
}

static void ha_tutorial_init(HaTutorial *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *ha_tutorial_new(const HaTutorialStage *stage) {
  HaTutorial *self = g_object_new(HA_TYPE_TUTORIAL, NULL);
  HaSession *session = ha_canvas_get_session(stage->canvas);
  self->stage = *stage;
  g_signal_connect_object(session, "document-changed", G_CALLBACK(follow), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(session, "study-changed", G_CALLBACK(follow), self, G_CONNECT_SWAPPED);
  self->step = ha_tutorial_step_new(ha_session_get_document(session), NULL);
  show_step(self);
  return GTK_WIDGET(self);
}

bool ha_tutorial_get_place(HaTutorial *self, graphene_rect_t *place) {
  GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self)));
  return ha_tutorial_locate(self->step, &self->stage, window, place);
}

/* Where the mark cannot be written, the offer is made again at the next start. */
bool ha_tutorial_claim_first_run(void) {
  g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "halfarrow", NULL);
  g_autofree char *mark = g_build_filename(folder, "tutorial-offered", NULL);
  if (g_file_test(mark, G_FILE_TEST_EXISTS))
    return false;
  if (g_mkdir_with_parents(folder, PRIVATE_FOLDER) == 0)
    g_file_set_contents(mark, "", 0, NULL);
  return true;
}
