#include "app/formula-view-private.h"

#include <adwaita.h>
#include <math.h>

/* Against the interface's font: indices of indices must still be legible. */
static const double ENLARGEMENT = 1.4;
static const double POINTS_PER_INCH = 72, USUAL_RESOLUTION = 96;
/* Slanted letters reach a little beyond their row. */
static const float OVERHANG = 4;
static const float TINT_MARGIN = 3, TINT_RADIUS = 5;
static const float POINTED_ALPHA = 0.28F, SELECTED_ALPHA = 0.13F;

G_DEFINE_FINAL_TYPE(HaFormulaView, ha_formula_view, GTK_TYPE_WIDGET)

static double font_size(GtkWidget *widget) {
  PangoContext *context = gtk_widget_get_pango_context(widget);
  const PangoFontDescription *font = pango_context_get_font_description(context);
  double size = pango_units_to_double(pango_font_description_get_size(font));
  double resolution = pango_cairo_context_get_resolution(context);
  if (!pango_font_description_get_size_is_absolute(font))
    size *= (resolution > 0 ? resolution : USUAL_RESOLUTION) / POINTS_PER_INCH;
  return round(ENLARGEMENT * size);
}

static void forget_lights(HaFormulaView *self) {
  g_clear_pointer(&self->pointed, g_free);
  g_clear_pointer(&self->selected, g_free);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void forget_spots(HaFormulaView *self) {
  g_clear_pointer(&self->spots, g_array_unref);
  g_clear_pointer(&self->pointed, g_free);
  g_clear_pointer(&self->selected, g_free);
}

const GArray *ha_formula_view_get_spots(HaFormulaView *self) {
  static const GArray none;
  int width = gtk_widget_get_width(GTK_WIDGET(self));
  if (!self->sheet)
    return &none;
  if (!self->spots || width != self->spots_width) {
    forget_spots(self);
    ha_formula_sheet_arrange(self->sheet, width);
    self->spots = ha_formula_sheet_spots(self->sheet);
    self->spots_width = width;
    if (self->current >= self->spots->len)
      self->current = HA_NONE;
  }
  return self->spots;
}

static void find_lights(HaFormulaView *self) {
  const GArray *spots = ha_formula_view_get_spots(self);
  if (self->pointed && self->selected)
    return;
  guint count = 0;
  const HaId *ids = ha_session_get_pointed(self->session, &count);
  /* What this view points at itself would light half of its other terms. */
  self->pointed = ha_spots_find(spots, self->worksheet, self->session, ids,
                                self->current == HA_NONE ? count : 0);
  ids = ha_session_get_selection(self->session, &count);
  self->selected = ha_spots_find(spots, self->worksheet, self->session, ids, count);
}

void ha_formula_view_set_current(HaFormulaView *self, guint spot) {
  if (spot == self->current)
    return;
  self->current = spot;
  forget_lights(self);
  if (spot == HA_NONE) {
    ha_session_point(self->session, NULL, 0);
    gtk_accessible_reset_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION);
    return;
  }
  const HaFormulaSpot *found = ha_formula_view_spot(self, spot);
  g_autoptr(GArray) ids = ha_spot_ids(found, self->worksheet, self->session);
  g_autofree char *description = ha_spot_describe(found, self->worksheet);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 description, -1);
  ha_session_point(self->session, (const HaId *)ids->data, ids->len);
}

static graphene_rect_t to_rect(cairo_rectangle_t area, float margin) {
  graphene_rect_t rect = GRAPHENE_RECT_INIT(area.x, area.y, area.width, area.height);
  return *graphene_rect_inset(&rect, -margin, -margin);
}

/* What the scroller shows of the view. */
static graphene_rect_t find_window(HaFormulaView *self) {
  graphene_rect_t window = {0};
  return gtk_widget_compute_bounds(GTK_WIDGET(self->scroller), GTK_WIDGET(self), &window)
             ? window
             : *graphene_rect_zero();
}

