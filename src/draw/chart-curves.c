/* The curves of a chart: lines where they are smooth, and a filled band where they turn about
 * within a pixel. Stroking such a band would take Cairo seconds. */
#include "draw/chart-curves.h"

#include "draw/polyline.h"

#include <math.h>

static const double LINE_WIDTH = HA_PEN_WIDTH;
/* In pixels: an overshoot smaller than this hides under the line. */
static const double VISIBLE = 0.5;
/* A curve that sweeps its range this often in the columns within reach is a band, too. Drawn as a
 * line, it would beat with the pixels and show stripes that are not in the data. */
enum { REACH = 2 };
static const double DENSE_SWEEPS = 2.9;
/* A band that covers this share of a chart fades, so that other curves stand out on it. */
static const double BROAD = 0.15;
static const double BROAD_OPACITY = 0.4;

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
        .left = ha_chart_x(panel, series.xs[column->first]),
        .right = ha_chart_x(panel, series.xs[column->last]),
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
  g_autoptr(GArray) columns = ha_envelope(series.xs, series.values, series.n_rows, &panel->x_axis,
                                          (int)panel->frame.width, series.extremes);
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
  HaPolyline line = {.cr = cr};
  for (guint i = 0; i < outline->n_bars; i++) {
    const Bar *bar = &outline->bars[i];
    if (i == 0 || !overlap(bar - 1, bar))
      ha_polyline_line_to(&line, bar->left, bar->entry);
    if (bar->turns)
      ha_polyline_move_to(&line, bar->right, bar->exit);
    else if (fabs(bar->exit - bar->entry) > VISIBLE || i + 1 == outline->n_bars)
      ha_polyline_line_to(&line, bar->right, bar->exit);
  }
  ha_polyline_stroke(&line);
}

/* Broad bands go underneath, where they hide no thin curve. */
static int compare_areas(gconstpointer first, gconstpointer second) {
  const Outline *a = first;
  const Outline *b = second;
  return (a->area < b->area) - (a->area > b->area);
}

static void draw_outline(Outline *outline, cairo_t *cr) {
  fill_band(outline, cr);
  stroke_line(outline, cr);
  g_free(outline->bars);
}

void ha_chart_draw_line(const HaPanel *panel, cairo_t *cr, HaSeries series) {
  Outline outline = make_outline(panel, series, 0);
  draw_outline(&outline, cr);
}

void ha_chart_draw_lines(const HaPanel *panel, cairo_t *cr, bool dark, const HaSeries *series,
                         const HaPen *pens, guint count) {
  g_autoptr(GArray) outlines = g_array_new(FALSE, FALSE, sizeof(Outline));
  for (guint i = 0; i < count; i++) {
    Outline outline = make_outline(panel, series[i], i);
    g_array_append_val(outlines, outline);
  }
  g_array_sort(outlines, compare_areas);

  for (guint i = 0; i < count; i++) {
    Outline *outline = &g_array_index(outlines, Outline, i);
    bool fades = count > 1 && outline->area > BROAD * panel->frame.width * panel->frame.height;
    if (fades)
      cairo_push_group(cr);
    ha_pen_apply(cr, pens[outline->index], dark);
    draw_outline(outline, cr);
    if (fades) {
      cairo_pop_group_to_source(cr);
      cairo_paint_with_alpha(cr, BROAD_OPACITY);
    }
  }
}
