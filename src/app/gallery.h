/* A card for each example, in a row for each group. */
#pragma once

#include <gtk/gtk.h>

#define HA_TYPE_GALLERY (ha_gallery_get_type())
G_DECLARE_FINAL_TYPE(HaGallery, ha_gallery, HA, GALLERY, GtkGrid)

/* Shows one in a dialog, which closes when an example is chosen for `window`. */
void ha_gallery_present(GtkApplicationWindow *window);
