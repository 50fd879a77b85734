#include "realtime/cable.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

void ha_cable_init(HaCable *cable, int fd) {
  int type = 0;
  socklen_t size = sizeof type;
  getsockopt(fd, SOL_SOCKET, SO_TYPE, &type, &size);
  fcntl(fd, F_SETFL, fcntl(fd, F_GETFL) | O_NONBLOCK);
  *cable = (HaCable){.fd = fd, .is_stream = type != SOCK_DGRAM};
}

/* A peer that is not there yet, or out of reach for the moment, only loses frames. */
static HaCableResult judge_error(void) {
  bool passes = errno == EAGAIN || errno == EINTR || errno == ENOBUFS || errno == ECONNREFUSED ||
                errno == EHOSTUNREACH || errno == ENETUNREACH;
  return passes ? HA_CABLE_IDLE : HA_CABLE_BROKEN;
}

static HaCableResult write_unsent(HaCable *cable) {
  if (cable->n_unsent == 0)
    return HA_CABLE_DONE;
  const ssize_t written = write(cable->fd, cable->unsent, cable->n_unsent);
  if (written < 0)
    return judge_error();
  cable->n_unsent -= written;
  memmove(cable->unsent, cable->unsent + written, cable->n_unsent);
  return cable->n_unsent ? HA_CABLE_IDLE : HA_CABLE_DONE;
}

/* A frame that has begun to go is finished before another, so a full line loses whole frames. */
static HaCableResult send_to_stream(HaCable *cable, const HaLinkFrame *frame) {
  const HaCableResult earlier = write_unsent(cable);
  if (earlier != HA_CABLE_DONE)
    return earlier;
  cable->n_unsent = ha_link_frame_write(frame, cable->unsent);
  return write_unsent(cable) == HA_CABLE_BROKEN ? HA_CABLE_BROKEN : HA_CABLE_DONE;
}

HaCableResult ha_cable_send(HaCable *cable, const HaLinkFrame *frame) {
  if (cable->is_stream)
    return send_to_stream(cable, frame);
  const size_t size = ha_link_frame_write(frame, cable->unsent);
  const struct sockaddr *to = cable->sender.size ? &cable->sender.any : NULL;
  return sendto(cable->fd, cable->unsent, size, 0, to, cable->sender.size) < 0 ? judge_error()
                                                                               : HA_CABLE_DONE;
}

/* After a fault the search goes on from the very next byte, as a good frame may begin within what
 * seemed a bad one. A stretch of garbage counts once, and once more for each “HA” in it. */
static HaCableResult scan(HaCable *cable, int count, HaLinkFrame *frame) {
  const size_t size = HA_LINK_FRAME_SIZE(count);
  while (cable->first < cable->end) {
    const uint8_t *bytes = cable->received + cable->first;
    const size_t left = cable->end - cable->first;
    if (left < size && ha_link_frame_may_begin(bytes, left, count))
      break;
    if (left >= size && ha_link_frame_read(bytes, size, count, frame)) {
      cable->first += size;
      cable->in_garbage = false;
      return HA_CABLE_DONE;
    }
    const bool is_new = !cable->in_garbage || (left >= 2 && ha_link_frame_may_begin(bytes, 2, 0));
    cable->first++;
    cable->in_garbage = true;
    if (is_new)
      return HA_CABLE_MALFORMED;
  }
  return HA_CABLE_IDLE;
}

static HaCableResult receive_from_stream(HaCable *cable, int count, HaLinkFrame *frame) {
  const HaCableResult buffered = scan(cable, count, frame);
  if (buffered != HA_CABLE_IDLE)
    return buffered;
  cable->end -= cable->first;
  memmove(cable->received, cable->received + cable->first, cable->end);
  cable->first = 0;
  const ssize_t size =
      read(cable->fd, cable->received + cable->end, sizeof cable->received - cable->end);
  if (size == 0)
    errno = EPIPE;
  if (size <= 0)
    return judge_error();
  cable->end += size;
  return scan(cable, count, frame);
}

HaCableResult ha_cable_receive(HaCable *cable, int count, HaLinkFrame *frame) {
  if (cable->is_stream)
    return receive_from_stream(cable, count, frame);
  HaAddress sender = {.size = sizeof sender.v6};
  const ssize_t size =
      recvfrom(cable->fd, cable->received, sizeof cable->received, 0, &sender.any, &sender.size);
  if (size < 0)
    return judge_error();
  cable->sender = sender;
  return ha_link_frame_read(cable->received, size, count, frame) ? HA_CABLE_DONE
                                                                 : HA_CABLE_MALFORMED;
}