static void scroll_over(GtkAdjustment *adjustment, double from_window, double size) {
  double start = gtk_adjustment_get_value(adjustment) + from_window;
  gtk_adjustment_clamp_page(adjustment, start, start + size);
}

void ha_formula_view_scroll_to(HaFormulaView *self, guint spot) {
  graphene_rect_t window = find_window(self);
  graphene_rect_t area = to_rect(ha_formula_view_spot(self, spot)->area, 4 * TINT_MARGIN);
  scroll_over(gtk_scrolled_window_get_hadjustment(self->scroller), area.origin.x - window.origin.x,
              area.size.width);
  scroll_over(gtk_scrolled_window_get_vadjustment(self->scroller), area.origin.y - window.origin.y,
              area.size.height);
}

/* Brings an element's own law into view, or else its first term, unless one is there. */
static void follow_selection(HaFormulaView *self) {
  forget_lights(self);
  if (!self->sheet || !gtk_widget_get_mapped(GTK_WIDGET(self)) || self->current != HA_NONE)
    return;
  find_lights(self);
  graphene_rect_t window = find_window(self);
  guint best = HA_NONE;
  int best_worth = 0;
  for (guint i = 0; i < self->spots->len; i++) {
    const HaFormulaSpot *spot = &g_array_index(self->spots, HaFormulaSpot, i);
    graphene_rect_t area = to_rect(spot->area, 0);
    int worth = 1 + (spot->origin ? 2 : 0) + graphene_rect_contains_rect(&window, &area);
    if (self->selected[i] && worth > best_worth) {
      best = i;
      best_worth = worth;
    }
  }
  if (best != HA_NONE)
    ha_formula_view_scroll_to(self, best);
}

void ha_formula_view_connect(HaFormulaView *self, HaSession *session, GtkScrolledWindow *scroller) {
  GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment(scroller);
  const struct {
    gpointer source;
    const char *signal;
    GCallback callback;
  } followers[] = {
      {session, "pointed-changed", G_CALLBACK(forget_lights)},
      {session, "scope-changed", G_CALLBACK(forget_lights)},
      {session, "selection-changed", G_CALLBACK(follow_selection)},
      {adjustment, "changed", G_CALLBACK(gtk_widget_queue_draw)},
      {adjustment, "value-changed", G_CALLBACK(gtk_widget_queue_draw)},
  };
  self->session = g_object_ref(session);
  self->scroller = scroller;
  for (guint i = 0; i < G_N_ELEMENTS(followers); i++)
    g_signal_connect_object(followers[i].source, followers[i].signal, followers[i].callback, self,
                            G_CONNECT_SWAPPED);
}

static void forget_worksheet(HaFormulaView *self) {
  forget_spots(self);
  g_clear_pointer(&self->sheet, ha_formula_sheet_free);
  g_clear_pointer(&self->worksheet, ha_worksheet_free);
}

void ha_formula_view_show(HaFormulaView *self, HaWorksheet *worksheet) {
  ha_formula_view_set_current(self, HA_NONE);
  forget_worksheet(self);
  self->worksheet = worksheet;
  self->sheet = ha_formula_sheet_new(font_size(GTK_WIDGET(self)));
  ha_formula_sheet_add_worksheet(self->sheet, worksheet);
  gtk_widget_queue_resize(GTK_WIDGET(self));
}

const HaWorksheet *ha_formula_view_get_worksheet(HaFormulaView *self) {
  return self->worksheet;
}

GArray *ha_formula_view_list_lit(HaFormulaView *self) {
  GArray *areas = g_array_new(FALSE, FALSE, sizeof(graphene_rect_t));
  find_lights(self);
  for (guint i = 0; i < self->spots->len; i++) {
    graphene_rect_t area = to_rect(g_array_index(self->spots, HaFormulaSpot, i).area, 0);
    if (self->pointed[i])
      g_array_append_val(areas, area);
  }
  return areas;
}

