#include "draw/tikz.h"

#include "base/i18n.h"
#include "draw/scene-key.h"
#include "draw/scene-private.h"
#include "draw/tex-text.h"
#include "model/domain.h"

#include <gio/gio.h>

/* TeX's numbers end at 16384. */
static const double LONGEST_SIDE = 16000;
static const double RING_MARGIN = 8;
static const double TAG_POINT = 6;
static const double DOUBLE_STROKE_GAP = 4;
static const double BEAD_RADIUS = 2.6;
static const double LABEL_DROP = 2; /* sets a name on the larger glyph's baseline */

/* The unit leaves room for TeX's letters, which are wider than the screen's. */
static const char OPENING[] =
    "\\begin{tikzpicture}[x=0.7pt, y=-0.7pt, line join=round, line width=0.6pt,\n"
    "  every node/.style={inner sep=0pt, anchor=base},\n"
    "  glyph/.style={font=\\Large},\n"
    "  label text/.style={font=\\normalsize\\itshape},\n"
    "  detail/.style={font=\\footnotesize, text=faint},\n"
    "  note/.style={font=\\small, anchor=center, align=flush left},\n"
    "  bond/.style={line width=0.8pt},\n"
    "  causal stroke/.style={line width=1.3pt},\n"
    "  signal line/.style={control, -latex}]\n"
    "% For a character that the standard fonts lack. With a font that has it, make this {#1}.\n"
    "\\def\\unknown#1#2{{\\normalfont\\tiny[#2]}}\n";

typedef struct {
  GString *tex;
  HaPoint origin;
  bool coloured;
} Writer;

static void put(const Writer *writer, const char *text) {
  g_string_append(writer->tex, text);
}

static void put_number(const Writer *writer, double number) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  put(writer, g_ascii_formatd(text, sizeof text, "%g", round(number * 10) / 10 + 0.0));
}

static void put_point(const Writer *writer, const char *before, HaPoint point) {
  g_string_append_printf(writer->tex, "%s(", before);
  put_number(writer, point.x - writer->origin.x);
  put(writer, ",");
  put_number(writer, point.y - writer->origin.y);
  put(writer, ")");
}

static void start(const Writer *writer, const char *command, const char *style,
                  const char *colour) {
  g_string_append_printf(writer->tex, "\\%s[%s%s%s] ", command, style, *style && colour ? ", " : "",
                         colour ? colour : "");
}

static void put_lines(const Writer *writer, const HaPoint *points, guint count, bool closed) {
  for (guint i = 0; i < count; i++)
    put_point(writer, i ? " -- " : "", points[i]);
  put(writer, closed ? " -- cycle;\n" : ";\n");
}

static void put_ellipse(const Writer *writer, HaPoint centre, double half_width,
                        double half_height) {
  put_point(writer, "", centre);
  put(writer, " ellipse (");
  put_number(writer, half_width);
  put(writer, " and ");
  put_number(writer, half_height);
  put(writer, ");\n");
}

/* A box whose sides come to a point, or are notched by a negative amount. */
static void put_tag(const Writer *writer, HaBox box, double left_point, double right_point) {
  double middle = ha_box_centre(box).y;
  double left = box.left + MAX(left_point, 0);
  const HaPoint corners[] = {
      {left, box.top},     {box.right - right_point, box.top},
      {box.right, middle}, {box.right - right_point, box.bottom},
      {left, box.bottom},  {box.left - MIN(left_point, 0), middle},
  };
  put_lines(writer, corners, G_N_ELEMENTS(corners), true);
}

/* `at` is half way up its capitals, as for ha_text_show(). */
static void write_text(const Writer *writer, const char *style, const char *option,
                       const HaText *text, HaPoint at) {
  if (!text)
    return;
  at.y += pango_units_to_double(pango_layout_get_baseline(text->layout)) - text->rise;
  start(writer, "node", style, option);
  put_point(writer, "at ", at);
  put(writer, " {");
  ha_tex_append_text(writer->tex, pango_layout_get_text(text->layout));
  put(writer, "};\n");
}

/* NULL is the colour of the surrounding text. */
static const char *mark_colour(guint8 marks) {
  if (marks & HA_MARK_CONFLICT)
    return "conflict";
  if (marks & HA_MARK_DERIVATIVE)
    return "derivative";
  return marks & HA_MARK_FREE_CHOICE ? "choice" : NULL;
}

