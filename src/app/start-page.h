/* What a window shows before it has a model: New, Open, recent models and the examples. The key of
 * an element starts a new model with it. */
#pragma once

#include <adwaita.h>

#define HA_TYPE_START_PAGE (ha_start_page_get_type())
G_DECLARE_FINAL_TYPE(HaStartPage, ha_start_page, HA, START_PAGE, AdwBin)
