/* Runs the real program, whose path is the last argument, from a shell in an empty folder. */
#include <gio/gio.h>
#include <json-glib/json-glib.h>
#include <math.h>
#include <string.h>
#include <sys/wait.h>

/* The charge is 2 exp(-t / (R C)). */
static const char DECAY[] = "param Ω = 0.5 [kohm]\n"
                            "0 node\n"
                            "C cap(0.002, q0 = 2)\n"
                            "R load(Ω)\n"
                            "node -> cap, load\n"
                            "signal τ = 2 * t\n"
                            "simulate(stop = 1, rtol = 1e-9)\n";

typedef struct {
  int status;
  char *out, *err;
} Answer;

static void clear_answer(Answer *answer) {
  g_free(answer->out);
  g_free(answer->err);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answer, clear_answer)

static char *scratch;

/* Each test has its own. */
static char *make_folder(void) {
  char *folder = g_build_filename(scratch, g_test_get_path(), NULL);
  g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
  return folder;
}

/* In the command, `cli` is the program. */
static Answer call(const char *command) {
  g_autofree char *script = g_strconcat("cli() { \"$HA_CLI\" \"$@\"; }; ", command, NULL);
  const char *arguments[] = {"/bin/sh", "-c", script, NULL};
  Answer answer = {0};
  g_autoptr(GError) error = NULL;
  g_autofree char *folder = make_folder();
  g_spawn_sync(folder, (char **)arguments, NULL, G_SPAWN_DEFAULT, NULL, NULL, &answer.out,
               &answer.err, &answer.status, &error);
  g_assert_no_error(error);
  g_assert_true(WIFEXITED(answer.status));
  answer.status = WEXITSTATUS(answer.status);
  return answer;
}

