/* FMUs in the window: the actions win.import-fmu and win.allow-fmus. */
#pragma once

#include "app/window.h"

void ha_window_install_fmus(HaWindow *self);
/* After each study: has the model studied again when one of its FMUs is replaced. */
void ha_window_watch_fmus(HaWindow *self);
