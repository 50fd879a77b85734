#include "app/formula-view.h"

#include "draw/formula.h"
#include "exchange/summary.h"

#include <math.h>

/* Against the interface's font: indices of indices must still be legible. */
static const double ENLARGEMENT = 1.4;
static const double POINTS_PER_INCH = 72, USUAL_RESOLUTION = 96;
/* Slanted letters reach a little beyond their row. */
static const float OVERHANG = 4;

struct _HaFormulaView {
  GtkWidget parent_instance;
  HaFormulaSheet *sheet; /* owned; NULL before the first formulas */
};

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

void ha_formula_view_show(HaFormulaView *self, const HaGraph *graph, const GArray *formulas) {
  g_clear_pointer(&self->sheet, ha_formula_sheet_free);
  self->sheet = ha_formula_sheet_new(font_size(GTK_WIDGET(self)));
  for (guint i = 0; i < formulas->len; i++) {
    const char *lead_in = ha_summary_lead_in(formulas, i);
    if (lead_in)
      ha_formula_sheet_add_remark(self->sheet, lead_in);
    const HaFormula *formula = &g_array_index(formulas, HaFormula, i);
    ha_formula_sheet_add_equation(self->sheet, graph, formula->left, formula->right);
  }
  gtk_widget_queue_resize(GTK_WIDGET(self));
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

/* A node for each row, so that the renderer can skip those that are out of sight. */
static void ha_formula_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  HaFormulaSheet *sheet = HA_FORMULA_VIEW(widget)->sheet;
  if (!sheet)
    return;
  GdkRGBA colour;
  gtk_style_context_get_color(gtk_widget_get_style_context(widget), &colour);
  ha_formula_sheet_arrange(sheet, gtk_widget_get_width(widget));
  for (guint row = 0; row < ha_formula_sheet_n_rows(sheet); row++) {
    cairo_rectangle_t area = ha_formula_sheet_row_area(sheet, row);
    graphene_rect_t bounds = GRAPHENE_RECT_INIT(area.x, area.y, area.width, area.height);
    cairo_t *cr =
        gtk_snapshot_append_cairo(snapshot, graphene_rect_inset(&bounds, -OVERHANG, -OVERHANG));
    gdk_cairo_set_source_rgba(cr, &colour);
    ha_formula_sheet_draw_row(sheet, row, cr);
    cairo_destroy(cr);
  }
}

static void ha_formula_view_finalize(GObject *object) {
  g_clear_pointer(&HA_FORMULA_VIEW(object)->sheet, ha_formula_sheet_free);
  G_OBJECT_CLASS(ha_formula_view_parent_class)->finalize(object);
}

static void ha_formula_view_class_init(HaFormulaViewClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ha_formula_view_finalize;
  widget_class->get_request_mode = ha_formula_view_get_request_mode;
  widget_class->measure = ha_formula_view_measure;
  widget_class->snapshot = ha_formula_view_snapshot;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_MATH);
}

static void ha_formula_view_init(HaFormulaView *self) {}
