/* Worksheets against derivations by hand, and their ways out: text, LaTeX and the typeset sheet. */
#include "draw/formula-tex.h"
#include "draw/formula.h"
#include "draw/scene.h"

#include <string.h>

/* In a model, a semicolon ends a line. */
#define CART                                                                                       \
  "param m = 2;param c = 1;param k = 5;Se F(1);1 v;I mass(m);C spring(1 / k);R damper(c);"         \
  "F -> v -> mass, spring, damper;"

typedef struct {
  HaDocument *document;
  HaStudy *study;
  HaWorksheet *sheet;
} Worked;

static Worked work(const char *model, HaWorksheetWish wish) {
  g_autofree char *text = g_strdelimit(g_strdup(model), ";", '\n');
  Worked it = {.document = ha_document_read(text, strlen(text), NULL)};
  it.study = ha_study_new(it.document);
  g_assert_nonnull(it.study->system);
  wish.document = it.document;
  it.sheet = ha_worksheet_new(it.study, &wish, NULL);
  g_assert_nonnull(it.sheet);
  return it;
}

static void clear_worked(Worked *it) {
  ha_worksheet_free(it->sheet);
  ha_study_unref(it->study);
  ha_document_free(it->document);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Worked, clear_worked)

/* The parts, which | separates, must come in this order. Runs of white space count as one space. */
static void assert_holds(const char *text, const char *parts) {
  g_autoptr(GRegex) spaces = g_regex_new("\\s+", 0, 0, NULL);
  g_autofree char *plain = g_regex_replace_literal(spaces, text, -1, 0, " ", 0, NULL);
  g_auto(GStrv) list = g_strsplit(parts, "|", -1);
  const char *rest = plain;
  for (guint i = 0; list[i] && rest; i++) {
    rest = strstr(rest, list[i]);
    if (!rest)
      g_test_fail_printf("“%s” is missing from: %s", list[i], plain);
  }
}

static void assert_shows(const char *model, HaWorksheetWish wish, const char *parts) {
  g_auto(Worked) it = work(model, wish);
  g_autofree char *text = ha_worksheet_to_text(it.sheet);
  assert_holds(text, parts);
}

#define SHOWS(model, parts, ...) assert_shows(model, (HaWorksheetWish){__VA_ARGS__}, parts)
#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static void test_laws_are_in_causal_form(void) {
  SHOWS(CART,
        "Se F: e1 = F I mass: der(mass.p) = e2 f2 = mass.p / m "
        "C spring: der(spring.q) = f3 e3 = k * spring.q R damper: e4 = c * f4 "
        "1-junction v: e2 = e1 - e3 - e4 f1 = f2 f3 = f2 f4 = f2",
        .depth = HA_DEPTH_LAWS);
  SHOWS("Se u(1);TF n(2);0 j;R r(3);C c(4);GY g(5);R s(6);u -> n -> j -> r, c, g;g -> s",
        "C c: c.q = c * e4 f4 = der(c.q)|R r: f3 = e3 / r|R s: e6 = s * f6|"
        "GY g: f6 = e5 / g f5 = e6 / g|TF n: e2 = e1 / n f1 = f2 / n|f2 = f3 + f4 + f5",
        .depth = HA_DEPTH_LAWS);
  SHOWS("param f1 = 50;Se u(sin(f1 * t));R r(1);u -> r", "e[1] = sin(f1 * t)|f[1] = e[1] / r",
        .depth = HA_DEPTH_LAWS);
}

static void test_steps_put_in_one_law_at_a_time(void) {
  SHOWS(CART,
        "der(mass.p) = e2 # I mass = e1 - e3 - e4 # 1-junction v: e2 = e1 - e3 - e4 "
        "= F - e3 - e4 # Se F: e1 = F|# C spring: e3 = k * spring.q|# R damper: e4 = c * f4|"
        "# 1-junction v: f4 = f2 = F - c / m * mass.p - k * spring.q # I mass: f2 = mass.p / m",
        .depth = HA_DEPTH_STEPS);
  SHOWS(CART, "e4 = c * f4 # R damper|= c / m * mass.p", .depth = HA_DEPTH_STEPS,
        .target = "damper.e");
}

