#include "draw/energy-picture.h"

#include "base/i18n.h"
#include "base/number.h"

enum { DIGITS = 3, TOLD_DIGITS = 4, WHOLE_DIGITS = 4 };

static const double WIDEST_BAND = 15;
static const double BAND_ALPHA = 0.4;
static const double LEAST_HEAD = 4.5; /* half its width */
static const double GAUGE_MARGIN = 4;
static const double GAUGE_ALPHA = 0.4;
/* Of the run's greatest power: anything less is the solver's noise, and has no direction. */
static const double NOISE = 1e-9;

char *ha_format_quantity(double value, int digits, const char *unit) {
  char rounded[HA_NUMBER_SIZE];
  return ha_axis_format_value(g_ascii_strtod(ha_number_round(rounded, value, digits), NULL),
                              MAX(digits, WHOLE_DIGITS), unit);
}

static double power_of(const HaEnergy *energy, HaEnergyFrame frame, const HaLink *bond) {
  double power = frame.powers[bond->flat];
  return fabs(power) > NOISE * energy->peak_power ? power : 0;
}

static bool has_power(const HaEnergy *energy, const HaLink *bond) {
  return bond->flat != HA_NONE && ha_bond_carries_energy(&energy->study->graph->bonds[bond->flat]);
}

/* The square root keeps a hundredth of the peak in sight. */
static void paint_flow(cairo_t *cr, const HaLink *bond, double share, HaTint tint) {
  double width = WIDEST_BAND * sqrt(fabs(share));
  ha_tint_use(cr, tint, BAND_ALPHA);
  cairo_set_line_width(cr, width);
  cairo_move_to(cr, bond->from.at.x, bond->from.at.y);
  cairo_line_to(cr, bond->bend.x, bond->bend.y);
  cairo_line_to(cr, bond->to.at.x, bond->to.at.y);
  cairo_stroke(cr);

  HaPoint ahead = ha_direction(bond->bend, share > 0 ? bond->to.at : bond->from.at);
  double reach = LEAST_HEAD + width / 2.5;
  HaPoint middle =
      ha_point_is_zero(bond->corner) ? bond->bend : ha_point_along(bond->bend, ahead, 2 * reach);
  HaPoint base = ha_point_along(middle, ahead, -0.7 * reach);
  const HaPoint corners[] = {ha_point_along(middle, ahead, reach),
                             ha_point_along(base, ha_lower_side(ahead), reach),
                             ha_point_along(base, ha_lower_side(ahead), -reach)};
  for (guint i = 0; i < G_N_ELEMENTS(corners); i++)
    cairo_line_to(cr, corners[i].x, corners[i].y);
  ha_tint_use(cr, tint, 1);
  cairo_fill(cr);
}

static void paint_bonds(cairo_t *cr, const HaScene *scene, const HaEnergy *energy,
                        HaEnergyFrame frame, const HaInks *inks, HaBox view) {
  /* The scene's own lettering would keep every number that has ever been shown. */
  HaLettering *lettering = ha_lettering_new(scene->lettering);
  for (const HaLink *bond = scene->links; bond < scene->links + scene->n_bonds; bond++) {
    const HaTag *tag = &bond->tags[HA_TAG_POWER];
    HaBox extent = ha_box_union(ha_box_spanning(bond->from.at, bond->to.at), tag->box);
    if (!has_power(energy, bond) || !ha_box_overlaps(ha_box_grow(extent, WIDEST_BAND), view))
      continue;
    double power = power_of(energy, frame, bond);
    if (power != 0)
      paint_flow(cr, bond, power / energy->peak_power, inks->power);
    g_autofree char *text = ha_format_quantity(fabs(power), DIGITS, "W");
    ha_tint_use(cr, power != 0 ? inks->power : inks->faint, 1);
    ha_text_show(cr, ha_lettering_get(lettering, HA_FACE_NUMBER, text), ha_box_centre(tag->box));
  }
  ha_lettering_free(lettering);
}

/* Of a store, or of all those in a component. */
typedef struct {
  bool stores;
  double energy, empty, full;
} Level;

/* By node. */
static Level *find_levels(const HaScene *scene, const HaEnergy *energy, HaEnergyFrame frame) {
  Level *levels = g_new0(Level, scene->n_nodes + 1);
  for (guint i = 0; i < energy->stores->len; i++) {
    const HaStoreRange *range = &g_array_index(energy->stores, HaStoreRange, i);
    const HaNode *node =
        ha_scene_node_on_path(scene, energy->study->graph->elements[range->element].origin.path);
    if (!node)
      continue;
    Level *level = &levels[node - scene->nodes];
    *level = (Level){true, level->energy + frame.energies[i], level->empty + fmin(range->low, 0),
                     level->full + range->high};
  }
  return levels;
}

