#include "realtime/link-open.h"

#include "base/i18n.h"
#include "realtime/cable.h"

#include <errno.h>

static int refuse(GError **error, GIOErrorEnum code, char *message) {
  g_autofree char *valid = g_utf8_make_valid(message, -1);
  g_set_error_literal(error, G_IO_ERROR, code, valid);
  g_free(message);
  return -1;
}

int ha_link_open_udp(const char *peer, const char *own_port, GError **error) {
  HaAddress address;
  guint64 port = 0;
  if (!ha_address_parse(peer, &address) || ha_address_port(&address) == 0)
    return refuse(error, G_IO_ERROR_INVALID_ARGUMENT,
                  g_strdup_printf(_("“%s” is not a port or an address. Write 5005 for a controller "
                                    "on this computer, or 192.0.2.7:5005 for one elsewhere."),
                                  peer));
  if (own_port && !g_ascii_string_to_unsigned(own_port, 10, 1, G_MAXUINT16, &port, NULL))
    return refuse(
        error, G_IO_ERROR_INVALID_ARGUMENT,
        g_strdup_printf(_("“%s” is not a port. Write a number from 1 to 65535."), own_port));
  const int fd = ha_cable_connect(&address, (int)port);
  if (fd >= 0)
    return fd;
  const char *reason = g_strerror(errno);
  return refuse(error, G_IO_ERROR_FAILED,
                g_strdup_printf(_("The link to “%s” cannot be opened: %s."), peer, reason));
}

static char *describe_serial_failure(const char *device, int code) {
  if (code == ENOTTY)
    return g_strdup_printf(_("“%s” is not a serial device. Those have names like /dev/ttyUSB0."),
                           device);
  if (code == EACCES)
    return g_strdup_printf(
        _("You may not use “%s”. On most systems, that takes membership of the group “dialout”."),
        device);
  return g_strdup_printf(_("The link to “%s” cannot be opened: %s."), device, g_strerror(code));
}

int ha_link_open_serial(const char *device, const char *baud, int *rate, GError **error) {
  guint64 number = HA_CABLE_USUAL_BAUD;
  if (baud && !(g_ascii_string_to_unsigned(baud, 10, 1, G_MAXINT, &number, NULL) &&
                ha_cable_has_baud((int)number)))
    return refuse(error, G_IO_ERROR_INVALID_ARGUMENT,
                  g_strdup_printf(_("“%s” is not a standard baud rate, such as 115200, 460800, "
                                    "921600 or 2000000."),
                                  baud));
  *rate = (int)number;
  const int fd = ha_cable_open_serial(device, *rate);
  return fd >= 0 ? fd : refuse(error, G_IO_ERROR_FAILED, describe_serial_failure(device, errno));
}
