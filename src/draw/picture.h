/* A graph or charts on their way out of the program: painted as on the screen, but always light,
 * and cropped to their ink. */
#pragma once

#include "draw/chart.h"
#include "draw/diagram.h"
#include "draw/scene.h"

typedef enum {
  HA_PICTURE_SVG,
  HA_PICTURE_PDF,
  HA_PICTURE_PNG,
  HA_PICTURE_TIKZ, /* graphs only */
} HaPictureFormat;

/* By the name's ending, in either case. False if it has none of ours. */
bool ha_picture_format_of(const char *path, HaPictureFormat *format);

typedef struct HaPicture HaPicture;

/* NULL if the scope has nothing to draw. */
HaPicture *ha_picture_of_graph(HaSceneSource source);
/* Takes the scene. */
HaPicture *ha_picture_of_scene(HaScene *scene);
/* For a picture of a graph: its bonds take the colours of their domains, with a key beneath. */
void ha_picture_colour_domains(HaPicture *picture);
/* The figure must have a chart. What it points at must last until `owner` is released, which the
 * picture does when it is freed. Both may be NULL. */
HaPicture *ha_picture_of_charts(const HaFigure *figure, gpointer owner, GDestroyNotify release);
/* The diagram must have a panel. `zoom` is as for its layout, and may be NULL. */
HaPicture *ha_picture_of_diagram(HaDiagram *diagram, const HaRange *zoom);
void ha_picture_free(HaPicture *picture);

/* A whole file's contents. */
GBytes *ha_picture_encode(const HaPicture *picture, HaPictureFormat format, GError **error);
/* Paints it at the top of `room`, which is in points: centred, and shrunk if it must be. Returns
 * the height that it took. */
double ha_picture_place(const HaPicture *picture, cairo_t *cr, HaBox room);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaPicture, ha_picture_free)
