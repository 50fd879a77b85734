#include "realtime/pacer.h"

#include <math.h>
#include <poll.h>
#include <stddef.h>
#include <time.h>

static double read_wall_clock(void *data) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void wait_by_wall_clock(void *data, double until, int fd) {
  if (fd >= 0) {
    int milliseconds = (int)ceil(1e3 * fmax(until - read_wall_clock(data), 0));
    poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, milliseconds);
    return;
  }
  const struct timespec end = {(time_t)until, (long)(1e9 * (until - floor(until)))};
  clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &end, NULL);
}

const HaClock ha_wall_clock = {read_wall_clock, wait_by_wall_clock, NULL};

void ha_pacer_restart(HaPacer *pacer, double now, double period) {
  pacer->period = period;
  pacer->anchor = now;
  pacer->steps_since = 0;
}

double ha_pacer_due(const HaPacer *pacer) {
  return pacer->anchor + (double)pacer->steps_since * pacer->period;
}

void ha_pacer_begin(HaPacer *pacer, double now) {
  const double jitter = pacer->period > 0 ? now - ha_pacer_due(pacer) : 0;
  pacer->began = now;
  pacer->timing.worst_jitter = fmax(pacer->timing.worst_jitter, jitter);
  pacer->timing.total_jitter += jitter;
}

void ha_pacer_end(HaPacer *pacer, double now, double waited) {
  HaTiming *timing = &pacer->timing;
  const double work = now - pacer->began - waited;
  timing->steps++;
  timing->worst_step = fmax(timing->worst_step, work);
  timing->total_step += work;
  pacer->steps_since++;
  const double lag = pacer->period > 0 ? now - ha_pacer_due(pacer) : 0;
  timing->overruns += lag > 0;
  if (lag > HA_LONGEST_LAG) {
    timing->slipped += lag;
    ha_pacer_restart(pacer, now, pacer->period);
  }
}
