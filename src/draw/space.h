/* Finds the boxes and segments near a place in constant time. It forgets the middle of a very long
 * segment and the excess of a heap, where nothing could be drawn well anyway. */
#pragma once

#include "draw/geometry.h"

typedef struct {
  bool is_segment;
  HaPoint a, b; /* a segment's ends, or a box's top left and bottom right */
  guint owner;  /* the caller's to choose */
} HaOutline;

static inline HaOutline ha_shape_box(HaBox box, guint owner) {
  return (HaOutline){false, {box.left, box.top}, {box.right, box.bottom}, owner};
}

static inline HaOutline ha_shape_segment(HaPoint a, HaPoint b, guint owner) {
  return (HaOutline){true, a, b, owner};
}

static inline HaBox ha_shape_bounds(const HaOutline *shape) {
  return ha_box_spanning(shape->a, shape->b);
}

bool ha_shapes_meet(const HaOutline *one, const HaOutline *other);

typedef struct HaSpace HaSpace;

HaSpace *ha_space_new(void);
void ha_space_free(HaSpace *space);

/* Returns a handle for removing it. */
guint ha_space_add(HaSpace *space, HaOutline shape);
void ha_space_remove(HaSpace *space, guint handle);

/* Each shape that may meet `shape`, once. The list lasts until the next call on the space. */
const HaOutline *ha_space_near(HaSpace *space, HaOutline shape, guint *count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaSpace, ha_space_free)
