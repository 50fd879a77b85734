/* Each component of the library, run against a result from theory. */
#include "run/run.h"

#include <math.h>

typedef struct {
  double last, least, most;
} Curve;

static bool take_row(const double *row, gpointer data) {
  Curve *curve = data;
  *curve = (Curve){row[1], MIN(curve->least, row[1]), MAX(curve->most, row[1])};
  return true;
}

static void assert_silent(const HaDiagnostics *diagnostics) {
  for (guint i = 0; i < diagnostics->len; i++) {
    const HaDiagnostic *diagnostic = diagnostics->pdata[i];
    if (diagnostic->severity > HA_SEVERITY_NOTE)
      g_error("%s", diagnostic->message);
  }
}

static Curve run(const char *model, const char *name, double stop) {
  g_autoptr(HaDocument) document = ha_document_read(model, strlen(model), NULL);
  g_autoptr(HaStudy) study = ha_study_new(document);
  assert_silent(study->diagnostics);
  Curve curve = {NAN, INFINITY, -INFINITY};
  HaRunRequest request = {.study = study,
                          .settings = study->graph->settings,
                          .names = (const char *[]){name, NULL},
                          .take_row = take_row,
                          .data = &curve};
  request.settings.stop = stop;
  request.settings.points = 201;
  request.settings.rtol = 1e-8;
  g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
  HaRunOutcome outcome = ha_run(&request, NULL, NULL, diagnostics);
  assert_silent(diagnostics);
  g_assert_cmpint(outcome, ==, HA_RUN_DONE);
  return curve;
}

static void expect_within(const char *model, const char *name, double t, double expected,
                          double tolerance) {
  double found = run(model, name, t).last;
  if (!(fabs(found - expected) <= tolerance))
    g_error("%s at %g is %.12g, not %.12g, in\n%s", name, t, found, expected, model);
}

static void expect(const char *model, const char *name, double t, double expected) {
  expect_within(model, name, t, expected, 1e-5 * fabs(expected));
}

static void test_motor_follows_its_torque_line(void) {
  expect("Se u(12)\nDCMotor m(Ra = 2, b = 1e-4)\nSe load(0.1)\nu -> m -> load", "load.f", 3,
         (0.05 * 12 - 2 * 0.1) / (0.05 * 0.05 + 2 * 1e-4));
  expect("Se u(12)\nDCMotor m(Ra = 2)\nSf lock(0)\nu -> m -> lock", "lock.e", 1e-3,
         0.05 * 6 * (1 - exp(-2)));
}

static void test_diodes_conduct_one_way(void) {
  const char *rectifier = "Se u(5 * sin(t))\n1 i\nR r(100)\nDiode d(Ron = 1)\nu -> i -> r, d";
  expect(rectifier, "r.f", G_PI / 2, 4.3 / 101);
  expect(rectifier, "r.f", 3 * G_PI / 2, -5e-9);
  expect("Sf i(1 [mA])\nShockleyDiode d(n = 2)\ni -> d", "i.e", 1, 2 * 0.02585 * log(1e9));
}

static void test_switch_charges_a_capacitor_once_closed(void) {
  const char *model = "Se u(1)\n1 i\nSwitch s(closed = t > 1, Ron = 2)\nC c(0.25)\nu -> i -> s, c";
  expect(model, "c.e", 0.9, 0.9 / (1e9 * 0.25));
  expect(model, "c.e", 2, 1 - exp(-2));
}

#define INVERTER                                                                                   \
  "OpAmp amp\nSe ground(0)\n1 i1\n1 i2\n0 sum\n0 y\nR r1(1 [kOhm])\nR r2(10 [kOhm])\n"             \
  "u -> i1 -> r1, sum\nsum -> i2 -> r2, y\nsum -> amp.minus\nground -> amp.plus\namp.out -> y"
#define FOLLOWER "OpAmp amp\n0 y\nu -> amp.plus\namp.out -> y -> amp.minus"

static void test_op_amp_has_gain_bandwidth_slew_and_limits(void) {
  expect_within("Se u(0.5)\n" INVERTER, "y.e", 1e-3, -5, 1e-3);
  expect("Se u(10 [mV])\n" FOLLOWER, "y.e", 1 / (2e6 * G_PI), 0.01 * (1 - exp(-1)));
  expect("Se u(10)\n" FOLLOWER, "y.e", 4e-6, 4);
  const char *overdriven = "Se u(if t < 1e-3 then 20 else 0)\n" FOLLOWER;
  expect(overdriven, "y.e", 0.9e-3, 15);
  expect_within(overdriven, "y.e", 1.005e-3, 10, 0.2);
}

