#include "draw/picture.h"
#include "draw/tex-text.h"

#include <gio/gio.h>

static HaPicture *picture_of(const char *text) {
  g_autoptr(HaDocument) document = ha_document_read(text, strlen(text), NULL);
  g_autoptr(HaStudy) study = ha_study_new(document);
  return ha_picture_of_graph((HaSceneSource){.document = document, .study = study});
}

static cairo_status_t read_bytes(void *stream, unsigned char *bytes, unsigned int length) {
  return g_input_stream_read(stream, bytes, length, NULL, NULL) == length ? CAIRO_STATUS_SUCCESS
                                                                          : CAIRO_STATUS_READ_ERROR;
}

static void assert_cropped(const HaPicture *picture) {
  enum { MOST_MARGIN = 18, WHITE = 0xffffff };
  g_autoptr(GBytes) png = ha_picture_encode(picture, HA_PICTURE_PNG, NULL);
  g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(png);
  cairo_surface_t *image = cairo_image_surface_create_from_png_stream(read_bytes, stream);
  int width = cairo_image_surface_get_width(image);
  int height = cairo_image_surface_get_height(image);
  const guint32 *pixels = (const guint32 *)cairo_image_surface_get_data(image);
  HaBox ink = HA_BOX_EMPTY;
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      if ((pixels[y * width + x] & WHITE) != WHITE)
        ink = ha_box_union(ink, (HaBox){x, y, x + 1, y + 1});
  cairo_surface_destroy(image);
  const double margins[] = {ink.left, ink.top, width - ink.right, height - ink.bottom};
  for (guint i = 0; i < G_N_ELEMENTS(margins); i++) {
    g_assert_cmpfloat(margins[i], >, 0);
    g_assert_cmpfloat(margins[i], <=, MOST_MARGIN);
  }
}

static void test_ink_comes_near_every_edge_and_touches_none(void) {
  g_autoptr(HaPicture) picture = picture_of("Se u(1) at (-9000, 500)\n"
                                            "C dependent(1) at (-8900, 600)\n"
                                            "u -> dependent\n");
  assert_cropped(picture);

  const double times[] = {0, 1};
  const HaCurve curve = {.name = "x", .values = times};
  const HaOverlay points = {
      .name = "x", .measured = true, .n_rows = 2, .xs = times, .values = times};
  const HaChart chart = {
      .n_curves = 1, .curves = &curve, .range = {0, 1}, .n_overlays = 1, .overlays = &points};
  const HaFigure figure = {
      .n_charts = 1, .charts = &chart, .n_rows = 2, .times = times, .span = {0, 1}};
  g_autoptr(HaPicture) charts = ha_picture_of_charts(&figure, NULL, NULL);
  assert_cropped(charts);
}

static void test_a_vast_graph_is_shrunk_or_refused(void) {
  g_autoptr(HaPicture) picture = picture_of("Se u(1) at (0, 0)\nR r(1) at (90000, 0)\nu -> r\n");
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) png = ha_picture_encode(picture, HA_PICTURE_PNG, &error);
  g_assert_nonnull(png);
  g_assert_null(ha_picture_encode(picture, HA_PICTURE_TIKZ, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED);
}

static void test_a_note_is_a_paragraph_in_tikz(void) {
  g_autoptr(HaPicture) picture = picture_of("note \"5% less\" at (0, 0)\n");
  g_autoptr(GBytes) tikz = ha_picture_encode(picture, HA_PICTURE_TIKZ, NULL);
  g_autofree char *text = g_strndup(g_bytes_get_data(tikz, NULL), g_bytes_get_size(tikz));
  g_assert_true(g_regex_match_simple("node\\[note, text width=.*\\{5\\\\% less\\};", text, 0, 0));
  g_assert_null(strstr(text, "ellipse"));
}

static void test_text_stays_text_in_tex(void) {
  static const char *const cases[][2] = {
      {"\\input{a_b}", "$\\backslash$input\\{a\\_b\\}"},
      {"5% & #1 $~^\n", "5\\% \\& \\#1 \\$\\~{}\\^{} "},
      {"a<b", "a$<$b"},
      {"ωΩ²", "$\\omega$$\\Omega$${}^2$"},
      {"größe", "gr\\\"{o}\\ss{}e"},
      {"ж", "\\unknown{ж}{0436}"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GString) tex = g_string_new(NULL);
    ha_tex_append_text(tex, cases[i][0]);
    g_assert_cmpstr(tex->str, ==, cases[i][1]);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/picture/ink-comes-near-every-edge-and-touches-none",
                  test_ink_comes_near_every_edge_and_touches_none);
  g_test_add_func("/picture/a-vast-graph-is-shrunk-or-refused",
                  test_a_vast_graph_is_shrunk_or_refused);
  g_test_add_func("/picture/text-stays-text-in-tex", test_text_stays_text_in_tex);
  g_test_add_func("/picture/a-note-is-a-paragraph-in-tikz", test_a_note_is_a_paragraph_in_tikz);
  return g_test_run();
}
