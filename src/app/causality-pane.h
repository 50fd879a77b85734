/* Why the strokes are where they are: findings, a key to the marks, and every step. */
#pragma once

#include "app/session.h"

#include <adwaita.h>

#define HA_TYPE_CAUSALITY_PANE (ha_causality_pane_get_type())
G_DECLARE_FINAL_TYPE(HaCausalityPane, ha_causality_pane, HA, CAUSALITY_PANE, AdwBin)

GtkWidget *ha_causality_pane_new(HaSession *session);
