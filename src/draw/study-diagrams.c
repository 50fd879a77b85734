#include "draw/study-diagrams.h"

#include "base/i18n.h"

#include <math.h>

enum { MOST_LISTED = 6, MOST_LINES = 12, MOST_MARKED = 50 };
/* A fit's panel shows the data and this share more, however far out the start is. */
static const double MARGIN = 0.06;

static HaDiagram *new_against_time(void) {
  return ha_diagram_new((HaDiagramAxis){.title = _("time"), .unit = "s"});
}

static HaDiagramSeries series_of(const HaResults *results, guint variable) {
  return (HaDiagramSeries){.count = ha_results_n_rows(results),
                           .xs = ha_results_times(results),
                           .ys = ha_results_values(results, variable)};
}

/* Of a long family, the legend names the first, the last and a few between. */
static void style_member(HaDiagramSeries *series, guint index, guint count) {
  guint last = MAX(count - 1, 1), stride = count <= MOST_LISTED ? 1 : (last + 2) / 3;
  series->colour = ha_colour_graded((double)index / last);
  series->unlisted = index % stride != 0 && index != last;
}

HaDiagram *ha_diagram_of_family(const HaSweepRecord *record) {
  const GPtrArray *knobs = ha_cases_knobs(record->cases);
  g_autofree HaKnobValue *values = g_new(HaKnobValue, knobs->len);
  HaDiagram *diagram = new_against_time();
  ha_diagram_add_panel(diagram, (HaDiagramAxis){.title = record->variable, .unit = record->unit});
  for (guint i = 0; i < record->n_curves; i++) {
    ha_cases_choose(record->curve_cases[i], values, record->cases);
    g_autofree char *name = ha_knob_describe_values(knobs, values, HA_NONE);
    HaDiagramSeries series = series_of(record->curves[i], 0);
    series.name = name;
    style_member(&series, i, record->n_curves);
    series.unlisted |= ha_cases_are_random(record->cases);
    ha_diagram_add_series(diagram, series);
  }
  return diagram;
}

HaDiagram *ha_diagram_of_bands(const HaSweepRecord *record) {
  /* xgettext:no-c-format */
  const char *outer = _("5 % to 95 %");
  /* xgettext:no-c-format */
  const char *inner = _("25 % to 75 %");
  const char *names[] = {outer, inner, _("median")};
  HaDiagram *diagram = new_against_time();
  ha_diagram_add_panel(diagram, (HaDiagramAxis){.title = record->variable, .unit = record->unit});
  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    guint upper = HA_RECORD_N_PERCENTS - 1 - i;
    ha_diagram_add_series(diagram, (HaDiagramSeries){
                                       .name = names[i],
                                       .style = i < upper ? HA_SERIES_BAND : HA_SERIES_LINE,
                                       .colour = i == 0 ? ha_colour_grey() : ha_colour_chosen(0),
                                       .count = record->settings.points,
                                       .xs = record->times,
                                       .ys = record->percentiles[i],
                                       .upper_ys = i < upper ? record->percentiles[upper] : NULL,
                                   });
  }
  return diagram;
}

typedef struct {
  double x, y;
} Point;

/* The cases in which the other knobs are the same. */
typedef struct {
  char *name;
  HaKnobValue *values;
  GArray *points;
} Line;

static void clear_line(gpointer data) {
  Line *line = data;
  g_free(line->name);
  g_free(line->values);
  g_array_unref(line->points);
}

static bool others_agree(const HaKnobValue *a, const HaKnobValue *b, guint count, guint knob) {
  for (guint i = 0; i < count; i++)
    if (i != knob && (a[i].text != b[i].text || (!a[i].text && a[i].number != b[i].number)))
      return false;
  return true;
}

/* NULL once there would be too many. */
static Line *find_line(GArray *lines, const GPtrArray *knobs, const HaKnobValue *values,
                       guint knob) {
  for (guint i = 0; i < lines->len; i++)
    if (others_agree(g_array_index(lines, Line, i).values, values, knobs->len, knob))
      return &g_array_index(lines, Line, i);
  if (lines->len == MOST_LINES)
    return NULL;
  Line line = {ha_knob_describe_values(knobs, values, knob),
               g_memdup2(values, knobs->len * sizeof *values),
               g_array_new(FALSE, FALSE, sizeof(Point))};
  g_array_append_val(lines, line);
  return &g_array_index(lines, Line, lines->len - 1);
}

static int compare_places(gconstpointer first, gconstpointer second) {
  double a = ((const Point *)first)->x, b = ((const Point *)second)->x;
  return (a > b) - (a < b);
}

static void add_points(HaDiagram *diagram, HaDiagramSeries series, GArray *points) {
  g_array_sort(points, compare_places);
  g_autofree double *xs = g_new(double, points->len), *ys = g_new(double, points->len);
  for (guint i = 0; i < points->len; i++) {
    xs[i] = g_array_index(points, Point, i).x;
    ys[i] = g_array_index(points, Point, i).y;
  }
  series.count = points->len;
  series.xs = xs;
  series.ys = ys;
  ha_diagram_add_series(diagram, series);
}

