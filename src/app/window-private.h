/* Shared by window.c (the parts) and the window-*.c files. */
#pragma once

#include "app/draft.h"
#include "app/window.h"

struct _HaWindow {
  AdwApplicationWindow parent_instance;

  /* Owned; NULL while the start page shows. */
  HaSession *session;
  HaSimulation *simulation;
  char *name; /* for the title and the chooser, as long as the model has no file */

  GtkFileChooserNative *chooser; /* owned, while it is up */
  GtkWindow *dialog;             /* weak: a question or a failure that awaits an answer */
  bool close_after_save;
  char *settled_text; /* the focused entry's, when it got the focus or the document last changed */
  AdwToast *toast;    /* weak */
  bool divided;       /* the canvas has been given its share of the height */

  HaDraft *draft; /* owned, while there is unsaved work */
  guint draft_timer;
  bool draft_outdated, draft_failed;
  GList *abandoned; /* of HaDraft, owned: the first is being offered */

  char *fingerprint; /* of the file as it was opened or saved; NULL if there was none */
  GFileMonitor *monitor;
  guint settling_timer;

  /* From the template. */
  GtkWidget *notice;
  GtkLabel *notice_label;
  GtkButton *notice_button;
  AdwWindowTitle *title;
  AdwToastOverlay *toasts;
  GtkStack *pages;
  GMenu *export_model_menu, *recent_menu;
  GtkWidget *history_buttons, *undo_button, *redo_button, *sidebar, *lower_pane, *tabs;
  GtkPaned *canvas_and_panes;
  AdwViewStack *panes;
  AdwViewStackPage *problems_page;
  AdwBin *tutorial, *guide;
  AdwBin *run_controls, *palette, *canvas, *inspector, *sliders;
  AdwBin *plots, *equations, *causality, *power, *analysis, *solvers, *studies, *problems, *text;
};

/* Takes the document, and shows it here if this window holds no work, else in a new one. Returns
 * the window that shows it. */
HaWindow *ha_window_present_document(HaWindow *self, HaDocument *document, const char *name);
/* Takes the document, in the place of whatever the window holds. */
void ha_window_set_document(HaWindow *self, HaDocument *document, const char *name);
/* The file's name without .bgraph, or what stands for it. */
char *ha_window_dup_name(HaWindow *self);
void ha_window_say(HaWindow *self, const char *message);
/* Has an entry that is being typed in hand its text to the document. */
void ha_window_finish_typing(HaWindow *self);

void ha_window_install_actions(HaWindow *self);
void ha_window_settle_typing(HaWindow *self);
/* The one place that decides what is enabled. */
void ha_window_update_actions(HaWindow *self);

void ha_window_install_exports(HaWindow *self);
/* The part of that which also follows the simulation and the scope. */
void ha_window_update_exports(HaWindow *self);

void ha_window_install_lessons(HaWindow *self);
/* Ends the tutorial and an example's guide, as their model goes. */
void ha_window_drop_lessons(HaWindow *self);
/* The tutorial's ring, over all else. */
void ha_window_draw_pointer(HaWindow *self, GtkSnapshot *snapshot);

void ha_window_install_opening(HaWindow *self);
void ha_window_choose_and_open(HaWindow *self);
void ha_window_save(HaWindow *self);
void ha_window_save_as(HaWindow *self);
/* Asks about unsaved work. True if the window must stay for now. */
bool ha_window_hold_close(HaWindow *self);
/* The window that has this file open, or NULL. */
HaWindow *ha_window_find_holder(HaWindow *self, const char *path);
/* `answered` gets the window, the response and the dialog, which it must first release. */
AdwMessageDialog *ha_window_new_question(HaWindow *self, const char *heading, const char *body,
                                         GCallback answered);
void ha_window_release_dialog(HaWindow *self, GtkWindow *dialog);

/* After each change: has the draft written soon, or removes it if all is saved. */
void ha_window_keep_draft(HaWindow *self);
void ha_window_discard_draft(HaWindow *self);

/* Watches the model's file, which should have this fingerprint, or with NULL not exist. */
void ha_window_watch_file(HaWindow *self, const char *fingerprint);
/* The same, for a file that holds just what the window does. */
void ha_window_match_file(HaWindow *self);
void ha_window_unwatch_file(HaWindow *self);
/* Shows or hides the notice of a change. */
void ha_window_check_file(HaWindow *self);
/* Whether saving would replace what another program wrote. */
bool ha_window_would_overwrite(HaWindow *self);
void ha_window_reload(HaWindow *self);
