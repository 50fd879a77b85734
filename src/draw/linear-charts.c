#include "draw/linear-charts.h"

#include "base/i18n.h"

#include <complex.h>

/* A curve that never comes near −1 would shrink to a dot beside it. */
static const double WORTH_THE_CRITICAL_POINT = 0.2;
/* A curve that runs off to infinity is followed this far beyond its size at the roots. */
static const double FARTHEST = 4, BESIDE_A_ROOT = 1.3;
static const double LEAST_GAIN_SPAN = 2, LEAST_PHASE_SPAN = 20, MARGIN = 0.1;

typedef struct {
  guint count;
  double *omega, *first, *second;
} Curve;

static Curve sample(const HaTransfer *transfer, bool polar) {
  GArray *frequencies = ha_response_frequencies(&transfer, 1, ha_response_band(&transfer, 1), 0);
  Curve curve = {.count = frequencies->len};
  curve.omega = (double *)g_array_free(frequencies, FALSE);
  curve.first = g_new(double, curve.count);
  curve.second = g_new(double, curve.count);
  for (guint k = 0; k < curve.count; k++) {
    HaResponse at = ha_response_at(transfer, curve.omega[k]);
    curve.first[k] = polar ? at.decibels : at.real;
    curve.second[k] = polar ? at.phase : at.imaginary;
  }
  return curve;
}

static void clear_curve(Curve *curve) {
  g_free(curve->omega);
  g_free(curve->first);
  g_free(curve->second);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Curve, clear_curve)

/* For a flat curve, whose rounding would otherwise fill the chart; else none. */
static HaRange range_if_flat(const double *values, guint count, double least_span) {
  HaRange range = {INFINITY, -INFINITY};
  for (guint k = 0; k < count; k++)
    if (isfinite(values[k]))
      range = (HaRange){MIN(range.low, values[k]), MAX(range.high, values[k])};
  double middle = (range.low + range.high) / 2;
  return range.high >= range.low && range.high - range.low < least_span / 2
             ? (HaRange){middle - least_span / 2, middle + least_span / 2}
             : (HaRange){0};
}

HaDiagram *ha_bode_diagram(const HaTransfer *transfer, const char *name, bool in_hertz) {
  g_auto(Curve) curve = sample(transfer, true);
  for (guint k = 0; in_hertz && k < curve.count; k++)
    curve.omega[k] /= 2 * G_PI;
  HaDiagram *diagram = ha_diagram_new(
      (HaDiagramAxis){.title = _("frequency"), .unit = in_hertz ? "Hz" : "rad/s", .log = true});
  HaDiagramSeries series = {
      .name = name, .unlisted = true, .count = curve.count, .xs = curve.omega, .ys = curve.first};
  ha_diagram_add_panel(
      diagram, (HaDiagramAxis){.title = _("gain"),
                               .unit = "dB",
                               .range = range_if_flat(curve.first, curve.count, LEAST_GAIN_SPAN)});
  ha_diagram_add_series(diagram, series);
  series.ys = curve.second;
  ha_diagram_add_panel(diagram, (HaDiagramAxis){.title = _("phase"),
                                                .unit = "°",
                                                .range = range_if_flat(curve.second, curve.count,
                                                                       LEAST_PHASE_SPAN)});
  ha_diagram_add_series(diagram, series);
  return diagram;
}

static HaDiagram *new_plane(HaRange real, const char *unit) {
  HaDiagram *diagram =
      ha_diagram_new((HaDiagramAxis){.title = _("real part"), .unit = unit, .range = real});
  ha_diagram_add_panel(diagram, (HaDiagramAxis){.title = _("imaginary part"), .unit = unit});
  ha_diagram_add_x_line(diagram, 0, NULL);
  ha_diagram_add_y_line(diagram, 0, NULL);
  return diagram;
}

static double farthest_shown(const HaTransfer *transfer) {
  bool bounded = transfer->n_zeros <= transfer->n_poles;
  for (guint k = 0; k < transfer->n_poles; k++)
    bounded &= creal(transfer->poles[k]) != 0;
  double size = 0;
  for (guint k = 0; !bounded && k < transfer->n_poles + transfer->n_zeros; k++) {
    HaComplex root =
        k < transfer->n_poles ? transfer->poles[k] : transfer->zeros[k - transfer->n_poles];
    double omega = cabs(root) * (creal(root) == 0 ? BESIDE_A_ROOT : 1);
    if (omega > 0)
      size = fmax(size, ha_response_at(transfer, omega).magnitude);
  }
  return size > 0 ? FARTHEST * size : INFINITY;
}

