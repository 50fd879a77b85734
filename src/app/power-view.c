#include "app/power-view.h"

#include "app/activity-list.h"
#include "app/diagram-view.h"
#include "app/layer.h"
#include "app/play-button.h"
#include "base/i18n.h"
#include "draw/energy-picture.h"

enum { KEY_STEPS = 200, PAGE_STEPS = 10, TIME_DIGITS = 5 };
/* How long the whole run plays for, by the item that is chosen. */
static const double PLAY_SECONDS[] = {60, 15, 4};

struct _HaPowerView {
  AdwBin parent_instance;
  HaSession *session; /* owned, as is the energy */
  HaEnergy *energy;
  HaLayer layer;
  guint tick; /* while it plays */
  gint64 last_tick;

  GtkButton *play_button;
  GtkAdjustment *time;
  GtkLabel *clock;
  GtkDropDown *speed;
  HaDiagramView *chart;
  GtkWidget *scroller;
  AdwBin *side;
};

G_DEFINE_FINAL_TYPE(HaPowerView, ha_power_view, ADW_TYPE_BIN)

static HaEnergyFrame present_frame(HaPowerView *self) {
  return ha_energy_frame(
      self->energy, ha_energy_nearest_frame(self->energy, gtk_adjustment_get_value(self->time)));
}

/* The canvas */

static bool fits_canvas(HaPowerView *self) {
  return self->energy->study == ha_session_get_study(self->session);
}

static void paint(gpointer data, cairo_t *cr, const HaScene *scene, const HaInks *inks) {
  HaPowerView *self = data;
  if (fits_canvas(self))
    ha_scene_paint_power(cr, scene, self->energy, present_frame(self), inks);
}

static char *describe(gpointer data, const HaScene *scene, HaId id) {
  HaPowerView *self = data;
  return fits_canvas(self) ? ha_scene_describe_power(scene, self->energy, present_frame(self), id)
                           : NULL;
}

/* Time */

/* Here and not in the chart, which then need not be drawn again as time goes on. */
static void ha_power_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  static const GdkRGBA GREY = {0.5F, 0.5F, 0.5F, 0.8F};
  HaPowerView *self = HA_POWER_VIEW(widget);
  GTK_WIDGET_CLASS(ha_power_view_parent_class)->snapshot(widget, snapshot);
  const HaDiagramLayout *layout = ha_diagram_view_get_layout(self->chart);
  double share = layout ? ha_axis_share(ha_diagram_x_axis(layout), present_frame(self).time) : -1;
  graphene_rect_t chart, visible;
  if (share < 0 || share > 1 ||
      !gtk_widget_compute_bounds(GTK_WIDGET(self->chart), widget, &chart) ||
      !gtk_widget_compute_bounds(self->scroller, widget, &visible))
    return;
  gtk_snapshot_push_clip(snapshot, &visible);
  for (guint i = 0; i < ha_diagram_n_panels(ha_diagram_view_get_diagram(self->chart)); i++) {
    cairo_rectangle_t frame = ha_diagram_frame(layout, i);
    gtk_snapshot_append_color(
        snapshot, &GREY,
        &GRAPHENE_RECT_INIT(chart.origin.x + round(frame.x + share * frame.width) - 1,
                            chart.origin.y + frame.y, 2, frame.height));
  }
  gtk_snapshot_pop(snapshot);
}

/* The clock shows the time of the frame, so that the numbers on the canvas are exactly its own. */
static void follow_time(HaPowerView *self) {
  g_autofree char *time = ha_axis_format_value(present_frame(self).time, TIME_DIGITS, "s");
  g_autofree char *text = g_strdup_printf("t = %s", time);
  gtk_label_set_text(self->clock, text);
  gtk_widget_queue_draw(GTK_WIDGET(self));
  ha_session_repaint_layer(self->session);
}

static void pick_time(HaPowerView *self, const HaDiagramPick *pick) {
  gtk_adjustment_set_value(self->time, pick->x);
}

static void pause_playing(HaPowerView *self) {
  if (self->tick)
    gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->tick);
  self->tick = 0;
  ha_play_button_show(self->play_button, false);
}

static bool is_at_end(HaPowerView *self) {
  return gtk_adjustment_get_value(self->time) >= gtk_adjustment_get_upper(self->time);
}

static gboolean advance(GtkWidget *widget, GdkFrameClock *clock, gpointer data) {
  HaPowerView *self = HA_POWER_VIEW(widget);
  gint64 now = gdk_frame_clock_get_frame_time(clock);
  double seconds = self->last_tick ? (double)(now - self->last_tick) / G_USEC_PER_SEC : 0;
  double span = gtk_adjustment_get_upper(self->time) - gtk_adjustment_get_lower(self->time);
  self->last_tick = now;
  gtk_adjustment_set_value(
      self->time, gtk_adjustment_get_value(self->time) +
                      span * seconds / PLAY_SECONDS[gtk_drop_down_get_selected(self->speed)]);
  if (is_at_end(self))
    pause_playing(self);
  return G_SOURCE_CONTINUE;
}

