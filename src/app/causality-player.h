/* The steps of a study's causality, with buttons that play them on the canvas. */
#pragma once

#include "app/session.h"

#include <adwaita.h>

#define HA_TYPE_CAUSALITY_PLAYER (ha_causality_player_get_type())
G_DECLARE_FINAL_TYPE(HaCausalityPlayer, ha_causality_player, HA, CAUSALITY_PLAYER, AdwBin)

GtkWidget *ha_causality_player_new(HaSession *session);