static void paint_gauge(cairo_t *cr, const HaNode *node, Level level, HaTint tint) {
  double share =
      level.full > level.empty ? (level.energy - level.empty) / (level.full - level.empty) : 0;
  HaBox box = ha_node_body(node);
  cairo_save(cr);
  if (node->kind == HA_STATEMENT_INSTANCE) {
    ha_trace_ellipse(cr, box);
  } else {
    box = ha_box_around(node->at, MAX(node->half_width, node->half_height) + GAUGE_MARGIN / 2,
                        node->half_height + GAUGE_MARGIN);
    cairo_rectangle(cr, box.left, box.top, box.right - box.left, box.bottom - box.top);
    ha_tint_use(cr, tint, 1);
    cairo_set_line_width(cr, 1);
    cairo_stroke_preserve(cr);
  }
  cairo_clip(cr);
  cairo_rectangle(cr, box.left, box.bottom, box.right - box.left, share * (box.top - box.bottom));
  ha_tint_use(cr, tint, GAUGE_ALPHA);
  cairo_fill(cr);
  cairo_restore(cr);
}

void ha_scene_paint_power(cairo_t *cr, const HaScene *scene, const HaEnergy *energy,
                          HaEnergyFrame frame, const HaInks *inks) {
  HaBox view;
  cairo_clip_extents(cr, &view.left, &view.top, &view.right, &view.bottom);
  cairo_save(cr);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  paint_bonds(cr, scene, energy, frame, inks, view);
  g_autofree Level *levels = find_levels(scene, energy, frame);
  for (guint i = 0; i < scene->n_nodes; i++)
    if (levels[i].stores && ha_box_overlaps(ha_node_body(&scene->nodes[i]), view))
      paint_gauge(cr, &scene->nodes[i], levels[i], inks->energy);
  cairo_restore(cr);
}

char *ha_scene_describe_power(const HaScene *scene, const HaEnergy *energy, HaEnergyFrame frame,
                              HaId id) {
  const HaLink *bond = ha_scene_bond(scene, id);
  if (bond && has_power(energy, bond)) {
    double power = power_of(energy, frame, bond);
    if (power == 0)
      return g_strdup(_("No power flows now."));
    g_autofree char *watts = ha_format_quantity(fabs(power), TOLD_DIGITS, "W");
    return g_strdup_printf(_("Now %s flows from “%s” to “%s”."), watts,
                           scene->nodes[power > 0 ? bond->from.node : bond->to.node].name,
                           scene->nodes[power > 0 ? bond->to.node : bond->from.node].name);
  }
  const HaNode *node = ha_scene_node(scene, id);
  g_autofree Level *levels = find_levels(scene, energy, frame);
  if (!node || !levels[node - scene->nodes].stores)
    return NULL;
  g_autofree char *joules =
      ha_format_quantity(levels[node - scene->nodes].energy, TOLD_DIGITS, "J");
  return g_strdup_printf(_("It now holds %s."), joules);
}

HaDiagram *ha_energy_diagram_new(const HaEnergy *energy) {
  /* The stored energy has the colour of the gauges. */
  static const guint COLOURS[HA_N_ACCOUNTS] = {
      [HA_ACCOUNT_SUPPLIED] = 0,   [HA_ACCOUNT_STORED] = 2, [HA_ACCOUNT_DISSIPATED] = 1,
      [HA_ACCOUNT_MODULATION] = 3, [HA_ACCOUNT_JUMPS] = 4,  [HA_ACCOUNT_RESIDUAL] = 6};
  gsize count = ha_results_n_rows(energy->curves);
  const double *times = ha_results_times(energy->curves);
  HaDiagram *diagram = ha_diagram_new(
      (HaDiagramAxis){.title = _("time"), .unit = "s", .range = {times[0], times[count - 1]}});
  for (HaAccount account = 0; account < HA_N_ACCOUNTS; account++) {
    bool is_residual = account == HA_ACCOUNT_RESIDUAL;
    if (account == 0 || is_residual)
      ha_diagram_add_panel(
          diagram, (HaDiagramAxis){.title = _("energy"), .unit = "J", .minor = is_residual});
    if (ha_energy_uses(energy, account))
      ha_diagram_add_series(diagram,
                            (HaDiagramSeries){.name = ha_account_title(account),
                                              .colour = ha_colour_chosen(COLOURS[account]),
                                              .count = count,
                                              .xs = times,
                                              .ys = ha_results_values(energy->curves, account)});
  }
  return diagram;
}
