/* The running program: its windows, and the commands that belong to none of them. */
#pragma once

#include <adwaita.h>

#define HA_TYPE_APPLICATION (ha_application_get_type())
G_DECLARE_FINAL_TYPE(HaApplication, ha_application, HA, APPLICATION, AdwApplication)

HaApplication *ha_application_new(void);
