#pragma once

#include <gtk/gtk.h>

/* Else scrolling a list of scales would change whichever value passed under the pointer. */
void ha_scale_ignore_wheel(GtkWidget *scale);