static void write_stroke(const Writer *writer, const HaLink *bond) {
  guint8 marks = bond->findings.marks;
  HaPoint end = bond->stroke == HA_STROKE_AT_TO ? bond->to.at : bond->from.at;
  HaPoint inward = ha_direction(end, bond->bend);
  HaPoint side = ha_lower_side(inward);
  for (guint i = 0; i < (marks & HA_MARK_DERIVATIVE ? 2 : 1); i++) {
    HaPoint middle = ha_point_along(end, inward, DOUBLE_STROKE_GAP * i);
    const HaPoint tips[] = {ha_point_along(middle, side, -HA_STROKE_REACH),
                            ha_point_along(middle, side, HA_STROKE_REACH)};
    start(writer, "draw", "causal stroke", mark_colour(marks));
    put_lines(writer, tips, G_N_ELEMENTS(tips), false);
    for (guint k = 0; marks & HA_MARK_FREE_CHOICE && k < G_N_ELEMENTS(tips); k++) {
      start(writer, "fill", "", mark_colour(marks));
      put_ellipse(writer, tips[k], BEAD_RADIUS, BEAD_RADIUS);
    }
  }
}

static void write_bond(const Writer *writer, const HaLink *bond) {
  const char *colour = writer->coloured ? ha_domain_info(bond->domain)->keyword : NULL;
  start(writer, "draw", "bond", bond->findings.marks & HA_MARK_CONFLICT ? "conflict" : colour);
  put_point(writer, "", bond->from.at);
  if (ha_segment_distance(bond->from.at, bond->to.at, bond->bend) >= 1)
    put_point(writer, " -- ", bond->bend);
  put_point(writer, " -- ", bond->to.at);
  put_point(writer, " -- ", ha_barb_tip(bond->to.at, ha_direction(bond->to.at, bond->bend)));
  put(writer, ";\n");
  if (bond->stroke != HA_STROKE_NONE)
    write_stroke(writer, bond);
  write_text(writer, "detail", NULL, bond->from.port_text, ha_box_centre(bond->from.port_label));
  write_text(writer, "detail", NULL, bond->to.port_text, ha_box_centre(bond->to.port_label));
  for (HaTagKind kind = 0; kind < HA_N_TAGS; kind++)
    write_text(writer, "detail", NULL, bond->tags[kind].text, ha_box_centre(bond->tags[kind].box));
}

static void write_signal_line(const Writer *writer, const HaLink *line) {
  start(writer, "draw", "signal line", NULL);
  put_point(writer, "", line->from.at);
  put_point(writer, " .. controls ", ha_point_between(line->from.at, line->bend, 2.0 / 3));
  put_point(writer, " and ", ha_point_between(line->to.at, line->bend, 2.0 / 3));
  put_point(writer, " .. ", line->to.at);
  put(writer, ";\n");
}

static void write_signal_node(const Writer *writer, const HaNode *node) {
  HaBox box = ha_node_body(node);
  if (node->kind == HA_STATEMENT_INPUT || node->kind == HA_STATEMENT_OUTPUT) {
    bool is_input = node->kind == HA_STATEMENT_INPUT;
    start(writer, "draw", "control", NULL);
    put_tag(writer, box, is_input ? -TAG_POINT : 0, is_input ? 0 : TAG_POINT);
  } else {
    start(writer, "draw",
          node->kind == HA_STATEMENT_STATE ? "control" : "control, rounded corners=6",
          node->kind == HA_STATEMENT_VAR ? "densely dashed" : NULL);
    put_point(writer, "", (HaPoint){box.left, box.top});
    put_point(writer, " rectangle ", (HaPoint){box.right, box.bottom});
    put(writer, ";\n");
  }
  HaPoint at = {node->at.x, node->at.y - 1};
  if (node->glyph_text) {
    write_text(writer, "label text", "control", node->glyph_text,
               (HaPoint){at.x - node->name_text->width / 2, at.y});
    at.x += node->glyph_text->width / 2;
  }
  write_text(writer, "label text", "control", node->name_text, at);
}

static void write_outlined_node(const Writer *writer, const HaNode *node) {
  start(writer, "draw", "bond", NULL);
  put_ellipse(writer, node->at, node->half_width, node->half_height);
  if (!node->detail_text)
    return;
  write_text(writer, "label text", NULL, node->name_text,
             (HaPoint){node->at.x, node->at.y - node->detail_text->height / 2 - 1});
  write_text(writer, "detail", NULL, node->detail_text,
             (HaPoint){node->at.x, node->at.y + node->name_text->height / 2});
}

/* As on the screen, so that the marks can be told apart without their colours. */
static void write_ring(const Writer *writer, const HaNode *node) {
  if (node->findings.marks & HA_MARK_DERIVATIVE) {
    start(writer, "draw", "derivative", "densely dashed");
    put_ellipse(writer, node->at, MAX(node->half_width, node->half_height) + RING_MARGIN,
                node->half_height + RING_MARGIN);
  } else if (node->findings.marks & HA_MARK_FREE_CHOICE) {
    start(writer, "draw", "choice", NULL);
    put_tag(writer, ha_box_grow(ha_node_body(node), RING_MARGIN), RING_MARGIN, RING_MARGIN);
  }
}

