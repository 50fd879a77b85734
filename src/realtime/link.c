#include "realtime/link.h"

#include <errno.h>
#include <string.h>

enum { MOST_AT_ONCE = 64, REMEMBERED = 64 };

void ha_link_init(HaLiveLink *link, int fd, int n_outputs, int n_inputs) {
  *link = (HaLiveLink){.n_inputs = n_inputs, .outputs.count = n_outputs, .newest = -1};
  ha_cable_init(&link->cable, fd);
}

static void transmit(HaLiveLink *link) {
  if (ha_cable_send(&link->cable, &link->outputs) == HA_CABLE_BROKEN)
    link->error = errno;
}

void ha_link_send(HaLiveLink *link, HaLinkKind kind, double time, const double *values) {
  link->outputs.kind = kind;
  link->outputs.sequence = (uint32_t)link->counts.sent;
  link->outputs.time = time;
  memcpy(link->outputs.values, values, link->outputs.count * sizeof *values);
  link->counts.sent += kind == HA_LINK_OUTPUTS;
  transmit(link);
}

void ha_link_resend(HaLiveLink *link) {
  link->counts.resent++;
  transmit(link);
}

/* Which frame it answers, counted without the wrap of 32 bits; negative if none. */
static int64_t find_question(const HaLiveLink *link, const HaLinkFrame *answer) {
  const int64_t last = link->counts.sent - 1;
  const uint32_t age = (uint32_t)last - answer->sequence;
  return answer->kind == HA_LINK_INPUTS && age <= INT32_MAX ? last - age : -1;
}

static void count_overtaken(HaLiveLink *link, int64_t behind) {
  const uint64_t bit = behind < REMEMBERED ? UINT64_C(1) << behind : 0;
  if (link->answered & bit) {
    link->counts.repeated++;
    return;
  }
  link->counts.late++;
  link->n_answered += bit != 0;
  link->answered |= bit;
}

/* True if it is newer than any before. */
static bool judge(HaLiveLink *link, const HaLinkFrame *answer) {
  const int64_t question = find_question(link, answer), ahead = question - link->newest;
  if (question < 0) {
    link->counts.malformed++;
    return false;
  }
  if (ahead <= 0) {
    count_overtaken(link, -ahead);
    return false;
  }
  if (question == link->counts.sent - 1)
    link->counts.on_time++;
  else
    link->counts.late++;
  link->answered = (ahead < REMEMBERED ? link->answered << ahead : 0) | 1;
  link->n_answered++;
  link->newest = question;
  link->inputs = *answer;
  return true;
}

HaLinkNews ha_link_collect(HaLiveLink *link) {
  bool has_news = false;
  for (int i = 0; i < MOST_AT_ONCE; i++) {
    HaLinkFrame answer;
    const HaCableResult result = ha_cable_receive(&link->cable, link->n_inputs, &answer);
    if (result == HA_CABLE_BROKEN)
      link->error = errno;
    if (result == HA_CABLE_BROKEN || result == HA_CABLE_IDLE)
      return has_news ? HA_LINK_NEWS : HA_LINK_SILENT;
    if (result == HA_CABLE_MALFORMED)
      link->counts.malformed++;
    else
      has_news |= judge(link, &answer);
  }
  return has_news ? HA_LINK_NEWS : HA_LINK_FLOODED;
}

void ha_link_close_account(HaLiveLink *link) {
  link->counts.lost = link->counts.sent - link->n_answered;
}
