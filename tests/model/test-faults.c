/* One fault gives one message, in the right place, and its fix mends it. */
#include "graphs.h"
#include "model/edit.h"

#define CIRCUIT "Se u(1)\n1 v\nu -> v\n"
#define PART "component Part(k = 1)\n  port a\n  R r(k)\n  a -> r\nend\n"

typedef struct {
  const char *text;
  const char *place; /* line and column */
  const char *words;
} Case;

static Built build_with_one(const Case *fault, HaSeverity severity) {
  Built built = build(fault->text);
  g_autofree char *messages = built_messages(&built);
  if (built.diagnostics->len != 1 || !g_str_has_prefix(messages, fault->place) ||
      !strstr(messages, fault->words))
    g_error("%s\ngave\n%s", fault->text, messages);
  g_assert_cmpint(((HaDiagnostic *)built.diagnostics->pdata[0])->severity, ==, severity);
  return built;
}

static void test_each_fault_is_told_once(void) {
  static const Case faults[] = {
      {CIRCUIT "R r(1)\nR r(2)\nv -> r, r", ":5:3:", "line 4"},
      {"param pi = 3\nsignal s = pi", ":1:7:", "meaning of its own"},
      {"param a = b\nparam b = a\nparam c = 1 / a\nstate s(der = c, x0 = c)",
       ":1:11:", "“a” and “b”"},
      {"param a = sqrt(-1)\nparam b = a\nsimulate(stop = b)", ":1:11:", "“a”"},
      {"param k = 0\nvar x(guess = 1 / k)", ":2:15:", "“x” is infinite"},
      {"state x(der = 1, x0 = t)", ":1:23:", "constant"},
      {"signal s = limit(t, 1)", ":1:12:", "limit(x, lo, hi)"},
      {"signal s = table(t, 2, 0, 1, 0)", ":1:27:", "goes back"},
      {"signal s = e^t", ":1:12:", "exp(1)"},
      {"param a = 2 [J/kg.K]\nsignal s = a", ":1:11:", "two ways"},
      {CIRCUIT "R r(1)\nv -> r, r", ":5:9:", "only one bond"},
      {CIRCUIT "R r\nv -> r", ":4:3:", "needs a value"},
      {CIRCUIT "R r(1, e = f)\nv -> r", ":4:3:", "only one of"},
      {CIRCUIT "R r(e = f, f = e)\nv -> r", ":4:12:", "same port"},
      {CIRCUIT "R r(e2 = f2)\nv -> r.port1, r.port2", ":4:3:", "no law for port 1"},
      {CIRCUIT "IC c(energy = q1 * p1)\nv -> c", ":4:4:", "not both"},
      {CIRCUIT "I m(1,5)\nv -> m\nplot m.p", ":4:", "decimal comma"},
      {CIRCUIT "R r(1)\nv -> r +", ":5:", ""},
      {CIRCUIT "v -> v", ":4:1:", "itself"},
      {CIRCUIT "R a(1)\nR b(1)\ngone -> a, b", ":6:1:", "“gone”"},
      {CIRCUIT "signal s = 1\nv -> s", ":5:6:", "no power"},
      {"R a(1)\nC b(1)\na -> b", ":3:1:", "junction between"},
      {CIRCUIT "when t > 1 then u.e = 0", ":4:17:", "cannot be reset"},
      {CIRCUIT "Gone g\nv -> g.a\nplot g.x.f", ":4:1:", "“Gone”"},
      {"use \"gone.bgraph\"\nGone g", ":1:1:", "save the model"},
      {"component A\n  A again\nend\nA a", ":2:5:", "contains itself"},
      {"component A(k)\n  signal s = k\nend\nA a", ":4:3:", "no default"},
      {"param g = 1\ncomponent A\n  signal s = g\nend\nA a\nA b", ":3:14:", "outside"},
      {"component A\n  port a\n  port b\n  a -> b\nend\nA x\nx.b -> x.a", ":7:1:", "ring"},
      {CIRCUIT PART "Part x\nv -> x, x", ":10:9:", "one bond on each side"},
      {"simulate(start = 2, stop = 1)", ":1:21:", "after it starts"},
      {"simulate(points = 2.5)", ":1:10:", "whole number"},
      {"simulate(rtol = 0)", ":1:10:", "above zero"},
      {"simulate(stop = 1)\nsimulate(stop = 2)", ":2:1:", "line 1"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(faults); i++) {
    g_auto(Built) built = build_with_one(&faults[i], HA_SEVERITY_ERROR);
    g_assert_cmpuint(((HaDiagnostic *)built.diagnostics->pdata[0])->ids->len, >, 0);
  }
}

static void test_a_missing_bond_is_a_calm_hint(void) {
  static const Case hints[] = {
      {"C c(e = q * f, e0 = 1)\nsignal s = c.e\nplot c.f", ":1:3:", "no bond yet"},
      {"0 n", ":1:3:", "no bonds yet"},
      {CIRCUIT "TF n(2)\nv -> n", ":4:4:", "points out"},
      {CIRCUIT "GY n(2)\nn -> v", ":4:4:", "points into"},
      {CIRCUIT "C c(energy = q1 * q2)\nv -> c.port1", ":4:3:", "Port 2"},
      {PART "Part x", ":6:6:", "“x.a”"},
      {"Diode d", ":1:7:", "“d.terminals”"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(hints); i++) {
    g_auto(Built) built = build_with_one(&hints[i], HA_SEVERITY_UNFINISHED);
    const HaDiagnostic *hint = built.diagnostics->pdata[0];
    g_assert_true(hint->ids->len > 0 && hint->paths->len > 0);
  }
}

static void test_each_fix_mends_its_fault(void) {
  static const Case faults[] = {
      {CIRCUIT "R r(1)\nr -> v", ":5:1:", "into “r”"},
      {"Se u(1)\nTF n(2)\n1 a\nI m(1)\nu -> n\na -> n, m", ":6:6:", "from “a”"},
      {CIRCUIT PART "Part x\nx.a -> v", ":10:1:", "“x.a”"},
      {CIRCUIT PART "Part x\nv -> x.A", ":10:6:", "“a”"},
      {CIRCUIT PART "Part x(K = 2)\nv -> x", ":9:8:", "“k”"},
      {CIRCUIT "R damper(1)\nv -> dampre", ":5:6:", "“damper”"},
      {CIRCUIT "C c(1, q_0 = 1)\nv -> c", ":4:8:", "“q0”"},
      {"param stiffness = 1\nsignal s = 1 / stifness", ":2:16:", "“stiffness”"},
      {"signal s = k", ":1:12:", "parameter"},
      {"signal s = ln(t)", ":1:12:", "“log”"},
      {"param a = 2 * t", ":1:15:", "signal"},
      {"Lowpass x", ":1:1:", "“LowPass”"},
      {"simulate(stpo = 1)", ":1:10:", "“stop”"},
      {CIRCUIT "0 n(domain = electric)\nv -> n", ":4:14:", "“electrical”"},
      {CIRCUIT "plot v.e", ":4:6:", "“v.f”"},
      {CIRCUIT "plot gone.f", ":4:6:", "“gone.f”"},
      {CIRCUIT "plot gone.f, u.e", ":4:6:", "“gone.f”"},
      {CIRCUIT "plot gone.f, log = y", ":4:6:", "“gone.f”"},
      {CIRCUIT "plot u.e, against = gone.f", ":4:21:", "“gone.f”"},
      {CIRCUIT "plot u.e, gone.f # why", ":4:11:", "“gone.f”"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(faults); i++) {
    g_auto(Built) built = build_with_one(&faults[i], HA_SEVERITY_ERROR);
    const HaDiagnostic *fault = built.diagnostics->pdata[0];
    if (!ha_edit_apply_fix(built.document, &fault->fix, NULL))
      g_error("no fix for\n%s", faults[i].text);
    g_autofree char *mended = ha_document_write(built.document);
    assert_sound(mended);
  }
}

static void test_all_faults_are_told_in_order(void) {
  g_auto(Built) built = build("signal z = one + two\nparam a = sqrt(-1)\nR r(three)\nplot four");
  const int lines[] = {1, 1, 2, 3, 3, 4};
  g_assert_cmpuint(built.diagnostics->len, ==, G_N_ELEMENTS(lines));
  for (guint i = 0; i < G_N_ELEMENTS(lines); i++)
    g_assert_cmpint(((HaDiagnostic *)built.diagnostics->pdata[i])->position.line, ==, lines[i]);
}

static Built build_nest(int depth, const char *second) {
  g_autoptr(GString) text = g_string_new("component N0\n  param k = 1\nend\n");
  for (int i = 1; i <= depth; i++) {
    g_string_append_printf(text, "component N%d\n  N%d a\n", i, i - 1);
    if (second)
      g_string_append_printf(text, "  N%d %s\n", i - 1, second);
    g_string_append(text, "end\n");
  }
  g_string_append_printf(text, "N%d top", depth);
  return build(text->str);
}

static void test_runaway_components_are_refused(void) {
  g_auto(Built) wide = build_nest(40, "b");
  g_auto(Built) deep = build_nest(100, NULL);
  g_auto(Built) fine = build_nest(10, "b");
  g_autofree char *too_wide = built_messages(&wide);
  g_autofree char *too_deep = built_messages(&deep);
  g_assert_true(wide.diagnostics->len == 1 && strstr(too_wide, "limit"));
  g_assert_true(deep.diagnostics->len == 1 && strstr(too_deep, "deep"));
  g_assert_cmpuint(fine.graph->n_parameters, ==, 1024);
}

static void test_unit_mismatches_warn_and_show_both(void) {
  static const Case warnings[] = {
      {CIRCUIT "I m(2 [kg])\nC c(50 [N/m])\nv -> m, c",
       ":5:5:", "m/N (compliance) here, but “50 [N/m]” is in N/m. Did you mean “1 / 50 [N/m]”"},
      {CIRCUIT "R r(1 [Ohm])\nI m(1 [kg])\nC c(1 [F])\nv -> m, c, r", ":5:5:", "H (inductance)"},
      {"signal s = 1 [m] + 2 [kg] + 3 [s]\nsignal z = s + 1 [A]",
       ":1:20:", "in m, but “2 [kg]” is in kg"},
      {"param w = 3 [m]\nsignal s = sin(w * t)", ":2:16:", "m·s"},
      {"state x(der = 2 [m/s], x0 = 1 [kg])", ":1:29:", "in m here"},
      {"var x(x0 = 1 [m])\nequation der(x) = 2 [N]", ":2:19:", "m/s"},
      {"simulate(stop = 3 [m])", ":1:17:", "in s here"},
      {CIRCUIT "Diode d(Vf = 1 [A])\nv -> d", ":4:14:", "in V here"},
      {CIRCUIT "Diode d\nI m(1 [H], domain = rotational)\nv -> d, m", ":5:3:", "electrical"},
      {CIRCUIT "param f1 = 1\nTF n(f1)\nv -> n -> v", ":5:6:", "own variable"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(warnings); i++) {
    g_auto(Built) built = build_with_one(&warnings[i], HA_SEVERITY_WARNING);
    g_assert_false(ha_diagnostics_block(built.diagnostics));
  }
}

static void test_a_component_with_no_instance_is_checked(void) {
  static const Case warnings[] = {
      {"component A(gain = 1)\n  signal s = gian * t\nend", ":2:14:", "“gain”"},
      {"component A\n  port a\n  a -> gone\nend", ":3:8:", "“gone”"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(warnings); i++) {
    g_auto(Built) built = build_with_one(&warnings[i], HA_SEVERITY_WARNING);
    g_assert_false(ha_diagnostics_block(built.diagnostics));
  }
  g_auto(Built) sound = build(PART);
  g_assert_cmpuint(sound.diagnostics->len, ==, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/faults/each-fault-is-told-once", test_each_fault_is_told_once);
  g_test_add_func("/faults/a-missing-bond-is-a-calm-hint", test_a_missing_bond_is_a_calm_hint);
  g_test_add_func("/faults/each-fix-mends-its-fault", test_each_fix_mends_its_fault);
  g_test_add_func("/faults/all-faults-are-told-in-order", test_all_faults_are_told_in_order);
  g_test_add_func("/faults/runaway-components-are-refused", test_runaway_components_are_refused);
  g_test_add_func("/faults/unit-mismatches-warn-and-show-both",
                  test_unit_mismatches_warn_and_show_both);
  g_test_add_func("/faults/a-component-with-no-instance-is-checked",
                  test_a_component_with_no_instance_is_checked);
  return g_test_run();
}
