/* A chart of anything but a run's rows: panels stacked on one x axis, each with series of its own.
 *
 *   g_autoptr(HaDiagram) bode =
 *       ha_diagram_new((HaDiagramAxis){.title = _("frequency"), .unit = "Hz", .log = true});
 *   ha_diagram_add_panel(bode, (HaDiagramAxis){.title = _("gain"), .unit = "dB"});
 *   ha_diagram_add_series(bode, (HaDiagramSeries){.name = "G", .count = n, .xs = f, .ys = gain});
 *
 * A diagram copies all that it is given. It may be built on any thread, and must not be added to
 * once it has been laid out or shown. */
#pragma once

#include "draw/chart-axis.h"
#include "draw/chart-colour.h"

#include <pango/pangocairo.h>

typedef struct HaDiagram HaDiagram;

typedef struct {
  const char *title, *unit; /* either may be NULL */
  bool log;
  HaRange range; /* if low < high, what it shows; else it fits the series and reference lines */
  bool minor;    /* its panel gets less of the height */
} HaDiagramAxis;

typedef enum {
  HA_SERIES_LINE,
  HA_SERIES_DASHED,
  HA_SERIES_STEPS, /* each y holds until the next x */
  HA_SERIES_NO_LINE,
  HA_SERIES_BAND, /* filled between `ys` and `upper_ys`, beneath the other series */
} HaSeriesStyle;

/* A point that is not finite, or not positive on a logarithmic axis, is a gap. */
typedef struct {
  const char *name; /* for the legend and the read-out; may be NULL */
  bool unlisted;    /* its name is for the read-out only */
  HaSeriesStyle style;
  HaMarker marker; /* at each point, as well as the line */
  HaColour colour;
  gsize count;
  const double *xs, *ys, *upper_ys;
} HaDiagramSeries;

/* Paints in the data's coordinates (on a logarithmic axis, their base-10 logarithms), clipped to
 * the frame. `x` and `y` are what is in view, in the same terms. It may be called on any thread. */
typedef void (*HaDiagramPaint)(cairo_t *cr, HaRange x, HaRange y, bool dark, gpointer data);

HaDiagram *ha_diagram_new(HaDiagramAxis x);
HaDiagram *ha_diagram_ref(HaDiagram *diagram);
void ha_diagram_unref(HaDiagram *diagram);

/* Below the others. All that follows goes into the panel that was added last. */
void ha_diagram_add_panel(HaDiagram *diagram, HaDiagramAxis y);
void ha_diagram_add_series(HaDiagram *diagram, HaDiagramSeries series);
/* Reference lines, upright at an x or level at a y. The label may be NULL. */
void ha_diagram_add_x_line(HaDiagram *diagram, double x, const char *label);
void ha_diagram_add_y_line(HaDiagram *diagram, double y, const char *label);
/* Beneath the series. `release` may be NULL. */
void ha_diagram_set_backdrop(HaDiagram *diagram, HaDiagramPaint paint, gpointer data,
                             GDestroyNotify release);
/* A unit of x is as long as a unit of y. For one panel with linear axes. */
void ha_diagram_set_equal_aspect(HaDiagram *diagram);

guint ha_diagram_n_panels(const HaDiagram *diagram);
/* Whether their axes have the same titles, units and kinds. */
bool ha_diagram_has_same_axes(const HaDiagram *a, const HaDiagram *b);

/* For a backdrop to match a series. */
void ha_diagram_set_colour(cairo_t *cr, HaColour colour, bool dark, double opacity);
/* For a backdrop: strokes the path `width` pixels wide, whatever the data's scale. */
void ha_diagram_stroke(cairo_t *cr, double width);

/* A diagram fitted to a size. */
typedef struct HaDiagramLayout HaDiagramLayout;

/* The height below which the panels would be cramped. Text is set in the context's font. */
int ha_diagram_least_height(const HaDiagram *diagram, PangoContext *context);
/* `zoom` may be NULL. Else it has a range for x, then one for each panel's y; those with
 * low < high are shown in place of the diagram's own. There must be a panel. */
HaDiagramLayout *ha_diagram_layout_new(HaDiagram *diagram, const HaRange *zoom,
                                       PangoContext *context, double width, double height);
void ha_diagram_layout_free(HaDiagramLayout *layout);

cairo_rectangle_t ha_diagram_frame(const HaDiagramLayout *layout, guint panel);
const HaAxis *ha_diagram_x_axis(const HaDiagramLayout *layout);
const HaAxis *ha_diagram_y_axis(const HaDiagramLayout *layout, guint panel);

/* Paints no background. */
void ha_diagram_draw(const HaDiagramLayout *layout, cairo_t *cr, bool dark);

typedef struct {
  guint panel;
  int series;  /* within the panel, in the order of adding; -1 if no point is near */
  gsize index; /* of the point */
  double x, y; /* that point's, or else the place's */
} HaDiagramPick;

/* What is at a place of the drawing. False outside the frames. */
bool ha_diagram_pick(const HaDiagramLayout *layout, double x, double y, HaDiagramPick *pick);
/* Marks it, with a card that gives its name and values. */
void ha_diagram_draw_pick(const HaDiagramLayout *layout, cairo_t *cr, bool dark,
                          const HaDiagramPick *pick);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaDiagram, ha_diagram_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaDiagramLayout, ha_diagram_layout_free)
