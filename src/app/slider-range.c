#include "app/slider-range.h"

#include "base/number.h"

#include <math.h>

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
  double step = ha_number_round_down(HA_SLIDER_STEP * (even ? range.reach : 2 * fabs(value)));
  return round(value / step) * step;
}

double ha_slider_range_position(HaSliderRange range, double value) {
  return range.reach > 0 ? (value - range.centre) / range.reach : log10(value / range.centre);
}
