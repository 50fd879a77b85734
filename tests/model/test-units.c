/* Units are converted to SI, domains spread, and data files are never misread. */
#include "expr/unit.h"
#include "graphs.h"
#include "model/data.h"
#include "model/domain.h"

#include <glib/gstdio.h>
#include <math.h>

static HaUnit unit_of(const char *text) {
  HaUnit unit;
  g_autoptr(GError) error = NULL;
  ha_unit_parse(text, &unit, &error);
  g_assert_no_error(error);
  return unit;
}

static void test_units_have_their_defined_values(void) {
  const struct {
    const char *unit;
    double value;
    const char *base;
  } cases[] = {
      {"kOhm", 1e3, "kg.m^2/(s^3.A^2)"},
      {"MΩ", 1e6, "V/A"},
      {"µF", 1e-6, "A.s/V"},
      {"μF", 1e-6, "C/V"},
      {"mH", 1e-3, "V s/A"},
      {"ms", 1e-3, "s"},
      {"m s", 1, "m*s"},
      {"mS", 1e-3, "1/Ohm"},
      {"min", 60, "s"},
      {"km/h", 1 / 3.6, "m s-1"},
      {"rpm", 0.10471975511965977, "1/s"},
      {"deg", 0.017453292519943295, "1"},
      {"bar", 1e5, "N/m²"},
      {"hPa", 100, "kg/m/s^2"},
      {"L/min", 1e-3 / 60, "m³/s"},
      {"N·s/m", 1, "kg/s"},
      {"mNm", 1e-3, "N*m"},
      {"kg m2", 1, "kg.m^2"},
      {"kgm2", 1, "kg·m**2"},
      {"g.cm^2", 1e-7, "kg.m2"},
      {"mm^2", 1e-6, "m^2"},
      {"kWh", 3.6e6, "W.s"},
      {"psi", 6894.757293168361, "Pa"},
      {"hp", 745.6998715822702, "J/s"},
      {"%", 0.01, "-"},
      {"L/(min.bar^0.5)", 1e-3 / 60 / 316.22776601683796, "m^3 s⁻¹ Pa^(-1/2)"},
      {"J/(kg.degC)", 1, "m2/(s2 K)"},
      {"degC", 274.15, "K"},
      {"deg C", 274.15, "K"},
      {"° C", 274.15, "K"},
      {"W/deg K", 1, "W/K"},
      {"°F", 255.92777777777778, "K"},
      {"mM", 1, "mol/m3"},
      {"T", 1, "Wb/m2"},
      {"t", 1000, "kg"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    HaUnit unit = unit_of(cases[i].unit);
    HaUnit base = unit_of(cases[i].base);
    g_assert_true(ha_unit_is_si(&base) && ha_dimension_equal(unit.dimension, base.dimension));
    g_assert_cmpfloat_with_epsilon(ha_unit_to_si(&unit, 1) / cases[i].value, 1, 1e-14);
    g_autofree char *printed = ha_dimension_to_text(unit.dimension);
    g_assert_true(ha_dimension_equal(ha_dimension_of(printed), unit.dimension));
  }
}

static void test_a_prefix_only_moves_the_point(void) {
  HaUnit micro = unit_of("uF");
  HaUnit kilo = unit_of("kOhm");
  g_assert_cmpfloat(ha_unit_to_si(&micro, 3.3), ==, 3.3e-6);
  g_assert_cmpfloat(ha_unit_to_si(&micro, 1e-7), ==, 1e-13);
  g_assert_cmpfloat(ha_unit_to_si(&kilo, 1.1), ==, 1100);
}

static void test_doubtful_units_are_refused(void) {
  const char *const texts[] = {
      "",    "Kg",   "W/m K", "m^", "(m",       "m)",     "10 m",
      "m 2", "kmin", "m^999", "m/", "Pa^(1/0)", "mm^2,5", "((((((((((m))))))))))"};
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
    HaUnit unit;
    g_autoptr(GError) error = NULL;
    g_assert_false(ha_unit_parse(texts[i], &unit, &error));
    g_assert_nonnull(error);
  }
}

static void assert_ratio(HaQuantity ratio, HaQuantity above, HaQuantity below) {
  HaUnit unit = unit_of(ratio.unit);
  g_assert_true(ha_unit_is_si(&unit));
  g_assert_true(
      ha_dimension_equal(ha_dimension_times(unit.dimension, ha_dimension_of(below.unit), 1),
                         ha_dimension_of(above.unit)));
}

static void assert_consistent(const HaDomainInfo *info) {
  const HaQuantity time = {NULL, "s"};
  assert_ratio(info->flow, info->displacement, time);
  assert_ratio(info->effort, info->momentum, time);
  assert_ratio(info->resistance, info->effort, info->flow);
  assert_ratio(info->compliance, info->displacement, info->effort);
  assert_ratio(info->inertance, info->momentum, info->flow);
}

