#include "app/slider-range.h"

#include <math.h>

/* The largest of 1, 2 and 5 times a power of ten that is at most `size`. */
static double round_down(double size) {
  double decade = pow(10, floor(log10(size) + 1e-9));
  double lead = size / decade + 1e-9;
  return decade * (lead >= 5 ? 5 : lead >= 2 ? 2 : 1);
}

HaSliderRange ha_slider_range_about(double value, bool any_sign) {
  if (value == 0)
    return (HaSliderRange){0, 1};
  return (HaSliderRange){value, any_sign ? 2 * fabs(value) : 0};
}

double ha_slider_range_value(HaSliderRange range, double position) {
  if (fabs(position) < HA_SLIDER_STEP / 2)
    return range.centre;
  bool even = range.reach > 0;
  double value = even ? range.centre + range.reach * position : range.centre * pow(10, position);
  double step = round_down(HA_SLIDER_STEP * (even ? range.reach : 2 * fabs(value)));
  return round(value / step) * step;
}

double ha_slider_range_position(HaSliderRange range, double value) {
  return range.reach > 0 ? (value - range.centre) / range.reach : log10(value / range.centre);
}