static void toggle_playing(HaPowerView *self) {
  if (self->tick) {
    pause_playing(self);
    return;
  }
  if (is_at_end(self))
    gtk_adjustment_set_value(self->time, gtk_adjustment_get_lower(self->time));
  self->last_tick = 0;
  self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), advance, NULL, NULL);
  ha_play_button_show(self->play_button, true);
}

/* At the start there is often nothing to see. */
static double find_busiest_time(const HaEnergy *energy) {
  double most = -1, time = 0;
  for (guint i = 0; i < ha_energy_n_frames(energy); i++) {
    HaEnergyFrame frame = ha_energy_frame(energy, i);
    double sum = 0;
    for (guint bond = 0; bond < energy->study->graph->n_bonds; bond++)
      sum += sqrt(fabs(frame.powers[bond]));
    if (sum > most) {
      most = sum;
      time = frame.time;
    }
  }
  return time;
}

void ha_power_view_show(HaPowerView *self, HaEnergy *energy) {
  double time = self->energy ? gtk_adjustment_get_value(self->time) : find_busiest_time(energy);
  g_clear_pointer(&self->energy, ha_energy_free);
  self->energy = energy;
  g_autoptr(HaDiagram) diagram = ha_energy_diagram_new(energy);
  ha_diagram_view_set_diagram(self->chart, diagram);
  ha_activity_list_show(HA_ACTIVITY_LIST(adw_bin_get_child(self->side)), energy);
  double start = ha_energy_frame(energy, 0).time;
  double end = ha_energy_frame(energy, ha_energy_n_frames(energy) - 1).time;
  gtk_adjustment_configure(self->time, time, start, end, (end - start) / KEY_STEPS,
                           (end - start) / PAGE_STEPS, 0);
  follow_time(self);
}

static void ha_power_view_map(GtkWidget *widget) {
  HaPowerView *self = HA_POWER_VIEW(widget);
  GTK_WIDGET_CLASS(ha_power_view_parent_class)->map(widget);
  ha_session_set_layer(self->session, &self->layer);
}

static void ha_power_view_unmap(GtkWidget *widget) {
  HaPowerView *self = HA_POWER_VIEW(widget);
  pause_playing(self);
  ha_session_drop_layer(self->session, &self->layer);
  GTK_WIDGET_CLASS(ha_power_view_parent_class)->unmap(widget);
}

static void ha_power_view_finalize(GObject *object) {
  HaPowerView *self = HA_POWER_VIEW(object);
  g_clear_pointer(&self->energy, ha_energy_free);
  g_clear_object(&self->session);
  G_OBJECT_CLASS(ha_power_view_parent_class)->finalize(object);
}

static void ha_power_view_class_init(HaPowerViewClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ha_power_view_finalize;
  widget_class->snapshot = ha_power_view_snapshot;
  widget_class->map = ha_power_view_map;
  widget_class->unmap = ha_power_view_unmap;

  g_type_ensure(HA_TYPE_DIAGRAM_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/halfarrow/Halfarrow/ui/power-view.ui");
  gtk_widget_class_bind_template_child(widget_class, HaPowerView, play_button);
  gtk_widget_class_bind_template_child(widget_class, HaPowerView, time);
  gtk_widget_class_bind_template_child(widget_class, HaPowerView, clock);
  gtk_widget_class_bind_template_child(widget_class, HaPowerView, speed);
  gtk_widget_class_bind_template_child(widget_class, HaPowerView, chart);
  gtk_widget_class_bind_template_child(widget_class, HaPowerView, scroller);
  gtk_widget_class_bind_template_child(widget_class, HaPowerView, side);
  gtk_widget_class_bind_template_callback(widget_class, toggle_playing);
  gtk_widget_class_bind_template_callback(widget_class, follow_time);
  gtk_widget_class_bind_template_callback(widget_class, pick_time);
}

static void ha_power_view_init(HaPowerView *self) {
  self->layer = (HaLayer){.with_powers = true, .data = self, .paint = paint, .describe = describe};
  gtk_widget_init_template(GTK_WIDGET(self));
  ha_play_button_show(self->play_button, false);
}

GtkWidget *ha_power_view_new(HaSession *session) {
  HaPowerView *self = g_object_new(HA_TYPE_POWER_VIEW, NULL);
  self->session = g_object_ref(session);
  adw_bin_set_child(self->side, ha_activity_list_new(session));
  return GTK_WIDGET(self);
}
