#include "exports.h"

#include "exchange/identifiers.h"
#include "exchange/modelica.h"

static const char SPRING[] =
    "within Lessons;\n"
    "model SpringDamper \"A mass\" + \" on a spring\"\n"
    "  import SI = Modelica.Units.SI;\n"
    "  parameter SI.Mass m = 2 \"Mass\";\n"
    "  parameter Real c(unit = \"N/m\", min = 0) = 50, d = 4.; /* N.s/m */\n"
    "  Real x(start = 0.1, fixed = true) \"Position\", v(start = 0);\n"
    "equation\n"
    "  der(x) = v; // kinematics\n"
    "  m*der(v) = -c*x - d*v \"Newton's law\";\n"
    "  annotation(Icon(graphics = {Line(points = {{0, 0}, {1, 1}})}),\n"
    "    experiment(StopTime = 2, Interval = 0.5, __Tool_Algorithm = \"dassl\"));\n"
    "end SpringDamper;\n";

static HaDocument *import(const char *text, HaDiagnostics *notes) {
  g_autoptr(HaDiagnostics) own = ha_diagnostics_new();
  g_autofree char *model = ha_import_modelica_text(text, notes ? notes : own);
  for (guint i = 0; !model && i < own->len; i++)
    g_error("%s", ((HaDiagnostic *)own->pdata[i])->message);
  return model ? read_model(model) : NULL;
}

/* `body` stands in a model that runs from 0 to 1. */
static void assert_ends_at(const char *body, const char *name, double wanted) {
  g_autofree char *text = g_strdup_printf(
      "model M %s annotation(experiment(StopTime = 1, Interval = 1)); end M;", body);
  g_autoptr(HaDocument) document = import(text, NULL);
  g_auto(Rows) rows = run_model(document, (const char *[]){name, NULL});
  g_assert_cmpfloat_with_epsilon(cell(&rows, 1, 1), wanted, 1e-7);
}

static void test_a_textbook_model_runs_unedited(void) {
  g_autoptr(HaDocument) document = import(SPRING, NULL);
  g_auto(Rows) rows = run_model(document, (const char *[]){"x", NULL});
  g_assert_cmpuint(rows.cells->len, ==, 10);
  double w = sqrt(24);
  for (guint i = 0; i < 5; i++) {
    double t = 0.5 * i;
    g_assert_cmpfloat_with_epsilon(cell(&rows, i, 1), 0.1 * exp(-t) * (cos(w * t) + sin(w * t) / w),
                                   1e-8);
  }
  g_assert_cmpstr(ha_document_find(document, HA_NO_ID, "x")->description, ==, "Position");
  g_assert_cmpstr(ha_document_find_kind(document, HA_NO_ID, HA_STATEMENT_TITLE)->description, ==,
                  "A mass on a spring");
}

static void test_expressions_mean_what_they_do_in_modelica(void) {
  assert_ends_at("Real y = -2^2 + 12 / 2 * 3 - 1 - 1 + 1 / 2 + 2 .* 3 .^ 2;", "y", 30.5);
  assert_ends_at(
      "Real y = if not time > 2 and time <> 3 or false then 1 elseif true then 2 else 3;", "y", 1);
  assert_ends_at("Real y = div(-7, 2) + 10 * rem(-7, 2) + 100 * mod(-7, 2) + 1000 * integer(-0.5);",
                 "y", -913);
  assert_ends_at("import Modelica.Constants.pi; Real y = 2 * smooth(0, noEvent(1 + "
                 "Modelica.Math.cos(pi / 3)));",
                 "y", 3);
  assert_ends_at(
      "Real a, b; equation if time < 0.5 then a = 1; b = 2; else b = 3; a + b = 7; end if;", "a",
      4);
}

static void test_names_that_we_reserve_are_changed(void) {
  const char *body = "parameter Real e = 2, e_ = 3, t = 5; Real 'a.b c'(start = 1), p, f = time;"
                     "equation der('a.b c') = e * e_; p = t * f;";
  assert_ends_at(body, "a_b_c", 7);
  assert_ends_at(body, "p_", 5);
}

