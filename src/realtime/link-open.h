/* Opens a link from what the user typed. Only a start of a run calls these. Each gives a
 * descriptor, or -1; the error is G_IO_ERROR_INVALID_ARGUMENT if the text is at fault. */
#pragma once

#include <gio/gio.h>

/* `own_port` may be NULL. */
int ha_link_open_udp(const char *peer, const char *own_port, GError **error);
/* `baud` may be NULL. `rate` receives its value. */
int ha_link_open_serial(const char *device, const char *baud, int *rate, GError **error);
