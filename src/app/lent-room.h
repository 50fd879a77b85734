/* While a strip shows beneath a scrolled window, the lower pane grows by as much as the strip would
 * cut off, and gives that back when it goes. */
#pragma once

#include <gtk/gtk.h>

/* It lasts as long as the strip. */
void ha_lend_room(GtkWidget *strip, GtkAdjustment *scrolled);
