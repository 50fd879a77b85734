/* Points, boxes and segments in the plane of a drawing, where y runs down. */
#pragma once

#include <glib.h>
#include <math.h>
#include <stdbool.h>

typedef struct {
  double x, y;
} HaPoint;

typedef struct {
  double left, top, right, bottom;
} HaBox;

#define HA_BOX_EMPTY ((HaBox){INFINITY, INFINITY, -INFINITY, -INFINITY})

static inline HaPoint ha_point_along(HaPoint from, HaPoint direction, double distance) {
  return (HaPoint){from.x + direction.x * distance, from.y + direction.y * distance};
}

static inline HaPoint ha_point_minus(HaPoint a, HaPoint b) {
  return (HaPoint){a.x - b.x, a.y - b.y};
}

static inline bool ha_point_is_zero(HaPoint point) {
  return point.x == 0 && point.y == 0;
}

static inline HaPoint ha_point_between(HaPoint a, HaPoint b, double fraction) {
  return (HaPoint){a.x + (b.x - a.x) * fraction, a.y + (b.y - a.y) * fraction};
}

static inline double ha_point_distance(HaPoint a, HaPoint b) {
  return sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

static inline HaBox ha_box_around(HaPoint centre, double half_width, double half_height) {
  return (HaBox){centre.x - half_width, centre.y - half_height, centre.x + half_width,
                 centre.y + half_height};
}

static inline HaBox ha_box_spanning(HaPoint a, HaPoint b) {
  return (HaBox){MIN(a.x, b.x), MIN(a.y, b.y), MAX(a.x, b.x), MAX(a.y, b.y)};
}

static inline HaBox ha_box_grow(HaBox box, double margin) {
  return (HaBox){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

static inline HaBox ha_box_shift(HaBox box, HaPoint by) {
  return (HaBox){box.left + by.x, box.top + by.y, box.right + by.x, box.bottom + by.y};
}

static inline HaBox ha_box_union(HaBox a, HaBox b) {
  return (HaBox){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                 MAX(a.bottom, b.bottom)};
}

static inline HaPoint ha_box_centre(HaBox box) {
  return (HaPoint){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

static inline bool ha_box_is_empty(HaBox box) {
  return box.left > box.right;
}

static inline bool ha_box_overlaps(HaBox a, HaBox b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/* A unit vector; to the right if the points coincide. */
HaPoint ha_direction(HaPoint from, HaPoint to);
/* The unit normal that points down, or right if it cannot: the side that a half-arrow is on. */
HaPoint ha_lower_side(HaPoint direction);

/* 0 inside. */
double ha_box_distance(HaBox box, HaPoint point);
double ha_segment_distance(HaPoint a, HaPoint b, HaPoint point);
/* Cuts the segment down to its part inside the box. False if there is none. */
bool ha_segment_clip(HaPoint *a, HaPoint *b, HaBox box);
bool ha_segment_meets_box(HaPoint a, HaPoint b, HaBox box);
/* Segments that only touch do not cross. */
bool ha_segments_cross(HaPoint a, HaPoint b, HaPoint c, HaPoint d);
