/* Gathers what a diagram shows. */
#include "draw/diagram-private.h"

static const double BAND_FADE = 0.75;

static HaScale make_scale(HaDiagramAxis axis) {
  bool usable = isfinite(axis.range.high - axis.range.low) && (!axis.log || axis.range.low > 0);
  return (HaScale){
      g_strdup(axis.title), g_strdup(axis.unit), axis.log, usable ? axis.range : (HaRange){0},
      ha_range_of(NULL, 0), axis.minor};
}

static void clear_scale(HaScale *scale) {
  g_free(scale->title);
  g_free(scale->unit);
}

static bool can_show(const HaScale *scale, double value) {
  return isfinite(value) && (!scale->log || value > 0);
}

static void cover(HaScale *scale, double value) {
  scale->extent.low = MIN(scale->extent.low, value);
  scale->extent.high = MAX(scale->extent.high, value);
}

static void clear_trace(gpointer data) {
  HaCurveTrace *trace = data;
  g_free(trace->name);
  g_free(trace->xs);
  g_free(trace->ys);
  g_free(trace->upper_ys);
  g_array_unref(trace->stretches);
  ha_extremes_free(trace->extremes);
}

static void clear_guide(gpointer guide) {
  g_free(((HaGuide *)guide)->label);
}

static void clear_panel(gpointer data) {
  HaDiagramPanel *panel = data;
  clear_scale(&panel->y);
  g_array_unref(panel->traces);
  g_array_unref(panel->guides);
  if (panel->release)
    panel->release(panel->paint_data);
}

static void clear_diagram(gpointer data) {
  HaDiagram *diagram = data;
  clear_scale(&diagram->x);
  g_array_unref(diagram->panels);
}

static GArray *new_array(guint size, GDestroyNotify clear) {
  GArray *array = g_array_new(FALSE, FALSE, size);
  g_array_set_clear_func(array, clear);
  return array;
}

HaDiagram *ha_diagram_new(HaDiagramAxis x) {
  HaDiagram *diagram = g_atomic_rc_box_new0(HaDiagram);
  diagram->x = make_scale(x);
  diagram->panels = new_array(sizeof(HaDiagramPanel), clear_panel);
  return diagram;
}

HaDiagram *ha_diagram_ref(HaDiagram *diagram) {
  return g_atomic_rc_box_acquire(diagram);
}

void ha_diagram_unref(HaDiagram *diagram) {
  g_atomic_rc_box_release_full(diagram, clear_diagram);
}

guint ha_diagram_n_panels(const HaDiagram *diagram) {
  return diagram->panels->len;
}

static bool are_alike(const HaScale *a, const HaScale *b) {
  return a->log == b->log && g_strcmp0(a->title, b->title) == 0 && g_strcmp0(a->unit, b->unit) == 0;
}

bool ha_diagram_has_same_axes(const HaDiagram *a, const HaDiagram *b) {
  bool same = a->panels->len == b->panels->len && are_alike(&a->x, &b->x);
  for (guint i = 0; same && i < a->panels->len; i++)
    same = are_alike(&ha_diagram_panel(a, i)->y, &ha_diagram_panel(b, i)->y);
  return same;
}

void ha_diagram_add_panel(HaDiagram *diagram, HaDiagramAxis y) {
  HaDiagramPanel panel = {
      .y = make_scale(y),
      .traces = new_array(sizeof(HaCurveTrace), clear_trace),
      .guides = new_array(sizeof(HaGuide), clear_guide),
  };
  g_array_append_val(diagram->panels, panel);
}

static HaDiagramPanel *last_panel(HaDiagram *diagram) {
  if (diagram->panels->len == 0)
    ha_diagram_add_panel(diagram, (HaDiagramAxis){0});
  return &g_array_index(diagram->panels, HaDiagramPanel, diagram->panels->len - 1);
}

