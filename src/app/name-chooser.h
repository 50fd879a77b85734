/* A drop-down of a model's names, which keeps the user's choice while the list changes.
 *
 * Signal "chosen": the user has picked one. */
#pragma once

#include <adwaita.h>

#define HA_TYPE_NAME_CHOOSER (ha_name_chooser_get_type())
G_DECLARE_FINAL_TYPE(HaNameChooser, ha_name_chooser, HA, NAME_CHOOSER, AdwBin)

HaNameChooser *ha_name_chooser_new(const char *label);
/* What the user last picked, or NULL. The list may no longer hold it. */
const char *ha_name_chooser_get_wish(HaNameChooser *self);
void ha_name_chooser_show(HaNameChooser *self, char **names, const char *shown);

/* For any thread. `first` and then the others, each once, and no more than a list can take. Takes
 * both. */
GStrv ha_names_join(GStrv first, GStrv others);
/* The wish if it is among the names, else the first of them, if any. */
const char *ha_names_pick(char **names, const char *wish);