static void write_label(const Writer *writer, const HaScene *scene, const HaNode *node) {
  HaPoint at = {ha_box_centre(node->label).x, node->label.top + node->name_text->height / 2};
  const char *anchor = NULL;
  if (node->label_side != HA_LABEL_APART) {
    bool after = node->label_side == HA_LABEL_AFTER;
    anchor = after ? "anchor=base west" : "anchor=base east";
    at = (HaPoint){after ? node->label.left : node->label.right, at.y + LABEL_DROP};
    write_text(writer, "glyph", NULL, ha_lettering_get(scene->lettering, HA_FACE_GLYPH, ":"),
               (HaPoint){at.x + (after ? -HA_COLON_WIDTH : HA_COLON_WIDTH) / 2, node->at.y});
  }
  write_text(writer, ha_node_is_junction(node) ? "label text, faint" : "label text", anchor,
             node->name_text, at);
  if (node->label_has_detail)
    write_text(writer, "detail", anchor, node->detail_text,
               (HaPoint){at.x, at.y + (node->name_text->height + node->detail_text->height) / 2});
}

static void write_note(const Writer *writer, const HaNode *note) {
  put(writer, "\\node[note, text width=0.7pt*");
  put_number(writer, 2 * note->half_width);
  put_point(writer, "] at ", note->at);
  put(writer, " {");
  ha_tex_append_text(writer->tex, pango_layout_get_text(note->name_text->layout));
  put(writer, "};\n");
}

static void write_node(const Writer *writer, const HaScene *scene, const HaNode *node) {
  write_ring(writer, node);
  if (ha_node_is_signal(node))
    write_signal_node(writer, node);
  else if (ha_node_is_note(node))
    write_note(writer, node);
  else if (node->kind == HA_STATEMENT_ELEMENT)
    write_text(writer, "glyph", mark_colour(node->findings.marks), node->glyph_text, node->at);
  else
    write_outlined_node(writer, node);
  if (node->label_side != HA_LABEL_NONE)
    write_label(writer, scene, node);
}

static void define_colour(const Writer *writer, const char *name, HaTint tint) {
  g_string_append_printf(writer->tex, "\\definecolor{%s}{RGB}{%ld,%ld,%ld}\n", name,
                         lround(tint.red * 255), lround(tint.green * 255), lround(tint.blue * 255));
}

static void write_key(const Writer *writer, const HaScene *scene, HaPoint at) {
  HaKeyEntry entries[HA_N_DOMAINS];
  guint count = ha_scene_lay_key(scene, at, entries);
  put(writer, "% The domains' colours, and their key\n");
  for (const HaKeyEntry *entry = entries; entry < entries + count; entry++) {
    const char *colour = ha_domain_info(entry->domain)->keyword;
    define_colour(writer, colour, ha_inks(false)->domains[entry->domain]);
    start(writer, "fill", "", colour);
    put_point(writer, "", (HaPoint){entry->swatch.left, entry->swatch.top});
    put_point(writer, " rectangle ", (HaPoint){entry->swatch.right, entry->swatch.bottom});
    put(writer, ";\n");
    write_text(writer, "detail", NULL, entry->title, entry->centre);
  }
}

GBytes *ha_tikz_write(const HaScene *scene, HaBox box, const HaPoint *key, GError **error) {
  if (MAX(box.right - box.left, box.bottom - box.top) > LONGEST_SIDE) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                        _("The graph is larger than TeX can measure. Export it as PDF instead."));
    return NULL;
  }
  const HaInks *inks = ha_inks(false);
  const Writer writer = {g_string_new("\\documentclass[tikz, border=2pt]{standalone}\n"
                                      "\\begin{document}\n"),
                         {box.left, box.top},
                         key != NULL};
  put(&writer, OPENING);
  define_colour(&writer, "faint", inks->faint);
  define_colour(&writer, "control", inks->signal);
  define_colour(&writer, "derivative", inks->derivative);
  define_colour(&writer, "choice", inks->free_choice);
  define_colour(&writer, "conflict", inks->error);
  if (key)
    write_key(&writer, scene, *key);
  put(&writer, "% Bonds and signal lines\n");
  for (guint i = 0; i < scene->n_links; i++)
    (i < scene->n_bonds ? write_bond : write_signal_line)(&writer, &scene->links[i]);
  put(&writer, "% Elements and signals\n");
  for (guint i = 0; i < scene->n_nodes; i++)
    write_node(&writer, scene, &scene->nodes[i]);
  put(&writer, "\\end{tikzpicture}\n\\end{document}\n");
  return g_string_free_to_bytes(writer.tex);
}
