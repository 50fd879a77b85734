#include "draw/paper-private.h"

#include "base/i18n.h"
#include "draw/formula-box.h"
#include "draw/formula.h"

#include <cairo-pdf.h>
#include <gio/gio.h>
#include <langinfo.h>
#include <math.h>

/* In points. */
static const double SIZES[][2] = {
    [HA_PAPER_A4] = {595.276, 841.89}, [HA_PAPER_LETTER] = {612, 792}};
static const double SIDE_MARGIN = 62, TOP_MARGIN = 60, BOTTOM_MARGIN = 70, FOOT_RISE = 46;
static const double TITLE_SIZE = 22, SECTION_SIZE = 14, SUBSECTION_SIZE = 11.5, TEXT_SIZE = 10.5;
static const double SMALL_SIZE = 9.5, SECTION_GAP = 16, GREY = 0.35;
/* The most of a page that a picture takes. */
static const double PICTURE_SHARE = 0.62;
/* Formulas put their lines on whole units, so they are set large and drawn small. */
static const double FORMULA_SCALE = 0.5, FORMULA_SIZE = 22, LEAST_SHRINKING = 0.7;

typedef struct {
  PangoLayout *layout;
  double above, below;
  bool is_section;
} Waiting;

typedef struct {
  char *heading;
  guint page;
} Mark;

HaPaperSize ha_paper_size_of_locale(void) {
#ifdef __GLIBC__
  enum { LETTER_MILLIMETRES = 216 };
  /* The C library hands this number over in the place of a string. */
  union {
    const char *string;
    unsigned int number;
  } width = {nl_langinfo(_NL_PAPER_WIDTH)};
  if (width.number == LETTER_MILLIMETRES)
    return HA_PAPER_LETTER;
#endif
  return HA_PAPER_A4;
}

static double room_width(const HaPaper *paper) {
  return paper->room.right - paper->room.left;
}

static double room_height(const HaPaper *paper) {
  return paper->room.bottom - paper->room.top;
}