static HaPen choose_pen(HaDiagramPanel *panel, const HaDiagramSeries *series) {
  HaPen pen = {.colour = series->colour, .marker = series->marker};
  if (pen.colour.kind == HA_COLOUR_NEXT) {
    pen.stroke = ha_line_style_in_turn(panel->n_coloured);
    pen.colour = ha_colour_chosen(panel->n_coloured++);
  }
  if (series->style == HA_SERIES_DASHED)
    pen.stroke = HA_PEN_DASHED;
  else if (series->style == HA_SERIES_NO_LINE)
    pen.stroke = HA_PEN_NONE;
  else if (series->style == HA_SERIES_BAND)
    pen = (HaPen){pen.colour, HA_PEN_AREA, HA_MARKER_NONE, BAND_FADE};
  return pen;
}

static void find_stretches(HaCurveTrace *trace, HaScale *x, HaScale *y) {
  gsize first = 0;
  for (gsize i = 0; i <= trace->count; i++) {
    if (i < trace->count && can_show(x, trace->xs[i]) && can_show(y, trace->ys[i]) &&
        (!trace->upper_ys || can_show(y, trace->upper_ys[i]))) {
      cover(x, trace->xs[i]);
      cover(y, trace->ys[i]);
      if (trace->upper_ys)
        cover(y, trace->upper_ys[i]);
      trace->ordered &= i == first || trace->xs[i] >= trace->xs[i - 1];
      continue;
    }
    if (i > first)
      g_array_append_vals(trace->stretches, &(HaRows){first, i - first}, 1);
    first = i + 1;
  }
}

void ha_diagram_add_series(HaDiagram *diagram, HaDiagramSeries series) {
  HaDiagramPanel *panel = last_panel(diagram);
  gsize size = series.count * sizeof(double);
  HaCurveTrace trace = {
      .name = g_strdup(series.name),
      .listed = series.name && !series.unlisted,
      .steps = series.style == HA_SERIES_STEPS,
      .pen = choose_pen(panel, &series),
      .count = series.count,
      .xs = g_memdup2(series.xs, size),
      .ys = g_memdup2(series.ys, size),
      .upper_ys = series.style == HA_SERIES_BAND ? g_memdup2(series.upper_ys, size) : NULL,
      .stretches = g_array_new(FALSE, FALSE, sizeof(HaRows)),
      .ordered = true,
  };
  find_stretches(&trace, &diagram->x, &panel->y);
  trace.extremes = ha_extremes_new(trace.ys, trace.count);
  diagram->x_margin |= series.marker != HA_MARKER_NONE || !trace.ordered;
  g_array_append_val(panel->traces, trace);
}

HaSeries ha_trace_stretch(const HaCurveTrace *trace, guint stretch, HaRange span) {
  HaRows rows = g_array_index(trace->stretches, HaRows, stretch);
  HaSeries all = {rows.count, NULL, trace->xs + rows.first, trace->ys + rows.first,
                  trace->extremes};
  return trace->ordered ? ha_series_cut(all, all.xs, span) : all;
}

static void add_guide(HaDiagram *diagram, double value, const char *label, bool upright) {
  HaDiagramPanel *panel = last_panel(diagram);
  HaScale *scale = upright ? &diagram->x : &panel->y;
  if (!can_show(scale, value))
    return;
  cover(scale, value);
  g_array_append_vals(panel->guides, &(HaGuide){g_strdup(label), value, upright}, 1);
}

void ha_diagram_add_x_line(HaDiagram *diagram, double x, const char *label) {
  add_guide(diagram, x, label, true);
}

void ha_diagram_add_y_line(HaDiagram *diagram, double y, const char *label) {
  add_guide(diagram, y, label, false);
}

void ha_diagram_set_backdrop(HaDiagram *diagram, HaDiagramPaint paint, gpointer data,
                             GDestroyNotify release) {
  HaDiagramPanel *panel = last_panel(diagram);
  if (panel->release)
    panel->release(panel->paint_data);
  panel->paint = paint;
  panel->paint_data = data;
  panel->release = release;
}

void ha_diagram_set_equal_aspect(HaDiagram *diagram) {
  diagram->equal_aspect = true;
}