static void test_start_values_follow_modelica(void) {
  /* An algebraic variable's start only picks the root. */
  assert_ends_at("Real y(start = -3); equation y^2 + y = 2;", "y", -2);
  assert_ends_at("Real x(start = 5); initial equation x = 2; equation der(x) = -x;", "x", 2 / G_E);
  assert_ends_at("Real x(start = 5); initial equation der(x) = 0; equation der(x) = 3 - x;", "x",
                 3);
  assert_ends_at("Real x(start = 5), y(start = 4, fixed = true); equation der(x) = 1; y = 2 * x;",
                 "x", 3);
  assert_ends_at("Real x(start = 1, fixed = true), y; initial equation y = 2 * x; equation der(x) "
                 "= 0; der(y) = x;",
                 "y", 3);
  /* The standard library starts a temperature at 15 °C. */
  assert_ends_at("Modelica.Units.SI.Temperature T; equation der(T) = 1;", "T", 289.15);
  /* Tied variables cannot both keep their start values. */
  assert_ends_at(
      "Real x(start = 1, fixed = true), y(start = 7); equation der(x) + der(y) = 3; y = 2 * x;",
      "y", 4);
}

static void test_when_follows_modelica(void) {
  double fall = sqrt(2 / 9.81), flight = 1 - fall;
  assert_ends_at("Real h(start = 1), v; equation der(h) = v; der(v) = -9.81;"
                 "when h <= 0 then reinit(v, -0.8 * pre(v)); end when;",
                 "h", 9.81 * flight * (0.8 * fall - flight / 2));
  /* Without pre(), a variable that the rule sets has its new value. */
  assert_ends_at("Integer n(start = 1), m; equation when time > 0.5 then m = 10 * n + pre(n); n = "
                 "pre(n) + 1; end when;",
                 "m", 21);
  assert_ends_at("Integer n; equation when sample(0, 0.3) then n = pre(n) + 1; end when;", "n", 4);
  assert_ends_at(
      "Boolean on(start = true); Real x; equation der(x) = if on then 1 else -1;"
      "when x > 0.4 then on = false; elsewhen {x < 0.1, time > 5} then on = true; end when;",
      "x", 0.4);
}

static void test_all_that_lies_outside_is_named_by_line(void) {
  static const char *const lines[][2] = {
      {"function twice input Real u; output Real y; algorithm y := 2 * u; end twice;", "“twice”"},
      {"model M", NULL},
      {"extends Base;", "“extends”"},
      {"Modelica.Electrical.Analog.Basic.Resistor r(R = 1);", "Resistor”"},
      {"Real a[3];", "Arrays"},
      {"parameter Real k(fixed = false);", "“fixed”"},
      {"Real x;", NULL},
      {"algorithm x := 1; if x > 0 then x := 2; end if;", "algorithm"},
      {"equation", NULL},
      {"connect(r.p, r.n);", "connect()"},
      {"for i in 1:3 loop for j in 1:2 loop a[i] = j; end for; end for;", "“for”"},
      {"x = delay(x, 1);", "“delay()”"},
      {"x = 2^3^2;", "brackets"},
      {"when initial() then reinit(x, 1); end when;", "“initial()”"},
      {"if x > 0 then x = 1; end if;", "same number"},
      {"end M;", NULL},
  };
  g_autoptr(GString) text = g_string_new(NULL);
  guint n_faults = 0;
  for (guint i = 0; i < G_N_ELEMENTS(lines); i++)
    g_string_append_printf(text, "%s\r\n", lines[i][0]);
  g_autoptr(HaDiagnostics) notes = ha_diagnostics_new();
  g_assert_null(import(text->str, notes));
  for (guint i = 0; i < G_N_ELEMENTS(lines); i++)
    if (lines[i][1]) {
      assert_noted(notes, HA_SEVERITY_ERROR, (int)i + 1, lines[i][1]);
      n_faults++;
    }
  g_assert_cmpuint(notes->len, ==, n_faults);
}

static void assert_says(const char *text, HaSeverity severity, int line, const char *part) {
  g_autoptr(HaDiagnostics) notes = ha_diagnostics_new();
  g_autoptr(HaDocument) document = import(text, notes);
  g_assert_cmpint(document == NULL, ==, severity == HA_SEVERITY_ERROR);
  assert_noted(notes, severity, line, part);
}

static void test_doubtful_meanings_are_named(void) {
  assert_says("model M Real x;\nReal y(start = 5); equation y = x; der(x) = -x; end M;",
              HA_SEVERITY_WARNING, 2, "only a guess");
  assert_says("model M Real x;\nequation\nx = z; end M;", HA_SEVERITY_ERROR, 3, "“z”");
  assert_says("model M Real x;\nequation\nx = pre(x); end M;", HA_SEVERITY_ERROR, 3, "pre(x)");
  assert_says("model M Real n; equation when time > 1 then\nn = n + 1; end when; end M;",
              HA_SEVERITY_ERROR, 2, "pre(n)");
  assert_says("model M Real x;\nparameter Real k = x;\nequation x = 1; end M;", HA_SEVERITY_ERROR,
              2, "“x”");
  assert_says("model M Real u = if time > 1 then 1 else 0, n; equation when time > 1 then\nn = "
              "pre(u); end when; end M;",
              HA_SEVERITY_WARNING, 2, "“u”");
  assert_says(
      "model M\nReal x(start = 1), y(start = 7); equation der(x) + der(y) = 3; y = 2 * x; end M;",
      HA_SEVERITY_WARNING, 2, "fixed = true");
}

