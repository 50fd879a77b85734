#include "draw/geometry.h"

static const double NEGLIGIBLE = 1e-9;

HaPoint ha_direction(HaPoint from, HaPoint to) {
  double length = ha_point_distance(from, to);
  if (length < NEGLIGIBLE)
    return (HaPoint){1, 0};
  return (HaPoint){(to.x - from.x) / length, (to.y - from.y) / length};
}

HaPoint ha_lower_side(HaPoint direction) {
  HaPoint normal = {-direction.y, direction.x};
  bool flip = fabs(normal.y) < NEGLIGIBLE ? normal.x < 0 : normal.y < 0;
  return flip ? (HaPoint){-normal.x, -normal.y} : normal;
}

double ha_box_distance(HaBox box, HaPoint point) {
  HaPoint nearest = {MIN(MAX(point.x, box.left), box.right),
                     MIN(MAX(point.y, box.top), box.bottom)};
  return ha_point_distance(nearest, point);
}

double ha_segment_distance(HaPoint a, HaPoint b, HaPoint point) {
  HaPoint direction = ha_direction(a, b);
  double along = (point.x - a.x) * direction.x + (point.y - a.y) * direction.y;
  along = CLAMP(along, 0, ha_point_distance(a, b));
  return ha_point_distance(ha_point_along(a, direction, along), point);
}

/* Narrows [enter, leave] to where start + fraction·change lies between low and high. */
static bool clip_axis(double start, double change, double low, double high, double *enter,
                      double *leave) {
  if (change == 0)
    return start >= low && start <= high;
  double first = (low - start) / change;
  double second = (high - start) / change;
  *enter = MAX(*enter, MIN(first, second));
  *leave = MIN(*leave, MAX(first, second));
  return *enter <= *leave;
}

bool ha_segment_clip(HaPoint *a, HaPoint *b, HaBox box) {
  double enter = 0;
  double leave = 1;
  if (!clip_axis(a->x, b->x - a->x, box.left, box.right, &enter, &leave) ||
      !clip_axis(a->y, b->y - a->y, box.top, box.bottom, &enter, &leave))
    return false;
  HaPoint start = *a;
  *a = ha_point_between(start, *b, enter);
  *b = ha_point_between(start, *b, leave);
  return true;
}

bool ha_segment_meets_box(HaPoint a, HaPoint b, HaBox box) {
  return ha_segment_clip(&a, &b, box);
}

static double turn(HaPoint a, HaPoint b, HaPoint c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool ha_segments_cross(HaPoint a, HaPoint b, HaPoint c, HaPoint d) {
  return turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
}