static GtkSizeRequestMode ha_formula_view_get_request_mode(GtkWidget *widget) {
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void ha_formula_view_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                    int *minimum, int *natural, int *minimum_baseline,
                                    int *natural_baseline) {
  HaFormulaSheet *sheet = HA_FORMULA_VIEW(widget)->sheet;
  if (!sheet)
    *minimum = 0;
  else if (orientation == GTK_ORIENTATION_HORIZONTAL)
    *minimum = (int)ha_formula_sheet_least_width(sheet);
  else
    *minimum = (int)ha_formula_sheet_arrange(sheet, for_size < 0 ? INFINITY : (double)for_size);
  *natural = *minimum;
}

static void tint(GtkSnapshot *snapshot, graphene_rect_t area, GdkRGBA colour) {
  GskRoundedRect outline;
  gtk_snapshot_push_rounded_clip(snapshot,
                                 gsk_rounded_rect_init_from_rect(&outline, &area, TINT_RADIUS));
  gtk_snapshot_append_color(snapshot, &colour, &area);
  gtk_snapshot_pop(snapshot);
}

static void snapshot_lights(HaFormulaView *self, GtkSnapshot *snapshot, graphene_rect_t window) {
  GdkRGBA accent = {0};
  gtk_style_context_lookup_color(gtk_widget_get_style_context(GTK_WIDGET(self)), "accent_color",
                                 &accent);
  find_lights(self);
  for (guint i = 0; i < self->spots->len; i++) {
    bool pointed = self->pointed[i] || i == self->current;
    graphene_rect_t area = to_rect(g_array_index(self->spots, HaFormulaSpot, i).area, TINT_MARGIN);
    accent.alpha = pointed ? POINTED_ALPHA : SELECTED_ALPHA;
    if ((pointed || self->selected[i]) && graphene_rect_intersection(&area, &window, NULL))
      tint(snapshot, area, accent);
  }
}

/* Only the lines that are in sight. */
static void ha_formula_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  HaFormulaView *self = HA_FORMULA_VIEW(widget);
  if (!self->sheet)
    return;
  GdkRGBA colour;
  gtk_style_context_get_color(gtk_widget_get_style_context(widget), &colour);
  graphene_rect_t window = find_window(self);
  window.origin.x = -OVERHANG;
  window.size.width = (float)gtk_widget_get_width(widget) + 2 * OVERHANG;
  snapshot_lights(self, snapshot, window);
  ha_formula_sheet_arrange(self->sheet, gtk_widget_get_width(widget));
  for (guint row = 0; row < ha_formula_sheet_n_rows(self->sheet); row++)
    for (guint line = 0; line < ha_formula_sheet_n_lines(self->sheet, row); line++) {
      graphene_rect_t area = to_rect(ha_formula_sheet_line_area(self->sheet, row, line), OVERHANG);
      if (!graphene_rect_intersection(&area, &window, NULL))
        continue;
      cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &area);
      gdk_cairo_set_source_rgba(cr, &colour);
      ha_formula_sheet_draw_line(self->sheet, row, line, cr);
      cairo_destroy(cr);
    }
}

static void ha_formula_view_unmap(GtkWidget *widget) {
  ha_formula_view_set_current(HA_FORMULA_VIEW(widget), HA_NONE);
  GTK_WIDGET_CLASS(ha_formula_view_parent_class)->unmap(widget);
}

static void ha_formula_view_finalize(GObject *object) {
  forget_worksheet(HA_FORMULA_VIEW(object));
  g_clear_object(&HA_FORMULA_VIEW(object)->session);
  G_OBJECT_CLASS(ha_formula_view_parent_class)->finalize(object);
}

static void ha_formula_view_class_init(HaFormulaViewClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ha_formula_view_finalize;
  widget_class->get_request_mode = ha_formula_view_get_request_mode;
  widget_class->measure = ha_formula_view_measure;
  widget_class->snapshot = ha_formula_view_snapshot;
  widget_class->unmap = ha_formula_view_unmap;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_MATH);
}

static void ha_formula_view_init(HaFormulaView *self) {
  self->current = HA_NONE;
  ha_formula_view_install_input(self);
}
