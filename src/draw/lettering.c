#include "draw/lettering.h"

static const char FAMILIES[] = "STIX Two Text,STIX,STIXGeneral,serif";
static const double CAPITAL_HEIGHT = 0.66; /* of the size */
static const double LINE_HEIGHT = 1.1;

enum { NOTE_WIDTH = 240 };

static const struct {
  double size;
  PangoStyle style;
  glong longest; /* characters */
} FACES[HA_N_FACES] = {
    [HA_FACE_GLYPH] = {22, PANGO_STYLE_NORMAL, 32},
    [HA_FACE_NAME] = {16, PANGO_STYLE_ITALIC, 32},
    [HA_FACE_DETAIL] = {13, PANGO_STYLE_NORMAL, 32},
    [HA_FACE_NOTE] = {15, PANGO_STYLE_NORMAL, 1000},
    [HA_FACE_NUMBER] = {16, PANGO_STYLE_NORMAL, 32},
};

struct HaLettering {
  PangoContext *context;
  GHashTable *texts[HA_N_FACES]; /* of reference-counted HaText, by string */
  const HaLettering *previous;
};

static void clear_text(gpointer text) {
  g_object_unref(((HaText *)text)->layout);
}

static void release_text(gpointer text) {
  g_rc_box_release_full(text, clear_text);
}

PangoContext *ha_lettering_new_context(void) {
  PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options(context, options);
  cairo_font_options_destroy(options);
  pango_context_set_round_glyph_positions(context, FALSE);
  return context;
}

HaLettering *ha_lettering_new(const HaLettering *previous) {
  HaLettering *lettering = g_new0(HaLettering, 1);
  lettering->context = previous ? g_object_ref(previous->context) : ha_lettering_new_context();
  lettering->previous = previous;
  for (HaFace face = 0; face < HA_N_FACES; face++)
    lettering->texts[face] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_text);
  return lettering;
}

void ha_lettering_forget_previous(HaLettering *lettering) {
  lettering->previous = NULL;
}

void ha_lettering_free(HaLettering *lettering) {
  for (HaFace face = 0; face < HA_N_FACES; face++)
    g_hash_table_unref(lettering->texts[face]);
  g_object_unref(lettering->context);
  g_free(lettering);
}

static HaText *shape(PangoContext *context, HaFace face, const char *string) {
  double size = FACES[face].size;
  PangoFontDescription *font = pango_font_description_new();
  pango_font_description_set_family_static(font, FAMILIES);
  pango_font_description_set_style(font, FACES[face].style);
  pango_font_description_set_absolute_size(font, size * PANGO_SCALE);

  HaText *text = g_rc_box_new0(HaText);
  text->layout = pango_layout_new(context);
  pango_layout_set_font_description(text->layout, font);
  pango_font_description_free(font);
  g_autofree char *valid = g_utf8_make_valid(string, -1);
  g_autoptr(GString) shown = g_string_new(valid);
  if (g_utf8_strlen(valid, -1) > FACES[face].longest) {
    g_string_truncate(shown, g_utf8_offset_to_pointer(valid, FACES[face].longest - 1) - valid);
    g_string_append(shown, "…");
  }
  pango_layout_set_text(text->layout, shown->str, -1);
  if (face == HA_FACE_NOTE) {
    pango_layout_set_width(text->layout, NOTE_WIDTH * PANGO_SCALE);
    pango_layout_set_wrap(text->layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_auto_dir(text->layout, FALSE); /* or it may be set flush right */
  }

  PangoRectangle extent;
  pango_layout_get_extents(text->layout, NULL, &extent);
  text->width = pango_units_to_double(extent.width);
  text->height = size * LINE_HEIGHT;
  text->rise =
      pango_units_to_double(pango_layout_get_baseline(text->layout)) - size * CAPITAL_HEIGHT / 2;
  if (face == HA_FACE_NOTE) {
    text->height = pango_units_to_double(extent.height);
    text->rise = text->height / 2;
  }
  return text;
}

const HaText *ha_lettering_get(HaLettering *lettering, HaFace face, const char *string) {
  HaText *text = g_hash_table_lookup(lettering->texts[face], string);
  if (text)
    return text;
  if (lettering->previous)
    text = g_hash_table_lookup(lettering->previous->texts[face], string);
  text = text ? g_rc_box_acquire(text) : shape(lettering->context, face, string);
  g_hash_table_insert(lettering->texts[face], g_strdup(string), text);
  return text;
}

void ha_text_show(cairo_t *cr, const HaText *text, HaPoint centre) {
  cairo_move_to(cr, centre.x - text->width / 2, centre.y - text->rise);
  pango_cairo_show_layout(cr, text->layout);
  cairo_new_path(cr);
}