static void write_file(const char *name, const char *text) {
  g_autofree char *folder = make_folder();
  g_autofree char *path = g_build_filename(folder, name, NULL);
  g_assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static void assert_holds(const char *text, const char *part) {
  if (!strstr(text, part))
    g_error("“%s” is not in: %s", part, text);
}

static void assert_prints(const char *command, const char *out) {
  g_auto(Answer) answer = call(command);
  g_assert_cmpstr(answer.err, ==, "");
  g_assert_cmpstr(answer.out, ==, out);
  g_assert_cmpint(answer.status, ==, 0);
}

static void assert_fails(const char *command, int status, const char *words) {
  g_auto(Answer) answer = call(command);
  assert_holds(answer.err, words);
  g_assert_null(strstr(answer.err, "Sanitizer"));
  g_assert_cmpint(answer.status, ==, status);
  g_assert_cmpstr(answer.out, ==, "");
}

static void assert_ends_with(const char *command, double expected) {
  g_auto(Answer) answer = call(command);
  g_assert_cmpint(answer.status, ==, 0);
  g_assert_cmpfloat_with_epsilon(g_ascii_strtod(strrchr(answer.out, ',') + 1, NULL), expected,
                                 1e-7);
}

static void test_rows_are_even_and_names_are_utf8_in_any_locale(void) {
  write_file("é.bgraph", DECAY);
  assert_prints("export LC_ALL=C; cli run é.bgraph --vars τ --points 3 --start -1 --stop=2",
                "time,τ\n-1,-2\n0.5,1\n2,4\n");
  assert_fails("export LC_ALL=C; cli run é.bgraph --vars τ,ω", 2, "“ω”");
}

static void test_flags_override_the_model(void) {
  write_file("m", DECAY);
  assert_ends_with("cli run m", 2 * exp(-1));
  assert_ends_with("cli run m --set Ω=2 --set cap.q0=3", 3 * exp(-0.25));
  assert_ends_with("cli run m --set 'cap = 1 / 1000'", 2 * exp(-2));
  assert_ends_with("cli run m --method euler --step 0.25 --points 5", 2 * pow(0.75, 4));
  g_auto(Answer) answer = call("cli run m --rtol 0.1 --max-step 0.01 --points 0 --stats | wc -l");
  g_assert_cmpint(g_ascii_strtoll(answer.out, NULL, 10), >, 100);
  assert_holds(answer.err, "steps");
}

static void test_a_value_in_a_doubtful_unit_is_named(void) {
  write_file("m", "param m = 500 [g]\noutput y = m\n");
  g_auto(Answer) formula = call("cli run m --vars y --points 1 --set m=1/2");
  assert_holds(formula.out, "10,0.5\n");
  assert_holds(formula.err, "not in g");
  g_auto(Answer) seconds = call("cli run m --vars y --points 1 --set 'm=2 [s]'");
  assert_holds(seconds.err, "values in s");
  assert_prints("cli run m --vars y --points 1 --set 'm=2 [kg]' 2>&1", "time,y\n10,2\n");
}

static void test_csv_takes_units_and_european_marks(void) {
  write_file("m", "param v = 0.5 [m/s]\noutput speed = v\nsignal n = 1.5\n");
  assert_prints("cli run m --vars speed,n --points 1 --stop 2.5 --units --decimal comma",
                "time [s];speed [m/s];n\n2,5;0,5;1,5\n");
  assert_prints("cli run m --vars n --points 1 --separator tab", "time\tn\n10\t1.5\n");
  assert_fails("cli run m --decimal , --separator comma", 2, "both");
  assert_fails("cli run m --separator pipe", 2, "semicolon");
}

static void test_the_ending_chooses_the_picture(void) {
  write_file("m", DECAY);
  assert_prints("cli export m -o g.SVG && grep -c '<svg' g.SVG", "1\n");
  assert_prints("cli export m -o g.png && head -c 4 g.png | tail -c 3", "PNG");
  assert_prints("cli export m --charts -o c.pdf && head -c 4 c.pdf", "%PDF");
  assert_prints("cli export m -o g.tex && grep -c 'draw.causal stroke' g.tex", "2\n");
  assert_fails("cli export m", 2, "-o");
  assert_fails("cli export m -o g.jpg", 2, ".svg, .pdf, .png or .tex");
  assert_fails("cli export m --charts -o c.tex", 2, "Only a graph");
}

static void test_a_failed_export_leaves_no_trace(void) {
  write_file("m.tex", DECAY);
  write_file("old.svg", "old");
  write_file("pole", "state wild(der = wild^2, x0 = 1)\n");
  assert_fails("cli export m.tex -o m.tex", 2, "part of the model");
  assert_fails("ulimit -f 1; cli export m.tex -o old.svg", 1, "cannot be written");
  assert_fails("ulimit -f 1; cli export m.tex -o new.svg", 1, "cannot be written");
  assert_prints("ls -A; cat old.svg", "m.tex\nold.svg\npole\nold");
  assert_fails("cli export pole --charts -o pole.svg", 3, "“wild”");
  assert_prints("grep -c '</svg>' pole.svg", "1\n");
}

static void test_a_bad_call_exits_with_2(void) {
  static const char *const cases[][2] = {
      {"cli", "Usage"},
      {"cli simulate m", "“simulate”"},
      {"cli run", "model file"},
      {"cli run m m", "one model"},
      {"cli run m --fast", "--fast"},
      {"cli run m --stop", "--stop"},
      {"cli run m --stop 1,5", "decimal comma"},
      {"cli run m --stop nan", "--stop"},
      {"cli run m --start 5", "stop time"},
      {"cli run m --points 2.5", "--points"},
      {"cli run m --step 0", "--step"},
      {"cli run m --rtol 2", "rtol"},
      {"cli run missing --method ode45", "radau5"},
      {"cli run m --controller fuzzy", "gustafsson"},
      {"cli equations m --depth all", "matrices"},
      {"cli equations m --depth laws --of cap.q", "--depth steps"},
      {"cli equations m --of cap.qq", "“cap.q”"},
      {"cli equations m --outputs Ω", "parameter"},
      {"cli equations m --inputs load", "source"},
      {"cli export m --report -o m.svg", "PDF"},
      {"cli export m --report --paper a3 -o m.pdf", "letter"},
      {"cli run m --vars cap.q,", "empty name"},
      {"cli run m --vars cap.x", "cap.x"},
      {"cli run m --set Ω", "--set Ω"},
      {"cli run m --set mass=1", "mass"},
      {"cli check m --set cap=big", "big"},
  };
  write_file("m", DECAY);
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_fails(cases[i][0], 2, cases[i][1]);
}

static void test_a_bad_model_exits_with_1(void) {
  write_file("m", "Se a(1)\nSe b(2)\n0 bus\na -> bus -> b\n");
  write_file("empty", "");
  write_file("method", "state x(der = 1)\nsimulate(method = magic)\n");
  write_file("starts", "0 n\nC a(1, e0 = 1)\nC b(1, e0 = 2)\nR r(1)\nn -> a, b, r\n");
  assert_fails("cli run m", 1, "m:1:4: error: “a” and “b”");
  assert_fails("cli run missing", 1, "“missing”");
  assert_fails("cli check empty", 1, "no elements");
  assert_fails("cli run method --stop 1", 1, "method:2:");
  assert_fails("cli check method", 1, "“magic”");
  assert_fails("cli check starts --json", 1, "“b”");
}

static void test_a_run_that_gives_up_keeps_its_rows(void) {
  /* x = 1 / (1 - t) */
  write_file("m", "state x(der = x^2, x0 = 1)\n");
  write_file("out.csv", "old\n");
  assert_fails("cli run m --stop 1.5 --points 5 -o out.csv", 3, "“x”");
  assert_prints("cut -d, -f1 out.csv", "time\n0\n0.375\n0.75\n");
}

static void test_equations_come_at_each_depth_and_in_each_format(void) {
  write_file("m", DECAY);
  write_file("square", "state x(der = x^2)\n");
  assert_prints("cli equations m", "  der(cap.q) = -cap.q / (cap * Ω)\n");
  assert_prints("cli equations m --variables ef", "  der(cap.e) = -cap.e / (cap * Ω)\n");
  assert_prints("cli equations m --depth laws | grep load", "  R load:          f2 = e2 / Ω\n");
  assert_prints("cli equations m --of load.f | grep -c '#'", "3\n");
  assert_prints("cli equations m --outputs load.e | grep 'C ='", "  C = [1 / cap]\n");
  assert_prints("cli equations m --format latex-document -o m.tex; grep -c document m.tex", "3\n");
  assert_fails("cli equations square --depth matrices", 1, "not linear");
  assert_fails("cli equations m -o m", 2, "overwritten");
}

static void test_a_report_holds_the_whole_model(void) {
  g_autoptr(GString) model = g_string_new("title \"R&D <b>\"\n# It decays.\n");
  g_string_append(model, DECAY);
  for (int i = 0; i < 70; i++)
    g_string_append_printf(model, "param p%d = %d [km] \"Number %d\"\n", i, i, i);
  write_file("m", model->str);
  assert_prints("cli export m --report -o m.pdf && pdfinfo m.pdf | grep -o A4", "A4\n");
  g_auto(Answer) answer = call("pdftotext -layout m.pdf - | tr -s ' '");
  const char *const parts[] = {"R&D <b>",
                               "It decays.",
                               "Figure 1",
                               "500 Ω 0.5 [kohm]",
                               "Page 1 of",
                               "Name Value Unit",
                               "p69 69000 m 69 [km] Number 69",
                               "Order 1, no loops",
                               "State equations",
                               "Linear model",
                               "“cap.q” against time",
                               "Relative tolerance"};
  const char *rest = answer.out;
  for (guint i = 0; i < G_N_ELEMENTS(parts); rest = strstr(rest, parts[i++]))
    assert_holds(rest, parts[i]);

  write_file("square", "state x(der = x^2, x0 = 1)\n");
  assert_fails("cli export square --report --paper letter -o s.pdf", 3, "“x”");
  assert_prints("pdfinfo s.pdf | grep -o letter; pdftotext s.pdf - | grep -o 'ended early'",
                "letter\nended early\n");
}

static void test_output_destroys_nothing(void) {
  write_file("m", "signal y = data(\"in.csv\", \"y\", t)\nplot y\n");
  write_file("in.csv", "t,y\n0,1\n");
  write_file("bad", "state x(der = 1, x0 = sqrt(-1))\n");
  write_file("out.csv", "old\n");
  assert_fails("ln -s m link; cli run m -o link", 2, "overwritten");
  assert_fails("cli run m -o ./in.csv", 2, "overwritten");
  assert_fails("cli run bad -o out.csv", 1, "error");
  assert_fails("cli run bad -o new.csv", 1, "error");
  assert_fails("ulimit -f 1; cli run m -o out.csv", 1, "“out.csv” cannot be written");
  assert_prints("ls -A; cat out.csv in.csv; tail -n 1 m",
                "bad\nin.csv\nlink\nm\nout.csv\nold\nt,y\n0,1\nplot y\n");
  assert_prints("cli run m --points 2 -o out.csv; cat out.csv", "time,y\n0,1\n10,1\n");
}

static void test_a_full_disk_fails_but_a_closed_pipe_is_quiet(void) {
  write_file("m", DECAY);
  assert_fails("cli run m --points 2 >/dev/full", 1, "cannot be written");
  assert_fails("cli run m -o /dev/full", 1, "cannot be written");
  assert_fails("cli check m >/dev/full", 1, "cannot be written");
  assert_fails("cli run m -o no/folder.csv", 1, "“no/folder.csv”");
  assert_prints("{ cli run m --points 1e12; echo $? >status; } | head -n 1; cat status",
                "time,cap.q\n0\n");
}

static void test_check_shows_order_dependence_and_loops(void) {
  write_file("m", "Se u(1)\n1 i\n0 n\nR a(1)\nR b(1)\nI l1(1)\nI l2(1)\n1 k\n"
                  "u -> i -> a, n\nn -> b, k\nk -> l1, l2\n");
  g_auto(Answer) words = call("cli check m");
  assert_holds(words.out, "Order 1, 1 algebraic loop, 1 dependent store\n");
  assert_holds(words.out, "is in derivative causality");
  assert_holds(words.out, "  der(");

  g_auto(Answer) answer = call("cli check --json m");
  g_autoptr(JsonNode) root = json_from_string(answer.out, NULL);
  JsonObject *object = json_node_get_object(root);
  g_assert_cmpint(json_object_get_int_member(object, "order"), ==, 1);
  JsonArray *dependent = json_object_get_array_member(object, "dependent");
  g_assert_cmpuint(json_array_get_length(dependent), ==, 1);
  g_assert_true(g_str_has_prefix(json_array_get_string_element(dependent, 0), "l"));
  g_autofree char *loops = json_to_string(json_object_get_member(object, "algebraic_loops"), FALSE);
  assert_holds(loops, "\"a\"");
  assert_holds(loops, "\"b\"");
}

static void test_the_help_teaches_what_works(void) {
  assert_prints("cli --help >help; sed -n '/^  param/,/->/p' help >cart.bgraph;"
                "sed -n 's/^  halfarrow-cli/cli/p' help >examples; set -e;"
                ". ./examples >out 2>err; wc -l <cart.csv; grep -c '^  radau5 ' help",
                "1002\n1\n");
  assert_prints("cli run --help | grep -c -e '^  --min-step' -e '^Exit status'", "2\n");
  assert_prints("cli --version | cut -d' ' -f1", "halfarrow-cli\n");
}

/* A lag: cap.e / u = 1 / (1 + 2 s). */
static void test_linearize_gives_matrices_and_responses(void) {
  write_file("m", "Se u(3)\n1 i\nR r(4)\nC cap(0.5)\nu -> i -> r, cap\nplot cap.e\n");
  g_auto(Answer) answer = call("cli linearize m --at steady --json | tr -d ' \\n'");
  const char *const parts[] = {
      "\"states\":[\"cap.q\"]", "\"inputs\":[\"u\"]", "\"outputs\":[\"cap.e\"]",
      "\"A\":[[-0.5]],\"B\":[[0.25]],\"C\":[[2.0]],\"D\":[[0.0]]", "\"eigenvalues\":[[-0.5,0.0]]"};
  for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
    assert_holds(answer.out, parts[i]);
  assert_prints("cli linearize m | grep ' / '", "cap.e / u = (0.5) / (s + 0.5)\n");
  assert_prints(
      "cli linearize m --response --from 0.5 --points 1 | cut -d, -f1,5-",
      "omega [rad/s],cap.e/u phase [deg],cap.e/u real,cap.e/u imaginary\n0.5,-45,0.5,-0.5\n");
  assert_ends_with("cli run m --initial steady --stop 0.1", 3);
  assert_fails("cli linearize m --inputs r", 2, "Choose from “u”");
  assert_fails("cli linearize m --at soon", 2, "“steady”");
  write_file("free", "Se u(1)\nI mass(1)\nu -> mass\n");
  assert_fails("cli linearize free --at steady", 1, "“mass.p” does not come to rest");
}

static void test_shards_joined_are_the_whole(void) {
  write_file("m.bgraph", DECAY);
  write_file("cases.csv", "Ω [ohm];note\n250;low\n1000,5;high\n");
  assert_prints(
      "cli sweep m.bgraph --cases cases.csv --vary 'cap.q0=1,2' --vars τ --measures final,max",
      "case,Ω,cap.q0,τ:final,τ:max,status,message\n"
      "1,250,1,2,2,ok,\n2,250,2,2,2,ok,\n3,1000.5,1,2,2,ok,\n4,1000.5,2,2,2,ok,\n");
  g_autofree char *parallel = g_find_program_in_path("parallel");
  if (!parallel) {
    g_test_skip("GNU parallel is not installed");
    return;
  }
  assert_prints(
      "set -- sweep m.bgraph --cases cases.csv --vary 'cap=normal(0.002,5%)' --samples 5; "
      "cli \"$@\" --threads 3 -o whole.csv && wc -l < whole.csv && "
      "HOME=$PWD parallel --will-cite -kq \"$HA_CLI\" \"$@\" --shard {}/3 ::: 1 2 3 | cmp - "
      "whole.csv",
      "11\n");
}

static void test_a_sweep_records_failures_and_keeps_text_as_text(void) {
  write_file("m.bgraph", "input u = 1\noutput y = sqrt(u)\nsimulate(stop = 1, points = 2)\nplot y");
  g_auto(Answer) answer =
      call("cli sweep m.bgraph --vary 'u=4,-1,-min(t,1)+1,2.25' --curves --decimal comma");
  assert_holds(answer.out,
               "case;u;time;y;status\n1;4;0;2;ok\n1;4;1;2;ok\n2;-1;;;failed\n3;'-min(t,1)");
  assert_holds(answer.out, "\n4;2,25;1;1,5;ok\n");
  assert_holds(answer.err, "Case 2 (u = -1)");
  g_assert_cmpint(answer.status, ==, 3);
  assert_prints("cli sweep m.bgraph --vary u=1,9,25 --bands 25,100",
                "time,y:p25,y:p100,cases\n0,2,5,3\n1,2,5,3\n");
  assert_fails("cli sweep m.bgraph --vary u=1 --shard 0/2", 2, "from 1 to N");
  assert_fails("cli sweep m.bgraph --vary u=1 --seed 2", 2, "random");
  assert_fails("cli sweep m.bgraph --vary 'u=uniform(1,2)' --samples 1e9 --bands 50", 2, "1 GiB");
  assert_fails("printf 'u\\n1\\n' > c.csv; cli sweep m.bgraph --cases c.csv -o ./c.csv", 2,
               "overwritten");
}

/* The mean of 1, 2 and 6 is 3, with the standard error √(7/3). */
static void test_a_fit_is_told_drawn_and_saved(void) {
  write_file("m.bgraph", "param a = 1 [mV]\nsignal y = a\nplot y\n");
  write_file("d.csv", "time,level [mV]\n0,1\n1,2\n2,6\n");
  g_auto(Answer) answer = call("cli fit m.bgraph --data d.csv --params a --chart f.svg --save "
                               "m.bgraph && cat m.bgraph f.svg");
  assert_holds(answer.out, "a = 3.0 ± 1.5 mV\n");
  assert_holds(answer.out, "param a = 3 [mV]\n");
  assert_holds(answer.out, "<svg");
  g_auto(Answer) json = call("cli fit m.bgraph --data d.csv --params a --column y=level --json");
  assert_holds(json.out, "\"error\" : 0.0015275252");
  assert_fails("cli fit m.bgraph --data d.csv --params a --save d.csv", 2, "overwritten");
  assert_fails("cli fit m.bgraph --data d.csv --params a --column y=none", 2, "no column");
}

static void test_energy_balances(void) {
  write_file("m", DECAY);
  g_auto(Answer) words = call("cli energy m");
  assert_holds(words.out, "1000 J  Stored at the start\n");
  assert_holds(words.out, "50.0 %  load\n");

  g_auto(Answer) answer = call("cli energy m --json --stop 2");
  g_autoptr(JsonNode) root = json_from_string(answer.out, NULL);
  JsonObject *object = json_node_get_object(root);
  g_assert_cmpfloat_with_epsilon(json_object_get_double_member(object, "dissipated"),
                                 1000 * (1 - exp(-4)), 1e-5);
  g_assert_cmpfloat_with_epsilon(json_object_get_double_member(object, "residual"), 0, 1e-5);
  g_auto(Answer) refused = call("cli energy m --method none");
  g_assert_cmpint(refused.status, ==, 2);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_assert_cmpint(argc, ==, 2);
  g_autofree char *program = g_canonicalize_filename(argv[1], NULL);
  g_setenv("HA_CLI", program, TRUE);
  scratch = g_dir_make_tmp("halfarrow-cli-XXXXXX", NULL);
  g_assert_nonnull(scratch);
  g_test_add_func("/cli/rows-are-even-and-names-are-utf8-in-any-locale",
                  test_rows_are_even_and_names_are_utf8_in_any_locale);
  g_test_add_func("/cli/flags-override-the-model", test_flags_override_the_model);
  g_test_add_func("/cli/a-value-in-a-doubtful-unit-is-named",
                  test_a_value_in_a_doubtful_unit_is_named);
  g_test_add_func("/cli/csv-takes-units-and-european-marks",
                  test_csv_takes_units_and_european_marks);
  g_test_add_func("/cli/the-ending-chooses-the-picture", test_the_ending_chooses_the_picture);
  g_test_add_func("/cli/a-failed-export-leaves-no-trace", test_a_failed_export_leaves_no_trace);
  g_test_add_func("/cli/a-bad-call-exits-with-2", test_a_bad_call_exits_with_2);
  g_test_add_func("/cli/a-bad-model-exits-with-1", test_a_bad_model_exits_with_1);
  g_test_add_func("/cli/a-run-that-gives-up-keeps-its-rows",
                  test_a_run_that_gives_up_keeps_its_rows);
  g_test_add_func("/cli/equations-come-at-each-depth-and-in-each-format",
                  test_equations_come_at_each_depth_and_in_each_format);
  g_test_add_func("/cli/a-report-holds-the-whole-model", test_a_report_holds_the_whole_model);
  g_test_add_func("/cli/output-destroys-nothing", test_output_destroys_nothing);
  g_test_add_func("/cli/a-full-disk-fails-but-a-closed-pipe-is-quiet",
                  test_a_full_disk_fails_but_a_closed_pipe_is_quiet);
  g_test_add_func("/cli/check-shows-order-dependence-and-loops",
                  test_check_shows_order_dependence_and_loops);
  g_test_add_func("/cli/linearize-gives-matrices-and-responses",
                  test_linearize_gives_matrices_and_responses);
  g_test_add_func("/cli/energy-balances", test_energy_balances);
  g_test_add_func("/cli/the-help-teaches-what-works", test_the_help_teaches_what_works);
  g_test_add_func("/cli/shards-joined-are-the-whole", test_shards_joined_are_the_whole);
  g_test_add_func("/cli/a-sweep-records-failures-and-keeps-text-as-text",
                  test_a_sweep_records_failures_and_keeps_text_as_text);
  g_test_add_func("/cli/a-fit-is-told-drawn-and-saved", test_a_fit_is_told_drawn_and_saved);
  int status = g_test_run();
  const char *clean_up[] = {"rm", "-r", scratch, NULL};
  g_spawn_sync(NULL, (char **)clean_up, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL,
               NULL);
  g_free(scratch);
  return status;
}
