/* Units of measurement, and their dimensions. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { HA_N_BASE_UNITS = 6 };

/* Exponents of kg, m, s, A, K and mol. They may be fractions, as in Pa^0.5; an angle has none. */
typedef struct {
  float exponents[HA_N_BASE_UNITS];
} HaDimension;

/* x of this unit is x · factor · 10^decades + offset in SI. */
typedef struct {
  HaDimension dimension;
  double factor;
  double decades;
  double offset; /* only of degC or degF standing alone */
  bool angular;  /* an angle, or a rate of one */
} HaUnit;

#define HA_UNIT_ERROR ha_unit_error_quark()
GQuark ha_unit_error_quark(void);

/* `text` is what stands between the brackets: kOhm, N.s/m, kg m2, m³/(s·Pa^0.5). */
bool ha_unit_parse(const char *text, HaUnit *unit, GError **error);
/* A prefix only moves the decimal point, so 4.7 uF is exactly the number 4.7e-6. */
double ha_unit_to_si(const HaUnit *unit, double value);
bool ha_unit_is_si(const HaUnit *unit);

/* Of a unit that is known to be well formed. */
HaDimension ha_dimension_of(const char *unit);
/* a · b^power */
HaDimension ha_dimension_times(HaDimension a, HaDimension b, double power);
bool ha_dimension_equal(HaDimension a, HaDimension b);
/* Its SI unit in the shortest usual form, such as N·s/m; "1" if it has none. */
char *ha_dimension_to_text(HaDimension dimension);
