/* Turns a slider's position, from -1 to 1, into a round value and back. */
#pragma once

#include <stdbool.h>

typedef struct {
  double centre;
  double reach; /* to either side; 0 for a range from a tenth to ten times the centre */
} HaSliderRange;

/* A mass or a resistance is best varied by ratios, and never reaches zero that way. A source or a
 * temperature in °C (`any_sign`) is varied evenly, through zero. */
HaSliderRange ha_slider_range_about(double value, bool any_sign);
/* At 0 it is the centre itself, round or not. */
double ha_slider_range_value(HaSliderRange range, double position);
/* Not between -1 and 1 for a value outside the range. */
double ha_slider_range_position(HaSliderRange range, double value);

/* Moves the value by at least one round step. */
#define HA_SLIDER_STEP 0.025
