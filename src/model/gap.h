/* Many lines that come or go in order would each shift all those after them. A gap sets the later
 * lines aside meanwhile, so until it is closed the document must be used only by index. */
#pragma once

#include "model/document-private.h"

#include <string.h>

typedef struct {
  GPtrArray *lines;
  gpointer *aside; /* its last `count` places hold them */
  guint room, count;
} HaGap;

static inline HaGap ha_gap_open(HaDocument *document) {
  guint room = document->lines->len + 1;
  return (HaGap){document->lines, g_new(gpointer, room), room, 0};
}

/* Leaves the document just its first `length` lines. */
static inline void ha_gap_move(HaGap *gap, guint length) {
  guint present = gap->lines->len;
  if (length < present && gap->count + present - length > gap->room) {
    guint room = 2 * (gap->count + present);
    gap->aside = g_renew(gpointer, gap->aside, room);
    memmove(gap->aside + room - gap->count, gap->aside + gap->room - gap->count,
            gap->count * sizeof(gpointer));
    gap->room = room;
  }
  gpointer *first = gap->aside + gap->room - gap->count;
  if (length < present)
    memcpy(first - (present - length), gap->lines->pdata + length,
           (present - length) * sizeof(gpointer));
  g_ptr_array_set_size(gap->lines, (int)length);
  if (length > present)
    memcpy(gap->lines->pdata + present, first, (length - present) * sizeof(gpointer));
  gap->count = gap->count + present - length;
}

static inline void ha_gap_close(HaGap *gap) {
  ha_gap_move(gap, gap->lines->len + gap->count);
  g_free(gap->aside);
}
