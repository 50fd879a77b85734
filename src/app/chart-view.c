#include "app/chart-view-private.h"

#include "base/i18n.h"
#include "draw/chart-paint.h"
#include "run/grid.h"
#include "run/tracer.h"

enum { BUTTON_COLUMN = 36, LEAST_WIDTH = 360 };
/* While only values change, an axis stays put until its curves fill less of it than this. Else a
 * slider would seem to move the axis and not the curve. */
static const double LEAST_FILL = 0.35;

G_DEFINE_FINAL_TYPE(HaChartView, ha_chart_view, GTK_TYPE_WIDGET)

static guint choose_signal;

static void forget_drawing(HaChartView *self) {
  g_clear_pointer(&self->layout, ha_figure_layout_free);
  g_clear_pointer(&self->picture, gsk_render_node_unref);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

const HaFigureLayout *ha_chart_view_get_layout(HaChartView *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  if (!self->layout)
    self->layout = ha_figure_layout_new(&self->figure, gtk_widget_get_pango_context(widget),
                                        gtk_widget_get_width(widget) - BUTTON_COLUMN,
                                        gtk_widget_get_height(widget));
  return self->layout;
}

static void click_button(HaChartView *self, GtkWidget *button) {
  guint chart = 0;
  g_ptr_array_find(self->buttons, button, &chart);
  g_signal_emit(self, choose_signal, 0, chart, button);
}

static void match_buttons(HaChartView *self) {
  if (self->buttons->len > self->charts->len)
    g_ptr_array_set_size(self->buttons, (int)self->charts->len);
  while (self->buttons->len < self->charts->len) {
    GtkWidget *button = gtk_button_new_from_icon_name("view-more-symbolic");
    gtk_widget_add_css_class(button, "flat");
    gtk_widget_set_focus_on_click(button, FALSE);
    gtk_widget_set_tooltip_text(button, _("Choose Variables"));
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Choose Variables"), -1);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(click_button), self);
    gtk_widget_set_parent(button, GTK_WIDGET(self));
    g_ptr_array_add(self->buttons, button);
  }
}

static HaRange steady_range(HaRange before, HaRange now, bool whole) {
  HaRange both = ha_range_join(before, now);
  return !whole || now.high - now.low >= LEAST_FILL * (both.high - both.low) ? both : now;
}

static const HaCurve *find_kept(HaChartView *self, const HaCurve *curve) {
  for (guint i = 0; self->kept && i < self->kept->curves->len; i++) {
    const HaCurve *kept = &g_array_index(self->kept->curves, HaCurve, i);
    if (g_str_equal(kept->name, curve->name) && g_strcmp0(kept->unit, curve->unit) == 0)
      return kept;
  }
  return NULL;
}

static void add_kept_run(HaChartView *self, HaChart *chart) {
  GArray *overlays = g_array_new(FALSE, FALSE, sizeof(HaOverlay));
  g_array_append_vals(overlays, chart->overlays, chart->n_overlays);
  const HaCurve *against = chart->against ? find_kept(self, chart->against) : NULL;
  for (guint i = 0; i < chart->n_curves && (against || !chart->against); i++) {
    const HaCurve *kept = find_kept(self, &chart->curves[i]);
    if (!kept)
      continue;
    const double *times = ha_results_times(self->kept->results);
    HaOverlay overlay = {
        .name = kept->name,
        .curve = i,
        .n_rows = ha_results_n_rows(self->kept->results),
        .xs = against ? against->values : times,
        .values = kept->values,
        .times = times,
    };
    g_array_append_val(overlays, overlay);
  }
  chart->n_overlays = overlays->len;
  chart->overlays = (const HaOverlay *)overlays->data;
  g_ptr_array_add(self->overlays, overlays);
}

static HaRange measure_rows(const HaChart *chart, HaRows rows) {
  HaRange range = ha_range_of(NULL, 0);
  for (guint i = 0; i < chart->n_curves; i++)
    range = ha_range_join(range, ha_range_of(chart->curves[i].values + rows.first, rows.count));
  return range;
}

static void make_figure(HaChartView *self, HaRange span, bool steady) {
  const HaJob *job = self->job;
  g_autoptr(GArray) before = self->charts;
  self->whole = job->ended;
  self->charts = g_array_copy(job->charts);
  self->span = span;
  self->figure = ha_job_figure(job, self->charts, span);
  HaRows rows = ha_rows_across(self->figure.times, self->figure.n_rows, span);
  for (guint i = 0; i < self->charts->len; i++) {
    HaChart *chart = &g_array_index(self->charts, HaChart, i);
    add_kept_run(self, chart);
    ha_viewing_apply_zoom(self->viewing, chart);
    chart->range = measure_rows(chart, rows);
    if (steady)
      chart->range =
          steady_range(g_array_index(before, HaChart, i).range, chart->range, job->ended);
  }
}

static void hold(HaJob **held, HaJob *job) {
  if (job)
    ha_job_ref(job);
  g_clear_pointer(held, ha_job_unref);
  *held = job;
}

static bool has_same_zoom(HaChartView *self) {
  for (guint i = 0; i < self->figure.n_charts; i++) {
    HaChart shown = self->figure.charts[i], wanted = shown;
    ha_viewing_apply_zoom(self->viewing, &wanted);
    if (!ha_range_equal(shown.zoom_x, wanted.zoom_x) ||
        !ha_range_equal(shown.zoom_y, wanted.zoom_y))
      return false;
  }
  return true;
}

static void follow_viewing(HaChartView *self) {
  HaJob *job = ha_viewing_get_curves(self->viewing), *kept = ha_viewing_get_kept(self->viewing);
  HaRange span = ha_viewing_get_span(self->viewing);
  bool coarse = ha_viewing_is_coarse(self->viewing);
  bool steady = job && self->job && job->study == self->job->study && coarse == self->coarse &&
                ha_range_equal(span, self->span);
  gtk_widget_queue_draw(GTK_WIDGET(self));
  if (steady && job == self->job && kept == self->kept && job->ended == self->whole &&
      ha_results_n_rows(job->results) == self->figure.n_rows && has_same_zoom(self))
    return;
  /* A slider or a zoom changes no frame's height. */
  bool same_charts = job && self->job && job->study == self->job->study && kept == self->kept;
  forget_drawing(self);
  hold(&self->job, job);
  hold(&self->kept, kept);
  self->coarse = coarse;
  g_ptr_array_set_size(self->overlays, 0);
  if (job) {
    make_figure(self, span, steady);
  } else {
    g_array_set_size(self->charts, 0);
    self->figure = (HaFigure){0};
  }
  match_buttons(self);
  if (!same_charts)
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

void ha_chart_view_set_viewing(HaChartView *self, HaViewing *viewing) {
  self->viewing = g_object_ref(viewing);
  g_signal_connect_swapped(viewing, "changed", G_CALLBACK(follow_viewing), self);
  follow_viewing(self);
}

static void ha_chart_view_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                  int *minimum, int *natural, int *minimum_baseline,
                                  int *natural_baseline) {
  HaChartView *self = HA_CHART_VIEW(widget);
  *minimum = *natural =
      orientation == GTK_ORIENTATION_HORIZONTAL
          ? LEAST_WIDTH
          : ha_figure_least_height(&self->figure, gtk_widget_get_pango_context(widget));
}

static void ha_chart_view_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  HaChartView *self = HA_CHART_VIEW(widget);
  forget_drawing(self);
  for (guint i = 0; i < self->buttons->len; i++) {
    GtkRequisition size;
    gtk_widget_get_preferred_size(self->buttons->pdata[i], NULL, &size);
    int top = (int)ha_figure_frame(ha_chart_view_get_layout(self), i).y;
    GtkAllocation place = {width - BUTTON_COLUMN, top, size.width, size.height};
    gtk_widget_size_allocate(self->buttons->pdata[i], &place, -1);
  }
}

