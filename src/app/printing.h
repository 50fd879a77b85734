/* A model on one page: its title, its graph, and its charts. */
#pragma once

#include "draw/picture.h"

#include <gtk/gtk.h>

/* Shows the print dialog. Takes the pictures, either of which may be NULL. */
void ha_print_page(GtkWindow *window, const char *title, HaPicture *graph, HaPicture *charts);
