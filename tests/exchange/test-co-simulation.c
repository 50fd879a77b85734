/* FMUs as blocks of a model. The cases run in order: the first allows nothing, then all. */
#include "fmus.h"
#include "model/edit.h"
#include "model/fmu-block.h"
#include "model/rework.h"
#include "run/trust.h"

#include <glib/gstdio.h>
#include <math.h>

static const char GAIN[] = "param k = 1; input u = 0 [m]; output y = k * u";
static const char CONTROLLER[] = "input speed = 0; state integral(der = 100 - speed);"
                                 "output voltage = 0.1 * (100 - speed) + 1.5 * integral";

static void test_nothing_runs_until_it_is_allowed(void) {
  const char *model = "fmu g(\"gain.fmu\", u = 2, k = 3)";
  fmus_export("gain", GAIN, "2");
  fmus_assert_refused(model, "has not been allowed to run");
  g_autoptr(HaFmuFile) file = ha_fmu_file_load("gain.fmu", NULL);
  g_assert_true(ha_trust_set(file, true, NULL));
  g_autoptr(FmusRun) run = fmus_run(model, "g.y");
  g_assert_cmpfloat(fmus_last(run, 0), ==, 6);

  fmus_alter("gain", "other", NULL, NULL, &(FmusEntry){"resources/more", "x", NULL});
  g_assert_cmpint(g_rename("gain.fmu", "kept.fmu") | g_rename("other.fmu", "gain.fmu"), ==, 0);
  fmus_assert_refused(model, "has not been allowed to run");
  g_autoptr(FmusRun) renamed = fmus_run("fmu g(\"kept.fmu\", u = 2)", "g.y");
  g_assert_cmpfloat(fmus_last(renamed, 0), ==, 2);
  g_assert_true(ha_trust_set(file, false, NULL));
  fmus_assert_refused("fmu g(\"kept.fmu\")", "has not been allowed to run");
}

static void export_parts(void) {
  ha_trust_all();
  if (g_file_test("motor.fmu", G_FILE_TEST_EXISTS))
    return;
  g_autofree char *motor = fmus_example("motor.bgraph");
  fmus_export("motor", motor, "2");
  fmus_export("controller", CONTROLLER, "3");
  fmus_export("gain", GAIN, "2");
  fmus_export("gain3", GAIN, "3");
}

/* Held values are right to first order, so half the step gives half the error. */
static void test_a_split_motor_converges(gconstpointer coupling) {
  static const char *const SPLITS[] = {
      "fmu plant(\"motor.fmu\", step = h, voltage = 0.1 * (100 - plant.speed) + 1.5 * z);"
      "state z(der = 100 - plant.speed)",
      "fmu plant(\"motor.fmu\", step = h, voltage = pi_.voltage);"
      "fmu pi_(\"controller.fmu\", step = 2 * h, speed = plant.speed)",
  };
  export_parts();
  g_autofree char *example = fmus_example("motor-control.bgraph");
  g_autoptr(GString) whole = g_string_new(example);
  g_assert_cmpuint(g_string_replace(whole, "stop = 3", "stop = 2, points = 51", 0), ==, 1);
  g_autoptr(FmusRun) reference = fmus_run(whole->str, "speed,coil.f");
  for (guint split = 0; split < G_N_ELEMENTS(SPLITS); split++) {
    double errors[3];
    for (int i = 0; i < 3; i++) {
      g_autofree char *text = g_strdup_printf(
          "%s; param h = 0.004 / %d; simulate(stop = 2, points = 51, coupling = %s)", SPLITS[split],
          1 << i, (const char *)coupling);
      g_autoptr(FmusRun) run = fmus_run(text, "plant.speed,plant.coil.f");
      errors[i] = fmus_difference(run, reference);
      g_test_message("%u FMUs, step %g ms: %.2e", split + 1, 4.0 / (1 << i), errors[i]);
      if (i > 0)
        g_assert_cmpfloat_with_epsilon(errors[i - 1] / errors[i], 2, 0.25);
    }
    g_assert_cmpfloat(errors[2], <, 0.03);
  }
}

static void test_the_schemes_differ_by_a_step(void) {
  const char *chain =
      "fmu a(\"gain.fmu\", step = 1, u = b.y); fmu b(\"gain3.fmu\", step = 1, u = t);";
  export_parts();
  g_autofree char *jacobi = g_strconcat(chain, "simulate(coupling = jacobi)", NULL);
  g_autoptr(FmusRun) newest = fmus_run(chain, "a.y,b.y"), late = fmus_run(jacobi, "a.y,b.y");
  g_assert_cmpfloat(fmus_last(newest, 0), ==, 10);
  g_assert_cmpfloat(fmus_last(late, 1), ==, 9);
  g_assert_cmpfloat(fmus_last(late, 0), ==, 8);
}

