/* What charts, labels and pictures choose to show. */
#include "draw/job.h"
#include "draw/picture.h"

#include <string.h>

static HaJob *new_job(const char *text) {
  g_autoptr(HaDocument) document = ha_document_read(text, strlen(text), NULL);
  g_autoptr(HaStudy) study = ha_study_new(document);
  g_assert_nonnull(study->system);
  return ha_job_new(study, study->graph->values);
}

static void assert_charts(const char *text, const char *expected) {
  g_autoptr(HaJob) job = new_job(text);
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; i < job->charts->len; i++) {
    const HaChart *chart = &g_array_index(job->charts, HaChart, i);
    for (guint k = 0; k < chart->n_curves; k++)
      g_string_append_printf(names, "%s%s", k ? " " : i ? " | " : "", chart->curves[k].name);
  }
  g_assert_cmpstr(names->str, ==, expected);
}

static void test_components_keep_their_insides_to_themselves(void) {
  assert_charts("Se drive(pid.u)\nDCMotor motor\nGear gear\nI load(0.05)\n"
                "PID pid(err = 10 - load.f, ki = 1)\n"
                "drive -> motor.supply\nmotor.shaft -> gear.drive\ngear.load -> load\n",
                "load.f | pid.u");
  assert_charts("Tank a(h0 = 1)\nTank b\nOrifice hole\n0 pa\n0 pb\n1 j\n"
                "pa -> a, j\nj -> hole, pb\npb -> b\n",
                "a.level b.level");
}

static double colour_of(const HaJob *job, guint curve) {
  return g_array_index(job->curves, HaCurve, curve).colour.value;
}

static void test_a_curve_keeps_its_colour(void) {
  g_autoptr(HaJob) before = new_job("state b(der = 1)\nstate c(der = 2)\n");
  g_autoptr(HaJob) after = new_job("state a(der = 3)\nstate b(der = 1)\nstate c(der = 2)\n");
  ha_job_keep_colours(after, before);
  g_assert_true(colour_of(after, 1) == colour_of(before, 0));
  g_assert_true(colour_of(after, 2) == colour_of(before, 1));
  g_assert_true(colour_of(after, 0) != colour_of(after, 1));
  g_assert_true(colour_of(after, 0) != colour_of(after, 2));
}

/* x = 1 - exp(-t / 1e-6) rises within the first billionth of the run. */
static void test_logarithmic_time_shows_the_early_decades(void) {
  g_autoptr(HaJob) job =
      new_job("state x(der = (1 - x) / 1e-6)\nsimulate(stop = 1e4)\nplot x, log = x\n");
  ha_job_run(job);
  HaFigure figure = ha_job_figure(job, job->charts, job->span);
  g_assert_true(figure.log_time);
  g_assert_cmpfloat_with_epsilon(log10(figure.span.low), -9, 1e-9);
  HaRows rows = ha_rows_across(figure.times, figure.n_rows, figure.span);
  const double *x = figure.charts[0].curves[0].values;
  for (gsize i = rows.first + 1; i < rows.first + rows.count; i++) {
    double middle = sqrt(figure.times[i - 1] * figure.times[i]);
    g_assert_cmpfloat_with_epsilon((x[i - 1] + x[i]) / 2, 1 - exp(-middle / 1e-6), 1e-3);
  }
}

static const char SPRING[] = "Se u(2 [kN], domain = translational)\n1 v\n"
                             "C k(1 / 20 [kN/m])\nR b(2 * (3 [N.s/m]))\nu -> v -> k, b\n";

static void test_a_label_keeps_a_unit_with_its_number(void) {
  g_autoptr(HaDocument) document = ha_document_read(SPRING, strlen(SPRING), NULL);
  g_autoptr(HaScene) scene = ha_scene_new((HaSceneSource){.document = document});
  g_assert_cmpstr(ha_scene_node_named(scene, "k")->detail, ==, "1/(20 kN/m)");
  g_assert_cmpstr(ha_scene_node_named(scene, "b")->detail, ==, "2·(3 N.s/m)");
  g_assert_cmpstr(ha_scene_node_named(scene, "u")->detail, ==, "2 kN");
}

static void test_a_picture_takes_domain_colours(void) {
  g_autoptr(HaDocument) document = ha_document_read(SPRING, strlen(SPRING), NULL);
  g_autoptr(HaStudy) study = ha_study_new(document);
  g_autoptr(HaPicture) picture =
      ha_picture_of_graph((HaSceneSource){.document = document, .study = study});
  g_autoptr(GBytes) plain = ha_picture_encode(picture, HA_PICTURE_SVG, NULL);
  ha_picture_colour_domains(picture);
  g_autoptr(GBytes) coloured = ha_picture_encode(picture, HA_PICTURE_SVG, NULL);
  g_autoptr(GBytes) tikz = ha_picture_encode(picture, HA_PICTURE_TIKZ, NULL);
  /* The green of Okabe and Ito, 009e73, has 158 of 255 parts of green. */
  gssize size = (gssize)g_bytes_get_size(plain);
  g_assert_null(g_strstr_len(g_bytes_get_data(plain, NULL), size, "61.96"));
  size = (gssize)g_bytes_get_size(coloured);
  g_assert_nonnull(g_strstr_len(g_bytes_get_data(coloured, NULL), size, "61.96"));
  size = (gssize)g_bytes_get_size(tikz);
  g_assert_nonnull(g_strstr_len(g_bytes_get_data(tikz, NULL), size, "{RGB}{0,158,115}"));
  g_assert_nonnull(g_strstr_len(g_bytes_get_data(tikz, NULL), size, "[bond, translational]"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/showing/components-keep-their-insides-to-themselves",
                  test_components_keep_their_insides_to_themselves);
  g_test_add_func("/showing/a-curve-keeps-its-colour", test_a_curve_keeps_its_colour);
  g_test_add_func("/showing/logarithmic-time-shows-the-early-decades",
                  test_logarithmic_time_shows_the_early_decades);
  g_test_add_func("/showing/a-label-keeps-a-unit-with-its-number",
                  test_a_label_keeps_a_unit_with_its_number);
  g_test_add_func("/showing/a-picture-takes-domain-colours", test_a_picture_takes_domain_colours);
  return g_test_run();
}
