/* The curves of a chart: lines where they are smooth, and a filled band where they turn about
 * within a pixel. Stroking such a band would take Cairo seconds. */
#include "draw/chart-envelope.h"
#include "draw/chart-private.h"

#include <math.h>

static const double LINE_WIDTH = 1.75;
/* In pixels: an overshoot smaller than this hides under the line. */
static const double VISIBLE = 0.5;
/* A curve that sweeps its range this often in the columns within reach is a band, too. Drawn as a
 * line, it would beat with the pixels and show stripes that are not in the data. */
enum { REACH = 2 };
static const double DENSE_SWEEPS = 2.9;
/* A band that covers this share of a chart fades, so that other curves stand out on it. */
static const double BROAD = 0.15;
static const double BROAD_OPACITY = 0.4;
static const double KEPT_OPACITY = 0.55;
static const double MEASURED_OPACITY = 0.8;

/* After Okabe and Ito's palette for colour-blind readers, lightened for a dark ground. */
enum { N_COLOURS = 7 };
static const guint32 COLOURS[2][N_COLOURS] = {
    {0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x333333},
    {0x56b4e9, 0xf5a623, 0x2fc79b, 0xe08fc0, 0xf0e442, 0xf0703a, 0xe6e6e6},
};

void ha_chart_set_pen(cairo_t *cr, bool dark, const HaPanel *panel, guint curve) {
  static const double dashes[][2] = {{6, 4}, {1, 4}};
  guint32 colour = COLOURS[dark][(panel->first_colour + curve) % N_COLOURS];
  guint lap = curve / N_COLOURS % (G_N_ELEMENTS(dashes) + 1);
  cairo_set_source_rgb(cr, (colour >> 16) / 255.0, (colour >> 8 & 0xff) / 255.0,
                       (colour & 0xff) / 255.0);
  cairo_set_line_width(cr, LINE_WIDTH);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_dash(cr, lap ? dashes[lap - 1] : NULL, lap ? 2 : 0, 0);
}

/* A column in the coordinates of the drawing. */
typedef struct {
  double left, right, entry, exit, top, bottom;
  double sweep; /* the height covered since the column before */
  bool turns;
} Bar;

typedef struct {
  guint index;
  guint n_bars;
  Bar *bars;
  double area; /* of its band */
} Outline;

static Bar *make_bars(const HaPanel *panel, HaSeries series, const GArray *columns) {
  const double *values = series.values;
  Bar *bars = g_new0(Bar, columns->len);
  for (guint i = 0; i < columns->len; i++) {
    const HaColumn *column = &g_array_index(columns, HaColumn, i);
    Bar bar = {
        .left = ha_chart_x(panel, series.times[column->first]),
        .right = ha_chart_x(panel, series.times[column->last]),
        .entry = ha_chart_y(panel, values[column->first]),
        .exit = ha_chart_y(panel, values[column->last]),
        .top = ha_chart_y(panel, column->range.high),
        .bottom = ha_chart_y(panel, column->range.low),
    };
    double from = i > 0 ? bars[i - 1].exit : bar.entry;
    bar.sweep = MAX(bar.bottom, from) - MIN(bar.top, from);
    bar.turns = bar.bottom - bar.top > fabs(bar.exit - bar.entry) + VISIBLE;
    bars[i] = bar;
  }
  return bars;
}

static Bar widen_if_dense(const Bar *bars, guint n_bars, guint index) {
  Bar wide = bars[index];
  guint first = index - MIN(index, REACH);
  guint last = MIN(index + REACH, n_bars - 1);
  double sweeps = 0;
  for (guint i = first; i <= last; i++) {
    wide.top = MIN(wide.top, bars[i].top);
    wide.bottom = MAX(wide.bottom, bars[i].bottom);
    sweeps += bars[i].sweep;
  }
  double height = wide.bottom - wide.top;
  bool adjacent = bars[last].left - bars[first].right < 2 * REACH + 1;
  wide.turns = adjacent && height > LINE_WIDTH && sweeps > DENSE_SWEEPS * height;
  return wide.turns ? wide : bars[index];
}

static Outline make_outline(const HaPanel *panel, HaSeries series, guint curve) {
  g_autoptr(GArray) columns = ha_envelope(series.times, series.values, series.n_rows,
                                          &panel->x_axis, (int)panel->frame.width);
  g_autofree Bar *plain = make_bars(panel, series, columns);
  Outline outline = {.index = curve, .n_bars = columns->len, .bars = g_new0(Bar, columns->len)};
  for (guint i = 0; i < outline.n_bars; i++) {
    Bar bar = widen_if_dense(plain, outline.n_bars, i);
    outline.area += bar.turns ? bar.bottom - bar.top : 0;
    outline.bars[i] = bar;
  }
  return outline;
}

static bool overlap(const Bar *a, const Bar *b) {
  return a->turns && b->turns && b->left - a->right < LINE_WIDTH && b->top <= a->bottom &&
         a->top <= b->bottom;
}

static void fill_band(const Outline *outline, cairo_t *cr) {
  double pad = LINE_WIDTH / 2;
  for (guint i = 0; i < outline->n_bars; i++) {
    const Bar *bar = &outline->bars[i];
    if (!bar->turns)
      continue;
    /* Alone, as at a jump or a spike, it is as wide as the line. */
    bool joins_next = i + 1 < outline->n_bars && overlap(bar, bar + 1);
    cairo_rectangle(cr, (bar->left + bar->right) / 2 - pad, bar->top - pad,
                    LINE_WIDTH + (joins_next ? 0.5 : 0), bar->bottom - bar->top + LINE_WIDTH);
  }
  cairo_fill(cr);
}

