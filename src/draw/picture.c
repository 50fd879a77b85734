#include "draw/picture.h"

#include "base/i18n.h"
#include "draw/scene-key.h"
#include "draw/tikz.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <gio/gio.h>

static const double MARGIN = 3;
static const double OVERHANG = 60; /* how far ink may stray from the room that it was given */
static const double KEY_DROP = 20;
static const double POINTS_PER_PIXEL = 0.75;
static const double PNG_SCALE = 3;
/* In points or pixels: the largest page that PDF allows, and well within Cairo's images. */
static const double LONGEST_SIDE = 14400;
static const double MOST_PIXELS = 40e6;
static const double MOST_TRIAL_PIXELS = 4e6;
/* Of charts. The width is that of a page's text. */
enum { FIGURE_WIDTH = 680, CHART_HEIGHT = 170, AXIS_HEIGHT = 110 };
static const char FIGURE_FONT[] = "Cantarell,sans-serif 13px";

struct HaPicture {
  HaBox box;
  bool coloured;
  HaPoint key;
  HaScene *scene;           /* or else: */
  HaDiagramLayout *diagram; /* or else: */
  HaFigureLayout *charts;
  gpointer owner;
  GDestroyNotify release;
};

bool ha_picture_format_of(const char *path, HaPictureFormat *format) {
  static const char *const endings[] = {[HA_PICTURE_SVG] = ".svg",
                                        [HA_PICTURE_PDF] = ".pdf",
                                        [HA_PICTURE_PNG] = ".png",
                                        [HA_PICTURE_TIKZ] = ".tex"};
  const char *ending = strrchr(path, '.');
  for (guint i = 0; ending && i < G_N_ELEMENTS(endings); i++)
    if (g_ascii_strcasecmp(ending, endings[i]) == 0) {
      *format = i;
      return true;
    }
  return false;
}

static double width_of(HaBox box) {
  return box.right - box.left;
}

static double height_of(HaBox box) {
  return box.bottom - box.top;
}

static double limit_scale(HaBox box, double scale) {
  return MIN(scale, LONGEST_SIDE / MAX(width_of(box), height_of(box)));
}

/* With the corner of its box at the origin. */
static void paint_scaled(const HaPicture *picture, cairo_t *cr, double scale) {
  cairo_save(cr);
  cairo_scale(cr, scale, scale);
  cairo_translate(cr, -picture->box.left, -picture->box.top);
  if (picture->scene)
    ha_scene_paint(cr, picture->scene,
                   &(HaPaintStyle){.inks = ha_inks(false), .domain_colours = picture->coloured});
  else if (picture->diagram)
    ha_diagram_draw(picture->diagram, cr, false);
  else
    ha_figure_draw(picture->charts, cr, false);
  if (picture->coloured)
    ha_scene_paint_key(cr, picture->scene, ha_inks(false), picture->key);
  cairo_restore(cr);
}

static double limit_pixels(HaBox box, double scale, double most) {
  return limit_scale(box, MIN(scale, sqrt(most / width_of(box) / height_of(box))));
}

static HaBox find_ink(cairo_surface_t *mask) {
  HaBox ink = HA_BOX_EMPTY;
  cairo_surface_flush(mask);
  int width = cairo_image_surface_get_width(mask);
  const guint8 *row = cairo_image_surface_get_data(mask);
  for (int y = 0; row && y < cairo_image_surface_get_height(mask); y++) {
    for (int x = 0; x < width; x++)
      if (row[x])
        ink = ha_box_union(ink, (HaBox){x, y, x + 1, y + 1});
    row += cairo_image_surface_get_stride(mask);
  }
  return ink;
}

/* By a trial in pixels: Cairo's own ink extents take a translucent layer to cover everything. */
static void crop(HaPicture *picture) {
  HaBox box = picture->box;
  double scale = limit_pixels(box, 1, MOST_TRIAL_PIXELS);
  cairo_surface_t *mask = cairo_image_surface_create(
      CAIRO_FORMAT_A8, (int)ceil(width_of(box) * scale), (int)ceil(height_of(box) * scale));
  cairo_t *cr = cairo_create(mask);
  paint_scaled(picture, cr, scale);
  cairo_destroy(cr);
  HaBox ink = find_ink(mask);
  cairo_surface_destroy(mask);
  if (ha_box_is_empty(ink))
    return;
  picture->box = ha_box_grow((HaBox){box.left + ink.left / scale, box.top + ink.top / scale,
                                     box.left + ink.right / scale, box.top + ink.bottom / scale},
                             MARGIN);
}

static HaPicture *new_picture(HaPicture contents) {
  HaPicture *picture = g_memdup2(&contents, sizeof contents);
  picture->box = ha_box_grow(contents.box, OVERHANG);
  crop(picture);
  return picture;
}

HaPicture *ha_picture_of_graph(HaSceneSource source) {
  if (ha_scene_would_be_empty(source.document, source.scope))
    return NULL;
  return ha_picture_of_scene(ha_scene_new(source));
}

HaPicture *ha_picture_of_scene(HaScene *scene) {
  HaBox room = scene->bounds;
  /* Faults and warnings are for the editor. The marks of causality belong to the figure. */
  for (guint i = 0; i < scene->n_nodes; i++)
    scene->nodes[i].findings.trouble = HA_TROUBLE_NONE;
  for (guint i = 0; i < scene->n_links; i++) {
    scene->links[i].findings.trouble = HA_TROUBLE_NONE;
    room = ha_box_union(room, ha_box_around(scene->links[i].bend, 0, 0));
  }
  return new_picture((HaPicture){.box = room, .scene = scene});
}

