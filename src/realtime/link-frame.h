/* The frame that carries inputs and outputs, laid out in docs/real-time.md. It uses libc only, so
 * that a controller can take it as it is. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { HA_LINK_VERSION = 1, HA_LINK_MOST_VALUES = 64 };
enum { HA_LINK_HEAD_SIZE = 17, HA_LINK_CHECKSUM_SIZE = 4 };

#define HA_LINK_FRAME_SIZE(count) (HA_LINK_HEAD_SIZE + 8 * (size_t)(count) + HA_LINK_CHECKSUM_SIZE)

typedef enum {
  HA_LINK_OUTPUTS = 'O',      /* from the model */
  HA_LINK_INPUTS = 'I',       /* the answer, with the same sequence number */
  HA_LINK_LAST_OUTPUTS = 'E', /* the run has ended, and wants no answer */
} HaLinkKind;

typedef struct {
  HaLinkKind kind;
  int count;
  uint32_t sequence;
  double time;
  double values[HA_LINK_MOST_VALUES];
} HaLinkFrame;

/* Returns the size. */
size_t ha_link_frame_write(const HaLinkFrame *frame, uint8_t *bytes);
/* Whether these bytes, however few, could be the beginning of a frame of `count` values. */
bool ha_link_frame_may_begin(const uint8_t *bytes, size_t size, int count);
/* False unless they are exactly one such frame, with a right checksum and finite numbers. */
bool ha_link_frame_read(const uint8_t *bytes, size_t size, int count, HaLinkFrame *frame);