HaDiagram *ha_nyquist_diagram(const HaTransfer *transfer) {
  g_auto(Curve) curve = sample(transfer, false);
  const double farthest = farthest_shown(transfer);
  double largest = 0;
  guint first = HA_NONE;
  for (guint k = 0; k < curve.count; k++) {
    if (!(hypot(curve.first[k], curve.second[k]) <= farthest))
      curve.first[k] = curve.second[k] = NAN;
    else if (first == HA_NONE)
      first = k;
    largest = fmax(largest, hypot(curve.first[k], curve.second[k]));
  }
  HaDiagram *diagram = new_plane((HaRange){0}, NULL);
  ha_diagram_set_equal_aspect(diagram);
  HaDiagramSeries series = {.name = "ω > 0",
                            .colour = ha_colour_chosen(0),
                            .count = curve.count,
                            .xs = curve.first,
                            .ys = curve.second};
  ha_diagram_add_series(diagram, series);
  g_autofree double *mirrored = g_new(double, curve.count);
  for (guint k = 0; k < curve.count; k++)
    mirrored[k] = -curve.second[k];
  series.name = "ω < 0";
  series.style = HA_SERIES_DASHED;
  series.ys = mirrored;
  ha_diagram_add_series(diagram, series);
  HaDiagramSeries mark = {.style = HA_SERIES_NO_LINE, .colour = ha_colour_chosen(0)};
  if (first != HA_NONE) {
    g_autofree char *omega = ha_axis_format_value(curve.omega[first], 2, NULL);
    g_autofree char *name = g_strdup_printf("ω = %s rad/s", omega);
    mark.name = name;
    mark.marker = HA_MARKER_DOT;
    ha_diagram_add_roots(diagram, mark,
                         &(HaComplex){ha_complex(curve.first[first], curve.second[first])}, 1, 1);
  }
  mark = (HaDiagramSeries){.name = "−1", .marker = HA_MARKER_CROSS, .colour = ha_colour_chosen(1)};
  if (largest >= WORTH_THE_CRITICAL_POINT)
    ha_diagram_add_roots(diagram, mark, &(HaComplex){-1}, 1, 1);
  return diagram;
}

void ha_diagram_add_roots(HaDiagram *diagram, HaDiagramSeries style, const HaComplex *roots,
                          guint count, double factor) {
  g_autofree double *xs = g_new(double, count), *ys = g_new(double, count);
  for (guint k = 0; k < count; k++) {
    xs[k] = factor * creal(roots[k]);
    ys[k] = factor * cimag(roots[k]);
  }
  style.style = HA_SERIES_NO_LINE;
  style.count = count;
  style.xs = xs;
  style.ys = ys;
  if (count)
    ha_diagram_add_series(diagram, style);
}

/* With room on both sides of the imaginary axis. */
static HaRange real_range(const HaTransfer *transfer) {
  HaRange range = {0, 0};
  double size = 0;
  for (guint k = 0; k < transfer->n_poles + transfer->n_zeros; k++) {
    HaComplex root =
        k < transfer->n_poles ? transfer->poles[k] : transfer->zeros[k - transfer->n_poles];
    range = (HaRange){MIN(range.low, creal(root)), MAX(range.high, creal(root))};
    size = MAX(size, cabs(root));
  }
  double room = range.high > range.low ? MARGIN * (range.high - range.low) : size > 0 ? size : 1;
  return (HaRange){range.low - room, range.high + room};
}

HaDiagram *ha_poles_diagram(const HaTransfer *transfer) {
  HaDiagram *diagram = new_plane(real_range(transfer), "1/s");
  ha_diagram_add_roots(diagram,
                       (HaDiagramSeries){.name = _("poles"),
                                         .marker = HA_MARKER_CROSS,
                                         .colour = ha_colour_chosen(0)},
                       transfer->poles, transfer->n_poles, 1);
  ha_diagram_add_roots(diagram,
                       (HaDiagramSeries){.name = _("zeros"),
                                         .marker = HA_MARKER_CIRCLE,
                                         .colour = ha_colour_chosen(1)},
                       transfer->zeros, transfer->n_zeros, 1);
  return diagram;
}
