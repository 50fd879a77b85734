/* The model's end of the exchange: it numbers the frames that go out, and judges and counts the
 * answers. Nothing here blocks or allocates. */
#pragma once

#include "realtime/cable.h"

typedef struct {
  int64_t sent;      /* each number once */
  int64_t on_time;   /* answers that came for the step that awaited them */
  int64_t late;      /* … or after it */
  int64_t lost;      /* frames whose answer is overdue, and has not come so far */
  int64_t repeated;  /* answers to a frame that had one */
  int64_t malformed; /* or not an answer to any frame that was sent */
  int64_t resent;
} HaLinkCounts;

typedef struct {
  HaCable cable;
  int n_inputs;
  HaLinkFrame outputs; /* as last sent */
  HaLinkFrame inputs;  /* the newest answer */
  int64_t newest;      /* the frame which that answers, or -1 */
  uint64_t answered;   /* bit k: whether frame `newest` - k has had its answer */
  int64_t n_answered;
  HaLinkCounts counts;
  int error; /* the errno that broke it, or 0 */
} HaLiveLink;

void ha_link_init(HaLiveLink *link, int fd, int n_outputs, int n_inputs);

void ha_link_send(HaLiveLink *link, HaLinkKind kind, double time, const double *values);
void ha_link_resend(HaLiveLink *link);

typedef enum {
  HA_LINK_SILENT,
  HA_LINK_FLOODED, /* no news so far, but there is more to read than one call takes */
  HA_LINK_NEWS,    /* `inputs` has changed */
} HaLinkNews;

/* Takes what has come, up to a fixed number of frames. */
HaLinkNews ha_link_collect(HaLiveLink *link);
/* From now on, frames without an answer count as lost. */
void ha_link_close_account(HaLiveLink *link);
