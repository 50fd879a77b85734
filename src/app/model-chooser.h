/* A modal file chooser for models, not yet shown. */
#pragma once

#include <gtk/gtk.h>

/* It starts in the folder of the file `near`, which may be NULL. */
GtkFileChooserNative *ha_model_chooser_new(GtkWindow *parent, const char *title,
                                           GtkFileChooserAction action, const char *near);
