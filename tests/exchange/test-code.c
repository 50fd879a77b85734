/* Compiles and runs exported C, and runs exported Python: all the models in one program each. */
#include "exports.h"

#include <stdio.h>

/* An RC circuit behind a capacitive divider. The callers make R = 2, and raise u from 0 to 8 at
 * t = 0.5: the lower capacitor takes a quarter, and lets go with the time constant R (1 + 3). */
static const char DRIVEN[] = "param R = 100\ninput u = 0\n"
                             "Se supply(u)\n1 i\n0 n\nC upper(1)\nC lower(3)\nR load(R)\n"
                             "supply -> i -> upper, n\nn -> lower, load\noutput y = lower.e\n";

static const char C_CALLER[] =
    "#define DRIVEN_DECLARATIONS\n#include \"driven.c\"\n#include <stdio.h>\n"
    "static void drive(void) {\n"
    "  static driven_model model;\n"
    "  driven_defaults(&model);\n"
    "  model.parameters.R = 2;\n"
    "  driven_start(&model, 0);\n"
    "  for (int k = 0; k < 100; k++) {\n"
    "    model.inputs.u = k < 50 ? 0 : 8;\n"
    "    driven_step(&model, 0.01);\n"
    "  }\n"
    "  printf(\"%.12g\\n\", model.outputs.y);\n"
    "}\n";

static const char PYTHON_CALLER[] =
    "import runpy, driven\n"
    "result = driven.simulate(driven.Parameters(R=2), [0, 0.5, 1],\n"
    "                         lambda t: driven.Inputs(u=8 * (t >= 0.5)))\n"
    "print(result['y'][-1])\n";

static char *folder;

static void write_file(const char *name, const char *text) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  g_assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static void export_to_file(HaDocument *taken, const char *name, const char *ending) {
  g_autoptr(HaDocument) document = taken;
  g_autofree char *file = g_strconcat(name, ending, NULL);
  g_autofree char *text = export_as(document, file, NULL);
  write_file(file, text);
}

static char *call(const char *command) {
  char *out = NULL;
  int status = 0;
  g_autoptr(GError) error = NULL;
  g_spawn_sync(folder, (char *[]){"/bin/sh", "-c", (char *)command, NULL}, NULL, G_SPAWN_DEFAULT,
               NULL, NULL, &out, NULL, &status, &error);
  g_assert_no_error(error);
  g_assert_cmpint(status, ==, 0);
  return out;
}

static Rows read_rows(const char *csv, GStrv *names) {
  g_auto(GStrv) lines = g_strsplit(csv, "\n", -1);
  *names = g_strsplit(lines[0], ",", -1);
  Rows rows = {g_strv_length(*names), g_array_new(FALSE, FALSE, sizeof(double))};
  for (char **line = lines + 1; *line && **line; line++) {
    g_auto(GStrv) cells = g_strsplit(*line, ",", -1);
    for (char **text = cells; *text; text++)
      g_array_append_val(rows.cells, (double){g_ascii_strtod(*text, NULL)});
  }
  return rows;
}

static void assert_theory(const char *model, const Rows *rows) {
  guint last = rows->cells->len / rows->width - 1;
  if (g_str_equal(model, "bouncing")) { /* At t = 1 it is in its second flight. */
    double fall = sqrt(2 / 9.81), flight = 1 - fall;
    g_assert_cmpfloat_with_epsilon(cell(rows, 100, 1), 9.81 * flight * (0.8 * fall - flight / 2),
                                   1e-7);
  } else if (g_str_equal(model, "sticking")) { /* Eight half swings, each 2 F / k shorter. */
    g_assert_cmpfloat_with_epsilon(cell(rows, last, 1), 0.19 - 8 * 0.024, 2e-6);
  } else if (g_str_equal(model, "tied-stores")) { /* A quarter of each step, and R C = 0.4. */
    g_assert_cmpfloat_with_epsilon(cell(rows, 50, 1), 0.5 * exp(-0.5 / 0.4) + 2.5, 1e-6);
  } else if (g_str_equal(model, "changing-states")) {
    g_assert_cmpfloat_with_epsilon(hypot(cell(rows, last, 1), cell(rows, last, 2)), 1, 1e-9);
  }
}

/* The driven model's answer, and then each model's table, between lines of one dash. */
static void check_answers(const char *out) {
  g_auto(GStrv) parts = g_strsplit(out, "\n-\n", -1);
  g_assert_cmpuint(g_strv_length(parts), ==, G_N_ELEMENTS(MODELS) + 1);
  g_assert_cmpfloat_with_epsilon(g_ascii_strtod(parts[0], NULL), 2 * exp(-0.5 / 8), 1e-7);
  for (guint i = 0; i < G_N_ELEMENTS(MODELS); i++) {
    g_auto(GStrv) names = NULL;
    g_auto(Rows) got = read_rows(parts[i + 1], &names);
    g_autoptr(HaDocument) document = load_model(MODELS[i]);
    g_auto(Rows) ours = run_model(document, (const char *const *)names + 1);
    assert_agree(MODELS[i], &got, &ours);
    assert_theory(MODELS[i], &got);
  }
}

