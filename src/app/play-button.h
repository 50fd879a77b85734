#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

/* Makes the button offer Pause while something plays, and else Play. */
void ha_play_button_show(GtkButton *button, bool playing);
