/* The charts in view as a picture, which keeps all that it draws from and so outlasts the view. */
#include "app/chart-view-private.h"

typedef struct {
  HaJob *job, *kept;
  GArray *charts;
  GPtrArray *overlays;
} Holdings;

static void release(gpointer data) {
  Holdings *holdings = data;
  ha_job_unref(holdings->job);
  g_clear_pointer(&holdings->kept, ha_job_unref);
  g_array_unref(holdings->charts);
  g_ptr_array_unref(holdings->overlays);
  g_free(holdings);
}

HaPicture *ha_chart_view_picture(HaChartView *self) {
  if (self->figure.n_charts == 0 || self->figure.n_rows == 0 || self->coarse)
    return NULL;
  Holdings *holdings = g_new(Holdings, 1);
  *holdings = (Holdings){
      .job = ha_job_ref(self->job),
      .kept = self->kept ? ha_job_ref(self->kept) : NULL,
      .charts = g_array_copy(self->charts),
      .overlays = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
  };
  for (guint i = 0; i < self->overlays->len; i++)
    g_ptr_array_add(holdings->overlays, g_array_ref(self->overlays->pdata[i]));
  HaFigure figure = self->figure;
  figure.charts = (const HaChart *)holdings->charts->data;
  return ha_picture_of_charts(&figure, holdings, release);
}
