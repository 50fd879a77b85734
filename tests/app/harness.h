/* Drives the real window. It runs inside the test's process, on an Xvfb of its own, while xdotool
 * sends pointer and key events through the X server; so a test finds places by asking the widgets.
 *
 * Every function that sends events returns when they have been handled and the windows laid out
 * again. For what happens on other threads, use HA_WAIT_UNTIL. */
#pragma once

#include "app/window.h"

/* In place of g_test_init() and g_test_run(). Tests run in an empty folder, which is also HOME. */
void ha_harness_init(int *argc, char ***argv);
int ha_harness_run(void);

GtkApplication *ha_harness_application(void);
/* As `halfarrow` does: a window with the start page. */
HaWindow *ha_harness_start(void);
/* As `halfarrow FILE` does, having written `text` there unless it is NULL. Waits for the study. */
HaWindow *ha_harness_open(const char *file, const char *text);
/* Ends a test: destroys every window, with no questions. */
void ha_harness_close_all(void);

/* Runs the main loop until the condition holds. Fails, naming it, if it never does. */
#define HA_WAIT_UNTIL(condition)                                                                   \
  for (gint64 since_ = g_get_monotonic_time(); !(condition);)                                      \
  ha_harness_wait_a_little(since_, G_STRLOC ": " #condition)
void ha_harness_wait_a_little(gint64 since, const char *what);
void ha_harness_settle(void);
/* Waits until the study is that of the document as it is now. */
HaStudy *ha_harness_study(HaWindow *window);

/* These look among the widgets that are on the screen within `root`, and give NULL for none. */
gpointer ha_harness_find_type(gpointer root, GType type);
gpointer ha_harness_find_label(gpointer root,
                               const char *text);               /* all its text, without mnemonic */
gpointer ha_harness_find_text(gpointer root, const char *part); /* a label or entry that holds it */
gpointer ha_harness_find_tooltip(gpointer root, const char *part);
gpointer ha_harness_find_action(gpointer root, const char *action);
/* The dialog or file chooser that is up over `parent`, or NULL. */
GtkWindow *ha_harness_find_dialog(gpointer parent);
/* Waits for it. */
GtkWindow *ha_harness_dialog(gpointer parent);

/* Keys go to the window that holds `widget`, and there to whatever has the focus. They are named
 * as xdotool names them, with spaces between: "ctrl+s", "1 e r i c". */
void ha_harness_keys(gpointer widget, const char *keys);
void ha_harness_type(gpointer widget, const char *text);

/* Places are in the widget's own coordinates. */
void ha_harness_point(gpointer widget, double x, double y);
void ha_harness_click(gpointer widget); /* its middle */
void ha_harness_click_at(gpointer widget, double x, double y);
void ha_harness_drag(gpointer widget, double from_x, double from_y, double to_x, double to_y);
/* Anything else, with spaces between the words: "click --repeat 2 1", "keydown shift". */
void ha_harness_xdotool(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Waits for the file chooser over `window`, types the whole path of `file`, and accepts. */
void ha_harness_choose_file(gpointer window, const char *file);
/* Waits for a dialog over `window`, and clicks the button with this label. */
void ha_harness_answer(gpointer window, const char *label);

/* Saves a picture of the screen as NAME.png in the folder $HA_SCREENSHOTS, if that is set. */
void ha_harness_screenshot(const char *name);