static void paint(GtkWidget *widget, cairo_t *cr) {
  HaChartView *self = HA_CHART_VIEW(widget);
  (self->coarse ? ha_figure_draw_draft : ha_figure_draw)(ha_chart_view_get_layout(self), cr,
                                                         ha_style_is_dark());
}

int ha_chart_view_pointed_chart(HaChartView *self) {
  if (self->figure.n_charts == 0 || isnan(self->pointer_x))
    return -1;
  return ha_figure_chart_at(ha_chart_view_get_layout(self), self->pointer_x, self->pointer_y);
}

/* A box of the chart's whole height picks times, and is shown on all the charts that share them. */
static void draw_box(HaChartView *self, cairo_t *cr) {
  const HaFigureLayout *layout = ha_chart_view_get_layout(self);
  cairo_rectangle_t box = self->box, frame = ha_figure_frame(layout, self->drag_chart);
  if (box.height < frame.height ||
      (box.width < frame.width && self->figure.charts[self->drag_chart].against))
    ha_paint_zoom_box(cr, ha_style_is_dark(), box);
  else if (box.width < frame.width)
    ha_figure_draw_band(
        layout, cr, ha_style_is_dark(),
        (HaRange){ha_figure_time_at(layout, box.x), ha_figure_time_at(layout, box.x + box.width)},
        false);
}