static void test_gear_takes_up_its_play_and_then_drives(void) {
  const char *model = "Sf motor(1)\nGear g(backlash = 0.02)\n1 w\nI wheel(0.01)\nR drag(5)\n"
                      "motor -> g -> w -> wheel, drag";
  g_assert_cmpfloat(run(model, "w.f", 0.099).most, ==, 0);
  g_assert_cmpfloat(run(model, "w.f", 0.101).last, >, 0);
  expect(model, "w.f", 0.5, 0.1);
  expect(model, "motor.e", 0.5, 5 * 0.1 / 10);
}

static void test_end_stop_bounces_and_never_pulls(void) {
  const char *elastic = "1 v\nI m(1, f0 = 2)\nEndStop s(k = 1e4, c = 0, x0 = 0.5)\nv -> m, s";
  expect(elastic, "s.x", 0.25 + G_PI / 200, 1 + 2 / 100.0);
  expect(elastic, "m.f", 1, -2);
  expect(elastic, "m.f", 1.5, 2);
  /* Half of critical damping: the mass is let go when the force is zero, a third of a period on. */
  const char *damped = "1 v\nI m(1, f0 = 2)\nEndStop s(k = 1e4, c = 100, x0 = 0.99)\nv -> m, s";
  expect(damped, "m.f", 0.1, -2 * exp(-2 * G_PI / 3 / sqrt(3)));
  g_assert_cmpfloat(run(damped, "s.contact.e", 0.1).least, >, -1e-9);
}

static void test_friction_holds_until_breakaway(void) {
  const char *pushed =
      "Se push(t)\n1 v\nI m(1)\nFriction dry(sliding = 2, breakaway = 3)\npush -> v -> m, dry";
  expect_within(pushed, "m.f", 2.99, 0, 1e-9);
  expect(pushed, "dry.contact.e", 2.5, 2.5);
  expect(pushed, "m.e", 5, 5 - 2);
  const char *coasting = "1 v\nI m(2, f0 = 3)\nFriction dry(4)\nv -> m, dry\nstate x(der = v.f)";
  expect(coasting, "x", 5, 2 * 3 * 3 / (2 * 4.0));
  expect_within(coasting, "m.f", 5, 0, 1e-9);
  const char *dragged = "Sf pull(0.1)\n0 n\nC spring(1 / 100)\n1 v\nI m(1)\nFriction dry(2)\n"
                        "pull -> n -> spring, v\nv -> m, dry\nstate x(der = v.f)";
  expect_within(dragged, "x", 0.19, 0, 1e-20);
  expect(dragged, "x", 0.5, 0.1 * 0.3 - 0.01 * sin(10 * 0.3));
}

static void test_tank_drains_as_torricelli_found(void) {
  const char *model =
      "0 n\nTank tank(area = 0.5, h0 = 2)\nOrifice hole(area = 10 [cm^2])\nn -> tank, hole";
  expect(model, "tank.level", 300, pow(sqrt(2) - 0.61 * 1e-3 / 0.5 * sqrt(9.81 / 2) * 300, 2));
  expect_within(model, "tank.level", 1000, 0, 1e-7);
}

static void test_orifice_can_shut_off_a_line(void) {
  const char *model = "Se head(1 [bar])\n1 v\nI line(1e6)\nOrifice valve(area = 1e-4 * limit(2 - "
                      "t, 0, 1))\nhead -> v -> line, valve";
  expect(model, "v.f", 1, 0.61e-4 * sqrt(2 * 1e5 / 1000));
  expect_within(model, "v.f", 3, 0, 1e-12);
}

static void test_check_valve_opens_above_its_cracking_pressure(void) {
  const char *model = "Se pump(1 [bar] * sin(t))\nCheckValve valve\npump -> valve";
  expect(model, "pump.f", G_PI / 2, 0.9e5 / 1e8);
  expect(model, "pump.f", 3 * G_PI / 2, -1e5 / 1e16);
}

static void test_cylinder_moves_by_flow_and_stalls_by_pressure(void) {
  const char *fed = "Sf pump(2e-4)\nSe drain(0)\nSe load(1000)\nCylinder c(areaB = 10 [cm^2])\n"
                    "pump -> c.a\ndrain -> c.b\nc.rod -> load";
  expect_within(fed, "load.f", 1, 0.1, 1e-4);
  expect_within(fed, "drain.f", 1, -1e-4, 1e-7);
  expect_within(fed, "pump.e", 1, (1000 + 500 * 0.1) / 2e-3, 100);
  const char *pressed =
      "Se supply(10 [bar])\n1 line\nR hose(1e9)\nSe back(2 [bar])\nSe load(0)\nCylinder c\n"
      "supply -> line -> hose, c.a\nback -> c.b\nc.rod -> load";
  expect_within(pressed, "c.x", 3, 0.5 + 8e5 * 2e-3 / 1e8, 1e-8);
}