static void test_c_gives_our_results(void) {
  export_to_file(read_model(DRIVEN), "driven", ".c");
  g_autoptr(GString) caller = g_string_new(C_CALLER);
  g_autoptr(GString) body = g_string_new("int main(void) {\n  drive();\n");
  for (guint i = 0; i < G_N_ELEMENTS(MODELS); i++) {
    g_autofree char *name = g_strdup_printf("m%u", i);
    export_to_file(load_model(MODELS[i]), name, ".c");
    g_autofree char *wrapper =
        g_strdup_printf("#define M%u_MAIN\n#define main run%u\n#include \"m%u.c\"\n", i, i, i);
    g_autofree char *file = g_strdup_printf("run%u.c", i);
    write_file(file, wrapper);
    g_string_append_printf(caller, "int run%u(void);\n", i);
    g_string_append_printf(body, "  puts(\"-\");\n  run%u();\n", i);
  }
  g_string_append_printf(caller, "%s  return 0;\n}\n", body->str);
  write_file("caller.c", caller->str);
  g_autofree char *out =
      call("cc -std=c99 -Wall -Wextra -pedantic -Werror caller.c driven.c run?.c "
           "-o program -lm && ! nm -u program | grep alloc && ./program");
  check_answers(out);
}

/* 1 mH, 1 nF and 10 Ω ring at 1e6 rad/s, which a run at rest does not show. */
static void test_a_plant_at_rest_gets_a_step_that_suits_it(void) {
  export_to_file(
      read_model("input u = 0\nSe s(u)\n1 i\nI l(1e-3)\nC c(1e-9)\nR r(10)\n"
                 "s -> i -> l, c, r\noutput y = c.e\nsimulate(stop = 1e-4, points = 11)"),
      "plant", ".c");
  write_file("loop.c", "#include \"plant.c\"\n#include <stdio.h>\n"
                       "int main(void) {\n"
                       "  static plant_model model;\n"
                       "  plant_defaults(&model);\n"
                       "  plant_start(&model, 0);\n"
                       "  model.inputs.u = 1;\n"
                       "  for (long k = lround(1e-4 / PLANT_STEP); k > 0; k--)\n"
                       "    plant_step(&model, PLANT_STEP);\n"
                       "  printf(\"%.12g\", model.outputs.y);\n"
                       "}\n");
  g_autofree char *out = call("cc loop.c -o loop -lm && ./loop");
  double decay = 5e3, w = sqrt(1e12 - decay * decay), t = 1e-4;
  g_assert_cmpfloat_with_epsilon(g_ascii_strtod(out, NULL),
                                 1 - exp(-decay * t) * (cos(w * t) + decay / w * sin(w * t)), 1e-4);
}

static void test_python_gives_our_results(void) {
  export_to_file(read_model(DRIVEN), "driven", ".py");
  g_autoptr(GString) caller = g_string_new(PYTHON_CALLER);
  for (guint i = 0; i < G_N_ELEMENTS(MODELS); i++) {
    export_to_file(load_model(MODELS[i]), MODELS[i], ".py");
    g_string_append_printf(caller, "print('-')\nrunpy.run_path('%s.py', run_name='__main__')\n",
                           MODELS[i]);
  }
  write_file("caller.py", caller->str);
  g_autofree char *out = call("/usr/bin/python3 -B -W error::RuntimeWarning caller.py");
  check_answers(out);
}

static void assert_export_notes(const char *model, const char *file, HaSeverity severity, int line,
                                const char *part) {
  g_autoptr(HaDocument) document = read_model(model);
  g_autoptr(HaDiagnostics) notes = ha_diagnostics_new();
  g_autofree char *text = export_as(document, file, notes);
  g_assert_cmpint(text == NULL, ==, severity == HA_SEVERITY_ERROR);
  assert_noted(notes, severity, line, part);
}

static void test_what_differs_is_said(void) {
  assert_export_notes("param r = 0\nSe u(t)\n1 i\nR wire(r)\nC c(1)\nu -> i -> wire, c\nplot c.q",
                      "a.py", HA_SEVERITY_NOTE, 0, "“r”");
  assert_export_notes("state x(der = x^2, x0 = 1)", "a.py", HA_SEVERITY_WARNING, 0,
                      "fails at t = 1");
  assert_export_notes("state x(der = x^2, x0 = 1)", "a.c", HA_SEVERITY_WARNING, 0, "No fixed step");
  assert_export_notes("input u = 0\nstate x(der = u - x)", "a.m", HA_SEVERITY_WARNING, 0,
                      "stepping “u”");
  assert_export_notes("param a = 0\nstate x(der = a - x)", "a.c", HA_SEVERITY_WARNING, 0,
                      "Nothing moves");
  assert_export_notes("state x(der = -x)", "my model.m", HA_SEVERITY_WARNING, 0, "“my_model.m”");
  assert_export_notes("Sf s(1)\nC c(e = tanh(q))\ns -> c\nplot c.energy", "a.m",
                      HA_SEVERITY_WARNING, 0, "“energy”");
  assert_export_notes("state x(der = 1)\nsimulate(method = euler, step = 0.5)", "a.m",
                      HA_SEVERITY_NOTE, 2, "“euler”");
  assert_export_notes("Se u(1)\nC c(1, e0 = 2)\nu -> c", "a.c", HA_SEVERITY_ERROR, 2,
                      "contradicts");
}

static void remove_folder(void) {
  g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
  for (const char *name = g_dir_read_name(files); name; name = g_dir_read_name(files)) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_assert_cmpint(remove(path), ==, 0);
  }
  g_assert_cmpint(remove(folder), ==, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  folder = g_dir_make_tmp("halfarrow-code-XXXXXX", NULL);
  g_assert_nonnull(folder);
  g_test_add_func("/code/c-gives-our-results", test_c_gives_our_results);
  g_test_add_func("/code/a-plant-at-rest-gets-a-step-that-suits-it",
                  test_a_plant_at_rest_gets_a_step_that_suits_it);
  g_test_add_func("/code/python-gives-our-results", test_python_gives_our_results);
  g_test_add_func("/code/what-differs-is-said", test_what_differs_is_said);
  int status = g_test_run();
  remove_folder();
  g_free(folder);
  return status;
}
