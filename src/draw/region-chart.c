/* Regions of stability, traced over a grid by marching squares, so they stay sharp at any zoom. */
#include "draw/lab-charts.h"

#include "analysis/region.h"
#include "base/i18n.h"
#include "draw/linear-charts.h"

#include <complex.h>

enum { CELLS = 9000, BISECTIONS = 8, CORNERS = 4 };
/* Every explicit method's region lies within this view, which stays still as the step changes. */
static const HaRange REAL_VIEW = {-5.5, 2.5}, IMAGINARY_VIEW = {-3.6, 3.6};
static const double SHADE = 0.11, OUTLINE = 1.8;

typedef struct {
  const HaStabilityRegion *region;
  HaRange x, y;
  int n_columns, n_rows; /* of cells */
  bool *inside;          /* by corner */
} Grid;

static HaComplex corner(const Grid *grid, int column, int row) {
  return ha_complex(grid->x.low + (grid->x.high - grid->x.low) * column / grid->n_columns,
                    grid->y.low + (grid->y.high - grid->y.low) * row / grid->n_rows);
}

static bool *is_inside(const Grid *grid, int column, int row) {
  return &grid->inside[row * (grid->n_columns + 1) + column];
}

static HaComplex find_edge(const Grid *grid, HaComplex within, HaComplex beyond) {
  for (int k = 0; k < BISECTIONS; k++) {
    HaComplex middle = (within + beyond) / 2;
    *(ha_stability_region_holds(grid->region, middle) ? &within : &beyond) = middle;
  }
  return (within + beyond) / 2;
}

/* The part of a cell that is inside, or only the boundary through it. */
static void trace_cell(const Grid *grid, cairo_t *cr, int column, int row, bool outline) {
  const int columns[] = {column, column + 1, column + 1, column, column};
  const int rows[] = {row, row, row + 1, row + 1, row};
  int crossings = 0;
  cairo_new_sub_path(cr);
  for (int k = 0; k < CORNERS; k++) {
    HaComplex here = corner(grid, columns[k], rows[k]);
    HaComplex next = corner(grid, columns[k + 1], rows[k + 1]);
    bool inside = *is_inside(grid, columns[k], rows[k]);
    if (inside && !outline)
      cairo_line_to(cr, creal(here), cimag(here));
    if (inside == *is_inside(grid, columns[k + 1], rows[k + 1]))
      continue;
    HaComplex edge = inside ? find_edge(grid, here, next) : find_edge(grid, next, here);
    (outline && crossings++ % 2 == 0 ? cairo_move_to : cairo_line_to)(cr, creal(edge), cimag(edge));
  }
}

static int corners_inside(const Grid *grid, int column, int row) {
  return *is_inside(grid, column, row) + *is_inside(grid, column + 1, row) +
         *is_inside(grid, column, row + 1) + *is_inside(grid, column + 1, row + 1);
}

static void trace(const Grid *grid, cairo_t *cr, bool outline) {
  for (int row = 0; row < grid->n_rows; row++)
    for (int column = 0; column < grid->n_columns; column++) {
      const int first = column;
      while (column < grid->n_columns && corners_inside(grid, column, row) == CORNERS)
        column++;
      HaComplex from = corner(grid, first, row), size = corner(grid, column, row + 1) - from;
      if (column > first && !outline)
        cairo_rectangle(cr, creal(from), cimag(from), creal(size), cimag(size));
      if (column < grid->n_columns && corners_inside(grid, column, row) > 0)
        trace_cell(grid, cr, column, row, outline);
    }
}

static void paint_regions(cairo_t *cr, HaRange x, HaRange y, bool dark, gpointer data) {
  const GArray *regions = data;
  const double aspect = CLAMP((x.high - x.low) / (y.high - y.low), 0.1, 10);
  Grid grid = {.x = x, .y = y, .n_columns = sqrt(CELLS * aspect), .n_rows = sqrt(CELLS / aspect)};
  g_autofree bool *inside = grid.inside = g_new(bool, (grid.n_columns + 1) * (grid.n_rows + 1));
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  for (guint i = 0; i < regions->len; i++) {
    grid.region = &g_array_index(regions, HaStabilityRegion, i);
    for (int row = 0; row <= grid.n_rows; row++)
      for (int column = 0; column <= grid.n_columns; column++)
        inside[row * (grid.n_columns + 1) + column] =
            ha_stability_region_holds(grid.region, corner(&grid, column, row));
    trace(&grid, cr, false);
    ha_diagram_set_colour(cr, ha_colour_chosen(i), dark, SHADE);
    cairo_fill(cr);
    trace(&grid, cr, true);
    ha_diagram_set_colour(cr, ha_colour_chosen(i), dark, 1);
    ha_diagram_stroke(cr, OUTLINE);
  }
}

HaDiagram *ha_lab_region_diagram(const HaLab *lab, const HaMethodInfo *const *methods, guint count,
                                 double step) {
  HaDiagram *diagram =
      ha_diagram_new((HaDiagramAxis){.title = _("real part of hλ"), .range = REAL_VIEW});
  ha_diagram_add_panel(diagram,
                       (HaDiagramAxis){.title = _("imaginary part"), .range = IMAGINARY_VIEW});
  ha_diagram_set_equal_aspect(diagram);
  ha_diagram_add_x_line(diagram, 0, NULL);
  ha_diagram_add_y_line(diagram, 0, NULL);
  GArray *regions = g_array_new(FALSE, FALSE, sizeof(HaStabilityRegion));
  for (guint i = 0; i < count; i++) {
    HaStabilityRegion region = ha_stability_region(methods[i]);
    g_array_append_val(regions, region);
    ha_diagram_add_series(
        diagram, (HaDiagramSeries){.name = methods[i]->name, .colour = ha_colour_chosen(i)});
  }
  ha_diagram_set_backdrop(diagram, paint_regions, regions, (GDestroyNotify)g_array_unref);
  if (lab->eigenvalues)
    ha_diagram_add_roots(diagram,
                         (HaDiagramSeries){.name = "hλ",
                                           .marker = HA_MARKER_CROSS,
                                           .colour = ha_colour_chosen(count)},
                         (const HaComplex *)lab->eigenvalues->data, lab->eigenvalues->len, step);
  return diagram;
}