static void test_a_jump_acts_from_its_instant(void) {
  export_parts();
  fmus_export("sum", "input u = 0; state x(der = u); output y = x", "3");
  g_autoptr(FmusRun) run =
      fmus_run("fmu a(\"sum.fmu\", step = 0.3, u = step(t - 0.9)); Se s(a.y); 1 j; C c1(1);"
               "C c2(3); s -> j -> c1, c2; state n(der = 0); when a.y > 2 then n = t",
               "a.y,c2.e,n");
  g_assert_cmpfloat_with_epsilon(fmus_last(run, 0), 9.1, 1e-9);
  g_assert_cmpfloat_with_epsilon(fmus_last(run, 1), 9.1 / 4, 1e-9);
  g_assert_cmpfloat_with_epsilon(fmus_last(run, 2), 3, 1e-9);
}

/* The gain round the loop is far above 1, where repeating the exchange would run away. */
static void test_a_loop_is_iterated(gconstpointer coupling) {
  export_parts();
  g_autofree char *text = g_strdup_printf(
      "fmu a(\"gain.fmu\", step = 0.5, k = 4, u = 1 + t - b.y);"
      "fmu b(\"gain3.fmu\", step = 0.5, k = 2, u = a.y + a.y^3);"
      "signal missed = a.y - 4 * (1 + t - 2 * (a.y + a.y^3)); simulate(points = 21, coupling = %s)",
      (const char *)coupling);
  g_autoptr(FmusRun) run = fmus_run(text, "missed,a.y");
  g_assert_cmpfloat(fmus_last(run, 1), >, 1);
  for (guint i = 1; i < run->values->len; i += run->width)
    g_assert_cmpfloat_with_epsilon(g_array_index(run->values, double, i), 0, 1e-4);
}

static void test_a_loop_that_cannot_be_iterated_is_refused(void) {
  export_parts();
  fmus_alter("gain", "forward", "canGetAndSetFMUstate=\"true\"", "", NULL);
  fmus_assert_refused("fmu a(\"forward.fmu\", u = 1 - a.y / 2)", "“a” cannot repeat a step");
  fmus_assert_refused("fmu a(\"gain.fmu\", step = 1, u = b.y); fmu b(\"gain.fmu\", u = -a.y)",
                      "the same “step”");
  fmus_assert_refused("fmu a(\"gain.fmu\", u = a.y + 1)", "No values were found at t = 0");
  g_autoptr(FmusRun) late = fmus_run(
      "fmu a(\"forward.fmu\", step = 0.1, u = 1 - a.y / 2); simulate(loops = delay)", "a.y");
  g_assert_cmpfloat_with_epsilon(fmus_last(late, 0), 2.0 / 3, 1e-9);
  g_autoptr(FmusRun) lagged =
      fmus_run("fmu a(\"forward.fmu\", u = z); state z(der = 3 - 3 * a.y)", "a.y");
  g_assert_cmpfloat_with_epsilon(fmus_last(lagged, 0), 1, 1e-6);
}

static void test_names_and_units_are_converted(void) {
  export_parts();
  fmus_alter("gain", "scaled", "<BaseUnit m=\"1\"/>", "<BaseUnit m=\"1\" factor=\"0.001\"/>", NULL);
  fmus_alter("scaled", "odd", "name=\"k\"", "name=\"gear.n[1]\"", NULL);
  g_autoptr(FmusRun) run = fmus_run("fmu g(\"odd.fmu\", u = 2 [cm], gear.n_1 = 3)", "g.y");
  g_assert_cmpfloat_with_epsilon(fmus_last(run, 0), 60, 1e-12);
}

static void test_faults_are_named(void) {
  export_parts();
  fmus_assert_refused("fmu g(\"none.fmu\"); signal s = g.y", "no file “none.fmu”");
  fmus_assert_refused("fmu g", "needs its file");
  fmus_assert_refused("fmu g(\"motor.fmu\", voltag = 1)", "Did you mean “voltage”");
  fmus_assert_refused("fmu g(\"gain.fmu\", k = t)", "must be constant");
  fmus_assert_refused("fmu g(\"gain.fmu\", step = 0)", "above zero");
  fmus_assert_refused("fmu g(\"gain.fmu\"); Se s(1); s -> g", "carries no power");
  fmus_assert_refused("fmu g(\"gain.fmu\"); simulate(initial = steady)", "is an FMU");
  fmus_assert_refused("fmu g(\"motor.fmu\", J = 0)", "It says: “");
  g_autofree char *notes = fmus_export_noting("again", "fmu g(\"gain.fmu\")", "2");
  fmus_assert_says(notes, "“g” is an FMU");
  g_autoptr(FmusRun) run = fmus_run("component fmu(a); signal y = a; end; fmu g(2)", "g.y");
  g_assert_cmpfloat(fmus_last(run, 0), ==, 2);
}

static void assert_unusable(const char *old, const char *replacement, const FmusEntry *extra,
                            const char *words) {
  fmus_alter("gain", "hostile", old, replacement, extra);
  fmus_assert_refused("fmu g(\"hostile.fmu\")", words);
  g_assert_cmpint(g_unlink("hostile.fmu"), ==, 0);
}