static bool has_formulas(const HaSpread *spread) {
  for (guint i = 0; spread->list && i < spread->list->len; i++)
    if (g_array_index(spread->list, HaKnobValue, i).text)
      return true;
  return false;
}

static void add_measures(HaDiagram *diagram, const HaSweepRecord *record, HaMetric metric,
                         guint knob) {
  const GPtrArray *knobs = ha_cases_knobs(record->cases);
  bool by_case = has_formulas(ha_cases_spread(record->cases, knob));
  bool joined = !by_case && !ha_cases_are_random(record->cases);
  g_autofree HaKnobValue *values = g_new(HaKnobValue, knobs->len);
  g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Point));
  g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(Line));
  g_array_set_clear_func(lines, clear_line);
  for (guint i = 0; i < record->count; i++) {
    ha_cases_choose(i, values, record->cases);
    Point point = {by_case ? i + 1 : ha_knob_as_written(knobs->pdata[knob], values[knob].number),
                   record->measures[(gsize)i * HA_N_METRICS + metric]};
    g_array_append_val(all, point);
    Line *line = joined ? find_line(lines, knobs, values, knob) : NULL;
    joined = line != NULL;
    if (line)
      g_array_append_val(line->points, point);
  }
  if (!joined || lines->len == record->count) {
    add_points(diagram, (HaDiagramSeries){.style = HA_SERIES_NO_LINE, .marker = HA_MARKER_DOT},
               all);
    return;
  }
  for (guint i = 0; i < lines->len; i++) {
    const Line *line = &g_array_index(lines, Line, i);
    HaDiagramSeries series = {.marker = line->points->len <= MOST_MARKED ? HA_MARKER_DOT
                                                                         : HA_MARKER_NONE};
    if (lines->len > 1) {
      series.name = line->name;
      style_member(&series, i, lines->len);
    }
    add_points(diagram, series, line->points);
  }
}

HaDiagram *ha_diagram_of_measure(const HaSweepRecord *record, HaMetric metric, guint knob) {
  const HaKnob *along = ha_cases_knobs(record->cases)->pdata[knob];
  const HaSpread *spread = ha_cases_spread(record->cases, knob);
  HaDiagramAxis x = {.title = along->name,
                     .unit = ha_knob_shown_unit(along),
                     .log = spread->kind == HA_SPREAD_GEOMETRIC ||
                            spread->kind == HA_SPREAD_LOG_UNIFORM};
  HaDiagram *diagram =
      ha_diagram_new(has_formulas(spread) ? (HaDiagramAxis){.title = _("case")} : x);
  ha_diagram_add_panel(diagram,
                       (HaDiagramAxis){.title = ha_metric_title(metric),
                                       .unit = metric == HA_METRIC_SETTLING ? "s" : record->unit});
  add_measures(diagram, record, metric, knob);
  return diagram;
}

static void cover(HaRange *range, const HaDiagramSeries *series) {
  for (gsize i = 0; i < series->count; i++)
    *range = (HaRange){fmin(range->low, series->ys[i]), fmax(range->high, series->ys[i])};
}

static void add_column(HaDiagram *diagram, const HaFit *fit, guint index) {
  const HaFitColumn *column = fit->columns->pdata[index];
  HaDiagramSeries measured = {.name = _("measured"),
                              .style = HA_SERIES_NO_LINE,
                              .marker = HA_MARKER_DOT,
                              .colour = ha_colour_chosen(0),
                              .count = column->times->len,
                              .xs = (const double *)column->times->data,
                              .ys = (const double *)column->values->data};
  HaDiagramSeries start = series_of(fit->before, index), fitted = series_of(fit->after, index);
  start.name = _("before the fit");
  start.style = HA_SERIES_DASHED;
  start.colour = ha_colour_grey();
  fitted.name = _("fitted");
  fitted.colour = ha_colour_chosen(1);
  start.unlisted = measured.unlisted = fitted.unlisted = index > 0;

  HaRange range = {INFINITY, -INFINITY};
  cover(&range, &measured);
  cover(&range, &fitted);
  double margin = MARGIN * (range.high - range.low);
  ha_diagram_add_panel(diagram,
                       (HaDiagramAxis){.title = column->variable,
                                       .unit = column->unit,
                                       .range = {range.low - margin, range.high + margin}});
  ha_diagram_add_series(diagram, start);
  ha_diagram_add_series(diagram, measured);
  ha_diagram_add_series(diagram, fitted);
}

HaDiagram *ha_diagram_of_fit(const HaFit *fit) {
  HaDiagram *diagram = new_against_time();
  for (guint i = 0; i < fit->columns->len; i++)
    add_column(diagram, fit, i);
  return diagram;
}
