/* The models last opened or saved, unless the desktop's file history is switched off. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

void ha_recent_add(const char *path);
/* Has `fill` put the paths of those that still exist, the latest first, into the object `view`:
 * now, and whenever they change while it lives. */
typedef void (*HaRecentFill)(gpointer view, GStrv paths);
void ha_recent_follow(gpointer view, guint most, HaRecentFill fill);

/* The file's name without .bgraph. */
char *ha_describe_file(const char *path);
/* The folder that it is in, with ~ for the home folder. */
char *ha_describe_folder(const char *path);
