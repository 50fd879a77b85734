/* A line through many points, less those that lie on it anyway: stroking costs by the point. */
#pragma once

#include <cairo.h>
#include <stdbool.h>

/* No point that is left out lies further than this from the line. */
#define HA_POLYLINE_TOLERANCE 0.05

/* Begin with {.cr = cr}. */
typedef struct {
  cairo_t *cr;
  bool has_start;
  double start_x, start_y; /* the last point given to Cairo */
  double end_x, end_y;     /* the last point seen */
  /* Lengths and slopes are measured from the start, along this unit vector. */
  double along_x, along_y;
  double length, least_slope, most_slope;
} HaPolyline;

void ha_polyline_move_to(HaPolyline *line, double x, double y);
void ha_polyline_line_to(HaPolyline *line, double x, double y);
void ha_polyline_stroke(HaPolyline *line);