/* The size of the last entry, in the archive's directory and in its own header. */
static void claim_size(const char *path, guint32 size) {
  g_autofree char *data = NULL;
  gsize length = 0;
  g_assert_true(g_file_get_contents(path, &data, &length, NULL));
  const struct {
    const char *mark;
    int offset;
  } headers[] = {{"PK\1\2", 24}, {"PK\3\4", 22}};
  size = GUINT32_TO_LE(size);
  for (guint i = 0; i < G_N_ELEMENTS(headers); i++) {
    char *header = data + length - 4;
    while (memcmp(header, headers[i].mark, 4) != 0)
      header--;
    memcpy(header + headers[i].offset, &size, sizeof size);
  }
  g_assert_true(g_file_set_contents(path, data, (gssize)length, NULL));
}

static void test_hostile_archives_are_refused(void) {
  export_parts();
  const char *const escapes[] = {"../escaped", "resources/../../escaped", "/escaped",
                                 "..\\escaped"};
  for (guint i = 0; i < G_N_ELEMENTS(escapes); i++)
    assert_unusable(NULL, NULL, &(FmusEntry){escapes[i], "x", NULL}, "outside its folder");
  assert_unusable(NULL, NULL, &(FmusEntry){"resources", NULL, ".."}, "is a link");
  assert_unusable(NULL, NULL, &(FmusEntry){"./modelDescription.xml", "x", NULL}, "the same name");
  assert_unusable("<fmiModelDescription",
                  "<!DOCTYPE a [<!ENTITY b SYSTEM \"gain.fmu\">]><fmiModelDescription", NULL,
                  "DOCTYPE");
  assert_unusable("modelIdentifier=\"", "modelIdentifier=\"../", NULL, "no proper identifier");
  assert_unusable("CoSimulation", "Other", NULL, "Export it again for Co-Simulation");
  assert_unusable("fmiVersion=\"2.0\"", "fmiVersion=\"1.0\"", NULL, "neither FMI 2.0 nor 3.0");
  g_autofree char *padding = g_strnfill(33 << 20, ' ');
  assert_unusable(" variableNamingConvention=\"flat\"", padding, NULL, "larger than 32 MiB");

  fmus_alter("gain", "bomb", NULL, NULL, &(FmusEntry){"resources/big", "x", NULL});
  claim_size("bomb.fmu", 3U << 30);
  fmus_assert_refused("fmu g(\"bomb.fmu\")", "more than 1024 MiB");
  g_assert_true(g_file_set_contents("text.fmu", "no archive", -1, NULL));
  fmus_assert_refused("fmu g(\"text.fmu\")", "no zip archive");
}

static void test_edits_keep_a_block_right(void) {
  export_parts();
  const char *text = "param v = 2\n";
  g_autoptr(HaDocument) document = ha_document_read(text, strlen(text), "model.bgraph");
  HaId id = ha_edit_add_fmu(document, HA_NO_ID, "gain.fmu", 0, 0, NULL);
  g_assert_true(ha_edit_set_argument(document, id, "u", "v", NULL));
  g_assert_true(ha_edit_add_statement(document, HA_NO_ID, "signal s = gain.y", NULL));
  g_assert_true(ha_edit_set_value(document, "gain.k", "5", NULL));
  g_array_unref(ha_edit_duplicate(document, &id, 1, 0, 100, NULL));
  g_assert_true(ha_edit_rename(document, id, "amplifier", NULL));
  g_assert_true(ha_edit_rename(document, ha_document_find(document, HA_NO_ID, "v")->id, "w", NULL));
  g_assert_null(ha_edit_ungroup(document, id, NULL));
  g_autofree char *edited = ha_document_write(document);
  fmus_assert_says(edited, "fmu amplifier(\"gain.fmu\", u = w, k = 5) at (0, 0)");
  fmus_assert_says(edited, "(\"gain.fmu\", u = w, k = 5) at (0, 100)");
  g_autoptr(FmusRun) run = fmus_run(edited, "s");
  g_assert_cmpfloat(fmus_last(run, 0), ==, 10);
}

int main(int argc, char **argv) {
  fmus_init(&argc, &argv);
  g_test_add_func("/co-simulation/trust", test_nothing_runs_until_it_is_allowed);
  g_test_add_data_func("/co-simulation/motor/gauss-seidel", "gauss-seidel",
                       test_a_split_motor_converges);
  g_test_add_data_func("/co-simulation/motor/jacobi", "jacobi", test_a_split_motor_converges);
  g_test_add_func("/co-simulation/schemes", test_the_schemes_differ_by_a_step);
  g_test_add_func("/co-simulation/jump", test_a_jump_acts_from_its_instant);
  g_test_add_data_func("/co-simulation/loop/gauss-seidel", "gauss-seidel", test_a_loop_is_iterated);
  g_test_add_data_func("/co-simulation/loop/jacobi", "jacobi", test_a_loop_is_iterated);
  g_test_add_func("/co-simulation/loop/refused", test_a_loop_that_cannot_be_iterated_is_refused);
  g_test_add_func("/co-simulation/conversion", test_names_and_units_are_converted);
  g_test_add_func("/co-simulation/faults", test_faults_are_named);
  g_test_add_func("/co-simulation/hostile", test_hostile_archives_are_refused);
  g_test_add_func("/co-simulation/edits", test_edits_keep_a_block_right);
  return fmus_run_tests();
}
