#include "draw/polyline.h"

#include <math.h>

static void end_segment(HaPolyline *line) {
  if (line->length == 0)
    return;
  cairo_line_to(line->cr, line->end_x, line->end_y);
  line->start_x = line->end_x;
  line->start_y = line->end_y;
  line->length = 0;
}

static void begin_segment(HaPolyline *line, double x, double y) {
  double length = hypot(x - line->start_x, y - line->start_y);
  if (!(length > 0)) {
    /* By itself, this draws a dot. */
    cairo_line_to(line->cr, x, y);
    return;
  }
  line->along_x = (x - line->start_x) / length;
  line->along_y = (y - line->start_y) / length;
  line->length = length;
  line->most_slope = HA_POLYLINE_TOLERANCE / length;
  line->least_slope = -line->most_slope;
}

/* Only where the longer segment still passes close to every point that it stands for. */
static bool extend_segment(HaPolyline *line, double x, double y) {
  double along = (x - line->start_x) * line->along_x + (y - line->start_y) * line->along_y;
  double across = (y - line->start_y) * line->along_x - (x - line->start_x) * line->along_y;
  if (!(line->length > 0 && along >= line->length && across >= line->least_slope * along &&
        across <= line->most_slope * along))
    return false;
  line->length = along;
  line->least_slope = fmax(line->least_slope, (across - HA_POLYLINE_TOLERANCE) / along);
  line->most_slope = fmin(line->most_slope, (across + HA_POLYLINE_TOLERANCE) / along);
  return true;
}

void ha_polyline_move_to(HaPolyline *line, double x, double y) {
  end_segment(line);
  cairo_move_to(line->cr, x, y);
  *line = (HaPolyline){.cr = line->cr, .has_start = true, .start_x = x, .start_y = y};
}

void ha_polyline_line_to(HaPolyline *line, double x, double y) {
  if (!line->has_start) {
    ha_polyline_move_to(line, x, y);
    return;
  }
  if (!extend_segment(line, x, y)) {
    end_segment(line);
    begin_segment(line, x, y);
  }
  line->end_x = x;
  line->end_y = y;
}

void ha_polyline_stroke(HaPolyline *line) {
  end_segment(line);
  cairo_stroke(line->cr);
  line->has_start = false;
}