/* The row at the round time nearest the pointer; after the event, if there is one just then. */
static bool find_pointed_row(HaChartView *self, gsize *row) {
  const HaFigure *figure = &self->figure;
  int chart = ha_chart_view_pointed_chart(self);
  if (chart < 0)
    return false;
  if (figure->charts[chart].against)
    return ha_figure_find_row(self->layout, chart, self->pointer_x, self->pointer_y, row);
  HaRange span = self->job->span;
  double t = ha_figure_time_at(self->layout, self->pointer_x);
  double index = round((t - span.low) / (span.high - span.low) * (HA_TRACE_EVEN_ROWS - 1));
  if (!(index >= 0 && index < HA_TRACE_EVEN_ROWS))
    return false;
  HaGrid grid = ha_grid_make(span.low, span.high, HA_TRACE_EVEN_ROWS);
  *row = ha_first_row_from(figure->times, figure->n_rows,
                           figure->log_time ? t : ha_grid_time(&grid, (gint64)index));
  while (*row + 1 < figure->n_rows && figure->times[*row + 1] == figure->times[*row])
    (*row)++;
  return *row < figure->n_rows && figure->times[*row] <= figure->span.high;
}

static void ha_chart_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  HaChartView *self = HA_CHART_VIEW(widget);
  if (self->figure.n_charts == 0)
    return;
  graphene_rect_t bounds =
      GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget));
  if (!self->picture)
    self->picture = ha_paint_once(widget, paint);
  if (self->picture)
    gtk_snapshot_append_node(snapshot, self->picture);
  gsize row = 0;
  HaRange cursors;
  bool has_cursors = ha_viewing_get_cursors(self->viewing, &cursors);
  bool has_box = self->box.width > 0 && self->drag_chart < (int)self->figure.n_charts;
  bool has_row = !self->coarse && self->drag == HA_DRAG_NONE && find_pointed_row(self, &row);
  if (has_cursors || has_box || has_row) {
    const HaFigureLayout *layout = ha_chart_view_get_layout(self);
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &bounds);
    if (has_cursors)
      ha_figure_draw_band(layout, cr, ha_style_is_dark(), cursors, true);
    if (has_box)
      draw_box(self, cr);
    if (has_row)
      ha_figure_draw_crosshair(layout, cr, ha_style_is_dark(), row);
    cairo_destroy(cr);
  }
  GTK_WIDGET_CLASS(ha_chart_view_parent_class)->snapshot(widget, snapshot);
}

static void ha_chart_view_dispose(GObject *object) {
  HaChartView *self = HA_CHART_VIEW(object);
  if (self->viewing)
    g_signal_handlers_disconnect_by_data(self->viewing, self);
  g_clear_object(&self->viewing);
  forget_drawing(self);
  self->figure = (HaFigure){0};
  g_ptr_array_set_size(self->buttons, 0);
  G_OBJECT_CLASS(ha_chart_view_parent_class)->dispose(object);
}

static void ha_chart_view_finalize(GObject *object) {
  HaChartView *self = HA_CHART_VIEW(object);
  hold(&self->job, NULL);
  hold(&self->kept, NULL);
  g_array_unref(self->charts);
  g_ptr_array_unref(self->overlays);
  g_ptr_array_unref(self->buttons);
  G_OBJECT_CLASS(ha_chart_view_parent_class)->finalize(object);
}

static void ha_chart_view_class_init(HaChartViewClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ha_chart_view_dispose;
  G_OBJECT_CLASS(class)->finalize = ha_chart_view_finalize;
  widget_class->measure = ha_chart_view_measure;
  widget_class->size_allocate = ha_chart_view_size_allocate;
  widget_class->snapshot = ha_chart_view_snapshot;
  gtk_widget_class_set_css_name(widget_class, "charts");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  choose_signal = g_signal_new("choose", HA_TYPE_CHART_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 2, G_TYPE_UINT, GTK_TYPE_WIDGET);
}

static void ha_chart_view_init(HaChartView *self) {
  self->charts = g_array_new(FALSE, FALSE, sizeof(HaChart));
  self->buttons = g_ptr_array_new_with_free_func((GDestroyNotify)gtk_widget_unparent);
  self->pointer_x = self->pointer_y = NAN;
  self->overlays = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
  ha_chart_view_add_controllers(self);
  ha_watch_painting(GTK_WIDGET(self), G_CALLBACK(forget_drawing));
}