static void test_effort_times_flow_is_power_in_every_domain(void) {
  for (HaDomain domain = HA_DOMAIN_NONE + 1; domain < HA_N_DOMAINS; domain++) {
    const HaDomainInfo *info = ha_domain_info(domain);
    assert_ratio(info->effort, (HaQuantity){NULL, "W"}, info->flow);
    assert_consistent(info);
    if (ha_domain_pseudo_info(domain))
      assert_consistent(ha_domain_pseudo_info(domain));
  }
}

static void assert_label(const Built *built, const char *name, const char *quantity,
                         const char *unit) {
  HaVariable variable = built_variable(built, name);
  g_assert_cmpstr(variable.quantity, ==, quantity);
  g_assert_cmpstr(variable.unit, ==, unit);
}

static void test_a_domain_spreads_through_junctions_only(void) {
  g_auto(Built) built = build_sound(
      "Se u(sin(t), domain = electrical)\n1 i\n0 n\nC c(e = q + q^3)\nGY k(2)\nI m(1)\n"
      "RS heater(1)\nSe room(293)\nu -> i -> n -> c, k, heater\nk -> m\nheater -> room");
  assert_label(&built, "c.q", "charge", "C");
  assert_label(&built, "k.f1", "current", "A");
  assert_label(&built, "c.power", "power", "W");
  assert_label(&built, "c.energy", "energy", "J");
  assert_label(&built, "room.f", "entropy flow", "W/K");
  assert_label(&built, "m.p", "momentum", NULL);
}

static void test_units_give_the_domain(void) {
  g_auto(Built) built =
      build_sound("param r = 2 [Ohm]\nSe u(12)\n1 i\nR winding(r)\nGY k(0.05 [N.m/A])\n1 w\nTF "
                  "drum(5 [cm])\nI load(3)\n"
                  "u -> i -> winding, k\nk -> w -> drum -> load\nstate angle(der = w.f)\n"
                  "output speed = w.f\noutput turns = w.f * 60 / (2 * pi)\n"
                  "0 room\nC air(5 [kJ/K])\nR wall(0.1 [K/W])\nroom -> air, wall");
  assert_label(&built, "u.e", "voltage", "V");
  assert_label(&built, "speed", "angular velocity", "rad/s");
  assert_label(&built, "angle", "signal", "rad");
  assert_label(&built, "turns", "signal", NULL);
  assert_label(&built, "load.f", "velocity", "m/s");
  assert_label(&built, "wall.f", "heat flow", "W");
}

static void test_bare_numbers_fit_any_unit(void) {
  g_auto(Built) built =
      build_sound("param m = 2 [kg]\nparam n = 3\n1 v\nI mass(m)\nSe weight(m * 9.81)\nSe push(t)\n"
                  "Se shake(5 [N] * sin(t) + n)\nC spring(n)\nR drag(e = f^3 + f)\n"
                  "v -> mass, weight, push, shake, spring, drag\nstate x(der = 1, x0 = 2 "
                  "[m])\ninput rising = ramp(t)");
  assert_label(&built, "x", "signal", "m");
  assert_label(&built, "rising", "signal", NULL);
  assert_label(&built, "spring.q", "displacement", "m");
}

static void test_celsius_is_a_temperature_and_says_so(void) {
  g_auto(Built) built = build("signal cold = -10 [degC]");
  g_autofree char *messages = built_messages(&built);
  g_assert_cmpfloat_with_epsilon(built_signal(&built, "cold", 0), 263.15, 1e-12);
  g_assert_nonnull(strstr(messages, "note"));
  g_assert_nonnull(strstr(messages, "263.15 K"));
}

static GArray *read_force(const char *text, GPtrArray *remarks, GError **error) {
  g_autoptr(HaData) data = ha_data_read(text, strlen(text), "test.csv", error);
  return data ? ha_data_points(data, "force", remarks, error) : NULL;
}