void ha_picture_colour_domains(HaPicture *picture) {
  picture->coloured = true;
  picture->key = (HaPoint){picture->box.left + MARGIN, picture->box.bottom + KEY_DROP};
  HaKeyEntry entries[HA_N_DOMAINS];
  guint count = ha_scene_lay_key(picture->scene, picture->key, entries);
  if (count == 0)
    return;
  const HaKeyEntry *last = &entries[count - 1];
  HaBox title = ha_box_around(last->centre, last->title->width / 2, last->title->height / 2);
  picture->box = ha_box_union(picture->box, ha_box_grow(title, MARGIN));
}

static PangoContext *new_figure_context(void) {
  PangoContext *context = ha_lettering_new_context();
  g_autoptr(PangoFontDescription) font = pango_font_description_from_string(FIGURE_FONT);
  pango_context_set_font_description(context, font);
  return context;
}

HaPicture *ha_picture_of_diagram(HaDiagram *diagram, const HaRange *zoom) {
  PangoContext *context = new_figure_context();
  double height = fmax(ha_diagram_least_height(diagram, context),
                       AXIS_HEIGHT + CHART_HEIGHT * MAX(ha_diagram_n_panels(diagram), 1.5));
  HaDiagramLayout *layout = ha_diagram_layout_new(diagram, zoom, context, FIGURE_WIDTH, height);
  g_object_unref(context);
  return new_picture((HaPicture){.box = {0, 0, FIGURE_WIDTH, height}, .diagram = layout});
}

HaPicture *ha_picture_of_charts(const HaFigure *figure, gpointer owner, GDestroyNotify release) {
  PangoContext *context = new_figure_context();
  double height =
      fmax(ha_figure_least_height(figure, context), AXIS_HEIGHT + CHART_HEIGHT * figure->n_charts);
  HaFigureLayout *layout = ha_figure_layout_new(figure, context, FIGURE_WIDTH, height);
  g_object_unref(context);
  return new_picture((HaPicture){
      .box = {0, 0, FIGURE_WIDTH, height}, .charts = layout, .owner = owner, .release = release});
}

void ha_picture_free(HaPicture *picture) {
  g_clear_pointer(&picture->scene, ha_scene_free);
  g_clear_pointer(&picture->charts, ha_figure_layout_free);
  g_clear_pointer(&picture->diagram, ha_diagram_layout_free);
  if (picture->release)
    picture->release(picture->owner);
  g_free(picture);
}

static cairo_status_t append_bytes(void *file, const unsigned char *bytes, unsigned int length) {
  g_byte_array_append(file, bytes, length);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *open_surface(HaBox box, HaPictureFormat format, GByteArray *file,
                                     double *scale) {
  *scale = format == HA_PICTURE_PNG ? limit_pixels(box, PNG_SCALE, MOST_PIXELS)
                                    : limit_scale(box, POINTS_PER_PIXEL);
  double width = ceil(width_of(box) * *scale);
  double height = ceil(height_of(box) * *scale);
  if (format == HA_PICTURE_SVG)
    return cairo_svg_surface_create_for_stream(append_bytes, file, width, height);
  if (format == HA_PICTURE_PDF)
    return cairo_pdf_surface_create_for_stream(append_bytes, file, width, height);
  return cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)width, (int)height);
}

static GBytes *render(const HaPicture *picture, HaPictureFormat format, GError **error) {
  g_autoptr(GByteArray) file = g_byte_array_new();
  double scale = 0;
  cairo_surface_t *surface = open_surface(picture->box, format, file, &scale);
  cairo_t *cr = cairo_create(surface);
  /* A PDF has its paper. The others would be lost in a dark viewer. */
  if (format != HA_PICTURE_PDF) {
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_paint(cr);
  }
  paint_scaled(picture, cr, scale);
  cairo_status_t status = cairo_status(cr);
  cairo_destroy(cr);
  if (!status && format == HA_PICTURE_PNG)
    status = cairo_surface_write_to_png_stream(surface, append_bytes, file);
  cairo_surface_finish(surface);
  status = status ? status : cairo_surface_status(surface);
  cairo_surface_destroy(surface);
  if (!status)
    return g_byte_array_free_to_bytes(g_steal_pointer(&file));
  g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("The picture could not be drawn: %s."),
              cairo_status_to_string(status));
  return NULL;
}

GBytes *ha_picture_encode(const HaPicture *picture, HaPictureFormat format, GError **error) {
  if (format != HA_PICTURE_TIKZ)
    return render(picture, format, error);
  if (picture->scene)
    return ha_tikz_write(picture->scene, picture->box, picture->coloured ? &picture->key : NULL,
                         error);
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                      _("Only a graph can be written as TikZ. Charts can be SVG, PDF or PNG."));
  return NULL;
}

double ha_picture_place(const HaPicture *picture, cairo_t *cr, HaBox room) {
  double scale =
      MIN(width_of(room) / width_of(picture->box), height_of(room) / height_of(picture->box));
  scale = MIN(scale, POINTS_PER_PIXEL);
  cairo_save(cr);
  cairo_translate(cr, ha_box_centre(room).x - width_of(picture->box) * scale / 2, room.top);
  paint_scaled(picture, cr, scale);
  cairo_restore(cr);
  return height_of(picture->box) * scale;
}