static void test_steps_solve_for_what_comes_back(void) {
  SHOWS("Se U(1);1 i;R R1(1);R R2(2);C C(3);U -> i -> R1, R2, C",
        "der(C.q) = f4|both sides|der(C.q) = 1 / (R1 + R2) * (U - C.q / C)",
        .depth = HA_DEPTH_STEPS);
  SHOWS("Se F(1);1 v;I m1(1);I m2(2);F -> v -> m1, m2",
        "I m2, differentiated: der(m2.p) = m2 * der(f3)|both sides|der(m1.p) = m1 * F / (m1 + m2)",
        .depth = HA_DEPTH_STEPS);
}

static void test_what_has_no_formula_is_said_to_have_none(void) {
  SHOWS("Se u(1);1 i;R r(e = f + f^3);C c(1);u -> i -> r, c",
        "where e2 = f2 + f2^3 # R r e2 = e1 - e3|found numerically", .depth = HA_DEPTH_STEPS);
  SHOWS("state h(der = -1, x0 = 1);when h < 0 then h = 2",
        "der(h) = -1 When h < 0 turns true, a reset makes h = 2.", .depth = HA_DEPTH_STATES);
}

static void test_efforts_and_flows_as_states(void) {
  SHOWS(CART, "der(mass.f) = (F - spring.e - c * mass.f) / m der(spring.e) = k * mass.f",
        .depth = HA_DEPTH_STATES, .efforts_and_flows = true);
  SHOWS("Sf s(1);C c(e = exp(q));s -> c", "der(c.e) = s * c.e", .depth = HA_DEPTH_STATES,
        .efforts_and_flows = true);
  SHOWS("Sf s(1);C c(e = q + q^3);s -> c", "der(c.q) = s “c.q” stays a state",
        .depth = HA_DEPTH_STATES, .efforts_and_flows = true);
}

static void test_matrices(void) {
  SHOWS(CART "plot mass.f, damper.power",
        "der(x) = A * x + B * u y = C * x + D * u A = [-c / m, -k; 1 / m, 0] B = [1; 0] "
        "C = [1 / m, 0] D = [0] x = [mass.p; spring.q] u = [F.e] y = [mass.f] “damper.power” is "
        "left out",
        .depth = HA_DEPTH_MATRICES);
  SHOWS(CART,
        "A = [-c / m, -1 / m; k, 0] B = [1 / m; 0] C = [1, 0; 0, 1 / k]|y = [mass.f; spring.q]",
        .depth = HA_DEPTH_MATRICES, .efforts_and_flows = true,
        .outputs = NAMES("mass.f", "spring.q"));
  SHOWS(CART, "A(1,1) = -c / m A(1,2) = -k A(2,1) = 1 / m B(1,1) = 1|x(2) = spring.q",
        .depth = HA_DEPTH_MATRICES, .as_entries = true);
  SHOWS("input a = 1;Se F(2 * a);Se W(3);1 v;I m(1);F -> v -> m;W -> v;output b = m.f + a",
        "der(x) = A * x + B * u + w|A = [0] B = [2] w = [W] C = [1 / m] D = [1]|u = [a] y = [b]",
        .depth = HA_DEPTH_MATRICES);
  SHOWS("Se u(sin(t));C c(2);u -> c;plot c.f",
        "y = D * u D = [0, c] u = [u.e; der(u.e)] y = [c.f]|derivative",
        .depth = HA_DEPTH_MATRICES);
  SHOWS("Se u(5);1 i;C a(1);0 n;C b(2);R r(3);u -> i -> a, n;n -> b, r",
        "B = [a / (r * (a + b)), a * b / (a + b)]|u = [u.e; der(u.e)]", .depth = HA_DEPTH_MATRICES);
  SHOWS("signal road = sin(t);Sf s(der(road));C c(2);s -> c", "B = [1]",
        .depth = HA_DEPTH_MATRICES);
  SHOWS("0 n;C c(1);R r(2 + sin(t));n -> c, r", "change with time", .depth = HA_DEPTH_MATRICES);
  SHOWS("Se u(-k * m.f);param k = 2;I m(1);u -> m", "A = [-k / m]|“u” follows other variables",
        .depth = HA_DEPTH_MATRICES);
}

