/* Precompiled for the folders below the application. */
#include <gio/gio.h>
#include <math.h>
