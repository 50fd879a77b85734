/* Numbers as text, with a decimal point whatever the locale. */
#pragma once

#include <glib.h>
#include <stdbool.h>

G_BEGIN_DECLS

enum { HA_NUMBER_SIZE = 32 };

/* The fewest digits that read back to the same double. Returns the length. */
gsize ha_number_format(char text[HA_NUMBER_SIZE], double value);

/* For people: at most `digits` significant digits, and exponents as in 1e-5. Returns `text`. */
const char *ha_number_round(char text[HA_NUMBER_SIZE], double value, int digits);

/* The largest of 1, 2 and 5 times a power of ten that is at most `size`, which is positive. */
double ha_number_round_down(double size);

/* True when all of `text` is one finite decimal number. */
bool ha_number_parse(const char *text, double *value);

G_END_DECLS