static void test_broken_text_is_survived(void) {
  assert_says("model M Real x; equation when time > 1 then x = 1;\nequation end M;",
              HA_SEVERITY_ERROR, 2, "“end” should come before “equation”");
  enum { DEEP = 20000 };
  static const char *const openings[] = {"(", "sin(", "if 1 then "};
  for (guint k = 0; k < 2 * G_N_ELEMENTS(openings); k++) {
    g_autoptr(GString) text = g_string_new(k % 2 ? "model M Real x = " : "model M equation ");
    for (int i = 0; i < DEEP; i++)
      g_string_append(text, openings[k / 2]);
    assert_says(text->str, HA_SEVERITY_ERROR, 1, "deep");
  }
  for (gsize length = 0; length < strlen(SPRING) - 1; length++) {
    g_autofree char *part = g_strndup(SPRING, length);
    g_autoptr(HaDiagnostics) notes = ha_diagnostics_new();
    g_assert_null(import(part, notes));
    g_assert_true(ha_diagnostics_block(notes));
  }
}

static void test_exports_import_to_the_same_results(void) {
  for (guint i = 0; i < G_N_ELEMENTS(MODELS); i++) {
    g_autoptr(HaDocument) document = load_model(MODELS[i]);
    g_autofree char *text = export_as(document, "Trip.mo", NULL);
    g_assert_true(g_str_has_suffix(text, "end Trip;\n"));
    g_autoptr(HaDocument) again = import(text, NULL);
    g_autoptr(HaStudy) study = ha_study_new(document);
    g_auto(GStrv) names = ha_run_default_names(study);
    g_autoptr(HaIdentifiers) identifiers = ha_identifiers_new("time");
    g_autofree const char **spellings = g_new0(const char *, g_strv_length(names) + 1);
    for (guint k = 0; names[k]; k++)
      spellings[k] = ha_identifiers_take(identifiers, names[k]);
    g_auto(Rows) ours = run_model(document, (const char *const *)names);
    g_auto(Rows) got = run_model(again, spellings);
    assert_agree(MODELS[i], &got, &ours);
  }
}

static void test_what_modelica_cannot_do_is_said(void) {
  g_autoptr(HaDiagnostics) notes = ha_diagnostics_new();
  g_autoptr(HaDocument) sticking = load_model("sticking");
  g_autofree char *text = export_as(sticking, "2 blocks.mo", notes);
  g_assert_nonnull(strstr(text, "model v2_blocks"));
  assert_noted(notes, HA_SEVERITY_WARNING, 0, "“sign(v.f)” sticks");
  assert_noted(notes, HA_SEVERITY_NOTE, 0, "“v2_blocks”");
  g_autoptr(HaDocument) tied =
      read_model("Se u(step(t - 1))\n1 i\nC a(e = q + q^3)\nC b(e = q + sinh(q))\nu -> i -> a, b");
  g_assert_null(export_as(tied, "Tied.mo", notes));
  assert_noted(notes, HA_SEVERITY_ERROR, 0, "“t - 1 >= 0”");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/modelica/a-textbook-model-runs-unedited", test_a_textbook_model_runs_unedited);
  g_test_add_func("/modelica/expressions-mean-what-they-do-in-modelica",
                  test_expressions_mean_what_they_do_in_modelica);
  g_test_add_func("/modelica/names-that-we-reserve-are-changed",
                  test_names_that_we_reserve_are_changed);
  g_test_add_func("/modelica/start-values-follow-modelica", test_start_values_follow_modelica);
  g_test_add_func("/modelica/when-follows-modelica", test_when_follows_modelica);
  g_test_add_func("/modelica/all-that-lies-outside-is-named-by-line",
                  test_all_that_lies_outside_is_named_by_line);
  g_test_add_func("/modelica/doubtful-meanings-are-named", test_doubtful_meanings_are_named);
  g_test_add_func("/modelica/broken-text-is-survived", test_broken_text_is_survived);
  g_test_add_func("/modelica/exports-import-to-the-same-results",
                  test_exports_import_to_the_same_results);
  g_test_add_func("/modelica/what-modelica-cannot-do-is-said",
                  test_what_modelica_cannot_do_is_said);
  return g_test_run();
}