PangoLayout *ha_paper_set_text(const HaPaper *paper, const char *text, double size, bool bold,
                               double width) {
  g_autoptr(PangoFontDescription) font = pango_font_description_new();
  pango_font_description_set_family_static(font, HA_BOOK_FAMILIES);
  pango_font_description_set_weight(font, bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  PangoLayout *layout = pango_layout_new(paper->context);
  pango_layout_set_font_description(layout, font);
  pango_layout_set_width(layout, width < 0 ? -1 : pango_units_from_double(width));
  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_text(layout, valid, -1);
  return layout;
}

double ha_layout_width(PangoLayout *layout) {
  int width = 0;
  pango_layout_get_size(layout, &width, NULL);
  return pango_units_to_double(width);
}

double ha_layout_height(PangoLayout *layout) {
  int height = 0;
  pango_layout_get_size(layout, NULL, &height);
  return pango_units_to_double(height);
}

static void show_on(cairo_t *cr, PangoLayout *layout, double x, double y) {
  cairo_move_to(cr, x, y);
  pango_cairo_show_layout(cr, layout);
  cairo_new_path(cr);
}

void ha_paper_show(HaPaper *paper, PangoLayout *layout, double x, double y) {
  show_on(paper->cr, layout, x, y);
}

static void cut_to_lines(PangoLayout *layout, int count) {
  pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_height(layout, -count);
}

static void turn_page(HaPaper *paper) {
  g_clear_pointer(&paper->cr, cairo_destroy);
  cairo_surface_t *page = cairo_recording_surface_create(
      CAIRO_CONTENT_COLOR_ALPHA,
      &(cairo_rectangle_t){0, 0, ceil(paper->width), ceil(paper->height)});
  g_ptr_array_add(paper->pages, page);
  paper->cr = cairo_create(page);
  paper->y = paper->room.top;
}

bool ha_paper_reserve(HaPaper *paper, double height) {
  for (guint i = 0; i < paper->waiting->len; i++) {
    const Waiting *text = &g_array_index(paper->waiting, Waiting, i);
    height += text->above + ha_layout_height(text->layout) + text->below;
  }
  bool turns = paper->y + height > paper->room.bottom && paper->y > paper->room.top;
  if (turns)
    turn_page(paper);
  for (guint i = 0; i < paper->waiting->len; i++) {
    const Waiting *text = &g_array_index(paper->waiting, Waiting, i);
    paper->y += paper->y > paper->room.top ? text->above : 0;
    ha_paper_show(paper, text->layout, paper->room.left, paper->y);
    paper->y += ha_layout_height(text->layout) + text->below;
    if (text->is_section)
      g_array_append_val(
          paper->marks, ((Mark){g_strdup(pango_layout_get_text(text->layout)), paper->pages->len}));
  }
  g_array_set_size(paper->waiting, 0);
  return turns;
}

static void clear_waiting(gpointer text) {
  g_object_unref(((Waiting *)text)->layout);
}

static void clear_mark(gpointer mark) {
  g_free(((Mark *)mark)->heading);
}

static void write_title(HaPaper *paper, const char *byline) {
  g_autoptr(PangoLayout) title =
      ha_paper_set_text(paper, paper->title, TITLE_SIZE, true, room_width(paper));
  g_autoptr(PangoLayout) below =
      ha_paper_set_text(paper, byline, TEXT_SIZE, false, room_width(paper));
  cut_to_lines(title, 4);
  ha_paper_show(paper, title, paper->room.left, paper->y);
  paper->y += ha_layout_height(title);
  cairo_set_source_rgb(paper->cr, GREY, GREY, GREY);
  ha_paper_show(paper, below, paper->room.left, paper->y);
  cairo_set_source_rgb(paper->cr, 0, 0, 0);
  paper->y += ha_layout_height(below) + SECTION_GAP;
}

HaPaper *ha_paper_new(HaPaperSize size, const char *title, const char *byline) {
  HaPaper *paper = g_new(HaPaper, 1);
  double width = SIZES[size][0];
  double height = SIZES[size][1];
  *paper = (HaPaper){
      .width = width,
      .height = height,
      .room = {SIDE_MARGIN, TOP_MARGIN, width - SIDE_MARGIN, height - BOTTOM_MARGIN},
      .title = g_utf8_make_valid(title, -1),
      .context = ha_lettering_new_context(),
      .pages = g_ptr_array_new_with_free_func((GDestroyNotify)cairo_surface_destroy),
      .waiting = g_array_new(FALSE, FALSE, sizeof(Waiting)),
      .marks = g_array_new(FALSE, FALSE, sizeof(Mark)),
  };
  g_array_set_clear_func(paper->waiting, clear_waiting);
  g_array_set_clear_func(paper->marks, clear_mark);
  turn_page(paper);
  write_title(paper, byline);
  return paper;
}

void ha_paper_free(HaPaper *paper) {
  cairo_destroy(paper->cr);
  g_ptr_array_unref(paper->pages);
  g_array_unref(paper->waiting);
  g_array_unref(paper->marks);
  g_object_unref(paper->context);
  g_free(paper->title);
  g_free(paper);
}

static void add_waiting(HaPaper *paper, const char *text, double size, Waiting waiting) {
  waiting.layout = ha_paper_set_text(paper, text, size, size > TEXT_SIZE, room_width(paper));
  g_array_append_val(paper->waiting, waiting);
}

void ha_paper_section(HaPaper *paper, const char *heading) {
  g_autofree char *text = g_strdup_printf("%u\u2002%s", ++paper->n_sections, heading);
  add_waiting(paper, text, SECTION_SIZE,
              (Waiting){.above = SECTION_GAP - HA_PARAGRAPH_GAP, .below = 5, .is_section = true});
}

void ha_paper_subsection(HaPaper *paper, const char *heading) {
  add_waiting(paper, heading, SUBSECTION_SIZE, (Waiting){.above = 3, .below = 3});
}

void ha_paper_lead_in(HaPaper *paper, const char *text) {
  add_waiting(paper, text, TEXT_SIZE, (Waiting){.below = 5});
}

void ha_paper_paragraph(HaPaper *paper, const char *text) {
  g_autoptr(PangoLayout) layout =
      ha_paper_set_text(paper, text, TEXT_SIZE, false, room_width(paper));
  PangoLayoutIter *line = pango_layout_get_iter(layout);
  int count = pango_layout_get_line_count(layout);
  for (int i = 0; i < count; i++, pango_layout_iter_next_line(line)) {
    PangoRectangle area;
    pango_layout_iter_get_line_extents(line, NULL, &area);
    double height = pango_units_to_double(area.height);
    /* Neither the first line nor the last stands alone on a page. */
    ha_paper_reserve(paper, i + 1 < count && (i == 0 || i + 2 == count) ? 2 * height : height);
    cairo_move_to(paper->cr, paper->room.left + pango_units_to_double(area.x),
                  paper->y + pango_units_to_double(pango_layout_iter_get_baseline(line) - area.y));
    pango_cairo_show_layout_line(paper->cr, pango_layout_iter_get_line_readonly(line));
    cairo_new_path(paper->cr);
    paper->y += height;
  }
  pango_layout_iter_free(line);
  paper->y += HA_PARAGRAPH_GAP;
}

void ha_paper_figure(HaPaper *paper, const HaPicture *picture, const char *caption) {
  g_autofree char *text = g_strdup_printf(_("Figure %u. %s"), ++paper->n_figures, caption);
  g_autoptr(PangoLayout) layout =
      ha_paper_set_text(paper, text, SMALL_SIZE, false, room_width(paper));
  pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
  cut_to_lines(layout, 3);
  HaBox room = {paper->room.left, 0, paper->room.right, PICTURE_SHARE * room_height(paper)};
  /* Only placing it tells its height. */
  cairo_surface_t *nowhere = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
  cairo_t *trial = cairo_create(nowhere);
  double height = ha_picture_place(picture, trial, room) + HA_PARAGRAPH_GAP;
  cairo_destroy(trial);
  cairo_surface_destroy(nowhere);

  ha_paper_reserve(paper, HA_PARAGRAPH_GAP + height + ha_layout_height(layout));
  room.top += paper->y + HA_PARAGRAPH_GAP;
  room.bottom += room.top;
  ha_picture_place(picture, paper->cr, room);
  ha_paper_show(paper, layout, paper->room.left, room.top + height);
  paper->y = room.top + height + ha_layout_height(layout) + HA_PARAGRAPH_GAP;
}

/* Formulas */

static HaFormulaSheet *set_worksheet(const HaPaper *paper, const HaWorksheet *worksheet) {
  HaFormulaSheet *sheet = ha_formula_sheet_new(FORMULA_SIZE);
  ha_formula_sheet_add_worksheet(sheet, worksheet);
  ha_formula_sheet_arrange(sheet, room_width(paper) / FORMULA_SCALE);
  return sheet;
}

/* What cannot be broken is shrunk. */
static double scale_of(const HaPaper *paper, cairo_rectangle_t line) {
  return fmin(FORMULA_SCALE, fmin(room_width(paper) / line.width,
                                  PICTURE_SHARE * room_height(paper) / line.height));
}

bool ha_paper_fits_worksheet(HaPaper *paper, const HaWorksheet *worksheet) {
  g_autoptr(HaFormulaSheet) sheet = set_worksheet(paper, worksheet);
  for (guint row = 0; row < ha_formula_sheet_n_rows(sheet); row++)
    for (guint line = 0; line < ha_formula_sheet_n_lines(sheet, row); line++)
      if (scale_of(paper, ha_formula_sheet_line_area(sheet, row, line)) <
          LEAST_SHRINKING * FORMULA_SCALE)
        return false;
  return true;
}

/* A row stays on one page unless it is long, and a remark stays with the line after it. */
static double height_to_keep(const HaPaper *paper, const HaFormulaSheet *sheet, guint row) {
  double whole = FORMULA_SCALE * ha_formula_sheet_row_area(sheet, row).height;
  double height = whole < room_height(paper) / 5 ? whole : 0;
  if (ha_formula_sheet_is_remark(sheet, row) && row + 1 < ha_formula_sheet_n_rows(sheet) &&
      !ha_formula_sheet_is_remark(sheet, row + 1)) {
    cairo_rectangle_t next = ha_formula_sheet_line_area(sheet, row + 1, 0);
    height += fmax(height_to_keep(paper, sheet, row + 1), scale_of(paper, next) * next.height);
  }
  return height;
}

void ha_paper_worksheet(HaPaper *paper, const HaWorksheet *worksheet) {
  g_autoptr(HaFormulaSheet) sheet = set_worksheet(paper, worksheet);
  for (guint row = 0; row < ha_formula_sheet_n_rows(sheet); row++)
    for (guint line = 0; line < ha_formula_sheet_n_lines(sheet, row); line++) {
      cairo_rectangle_t area = ha_formula_sheet_line_area(sheet, row, line);
      double scale = scale_of(paper, area);
      ha_paper_reserve(paper,
                       fmax(scale * area.height, line ? 0 : height_to_keep(paper, sheet, row)));
      cairo_save(paper->cr);
      cairo_translate(paper->cr, paper->room.left, paper->y);
      cairo_scale(paper->cr, scale, scale);
      cairo_translate(paper->cr, 0, -area.y);
      ha_formula_sheet_draw_line(sheet, row, line, paper->cr);
      cairo_restore(paper->cr);
      paper->y += scale * area.height;
    }
  paper->y += HA_PARAGRAPH_GAP;
}

/* The file */

static void write_foot(const HaPaper *paper, cairo_t *cr, guint page) {
  g_autofree char *text = g_strdup_printf(_("Page %u of %u"), page + 1, paper->pages->len);
  g_autoptr(PangoLayout) number = ha_paper_set_text(paper, text, SMALL_SIZE, false, -1);
  g_autoptr(PangoLayout) title =
      ha_paper_set_text(paper, paper->title, SMALL_SIZE, false,
                        room_width(paper) - ha_layout_width(number) - SECTION_GAP);
  cut_to_lines(title, 1);
  cairo_set_source_rgb(cr, GREY, GREY, GREY);
  show_on(cr, title, paper->room.left, paper->height - FOOT_RISE);
  show_on(cr, number, paper->room.right - ha_layout_width(number), paper->height - FOOT_RISE);
}

static cairo_status_t append_bytes(void *file, const unsigned char *bytes, unsigned int length) {
  g_byte_array_append(file, bytes, length);
  return CAIRO_STATUS_SUCCESS;
}

GBytes *ha_paper_finish(HaPaper *paper, GError **error) {
  ha_paper_reserve(paper, 0);
  g_autoptr(GByteArray) file = g_byte_array_new();
  cairo_surface_t *surface =
      cairo_pdf_surface_create_for_stream(append_bytes, file, paper->width, paper->height);
  cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, paper->title);
  cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "Halfarrow " HA_VERSION);
  cairo_t *cr = cairo_create(surface);
  for (guint page = 0; page < paper->pages->len; page++) {
    cairo_set_source_surface(cr, paper->pages->pdata[page], 0, 0);
    cairo_paint(cr);
    write_foot(paper, cr, page);
    cairo_show_page(cr);
  }
  for (guint i = 0; i < paper->marks->len; i++) {
    const Mark *mark = &g_array_index(paper->marks, Mark, i);
    g_autofree char *link = g_strdup_printf("page=%u", mark->page);
    cairo_pdf_surface_add_outline(surface, CAIRO_PDF_OUTLINE_ROOT, mark->heading, link, 0);
  }
  cairo_status_t status = cairo_status(cr);
  cairo_destroy(cr);
  cairo_surface_finish(surface);
  status = status ? status : cairo_surface_status(surface);
  cairo_surface_destroy(surface);
  if (!status)
    return g_byte_array_free_to_bytes(g_steal_pointer(&file));
  g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("The pages could not be drawn: %s."),
              cairo_status_to_string(status));
  return NULL;
}
