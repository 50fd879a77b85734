/* A PI speed controller for the motor example, as the other end of a real-time link: it gets the
 * speed and answers with the voltage. It uses libc only, and is meant to be copied and changed. */
#include "realtime/cable.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char USAGE[] =
    "Usage: halfarrow-motor-controller LINK [OPTION...]\n"
    "\n"
    "Holds the speed of Halfarrow's motor example. LINK is one of:\n"
    "  --udp [ADDRESS:]PORT  Listen there; on this computer only, without an address\n"
    "  --serial DEVICE       Use a serial device\n"
    "  --fd N                Use a socket or a terminal that is already open\n"
    "\n"
    "Options:\n"
    "  --baud N              The serial rate (921600)\n"
    "  --target X            The speed to hold, in rad/s (100)\n"
    "  --kp X, --ki X        The gains, in V.s/rad (0.1) and V/rad (1.5)\n"
    "  --once                End with the first run, instead of waiting for the next\n";

enum { EXIT_BAD_CALL = 2 };

typedef struct {
  double target, kp, ki;
  bool running;
  double integral;
  HaLinkFrame answer; /* the last one */
} Controller;

/* The time comes from the frame, so a frame that is lost only makes one sample longer. */
static void control(Controller *self, const HaLinkFrame *outputs) {
  const double error = self->target - outputs->values[0];
  self->integral = self->running ? self->integral + error * (outputs->time - self->answer.time) : 0;
  self->running = true;
  self->answer = (HaLinkFrame){.kind = HA_LINK_INPUTS,
                               .count = 1,
                               .sequence = outputs->sequence,
                               .time = outputs->time,
                               .values = {self->kp * error + self->ki * self->integral}};
}

/* Whether to answer. A frame that is sent again gets the same answer again. */
static bool hear(Controller *self, const HaLinkFrame *outputs) {
  const uint32_t ahead = outputs->sequence - self->answer.sequence;
  const bool is_older = ahead > INT32_MAX;
  if (outputs->kind == HA_LINK_LAST_OUTPUTS || (is_older && outputs->sequence == 0))
    self->running = false;
  if (outputs->kind != HA_LINK_OUTPUTS || (self->running && is_older))
    return false;
  if (!self->running || ahead > 0)
    control(self, outputs);
  return true;
}

/* False if the link breaks. */
static bool serve(Controller *self, int fd, bool once) {
  static HaCable cable;
  ha_cable_init(&cable, fd);
  for (;;) {
    HaLinkFrame outputs;
    const HaCableResult result = ha_cable_receive(&cable, 1, &outputs);
    if (result == HA_CABLE_BROKEN)
      return false;
    if (result == HA_CABLE_IDLE)
      poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, -1);
    if (result != HA_CABLE_DONE)
      continue;
    if (hear(self, &outputs) && ha_cable_send(&cable, &self->answer) == HA_CABLE_BROKEN)
      return false;
    if (once && outputs.kind == HA_LINK_LAST_OUTPUTS)
      return true;
  }
}

typedef struct {
  const char *udp, *serial;
  double fd, baud;
  bool once;
  Controller controller;
} Call;

static bool read_option(Call *call, const char *flag, const char *text) {
  const struct {
    const char *flag, **text;
    double *number;
  } options[] = {{"--udp", &call->udp, NULL},
                 {"--serial", &call->serial, NULL},
                 {"--fd", NULL, &call->fd},
                 {"--baud", NULL, &call->baud},
                 {"--target", NULL, &call->controller.target},
                 {"--kp", NULL, &call->controller.kp},
                 {"--ki", NULL, &call->controller.ki}};
  for (size_t i = 0; text && i < sizeof options / sizeof *options; i++) {
    if (strcmp(flag, options[i].flag) != 0)
      continue;
    if (options[i].text) {
      *options[i].text = text;
      return true;
    }
    char *end = NULL;
    *options[i].number = strtod(text, &end);
    return end != text && !*end && fabs(*options[i].number) < INT_MAX;
  }
  return false;
}

static bool read_call(Call *call, char **words) {
  while (*words) {
    if (strcmp(*words, "--once") == 0) {
      call->once = true;
      words++;
    } else if (read_option(call, words[0], words[1])) {
      words += 2;
    } else {
      return false;
    }
  }
  return !!call->udp + !!call->serial + (call->fd >= 0) == 1;
}

static int open_link(const Call *call) {
  if (!call->udp)
    return call->serial ? ha_cable_open_serial(call->serial, (int)call->baud) : (int)call->fd;
  HaAddress address;
  errno = EINVAL;
  const int fd = ha_address_parse(call->udp, &address) ? ha_cable_listen(&address) : -1;
  if (fd >= 0)
    fprintf(stderr, "Listening on port %d\n", ha_address_port(&address));
  return fd;
}

int main(int argc, char **argv) {
  Call call = {
      .fd = -1, .baud = HA_CABLE_USUAL_BAUD, .controller = {.target = 100, .kp = 0.1, .ki = 1.5}};
  if (argc == 2 && strcmp(argv[1], "--help") == 0)
    return fputs(USAGE, stdout) < 0;
  if (argc < 2 || !read_call(&call, argv + 1)) {
    fputs(USAGE, stderr);
    return EXIT_BAD_CALL;
  }
  const int fd = open_link(&call);
  if (fd >= 0 && serve(&call.controller, fd, call.once))
    return EXIT_SUCCESS;
  perror(fd < 0 ? "halfarrow-motor-controller: the link cannot be opened"
                : "halfarrow-motor-controller: the link broke");
  return EXIT_FAILURE;
}
