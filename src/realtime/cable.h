/* Frames over a UDP socket or a serial device. Nothing here blocks or allocates, and it uses libc
 * only. A call that fails leaves its reason in errno. */
#pragma once

#include "realtime/link-frame.h"

#include <netinet/in.h>

#define HA_CABLE_USUAL_BAUD 921600

enum { HA_CABLE_BUFFER_SIZE = 4096 };

typedef struct {
  union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
  };
  socklen_t size;
} HaAddress;

/* PORT, which is on the loopback interface, or ADDRESS:PORT, as in 192.0.2.7:5005 or [::1]:5005. No
 * name is looked up. */
bool ha_address_parse(const char *text, HaAddress *address);
int ha_address_port(const HaAddress *address);

/* These three give a descriptor, or -1. This one hears `peer` alone; `own_port` may be 0. */
int ha_cable_connect(const HaAddress *peer, int own_port);
/* Hears anyone at `address`, which gets the port that was chosen if it had 0. */
int ha_cable_listen(HaAddress *address);
/* Raw, with 8 bits, no parity, one stop bit and no flow control. ENOTTY if it is no such device. */
int ha_cable_open_serial(const char *path, int baud);
bool ha_cable_has_baud(int baud);

typedef struct {
  int fd;
  bool is_stream;
  HaAddress sender; /* of the last datagram, to which the next one goes */
  /* The rest is for a stream. */
  bool in_garbage;
  size_t first, end; /* what is left of `received` */
  size_t n_unsent;
  uint8_t received[HA_CABLE_BUFFER_SIZE], unsent[HA_LINK_FRAME_SIZE(HA_LINK_MOST_VALUES)];
} HaCable;

typedef enum {
  HA_CABLE_DONE,
  HA_CABLE_IDLE,      /* nothing has come, or the frame could not go */
  HA_CABLE_MALFORMED, /* something has come, and was dropped */
  HA_CABLE_BROKEN,
} HaCableResult;

/* The descriptor is borrowed. */
void ha_cable_init(HaCable *cable, int fd);
HaCableResult ha_cable_send(HaCable *cable, const HaLinkFrame *frame);
/* Takes the next frame, which must have `count` values. */
HaCableResult ha_cable_receive(HaCable *cable, int count, HaLinkFrame *frame);
