#include "app/chart-view.h"

#include "base/i18n.h"
#include "draw/chart-envelope.h"
#include "run/grid.h"
#include "run/tracer.h"

#include <adwaita.h>
#include <math.h>

enum { BUTTON_COLUMN = 36, LEAST_WIDTH = 360 };
/* While only values change, an axis stays put until its curves fill less of it than this. Else a
 * slider would seem to move the axis and not the curve. */
static const double LEAST_FILL = 0.35;

struct _HaChartView {
  GtkWidget parent_instance;
  HaJob *job;      /* owned */
  GArray *charts;  /* of HaChart: the job's, with ranges */
  HaFigure figure; /* borrows from both */
  bool whole;      /* the job had ended when the figure was made */
  HaFigureLayout *layout;
  GdkTexture *picture; /* of the figure, so that the crosshair moves cheaply */
  GPtrArray *buttons;  /* children, one a chart */
  double pointer_x;    /* NAN while it is elsewhere */
};

G_DEFINE_FINAL_TYPE(HaChartView, ha_chart_view, GTK_TYPE_WIDGET)

static guint choose_signal;

static void forget_drawing(HaChartView *self) {
  g_clear_pointer(&self->layout, ha_figure_layout_free);
  g_clear_object(&self->picture);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static const HaFigureLayout *get_layout(HaChartView *self) {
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

static void make_figure(HaChartView *self, HaJob *job) {
  const HaSettings *settings = &job->study->graph->settings;
  g_autoptr(GArray) before = self->charts;
  bool same_model = self->job && self->job->study == job->study;
  gsize n_rows = ha_results_n_rows(job->results);
  self->whole = job->ended;
  self->charts = g_array_copy(job->charts);
  for (guint i = 0; i < self->charts->len; i++) {
    HaChart *chart = &g_array_index(self->charts, HaChart, i);
    chart->range = ha_chart_measure(chart, n_rows);
    if (same_model)
      chart->range =
          steady_range(g_array_index(before, HaChart, i).range, chart->range, job->ended);
  }
  self->figure = (HaFigure){
      .n_charts = self->charts->len,
      .charts = (const HaChart *)self->charts->data,
      .n_rows = n_rows,
      .times = ha_results_times(job->results),
      .span = {settings->start, settings->stop},
      .time_unit = ha_job_time_unit(job),
  };
}

void ha_chart_view_show(HaChartView *self, HaJob *job) {
  bool same =
      job == self->job && (!job || (job->ended == self->whole &&
                                    ha_results_n_rows(job->results) == self->figure.n_rows));
  if (same)
    return;
  forget_drawing(self);
  if (job) {
    make_figure(self, job);
    ha_job_ref(job);
  } else {
    g_array_set_size(self->charts, 0);
    self->figure = (HaFigure){0};
  }
  g_clear_pointer(&self->job, ha_job_unref);
  self->job = job;
  match_buttons(self);
  gtk_widget_queue_resize(GTK_WIDGET(self));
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
    int top = (int)ha_figure_frame(get_layout(self), i).y;
    GtkAllocation place = {width - BUTTON_COLUMN, top, size.width, size.height};
    gtk_widget_size_allocate(self->buttons->pdata[i], &place, -1);
  }
}

static bool is_dark(void) {
  return adw_style_manager_get_dark(adw_style_manager_get_default());
}

static GdkTexture *paint_picture(HaChartView *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  int scale = gtk_widget_get_scale_factor(widget);
  int width = gtk_widget_get_width(widget) * scale;
  int height = gtk_widget_get_height(widget) * scale;
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
  cairo_surface_set_device_scale(surface, scale, scale);
  cairo_t *cr = cairo_create(surface);
  ha_figure_draw(get_layout(self), cr, is_dark());
  cairo_destroy(cr);
  cairo_surface_flush(surface);
  gsize stride = cairo_image_surface_get_stride(surface);
  g_autoptr(GBytes) pixels =
      g_bytes_new_with_free_func(cairo_image_surface_get_data(surface), stride * height,
                                 (GDestroyNotify)cairo_surface_destroy, surface);
  return stride ? gdk_memory_texture_new(width, height, GDK_MEMORY_DEFAULT, pixels, stride) : NULL;
}

/* The row at the round time nearest the pointer; after the event, if there is one just then. */
static bool find_pointed_row(HaChartView *self, gsize *row) {
  const HaFigure *figure = &self->figure;
  HaRange span = figure->span;
  double t = ha_figure_time_at(get_layout(self), self->pointer_x);
  double index = round((t - span.low) / (span.high - span.low) * (HA_TRACE_EVEN_ROWS - 1));
  if (!(index >= 0 && index < HA_TRACE_EVEN_ROWS))
    return false;
  HaGrid grid = ha_grid_make(span.low, span.high, HA_TRACE_EVEN_ROWS);
  *row = ha_first_row_from(figure->times, figure->n_rows, ha_grid_time(&grid, (gint64)index));
  while (*row + 1 < figure->n_rows && figure->times[*row + 1] == figure->times[*row])
    (*row)++;
  return *row < figure->n_rows;
}

static void ha_chart_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  HaChartView *self = HA_CHART_VIEW(widget);
  if (self->figure.n_charts == 0)
    return;
  graphene_rect_t bounds =
      GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget));
  if (!self->picture)
    self->picture = paint_picture(self);
  if (self->picture)
    gtk_snapshot_append_texture(snapshot, self->picture, &bounds);
  gsize row = 0;
  if (find_pointed_row(self, &row)) {
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &bounds);
    ha_figure_draw_crosshair(get_layout(self), cr, is_dark(), row);
    cairo_destroy(cr);
  }
  GTK_WIDGET_CLASS(ha_chart_view_parent_class)->snapshot(widget, snapshot);
}

static void point(HaChartView *self, double x, double y) {
  self->pointer_x = x;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void leave(HaChartView *self) {
  point(self, NAN, NAN);
}

static void ha_chart_view_dispose(GObject *object) {
  HaChartView *self = HA_CHART_VIEW(object);
  ha_chart_view_show(self, NULL);
  G_OBJECT_CLASS(ha_chart_view_parent_class)->dispose(object);
}

static void ha_chart_view_finalize(GObject *object) {
  HaChartView *self = HA_CHART_VIEW(object);
  g_array_unref(self->charts);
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
  self->pointer_x = NAN;
  GtkEventController *motion = gtk_event_controller_motion_new();
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(point), self);
  g_signal_connect_swapped(motion, "leave", G_CALLBACK(leave), self);
  gtk_widget_add_controller(GTK_WIDGET(self), motion);
  g_signal_connect(self, "notify::scale-factor", G_CALLBACK(forget_drawing), NULL);
  g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                          G_CALLBACK(forget_drawing), self, G_CONNECT_SWAPPED);
}
