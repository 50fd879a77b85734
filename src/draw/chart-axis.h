/* A linear or logarithmic axis with ticks at round numbers. */
#pragma once

#include <glib.h>
#include <math.h>
#include <stdbool.h>

typedef struct {
  double low, high;
} HaRange;

/* All but `exponent` is in the unit of the labels, which is 10^exponent: nothing then overflows. */
typedef struct {
  int exponent;
  double scale; /* 10^exponent */
  double low, high;
  double offset; /* taken from each label, where they would differ only in far digits */
  double first_tick, step;
  int n_ticks;
  int decimals;
  bool log;        /* the ends and ticks are then powers of ten */
  bool even_ticks; /* but over so few decades, the ticks are those of a linear axis */
} HaAxis;

/* Covers the range and `margin` times its length beyond each end. A flat or empty (low > high)
 * range is widened. `unit` may be NULL. */
HaAxis ha_axis_fit(HaRange range, double margin, int most_ticks, const char *unit);

/* Whole decades that cover a range of positive values, or an empty one. */
HaAxis ha_axis_fit_log(HaRange range, int most_ticks);

/* Shows just that range, which must be positive if it is `log`. */
HaAxis ha_axis_span(HaRange range, bool log, int most_ticks, const char *unit);

/* 0 at the low end and 1 at the high end. What has no logarithm is far below. */
static inline double ha_axis_share(const HaAxis *axis, double value) {
  const double farthest = 1000; /* Cairo's coordinates wrap round not far beyond */
  double place = !axis->log ? value / axis->scale : value > 0 ? log10(value) : -INFINITY;
  double share = (place - axis->low) / (axis->high - axis->low);
  return CLAMP(share, -farthest, farthest);
}
double ha_axis_value(const HaAxis *axis, double share);
/* The values between two shares, to zoom or pan to. It is the axis's own range if they would be too
 * close to tell apart, or too large. */
HaRange ha_axis_part(const HaAxis *axis, double from, double to);
double ha_axis_tick_share(const HaAxis *axis, int tick);
char *ha_axis_tick_label(const HaAxis *axis, int tick);
/* What the labels count in, such as mm, ×10⁻⁶ m³ or K, +300. May be empty. */
char *ha_axis_unit_label(const HaAxis *axis, const char *unit);

/* For reading off a chart: 4.712 mA. */
char *ha_axis_format_value(double value, int digits, const char *unit);
/* The same, with digits enough to tell apart what the axis does. */
char *ha_axis_read(const HaAxis *axis, double value, const char *unit);
