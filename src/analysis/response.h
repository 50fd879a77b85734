/* Frequency responses. Frequencies are in radians a second, and arrays hold doubles. */
#pragma once

#include "analysis/transfer.h"

typedef struct {
  double low, high;
} HaBand;

/* Whole decades, from one below the slowest pole or zero to one above the fastest. */
HaBand ha_response_band(const HaTransfer *const *transfers, guint count);
/* Rising. With `points` 0: as many as a chart needs, closer together at each resonance and notch,
 * however sharp. Else that many, evenly spaced on a logarithmic scale. */
GArray *ha_response_frequencies(const HaTransfer *const *transfers, guint count, HaBand band,
                                guint points);

/* All NaN at a pole; the phase also where the response is zero. */
typedef struct {
  double magnitude, decibels;
  double phase; /* in degrees, unwrapped */
  double real, imaginary;
} HaResponse;

HaResponse ha_response_at(const HaTransfer *transfer, double omega);
