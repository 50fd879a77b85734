/* The axes, titles and legends of a diagram. */
#include "draw/diagram-private.h"

/* In lines of text. */
static const double LEAST_PANEL_HEIGHT = 4;
static const double MARGIN = 0.07;

static HaSheet begin_sheet(const HaDiagram *diagram, PangoContext *context) {
  HaSheet sheet = ha_sheet_begin(diagram->panels->len, context);
  for (guint i = 0; i < sheet.n_panels; i++) {
    sheet.panels[i].least_lines = LEAST_PANEL_HEIGHT;
    sheet.panels[i].minor = ha_diagram_panel(diagram, i)->y.minor;
    sheet.panels[i].has_foot = i + 1 == sheet.n_panels;
  }
  return sheet;
}

int ha_diagram_least_height(const HaDiagram *diagram, PangoContext *context) {
  HaSheet sheet = begin_sheet(diagram, context);
  int height = ha_sheet_least_height(&sheet);
  ha_sheet_clear(&sheet);
  return height;
}

static HaAxis fit_axis(const HaScale *scale, const HaRange *zoom, bool margin, int ticks) {
  HaRange range = zoom && zoom->low < zoom->high ? *zoom : scale->given;
  if (range.low >= range.high && !margin)
    range = scale->extent;
  if (range.low < range.high)
    return ha_axis_span(range, scale->log, ticks, scale->unit);
  if (!scale->log)
    return ha_axis_fit(scale->extent, MARGIN, ticks, scale->unit);
  if (scale->extent.low >= scale->extent.high)
    return ha_axis_fit_log(scale->extent, ticks);
  HaAxis tight = ha_axis_span(scale->extent, true, ticks, scale->unit);
  return ha_axis_span(ha_axis_part(&tight, -MARGIN, 1 + MARGIN), true, ticks, scale->unit);
}

static void set_y_axis(const HaSheet *sheet, HaPanel *panel, const HaScale *scale, HaAxis axis) {
  panel->axis = axis;
  ha_panel_set_title(panel, scale->title, scale->unit, false);
  if (ha_sheet_set_text(sheet, panel->title, 0) > panel->frame.height)
    ha_panel_set_title(panel, scale->title, scale->unit, true);
}

static void fill_panel(HaPanel *panel, const HaDiagramPanel *source) {
  for (guint i = 0; i < source->traces->len; i++) {
    const HaCurveTrace *trace = &g_array_index(source->traces, HaCurveTrace, i);
    if (trace->listed)
      ha_panel_add_to_legend(panel, g_strdup(trace->name), trace->pen);
  }
}

static double length_of(const HaAxis *axis) {
  return ha_axis_value(axis, 1) - ha_axis_value(axis, 0);
}

static HaAxis widen(const HaAxis *axis, double factor, int ticks, const char *unit) {
  return ha_axis_span(ha_axis_part(axis, (1 - factor) / 2, (1 + factor) / 2), false, ticks, unit);
}

/* Other labels on y may move the frame, so x has the last word. */
static HaAxis equalise(HaDiagramLayout *layout, HaAxis x, double width) {
  HaSheet *sheet = &layout->sheet;
  HaPanel *panel = sheet->panels;
  const HaScale *scale = &ha_diagram_panel(layout->diagram, 0)->y;
  double factor =
      length_of(&x) / panel->frame.width / (length_of(&panel->axis) / panel->frame.height);
  if (factor > 1) {
    set_y_axis(sheet, panel, scale,
               widen(&panel->axis, factor, ha_sheet_y_ticks(sheet, panel), scale->unit));
    ha_sheet_spread(sheet, width);
  }
  factor = length_of(&panel->axis) / panel->frame.height / (length_of(&x) / panel->frame.width);
  return widen(&x, factor, ha_sheet_x_ticks(sheet), layout->diagram->x.unit);
}

HaDiagramLayout *ha_diagram_layout_new(HaDiagram *diagram, const HaRange *zoom,
                                       PangoContext *context, double width, double height) {
  g_assert(diagram->panels->len > 0);
  HaDiagramLayout *layout = g_new(HaDiagramLayout, 1);
  *layout = (HaDiagramLayout){ha_diagram_ref(diagram), begin_sheet(diagram, context)};
  HaSheet *sheet = &layout->sheet;
  ha_sheet_stack(sheet, height);
  for (guint i = 0; i < sheet->n_panels; i++) {
    const HaDiagramPanel *source = ha_diagram_panel(diagram, i);
    HaPanel *panel = &sheet->panels[i];
    fill_panel(panel, source);
    set_y_axis(
        sheet, panel, &source->y,
        fit_axis(&source->y, zoom ? &zoom[i + 1] : NULL, true, ha_sheet_y_ticks(sheet, panel)));
  }
  ha_sheet_spread(sheet, width);
  bool margin = diagram->x_margin || diagram->equal_aspect;
  HaAxis x = fit_axis(&diagram->x, zoom, margin, ha_sheet_x_ticks(sheet));
  if (diagram->equal_aspect && sheet->n_panels == 1 && !x.log && !sheet->panels[0].axis.log)
    x = equalise(layout, x, width);
  for (guint i = 0; i < sheet->n_panels; i++) {
    sheet->panels[i].x_axis = x;
    ha_panel_set_x_title(&sheet->panels[i], diagram->x.title, diagram->x.unit);
  }
  return layout;
}

void ha_diagram_layout_free(HaDiagramLayout *layout) {
  ha_sheet_clear(&layout->sheet);
  ha_diagram_unref(layout->diagram);
  g_free(layout);
}

cairo_rectangle_t ha_diagram_frame(const HaDiagramLayout *layout, guint panel) {
  g_assert(panel < layout->sheet.n_panels);
  return layout->sheet.panels[panel].frame;
}

const HaAxis *ha_diagram_x_axis(const HaDiagramLayout *layout) {
  return &layout->sheet.panels[0].x_axis;
}

const HaAxis *ha_diagram_y_axis(const HaDiagramLayout *layout, guint panel) {
  g_assert(panel < layout->sheet.n_panels);
  return &layout->sheet.panels[panel].axis;
}
