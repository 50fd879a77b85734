#include "analysis/response.h"

#include <complex.h>
#include <math.h>

enum { POINTS_A_DECADE = 50, MOST_ON_A_FLANK = 24, MOST_EXTRA_POINTS = 6000 };
static const HaBand USUAL_BAND = {0.1, 10};
static const double LIGHT_DAMPING = 0.3;
/* How close, as a share of its frequency, the points come to a root that has no damping. */
static const double CLOSEST = 1e-4;
static const double DECADE_SLACK = 1e-9;

static GArray *gather_roots(const HaTransfer *const *transfers, guint count) {
  GArray *roots = g_array_new(FALSE, FALSE, sizeof(HaComplex));
  for (guint i = 0; i < count; i++) {
    g_array_append_vals(roots, transfers[i]->poles, transfers[i]->n_poles);
    g_array_append_vals(roots, transfers[i]->zeros, transfers[i]->n_zeros);
  }
  return roots;
}

HaBand ha_response_band(const HaTransfer *const *transfers, guint count) {
  g_autoptr(GArray) roots = gather_roots(transfers, count);
  HaBand band = {INFINITY, 0};
  for (guint k = 0; k < roots->len; k++) {
    double size = cabs(g_array_index(roots, HaComplex, k));
    if (size > 0)
      band = (HaBand){MIN(band.low, size), MAX(band.high, size)};
  }
  if (band.high == 0)
    return USUAL_BAND;
  return (HaBand){pow(10, floor(log10(band.low) + DECADE_SLACK) - 1),
                  pow(10, ceil(log10(band.high) - DECADE_SLACK) + 1)};
}

static void add_within(GArray *frequencies, HaBand band, double omega) {
  if (omega > band.low && omega < band.high)
    g_array_append_val(frequencies, omega);
}

/* Even steps of phase through the peak, which draw a round loop in the complex plane; then ever
 * longer steps down its flanks, until the even points take over. */
static void add_resonance(GArray *frequencies, HaBand band, HaComplex root, int on_a_flank) {
  const double centre = cimag(root), width = fabs(creal(root));
  double offset = width > 0 ? 0 : CLOSEST * centre;
  for (int k = 0; width > 0 && k < on_a_flank; k++) {
    offset = width * tan(G_PI_2 * k / on_a_flank);
    add_within(frequencies, band, centre + offset);
    add_within(frequencies, band, centre - offset);
  }
  const double growth = 1 + (double)MOST_ON_A_FLANK / on_a_flank / 2;
  while ((offset *= growth) < LIGHT_DAMPING * centre / 2 && offset > 0) {
    add_within(frequencies, band, centre + offset);
    add_within(frequencies, band, centre - offset);
  }
}

static bool is_resonant(HaComplex root) {
  return cimag(root) > 0 && fabs(creal(root)) < LIGHT_DAMPING * cabs(root);
}

static void add_resonances(GArray *frequencies, HaBand band, const GArray *roots) {
  int count = 0;
  for (guint k = 0; k < roots->len; k++)
    count += is_resonant(g_array_index(roots, HaComplex, k));
  int on_a_flank = CLAMP(MOST_EXTRA_POINTS / (3 * MAX(count, 1)), 2, MOST_ON_A_FLANK);
  for (guint k = 0; k < roots->len; k++)
    if (is_resonant(g_array_index(roots, HaComplex, k)))
      add_resonance(frequencies, band, g_array_index(roots, HaComplex, k), on_a_flank);
}

/* Beside a root without damping, the response would be only as large or small as rounding allows.
 */
static bool is_on_a_root(const GArray *roots, double omega) {
  for (guint k = 0; k < roots->len; k++) {
    HaComplex root = g_array_index(roots, HaComplex, k);
    if (creal(root) == 0 && fabs(cimag(root) - omega) < CLOSEST * omega)
      return true;
  }
  return false;
}

static int compare_doubles(gconstpointer first, gconstpointer second) {
  double a = *(const double *)first, b = *(const double *)second;
  return (a > b) - (a < b);
}

static GArray *space_evenly(HaBand band, guint points) {
  GArray *frequencies = g_array_sized_new(FALSE, FALSE, sizeof(double), points);
  const double first = log10(band.low), decades = log10(band.high) - first;
  for (guint k = 0; k < points; k++) {
    double omega = k == 0            ? band.low
                   : k == points - 1 ? band.high
                                     : pow(10, first + decades * k / (points - 1));
    g_array_append_val(frequencies, omega);
  }
  return frequencies;
}

GArray *ha_response_frequencies(const HaTransfer *const *transfers, guint count, HaBand band,
                                guint points) {
  if (points)
    return space_evenly(band, points);
  double decades = log10(band.high) - log10(band.low);
  g_autoptr(GArray) all = space_evenly(band, 1 + POINTS_A_DECADE * (guint)ceil(decades));
  g_autoptr(GArray) roots = gather_roots(transfers, count);
  add_resonances(all, band, roots);
  g_array_sort(all, compare_doubles);
  GArray *frequencies = g_array_new(FALSE, FALSE, sizeof(double));
  double last = 0;
  for (guint k = 0; k < all->len; k++) {
    double omega = g_array_index(all, double, k);
    if (omega > last && !is_on_a_root(roots, omega))
      g_array_append_val(frequencies, omega);
    last = omega;
  }
  return frequencies;
}

/* The factors say how many turns its phase has made. */
HaResponse ha_response_at(const HaTransfer *transfer, double omega) {
  HaComplex value = ha_transfer_value(transfer, ha_complex(0, omega));
  double turns = round((ha_transfer_angle(transfer, omega) - carg(value)) / (2 * G_PI));
  return (HaResponse){.magnitude = cabs(value),
                      .decibels = 20 * log10(cabs(value)),
                      .phase = value == 0 ? NAN : carg(value) / G_PI * 180 + 360 * turns,
                      .real = creal(value) + 0.0,
                      .imaginary = cimag(value) + 0.0};
}