static void stroke_line(const Outline *outline, cairo_t *cr) {
  for (guint i = 0; i < outline->n_bars; i++) {
    const Bar *bar = &outline->bars[i];
    if (i == 0 || !overlap(bar - 1, bar))
      cairo_line_to(cr, bar->left, bar->entry);
    if (bar->turns)
      cairo_move_to(cr, bar->right, bar->exit);
    else if (fabs(bar->exit - bar->entry) > VISIBLE || i + 1 == outline->n_bars)
      cairo_line_to(cr, bar->right, bar->exit);
  }
  cairo_stroke(cr);
}

/* Broad bands go underneath, where they hide no thin curve. */
static int compare_areas(gconstpointer first, gconstpointer second) {
  const Outline *a = first;
  const Outline *b = second;
  return (a->area < b->area) - (a->area > b->area);
}

static void draw_against_time(const HaFigureLayout *layout, cairo_t *cr, bool dark, guint chart) {
  const cairo_rectangle_t *frame = &layout->panels[chart].frame;
  g_autoptr(GArray) outlines = g_array_new(FALSE, FALSE, sizeof(Outline));
  for (guint i = 0; i < layout->figure.charts[chart].n_curves; i++) {
    Outline outline =
        make_outline(&layout->panels[chart],
                     ha_chart_curve_series(&layout->figure, &layout->figure.charts[chart], i), i);
    g_array_append_val(outlines, outline);
  }
  g_array_sort(outlines, compare_areas);

  for (guint i = 0; i < outlines->len; i++) {
    const Outline *outline = &g_array_index(outlines, Outline, i);
    bool fades = outlines->len > 1 && outline->area > BROAD * frame->width * frame->height;
    if (fades)
      cairo_push_group(cr);
    ha_chart_set_pen(cr, dark, &layout->panels[chart], outline->index);
    fill_band(outline, cr);
    stroke_line(outline, cr);
    if (fades) {
      cairo_pop_group_to_source(cr);
      cairo_paint_with_alpha(cr, BROAD_OPACITY);
    }
    g_free(outline->bars);
  }
}

static void begin_overlay(cairo_t *cr, bool dark, const HaPanel *panel, const HaOverlay *overlay) {
  static const double dashes[] = {4, 4};
  cairo_push_group(cr);
  ha_chart_set_pen(cr, dark, panel, overlay->curve);
  cairo_set_dash(cr, dashes, G_N_ELEMENTS(dashes), 0);
}

static void end_overlay(cairo_t *cr, const HaOverlay *overlay) {
  cairo_pop_group_to_source(cr);
  cairo_paint_with_alpha(cr, overlay->measured ? MEASURED_OPACITY : KEPT_OPACITY);
}

void ha_chart_draw_overlay_swatch(cairo_t *cr, bool dark, const HaPanel *panel,
                                  const HaOverlay *overlay, double x, double y) {
  begin_overlay(cr, dark, panel, overlay);
  if (overlay->measured) {
    ha_chart_draw_point(cr, x + HA_CHART_SWATCH / 2.0, y);
  } else {
    cairo_move_to(cr, x, y);
    cairo_rel_line_to(cr, HA_CHART_SWATCH - 1, 0);
    cairo_stroke(cr);
  }
  end_overlay(cr, overlay);
}

static void draw_overlay(const HaFigureLayout *layout, cairo_t *cr, bool dark, guint index,
                         guint overlay) {
  const HaChart *chart = &layout->figure.charts[index];
  const HaPanel *panel = &layout->panels[index];
  HaSeries series = ha_chart_overlay_series(&layout->figure, chart, overlay);
  begin_overlay(cr, dark, panel, &chart->overlays[overlay]);
  if (chart->overlays[overlay].measured) {
    ha_chart_draw_points(panel, cr, series);
  } else if (chart->against) {
    ha_chart_draw_path(panel, cr, series);
  } else {
    Outline outline = make_outline(panel, series, overlay);
    fill_band(&outline, cr);
    stroke_line(&outline, cr);
    g_free(outline.bars);
  }
  end_overlay(cr, &chart->overlays[overlay]);
}

void ha_chart_draw_curves(const HaFigureLayout *layout, cairo_t *cr, bool dark, guint chart) {
  const HaChart *shown = &layout->figure.charts[chart];
  const HaPanel *panel = &layout->panels[chart];
  cairo_save(cr);
  cairo_rectangle(cr, panel->frame.x - 1, panel->frame.y, panel->frame.width + 2,
                  panel->frame.height + 1);
  cairo_clip(cr);
  for (guint i = 0; i < shown->n_overlays; i++)
    draw_overlay(layout, cr, dark, chart, i);
  for (guint i = 0; shown->against && i < shown->n_curves; i++) {
    ha_chart_set_pen(cr, dark, panel, i);
    ha_chart_draw_path(panel, cr, ha_chart_curve_series(&layout->figure, shown, i));
  }
  if (!shown->against)
    draw_against_time(layout, cr, dark, chart);
  cairo_restore(cr);
}
