/* A small chart of a formula in t. */
#pragma once

#include "model/probe.h"

#include <gtk/gtk.h>

#define HA_TYPE_PREVIEW (ha_preview_get_type())
G_DECLARE_FINAL_TYPE(HaPreview, ha_preview, HA, PREVIEW, GtkListBoxRow)

/* With `probe` NULL it is empty. */
void ha_preview_show(HaPreview *self, HaProbe *probe, double start, double stop);
