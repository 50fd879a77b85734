/* Percentiles over the cases of a sweep, at evenly spaced times. They are exact, so every value is
 * kept. */
#pragma once

#include "run/sweep.h"

typedef struct HaBands HaBands;

/* How many times can be had within the limit on memory. */
guint64 ha_bands_most_times(guint64 n_cases, guint n_variables);

/* NULL if memory runs out. */
HaBands *ha_bands_new(guint64 n_cases, guint n_variables, double start, double stop, gsize n_times);
void ha_bands_free(HaBands *bands);

/* Those that the cases' rows must be at. */
const double *ha_bands_times(const HaBands *bands, gsize *count);
/* A case that failed is left out. One with a shorter span is left out beyond it. */
void ha_bands_add(HaBands *bands, const HaCase *added);

guint64 ha_bands_n_cases(const HaBands *bands, gsize time);
/* Linear between the two nearest ranks, as in NumPy and spreadsheets. NAN if there is no case. */
double ha_bands_percentile(HaBands *bands, guint variable, gsize time, double percent);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaBands, ha_bands_free)
