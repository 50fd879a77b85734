/* The small controls that the forms of sweeps and fits are made of. */
#pragma once

#include "app/session.h"

/* Gives it a tooltip and an accessible name, and returns it. */
GtkWidget *ha_control_named(GtkWidget *control, const char *name);
/* A label that gives way when room is short. */
GtkWidget *ha_control_caption(const char *text);
GtkWidget *ha_control_flat_button(const char *icon, const char *label);
GtkWidget *ha_control_remove_button(const char *name);
/* A row of those widgets, which end with NULL. */
GtkWidget *ha_control_row(GtkWidget *first, ...) G_GNUC_NULL_TERMINATED;

/* A drop-down of names, searchable if they are many. It calls `changed` with `owner` when the user
 * chooses another. */
GtkWidget *ha_picker_new(const char *title, void (*changed)(gpointer owner), gpointer owner);
/* Chooses `wanted`, or if that is NULL what was chosen before, or else the first. A choice that is
 * not among the names stays, after them: it is never swapped for another unasked. */
void ha_picker_set(GtkWidget *picker, const char *const *names, const char *wanted);
/* NULL if there are no names. */
const char *ha_picker_get(GtkWidget *picker);
guint ha_picker_get_index(GtkWidget *picker);

/* Asks for a CSV file to read. `take` is not called if `owner`, a widget, has gone. */
void ha_choose_data(GtkWidget *owner, HaSession *session, const char *title,
                    void (*take)(gpointer owner, const char *path));

/* On a worker: the study of a snapshot, or NULL with the reason if it cannot run. */
HaStudy *ha_study_to_run(const HaDocument *document, GError **error);
