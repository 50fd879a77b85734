/* Pictures of a run's energy: on the graph at an instant, and as a chart. */
#pragma once

#include "analysis/energy.h"
#include "draw/diagram.h"
#include "draw/scene-paint.h"

/* The scene must be of the energy's study, and `with_powers`. This goes beneath it. */
void ha_scene_paint_power(cairo_t *cr, const HaScene *scene, const HaEnergy *energy,
                          HaEnergyFrame frame, const HaInks *inks);
/* The same in words, for one node or bond; NULL if there is nothing to say. */
char *ha_scene_describe_power(const HaScene *scene, const HaEnergy *energy, HaEnergyFrame frame,
                              HaId id);

/* Rounded, but with no exponent where a few zeros do: 2640 W. */
char *ha_format_quantity(double value, int digits, const char *unit);

/* The accounts over time, and beneath them the residual. */
HaDiagram *ha_energy_diagram_new(const HaEnergy *energy);
