/* Precompiled for the application. */
#include <adwaita.h>
#include <math.h>
