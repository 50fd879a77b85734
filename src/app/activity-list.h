/* The elements of a run by their activity, and what there is to say about its accounts. */
#pragma once

#include "analysis/energy.h"
#include "app/session.h"

#define HA_TYPE_ACTIVITY_LIST (ha_activity_list_get_type())
G_DECLARE_FINAL_TYPE(HaActivityList, ha_activity_list, HA, ACTIVITY_LIST, GtkBox)

GtkWidget *ha_activity_list_new(HaSession *session);
/* The energy is borrowed, until the next. */
void ha_activity_list_show(HaActivityList *self, const HaEnergy *energy);