static void test_what_is_not_linear_is_named(void) {
  SHOWS("signal n = 2 + sin(t);Se F(1);TF lever(n);1 v;I m(1);R drag(e = f * abs(f));"
        "F -> lever -> v -> m, drag",
        "not linear|“der(m.p)” depends on the law of “drag”,", .depth = HA_DEPTH_MATRICES);
  SHOWS("Se u(1);1 i;R diode(f = if e > 0 then e else e / 1000);C c(1);u -> i -> diode, c",
        "the law of “diode”", .depth = HA_DEPTH_MATRICES);
}

static void test_a_large_model_is_cut_short(void) {
  g_autoptr(GString) ladder = g_string_new("Se u(1);0 n0;u -> n0;");
  for (int i = 1; i <= 30; i++)
    g_string_append_printf(ladder,
                           "1 j%d;0 n%d;R r%d(1);C c%d(1);n%d -> j%d -> r%d, n%d;n%d -> c%d;", i, i,
                           i, i, i - 1, i, i, i, i, i);
  for (HaDepth depth = 0; depth < HA_N_DEPTHS; depth++) {
    g_auto(Worked) it = work(ladder->str, (HaWorksheetWish){.depth = depth, .most = 5});
    g_assert_true(it.sheet->cut_short);
    g_assert_cmpuint(it.sheet->lines->len, <=, 7);
  }
}

static const char *number_on(const HaScene *scene, guint link) {
  return pango_layout_get_text(scene->links[link].tags[HA_TAG_NUMBER].text->layout);
}

static void test_a_bond_has_one_number_inside_a_component_and_out(void) {
  g_auto(Worked) it = work("component Leg;port a;0 n;C c(1);a -> n -> c;end;"
                           "Sf s(1);1 v;Leg left;Leg right;s -> v -> left.a, right.a",
                           (HaWorksheetWish){.depth = HA_DEPTH_LAWS});
  g_autofree char *text = ha_worksheet_to_text(it.sheet);
  assert_holds(text, "der(right.c.q) = f5|0-junction right.n: f5 = f3 e3 = e5");
  g_autoptr(HaScene) scene =
      ha_scene_new((HaSceneSource){.document = it.document,
                                   .scope = ha_document_find_component(it.document, "Leg")->id,
                                   .scope_path = "right",
                                   .study = it.study,
                                   .with_numbers = true});
  g_assert_cmpstr(number_on(scene, 0), ==, "3");
  g_assert_cmpstr(number_on(scene, 1), ==, "5");
}

static void assert_tex(const char *model, HaDepth depth, const char *parts) {
  g_auto(Worked) it = work(model, (HaWorksheetWish){.depth = depth});
  g_autofree char *tex = ha_worksheet_to_tex(it.sheet, false);
  assert_holds(tex, parts);
}

static void test_latex(void) {
  assert_tex(CART, HA_DEPTH_STATES,
             "\\begin{align*} \\dot{p}_{\\mathrm{mass}} &= F - \\frac{c}{m}\\,p_{\\mathrm{mass}} - "
             "k\\,q_{\\mathrm{spring}} \\\\|\\end{align*}");
  assert_tex(CART, HA_DEPTH_MATRICES,
             "\\dot{\\mathbf{x}} &= \\mathbf{A}\\mathbf{x} + \\mathbf{B}\\mathbf{u}|"
             "\\mathbf{B} &= \\begin{bmatrix} 1 \\\\ 0 \\end{bmatrix}");
  assert_tex(
      "param ω_0 = 2;Se my_push(sin(ω_0 * t)^2 + 4.7e-9 * (t - 1)^2);R 抵抗(1);my_push -> 抵抗",
      HA_DEPTH_LAWS,
      "\\providecommand{\\unknown}|4.7 \\times 10^{-9}\\,\\left(t - 1\\right)^{2}|"
      "\\text{Se my\\_push}|\\unknown{抵}{62B5}");
}