static void test_data_reads_the_same_however_saved(void) {
  static const double expected[] = {0, -2.5, 0.5, 1250, 0.5, 5.2e-8};
  static const struct {
    const char *text;
    guint n_remarks;
  } files[] = {
      {"time,force\n0,-2.5\n0.5,1250\n0.5,5.2e-8\n", 0},
      {"\xEF\xBB\xBFtime;force\r\n0;-2,5\r\n0,5;1250\r\n0,5;5,2E-008", 0},
      {"sep=;\ntime;force\n0;−2,5\n0,5;1.250\n0,5;5,2e-8\n", 0},
      {"time\tforce\r0\t-2,5\r0,5\t1 250,0\r0,5\t5,2e-8\r", 0},
      {"\"time\",\"force\"\n\"0\",\"-2,5\"\n\"0,5\",\"1250\"\n\"0,5\",\"5,2e-8\"\n", 0},
      {"time,force\n0,-2.5\n.5,\"1,250\"\n+0.5,5.2e-8\n", 0},
      {" time , force ,\n\n 0 ,\t-2.5 ,\n,,\n0.5, 1250,\n0.5, 5.2e-8,\n\n", 0},
      {"Rig 4, second run\n\ntime,note,force\ns,,N\n0,\"a, "
       "\"\"b\"\"\nc\",-2.5\n0.5,,1250\n0.5,x,5.2e-8\n",
       0},
      {"# time   force\n0   -2.5\n# a pause\n0.5  1250\n0.5  5.2e-8\n", 0},
      {",\"time{s}\",force (N)\n,0,-2.5\n,0.5,1250\n,0.5,5.2e-8\n", 0},
      {"time [ms],force\n,kN\n0,-0.0025\n500,1.25\n500,5.2e-11\n", 2},
      {"time,force\n0,-2.5\n0.2,\n0.5,1250\n0.5,5.2e-8\n", 1},
  };
  for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) points = read_force(files[i].text, remarks, &error);
    if (!points)
      g_error("%s: %s", files[i].text, error->message);
    g_assert_cmpmem(points->data, points->len * sizeof(double), expected, sizeof expected);
    g_assert_cmpuint(remarks->len, ==, files[i].n_remarks);
  }
}

static void test_doubtful_data_is_refused_with_its_cause(void) {
  static const char *const files[][2] = {
      {"", "no rows"},
      {"0,1\n1,2\n", "no names"},
      {"time,force\n12:00,1\n12:01,2\n", "no rows"},
      {"time,force\n0,1,5\n1,2,5\n", "decimal commas"},
      {"time;force\n0;1.250\n1;2.500\n", "thousands"},
      {"time\tforce\n0\t1,250\n1\t2,500\n", "thousands"},
      {"time,force\n0,1\n2,2\n1,3\n", "line 4"},
      {"time,force\r\n0,1\r\n1,NaN\r\n", "line 3"},
      {"time,force\nO,1\n1,2\n", "line 2"},
      {"time,force\n0,1\n1,2\nTotal,3\n", "“Total”"},
      {"time,force\n#DIV/0!,1\n1,2\n", "“#DIV/0!”"},
      {"time,force,force\n0,1,2\n", "2 columns"},
      {",time,force\n0,0.0,1\n1,0.1,2\n", "no name"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) points = read_force(files[i][0], remarks, &error);
    if (points || !strstr(error->message, files[i][1]))
      g_error("%s: %s", files[i][0], error ? error->message : "accepted");
  }
}

static void test_data_lies_beside_the_model(void) {
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  g_autofree char *file = g_build_filename(folder, "road.csv", NULL);
  g_autofree char *model = g_build_filename(folder, "car.bgraph", NULL);
  g_assert_true(g_file_set_contents(file, "x,height\n0,1\n10,3\n", -1, NULL));
  g_auto(Built) built = build_at("signal h = data(\"road.csv\", \"height\", 2 * t)\n"
                                 "signal g = data(\"road.csv\", \"hieght\", t)",
                                 model);
  g_autofree char *messages = built_messages(&built);
  g_assert_cmpfloat(built_signal(&built, "h", 2.5), ==, 2);
  g_assert_cmpfloat(built_signal(&built, "h", 99), ==, 3);
  g_assert_nonnull(strstr(messages, "Did you mean “height”"));
  g_remove(file);
  g_remove(folder);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/units/units-have-their-defined-values", test_units_have_their_defined_values);
  g_test_add_func("/units/a-prefix-only-moves-the-point", test_a_prefix_only_moves_the_point);
  g_test_add_func("/units/doubtful-units-are-refused", test_doubtful_units_are_refused);
  g_test_add_func("/units/effort-times-flow-is-power-in-every-domain",
                  test_effort_times_flow_is_power_in_every_domain);
  g_test_add_func("/units/a-domain-spreads-through-junctions-only",
                  test_a_domain_spreads_through_junctions_only);
  g_test_add_func("/units/units-give-the-domain", test_units_give_the_domain);
  g_test_add_func("/units/bare-numbers-fit-any-unit", test_bare_numbers_fit_any_unit);
  g_test_add_func("/units/celsius-is-a-temperature-and-says-so",
                  test_celsius_is_a_temperature_and_says_so);
  g_test_add_func("/units/data-reads-the-same-however-saved",
                  test_data_reads_the_same_however_saved);
  g_test_add_func("/units/doubtful-data-is-refused-with-its-cause",
                  test_doubtful_data_is_refused_with_its_cause);
  g_test_add_func("/units/data-lies-beside-the-model", test_data_lies_beside_the_model);
  return g_test_run();
}