static void test_wall_levels_temperatures_and_keeps_energy(void) {
  const char *model =
      "ThermalMass hot(100, T0 = 400)\nThermalMass cold(300, T0 = 280)\nWall wall(G = 5)\n"
      "0 a\n0 b\na -> hot, wall\nwall -> b -> cold\nsignal gained = hot.body.energy + "
      "cold.body.energy";
  double difference = 120 * exp(-5 * (1 / 100.0 + 1 / 300.0) * 20);
  expect(model, "hot.T", 20, 310 + 0.75 * difference);
  expect(model, "wall.heat", 20, 5 * difference);
  expect_within(model, "gained", 20, 0, 0.01);
}

static void test_reactions_follow_mass_action(void) {
  expect("Species A(K = 3)\nSpecies B(n0 = 0)\nReaction r(0.5)\n0 a\n0 b\na -> A, r\nr -> b -> B",
         "B.n", 1, 0.75 * (1 - exp(-2)));
  expect("Species A\nSpecies B(n0 = 0, K = 1e-12)\nReaction r\n0 a\n0 b\nTF twice(0.5)\n"
         "a -> A, twice\ntwice -> r -> b -> B",
         "A.n", 2, 1 / (1 + 2 * 2.0));
}

static void test_pid_sums_its_parts_and_does_not_wind_up(void) {
  expect("PID c(err = 2, kp = 3, ki = 5, kd = 0.7, Tf = 0.5)", "c.u", 1, 6 + 10 + 2.8 * exp(-2));
  const char *limited =
      "PID c(err = if t < 100 then 1 else -0.25, kp = 2, ki = 1, lo = -4, hi = 4)";
  expect(limited, "c.u", 99, 4);
  expect(limited, "c.u", 101, 4 - 2 * 0.25 - 0.25);
  expect("PID c(err = if t < 5 then 9 else 0.5, hi = 1)", "c.u", 6, 0.5);
}

static void test_filters_have_their_step_responses(void) {
  expect("LowPass a(u = 3, tau = 2, y0 = 1)", "a.y", 1, 3 - 2 * exp(-0.5));
  expect("HighPass a(u = step(t - 1), tau = 2)", "a.y", 2, exp(-0.5));
  expect("LowPass2 a(u = 1, frequency = 2)", "a.y", sqrt(2) / 4, 1 + exp(-G_PI));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/library/motor-follows-its-torque-line", test_motor_follows_its_torque_line);
  g_test_add_func("/library/diodes-conduct-one-way", test_diodes_conduct_one_way);
  g_test_add_func("/library/switch-charges-a-capacitor-once-closed",
                  test_switch_charges_a_capacitor_once_closed);
  g_test_add_func("/library/op-amp-has-gain-bandwidth-slew-and-limits",
                  test_op_amp_has_gain_bandwidth_slew_and_limits);
  g_test_add_func("/library/gear-takes-up-its-play-and-then-drives",
                  test_gear_takes_up_its_play_and_then_drives);
  g_test_add_func("/library/end-stop-bounces-and-never-pulls",
                  test_end_stop_bounces_and_never_pulls);
  g_test_add_func("/library/friction-holds-until-breakaway", test_friction_holds_until_breakaway);
  g_test_add_func("/library/tank-drains-as-torricelli-found", test_tank_drains_as_torricelli_found);
  g_test_add_func("/library/orifice-can-shut-off-a-line", test_orifice_can_shut_off_a_line);
  g_test_add_func("/library/check-valve-opens-above-its-cracking-pressure",
                  test_check_valve_opens_above_its_cracking_pressure);
  g_test_add_func("/library/cylinder-moves-by-flow-and-stalls-by-pressure",
                  test_cylinder_moves_by_flow_and_stalls_by_pressure);
  g_test_add_func("/library/wall-levels-temperatures-and-keeps-energy",
                  test_wall_levels_temperatures_and_keeps_energy);
  g_test_add_func("/library/reactions-follow-mass-action", test_reactions_follow_mass_action);
  g_test_add_func("/library/pid-sums-its-parts-and-does-not-wind-up",
                  test_pid_sums_its_parts_and_does_not_wind_up);
  g_test_add_func("/library/filters-have-their-step-responses",
                  test_filters_have_their_step_responses);
  return g_test_run();
}