static char *list_elements(const HaWorksheet *worksheet, const HaFormulaSpot *spot) {
  const HaGraph *graph = worksheet->study->graph;
  g_autoptr(GPtrArray) origins =
      ha_worksheet_term_origins(worksheet, (const guint *)spot->symbols->data, spot->symbols->len);
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < graph->n_elements; i++)
    if (g_ptr_array_find(origins, &graph->elements[i].origin, NULL))
      g_string_append_printf(text, "%s ", graph->elements[i].origin.path);
  return g_string_free(text, FALSE);
}

static void test_each_term_has_a_place_and_its_elements(void) {
  static const char *const expected[] = {"mass ", "F ", "mass weight ", "damper mass ", "spring "};
  g_auto(Worked) it = work(CART "param g = 9.81;Se weight(m * g);weight -> v",
                           (HaWorksheetWish){.depth = HA_DEPTH_STATES});
  g_autoptr(HaFormulaSheet) sheet = ha_formula_sheet_new(20);
  ha_formula_sheet_add_worksheet(sheet, it.sheet);
  ha_formula_sheet_arrange(sheet, 1000);
  g_autoptr(GArray) spots = ha_formula_sheet_spots(sheet);
  double reached = 0;
  for (guint i = 0; i < G_N_ELEMENTS(expected); i++) {
    const HaFormulaSpot *spot = &g_array_index(spots, HaFormulaSpot, i);
    g_autofree char *elements = list_elements(it.sheet, spot);
    g_assert_cmpstr(elements, ==, expected[i]);
    g_assert_cmpfloat(spot->area.x, >, reached);
    reached = spot->area.x + spot->area.width;
  }
  g_assert_cmpfloat_with_epsilon(reached, ha_formula_sheet_row_area(sheet, 0).width, 2);
}

static void test_every_depth_wraps_to_any_width_it_allows(void) {
  for (HaDepth depth = 0; depth < HA_N_DEPTHS; depth++) {
    g_auto(Worked) it = work(CART "plot damper.power, mass.f", (HaWorksheetWish){.depth = depth});
    g_autoptr(HaFormulaSheet) sheet = ha_formula_sheet_new(20);
    ha_formula_sheet_add_worksheet(sheet, it.sheet);
    for (int width = (int)ha_formula_sheet_least_width(sheet); width < 900; width += 23) {
      ha_formula_sheet_arrange(sheet, width);
      for (guint row = 0; row < ha_formula_sheet_n_rows(sheet); row++)
        g_assert_cmpfloat(ha_formula_sheet_row_area(sheet, row).width, <=, width);
    }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/worksheets/laws-are-in-causal-form", test_laws_are_in_causal_form);
  g_test_add_func("/worksheets/steps-put-in-one-law-at-a-time",
                  test_steps_put_in_one_law_at_a_time);
  g_test_add_func("/worksheets/steps-solve-for-what-comes-back",
                  test_steps_solve_for_what_comes_back);
  g_test_add_func("/worksheets/what-has-no-formula-is-said-to-have-none",
                  test_what_has_no_formula_is_said_to_have_none);
  g_test_add_func("/worksheets/efforts-and-flows-as-states", test_efforts_and_flows_as_states);
  g_test_add_func("/worksheets/matrices", test_matrices);
  g_test_add_func("/worksheets/what-is-not-linear-is-named", test_what_is_not_linear_is_named);
  g_test_add_func("/worksheets/a-large-model-is-cut-short", test_a_large_model_is_cut_short);
  g_test_add_func("/worksheets/a-bond-has-one-number-inside-a-component-and-out",
                  test_a_bond_has_one_number_inside_a_component_and_out);
  g_test_add_func("/worksheets/latex", test_latex);
  g_test_add_func("/worksheets/each-term-has-a-place-and-its-elements",
                  test_each_term_has_a_place_and_its_elements);
  g_test_add_func("/worksheets/every-depth-wraps-to-any-width-it-allows",
                  test_every_depth_wraps_to_any_width_it_allows);
  return g_test_run();
}
