#include "textbook.h"

#include "draw/formula.h"

#include <math.h>

enum { FONT_SIZE = 20, MARGIN = 30, WIDE = 2000 };

typedef struct {
  int left, top, right, bottom;
} Ink;

static void add(HaFormulaSheet *sheet, const char *left, const char *right) {
  g_autoptr(HaPool) pool = ha_pool_new();
  ha_formula_sheet_add_equation(sheet, NULL, textbook_read(pool, left), textbook_read(pool, right));
}

/* The pixels that a row touches. */
static Ink ink_of(const HaFormulaSheet *sheet, guint row) {
  cairo_rectangle_t area = ha_formula_sheet_row_area(sheet, row);
  int width = (int)area.width + 2 * MARGIN;
  int height = (int)area.height + 2 * MARGIN;
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, width, height);
  cairo_t *cr = cairo_create(surface);
  cairo_translate(cr, MARGIN, MARGIN - area.y);
  ha_formula_sheet_draw_row(sheet, row, cr);
  g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy(cr);
  cairo_surface_flush(surface);
  const guchar *pixels = cairo_image_surface_get_data(surface);
  int stride = cairo_image_surface_get_stride(surface);
  Ink ink = {G_MAXINT, G_MAXINT, G_MININT, G_MININT};
  for (int y = -MARGIN; y < height - MARGIN; y++)
    for (int x = -MARGIN; x < width - MARGIN; x++)
      if (pixels[(y + MARGIN) * stride + x + MARGIN])
        ink = (Ink){MIN(ink.left, x), MIN(ink.top, y), MAX(ink.right, x), MAX(ink.bottom, y)};
  cairo_surface_destroy(surface);
  return ink;
}

static void test_every_construction_fills_its_row_and_no_more(void) {
  static const char *const formulas[] = {
      "u - R1 / L_1 * coil.p - sqrt(abs(x / C))",
      "if x > 0 and not y <= 1 then x / a else if y != 2 or x == 0 then 1e-9 else 4.7e12 * y",
      "left.K * (if x > 0 then x else 0)",
      "(x / a + 1)^3 + a^(x / b) + sin(θ)^2 + floor(t / T) + ceil(x) + log10(x)",
      "der(der(x)) + der(x * y) + der(tank.level) + table(x, 0, 1, 2, 3) + atan2(x, y) / pi",
  };
  g_autoptr(HaFormulaSheet) sheet = ha_formula_sheet_new(FONT_SIZE);
  ha_formula_sheet_add_remark(sheet, "<b>&");
  for (guint i = 0; i < G_N_ELEMENTS(formulas); i++)
    add(sheet, "der(mass.p)", formulas[i]);
  ha_formula_sheet_arrange(sheet, WIDE);
  for (guint row = 0; row < ha_formula_sheet_n_rows(sheet); row++) {
    cairo_rectangle_t area = ha_formula_sheet_row_area(sheet, row);
    Ink ink = ink_of(sheet, row);
    g_assert_cmpint(ink.left, >=, -1);
    g_assert_cmpint(ink.top, >=, 0);
    g_assert_cmpfloat(ink.bottom, <, area.height);
    g_assert_cmpfloat(ink.bottom - ink.top, >, area.height - 1.2 * FONT_SIZE);
    g_assert_cmpfloat_with_epsilon(ink.right, area.width - FONT_SIZE / 4.0, FONT_SIZE / 3.0);
  }
}

static void test_equals_signs_line_up(void) {
  g_autoptr(HaFormulaSheet) sheet = ha_formula_sheet_new(FONT_SIZE);
  add(sheet, "x", "1");
  add(sheet, "der(flywheel.p)", "1");
  ha_formula_sheet_arrange(sheet, WIDE);
  g_assert_cmpint(ink_of(sheet, 0).right, ==, ink_of(sheet, 1).right);
  g_assert_cmpint(ink_of(sheet, 0).left, >, ink_of(sheet, 1).left + FONT_SIZE);
}

static void test_long_sums_wrap_to_any_width_they_allow(void) {
  g_autoptr(GString) sum = g_string_new("(x");
  for (int i = 0; i < 30; i++)
    g_string_append_printf(sum, " - k%d * spring%d.q", i, i);
  g_autoptr(HaFormulaSheet) sheet = ha_formula_sheet_new(FONT_SIZE);
  add(sheet, "der(x)", g_string_append(sum, ") / (a + b)")->str);
  int least = (int)ha_formula_sheet_least_width(sheet);
  g_assert_cmpint(least, <, 10 * FONT_SIZE);
  double one_line = ha_formula_sheet_arrange(sheet, INFINITY);
  for (int width = least; width < WIDE; width *= 2) {
    g_assert_cmpfloat(ha_formula_sheet_arrange(sheet, width), >, one_line);
    g_assert_cmpint(ink_of(sheet, 0).right, <=, width);
  }
}

static void test_what_doubles_at_every_level_is_cut_short(void) {
  g_autoptr(HaPool) pool = ha_pool_new();
  const HaExpr *x = textbook_read(pool, "x");
  const HaExpr *huge = x;
  for (int i = 0; i < 60; i++)
    huge = ha_add(pool, ha_unary(pool, HA_OP_SIN, huge), ha_unary(pool, HA_OP_COS, huge));
  g_autoptr(HaFormulaSheet) sheet = ha_formula_sheet_new(FONT_SIZE);
  ha_formula_sheet_add_equation(sheet, NULL, x, huge);
  g_assert_cmpfloat(ha_formula_sheet_arrange(sheet, WIDE), <, 200 * FONT_SIZE);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/formula/every-construction-fills-its-row-and-no-more",
                  test_every_construction_fills_its_row_and_no_more);
  g_test_add_func("/formula/equals-signs-line-up", test_equals_signs_line_up);
  g_test_add_func("/formula/long-sums-wrap-to-any-width-they-allow",
                  test_long_sums_wrap_to_any_width_they_allow);
  g_test_add_func("/formula/what-doubles-at-every-level-is-cut-short",
                  test_what_doubles_at_every_level_is_cut_short);
  return g_test_run();
}
