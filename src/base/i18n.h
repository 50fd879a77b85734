/* Brings in _(), N_(), C_() and g_dngettext() for the project's text domain. */
#pragma once

#include "config.h"

#include <glib/gi18n-lib.h>

/* Takes up the user's language. HALFARROW_LOCALEDIR names catalogues that are not installed. */
void ha_use_locale(void);
