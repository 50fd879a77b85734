#include "realtime/cable.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

static void set_port(HaAddress *address, int port) {
  *(address->any.sa_family == AF_INET ? &address->v4.sin_port : &address->v6.sin6_port) =
      htons(port);
}

int ha_address_port(const HaAddress *address) {
  return ntohs(address->any.sa_family == AF_INET ? address->v4.sin_port : address->v6.sin6_port);
}

static bool parse_host(const char *text, size_t length, HaAddress *address) {
  char host[INET6_ADDRSTRLEN] = "";
  const bool bracketed = length > 2 && text[0] == '[' && text[length - 1] == ']';
  if (length >= sizeof host)
    return false;
  memcpy(host, text + bracketed, bracketed ? length - 2 : length);
  if (!bracketed)
    return strcmp(host, "localhost") == 0 || inet_pton(AF_INET, host, &address->v4.sin_addr) == 1;
  *address = (HaAddress){.v6.sin6_family = AF_INET6, .size = sizeof address->v6};
  return inet_pton(AF_INET6, host, &address->v6.sin6_addr) == 1;
}

bool ha_address_parse(const char *text, HaAddress *address) {
  *address = (HaAddress){.v4 = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)},
                         .size = sizeof address->v4};
  const char *colon = strrchr(text, ':'), *digits = colon ? colon + 1 : text;
  const long port = strtol(digits, NULL, 10);
  if (!*digits || digits[strspn(digits, "0123456789")] || port > UINT16_MAX ||
      (colon && !parse_host(text, colon - text, address)))
    return false;
  set_port(address, (int)port);
  return true;
}

static int keep_if(bool good, int fd) {
  if (good)
    return fd;
  const int reason = errno;
  close(fd);
  errno = reason;
  return -1;
}

int ha_cable_listen(HaAddress *address) {
  const int fd = socket(address->any.sa_family, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  if (fd < 0)
    return -1;
  return keep_if(bind(fd, &address->any, address->size) == 0 &&
                     getsockname(fd, &address->any, &address->size) == 0,
                 fd);
}

/* The socket is open to the network only if the peer is out there. */
static HaAddress facing(const HaAddress *peer, int port) {
  HaAddress own = *peer;
  if (peer->any.sa_family == AF_INET) {
    bool is_local = ntohl(peer->v4.sin_addr.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    own.v4.sin_addr.s_addr = htonl(is_local ? INADDR_LOOPBACK : INADDR_ANY);
  } else if (!IN6_IS_ADDR_LOOPBACK(&peer->v6.sin6_addr)) {
    own.v6.sin6_addr = in6addr_any;
  }
  set_port(&own, port);
  return own;
}

int ha_cable_connect(const HaAddress *peer, int own_port) {
  HaAddress own = facing(peer, own_port);
  const int fd = ha_cable_listen(&own);
  return fd < 0 ? -1 : keep_if(connect(fd, &peer->any, peer->size) == 0, fd);
}

static speed_t speed_of(int baud) {
  static const struct {
    int baud;
    speed_t speed;
  } SPEEDS[] = {{9600, B9600},      {19200, B19200},     {38400, B38400},     {57600, B57600},
                {115200, B115200},  {230400, B230400},   {460800, B460800},   {500000, B500000},
                {921600, B921600},  {1000000, B1000000}, {2000000, B2000000}, {3000000, B3000000},
                {4000000, B4000000}};
  for (size_t i = 0; i < sizeof SPEEDS / sizeof *SPEEDS; i++)
    if (SPEEDS[i].baud == baud)
      return SPEEDS[i].speed;
  return B0;
}

bool ha_cable_has_baud(int baud) {
  return speed_of(baud) != B0;
}

static bool make_raw(int fd, int baud) {
  struct termios mode;
  if (tcgetattr(fd, &mode) != 0)
    return false;
  cfmakeraw(&mode);
  mode.c_iflag &= ~(IXOFF | IXANY);
  mode.c_cflag = (mode.c_cflag & ~(CSTOPB | CRTSCTS)) | CLOCAL | CREAD;
  return cfsetspeed(&mode, speed_of(baud)) == 0 && tcsetattr(fd, TCSANOW, &mode) == 0 &&
         tcflush(fd, TCIFLUSH) == 0;
}

int ha_cable_open_serial(const char *path, int baud) {
  if (!ha_cable_has_baud(baud)) {
    errno = EINVAL;
    return -1;
  }
  const int fd = open(path, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
  return fd < 0 ? -1 : keep_if(make_raw(fd, baud), fd);
}
