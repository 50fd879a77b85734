/* Exported FMUs, run by our own importer and called directly. */
#include "base/fmi-platform.h"
#include "fmu/fmi3.h"
#include "fmus.h"
#include "model/edit.h"
#include "run/guest.h"
#include "run/trust.h"

#include <dlfcn.h>
#include <math.h>

/* It sticks and slips, has a loop that is iterated and a rule, and is stiff. */
static const char BUSY[] =
    "input u = 0; param k = 4; Se s(u); 1 j; I m(1); R dry(e = 2 * sign(f)); C spring(1 / k);"
    "s -> j -> m, dry, spring; var y; equation y + y^3 = m.f; state lag(der = 1e5 * (y - lag));"
    "state n(der = 0); when m.f > 0.1 then n = n + 1; output x = spring.q + lag + n";

/* The FMU of a model against the model, in the variables that it plots. */
static void assert_reproduced(const char *model, const char *version, double share) {
  g_autofree char *text = g_strdelimit(g_strdup(model), ";", '\n');
  g_autoptr(HaDocument) document = ha_document_read(text, strlen(text), NULL);
  g_autoptr(HaStudy) study = ha_study_new(document);
  const double stop = share * study->graph->settings.stop;
  char stop_text[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_dtostr(stop_text, sizeof stop_text, stop);
  fmus_export("unit", model, version);
  g_assert_true(ha_edit_set_setting(document, "stop", stop_text, NULL) &&
                ha_edit_set_setting(document, "points", "38", NULL) &&
                ha_edit_set_setting(document, "rtol", "1e-8", NULL));
  g_autofree char *whole = ha_document_write(document);
  g_autofree char *host = g_strdup_printf(
      "fmu u(\"unit.fmu\", step = %s / 37); simulate(stop = %s, points = 38, rtol = 1e-8)",
      stop_text, stop_text);
  g_auto(GStrv) names = ha_run_default_names(study);
  g_autofree char *own = g_strjoinv(",", names), *joined = g_strjoinv(",u.", names);
  g_autofree char *within = g_strconcat("u.", joined, NULL);
  g_autoptr(FmusRun) reference = fmus_run(whole, own), run = fmus_run(host, within);
  g_assert_cmpfloat(fmus_difference(run, reference), <, 1e-4);
}

/* The first fifth of each, which is before the chaotic one has lost its digits. */
static void test_every_example_is_reproduced(void) {
  g_autofree char *folder = g_build_filename(g_getenv("HA_SOURCE_ROOT"), "data/examples", NULL);
  g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
  guint count = 0;
  for (const char *name; (name = g_dir_read_name(files));) {
    if (!g_str_has_suffix(name, ".bgraph"))
      continue;
    g_test_message("%s", name);
    g_autofree char *text = fmus_example(name);
    assert_reproduced(text, g_str_hash(name) % 2 ? "2" : "3", 0.2);
    count++;
  }
  g_assert_cmpuint(count, >, 20);
}

static void test_hard_models_are_reproduced(void) {
  g_autoptr(GString) ladder = g_string_new("Se n0(1); plot c5.e, c20.e;");
  for (int i = 1; i <= 40; i++)
    g_string_append_printf(ladder,
                           "1 s%d; R r%d(1); 0 n%d; C c%d(1e-%d); n%d -> s%d -> r%d, n%d;"
                           "n%d -> c%d;",
                           i, i, i, i, i % 7, i - 1, i, i, i, i, i);
  assert_reproduced(ladder->str, "2", 1);
  assert_reproduced("var x(x0 = 1); var y(guess = 0); var u; var v(x0 = -6); var pull;"
                    "equation der(x) = u; equation der(y) = v; equation der(u) = -x * pull;"
                    "equation der(v) = -y * pull - 9.81; equation x^2 + y^2 = 1; plot x, y",
                    "3", 0.2);
  assert_reproduced("title \"<a> & \\\"b\\\" */ ?\?/ %s\"; param time = 2 \"1 < 2 & \\\\\";"
                    "state ω(der = time + table(t, 0, 0, 5, 1) - ω); output int = ω; plot int;"
                    "simulate(initial = steady)",
                    "2", 1);
}

static HaGuest *start_guest(HaFmuFile *file) {
  HaGuest *guest = ha_guest_new(file, "test", NULL);
  g_assert_true(guest && ha_guest_begin_start(guest, 0, 1e-6) && ha_guest_end_start(guest));
  return guest;
}

static void drive(HaGuest *guest, const HaFmuFile *file, int first, int end, double force,
                  double *seen) {
  for (int i = first; i < end; i++) {
    g_assert_true(
        ha_guest_set(guest, ha_fmu_file_find(file, "u"), force * sin(floor(i / 3.0) * 0.7)));
    g_assert_true(ha_guest_step(guest, 0.125 * i, 0.125));
    g_assert_true(ha_guest_get(guest, ha_fmu_file_find(file, "x"), &seen[i]));
  }
}

static void test_a_rollback_repeats_bit_for_bit(gconstpointer version) {
  enum { N = 48 };
  fmus_export("busy", BUSY, version);
  g_autoptr(HaFmuFile) file = ha_fmu_file_load("busy.fmu", NULL);
  g_autoptr(HaGuest) straight = start_guest(file), wavering = start_guest(file);
  double expected[N], seen[N], astray[N];
  drive(straight, file, 0, N, 6, expected);
  double n_slips = 0;
  g_assert_true(ha_guest_get(straight, ha_fmu_file_find(file, "n"), &n_slips));
  g_assert_cmpfloat(n_slips, >=, 1);
  for (int i = 0; i < N; i += 4) {
    g_assert_true(ha_guest_save(wavering));
    g_assert_true(ha_guest_set(wavering, ha_fmu_file_find(file, "k"), 9));
    drive(wavering, file, i, i + 3, -20, astray);
    g_assert_true(ha_guest_restore(wavering));
    drive(wavering, file, i, i + 4, 6, seen);
  }
  g_assert_cmpmem(seen, sizeof seen, expected, sizeof expected);
}

static void *library;
#define CALL(function, ...) ((__typeof__(function) *)dlsym(library, #function))(__VA_ARGS__)
#define OK(function, ...) g_assert_cmpint(CALL(function, __VA_ARGS__), ==, HA_FMI_OK)

static void load_binary(HaFmuFile *file, const char *name) {
  g_autoptr(HaScratchFolder) folder = ha_fmu_file_unpack(file, NULL);
  g_autofree char *binary = ha_fmi_binary_path(3, name);
  g_autofree char *path = ha_scratch_folder_prepare(folder, binary);
  library = dlopen(path, RTLD_NOW);
}

static void keep_message(void *text, HaFmiStatus status, const char *category,
                         const char *message) {
  g_string_append(text, message);
}

static void *start_exchange(const HaFmuFile *file, GString *said, double gravity) {
  void *c = CALL(fmi3InstantiateModelExchange, "ball", file->token, NULL, false, false, said,
                 keep_message);
  OK(fmi3SetFloat64, c, &ha_fmu_file_find(file, "g")->ref, 1, &gravity, 1);
  OK(fmi3EnterInitializationMode, c, false, 0, 0, false, 0);
  OK(fmi3ExitInitializationMode, c);
  OK(fmi3EnterContinuousTimeMode, c);
  return c;
}

/* By Euler's method. Gives the number of events. */
static int step_exchange(void *c, double t, double step) {
  double x[2], rates[2], next = 0;
  bool event = false, flags[5];
  OK(fmi3GetContinuousStates, c, x, 2);
  OK(fmi3GetContinuousStateDerivatives, c, rates, 2);
  for (int i = 0; i < 2; i++)
    x[i] += step * rates[i];
  OK(fmi3SetTime, c, t + step);
  OK(fmi3SetContinuousStates, c, x, 2);
  OK(fmi3CompletedIntegratorStep, c, true, &event, flags);
  if (!event)
    return 0;
  OK(fmi3EnterEventMode, c);
  OK(fmi3UpdateDiscreteStates, c, flags, flags + 1, flags + 2, flags + 3, flags + 4, &next);
  OK(fmi3EnterContinuousTimeMode, c);
  return 1;
}

/* Dropped from 1 with g = 2, a ball lands at t = 1 with speed 2, and leaves with 1. */
static void test_model_exchange_with_two_instances(void) {
  fmus_export("ball",
              "param g = 9.81; param down = -g; state h(der = v, x0 = 1); state v(der = down);"
              "when h < 0 then v = -v / 2; output height = h",
              "3");
  g_autoptr(HaFmuFile) file = ha_fmu_file_load("ball.fmu", NULL);
  load_binary(file, "ball");
  g_autoptr(GString) said = g_string_new(NULL);
  g_assert_null(
      CALL(fmi3InstantiateModelExchange, "ball", "other", NULL, false, false, said, keep_message));
  void *balls[] = {start_exchange(file, said, 2), start_exchange(file, said, 0.5)};
  const double heights[] = {0.25, 1 - 0.25 * 1.5 * 1.5};
  int events[2] = {0};
  for (int i = 0; i < 3000; i++)
    for (int k = 0; k < 2; k++)
      events[k] += step_exchange(balls[k], i * 5e-4, 5e-4);
  const guint32 *ref = &ha_fmu_file_find(file, "height")->ref;
  for (int k = 0; k < 2; k++) {
    double height = NAN;
    OK(fmi3GetFloat64, balls[k], ref, 1, &height, 1);
    g_assert_cmpfloat_with_epsilon(height, heights[k], 2e-3);
    g_assert_cmpint(events[k], ==, k == 0);
    g_assert_cmpint(CALL(fmi3SetFloat64, balls[k], ref, 1, &height, 1), ==, HA_FMI_ERROR);
    OK(fmi3Reset, balls[k]);
    OK(fmi3GetFloat64, balls[k], ref, 1, &height, 1);
    g_assert_cmpfloat(height, ==, 1);
    CALL(fmi3FreeInstance, balls[k]);
  }
  fmus_assert_says(said->str, "another FMU");
  fmus_assert_says(said->str, "\"height\" cannot be set");
  dlclose(library);
}

/* A volt would leave a nanocoulomb. */
static void test_a_plant_at_rest_has_nominal_sizes(void) {
  g_autofree char *notes = fmus_export_noting(
      "plant",
      "input u = 0; Se s(u); 1 i; R r(1e6); C c(1e-9); s -> i -> r, c; simulate(stop = 0.01)", "3");
  fmus_assert_says(notes, "stepping “u”");
  g_autoptr(HaFmuFile) file = ha_fmu_file_load("plant.fmu", NULL);
  load_binary(file, "plant");
  g_autoptr(GString) said = g_string_new(NULL);
  void *c = CALL(fmi3InstantiateModelExchange, "plant", file->token, NULL, false, false, said,
                 keep_message);
  OK(fmi3EnterInitializationMode, c, false, 0, 0, false, 0);
  double nominal = 0;
  OK(fmi3GetNominalsOfContinuousStates, c, &nominal, 1);
  g_assert_cmpfloat_with_epsilon(log10(nominal), -9, 0.5);
  CALL(fmi3FreeInstance, c);
  dlclose(library);
}

/* With no resistance between them, the two capacitors are one store. */
static void test_a_value_that_shapes_the_equations_is_constant(void) {
  g_autofree char *notes =
      fmus_export_noting("tied",
                         "param r = 0; Sf s(1 [A]); 0 a; C c1(1 [F]); 1 j; R link(r); C c2(3);"
                         "s -> a -> c1, j; j -> link, c2; output v = c2.e",
                         "2");
  fmus_assert_says(notes, "depends on “r”, so");
  fmus_assert_refused("fmu u(\"tied.fmu\", r = 1)", "no argument “r”");
  g_autoptr(FmusRun) run = fmus_run("fmu u(\"tied.fmu\", c2 = 4)", "u.v");
  g_assert_cmpfloat_with_epsilon(fmus_last(run, 0), 10.0 / 5, 1e-9);
  g_autoptr(HaFmuFile) file = ha_fmu_file_load("tied.fmu", NULL);
  g_assert_cmpstr(ha_fmu_file_find(file, "v")->unit, ==, "V");
  g_assert_cmpstr(ha_fmu_file_find(file, "c1")->unit, ==, "F");
}

static void test_without_a_compiler_there_are_sources(void) {
  g_autofree char *compiler = g_strdup(g_getenv("CC") ? g_getenv("CC") : "");
  g_setenv("CC", "no-such-compiler", TRUE);
  g_autofree char *notes = fmus_export_noting("bare", "state x(der = 1)", "3");
  g_setenv("CC", compiler, TRUE);
  fmus_assert_says(notes, "No C compiler was found. The FMU holds sources alone");
  fmus_assert_refused("fmu u(\"bare.fmu\")", "holds no binary");
}

static void test_a_model_that_cannot_start_is_not_exported(void) {
  g_autofree char *notes =
      fmus_export_noting("bad", "0 j; C a(1, e0 = 1); C b(1, e0 = 2); j -> a, b", "2");
  fmus_assert_says(notes, "contradict");
  g_assert_false(g_file_test("bad.fmu", G_FILE_TEST_EXISTS));
}

int main(int argc, char **argv) {
  fmus_init(&argc, &argv);
  ha_trust_all();
  g_test_add_func("/fmu/examples", test_every_example_is_reproduced);
  g_test_add_func("/fmu/hard-models", test_hard_models_are_reproduced);
  g_test_add_data_func("/fmu/rollback/2", "2", test_a_rollback_repeats_bit_for_bit);
  g_test_add_data_func("/fmu/rollback/3", "3", test_a_rollback_repeats_bit_for_bit);
  g_test_add_func("/fmu/model-exchange", test_model_exchange_with_two_instances);
  g_test_add_func("/fmu/nominals", test_a_plant_at_rest_has_nominal_sizes);
  g_test_add_func("/fmu/constants", test_a_value_that_shapes_the_equations_is_constant);
  g_test_add_func("/fmu/no-compiler", test_without_a_compiler_there_are_sources);
  g_test_add_func("/fmu/no-start", test_a_model_that_cannot_start_is_not_exported);
  return fmus_run_tests();
}
