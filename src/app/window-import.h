/* Opens a Modelica file as a new model, which is translated on a worker thread. */
#pragma once

#include "app/window.h"

void ha_window_import(HaWindow *self, const char *path);
/* window-files.c: asks for the file first. */
void ha_window_choose_and_import(HaWindow *self);
