/* Each example whose response is no plain step, run with its own settings, against a closed form
 * or against equations that were written from Newton's and Kirchhoff's laws, without the graph. */
#include "run/run.h"

#include <math.h>

enum { MOST_STATES = 4, MOST_VARIABLES = 2 };
/* To a row. Every jump of a source falls between two steps. */
enum { STEPS = 90 };

static const double TOLERANCE = 2e-5; /* of the variable's largest size */
static const double G = 9.81;

/* Closed forms: each gives the variables at a time. */

static void rc_circuit(double t, double *y) {
  y[0] = 5 * (1 - exp(-t));
  y[1] = 25 / 10e3 * exp(-2 * t);
}

static void skydiver(double t, double *y) {
  double final = sqrt(80 * G / 0.25);
  y[0] = final * tanh(G * t / final);
}

static void draining_tank(double t, double *y) {
  y[0] = pow(fmax(1 - 5e-4 / 0.2 * sqrt(G / 2) * t, 0), 2);
}

static void reaction(double t, double *y) {
  double total = 1.05, final = total / (1 + 3);
  y[0] = final + (1 - final) * exp(-0.05 * (3 + 1) * t);
  y[1] = total - y[0];
}

/* By Thévenin, the divider is 4 V behind 2/3 kΩ. */
static void loaded_divider(double t, double *y) {
  double inner = 2e3 / 3, whole = inner + 1e3;
  y[0] = 4 * (1 - exp(-t / (whole * 100e-6)));
  y[1] = 4 - inner * (4 - y[0]) / whole;
}

static void winch(double t, double *y) {
  double lag = (1 + 50 * 0.2 * 0.2) / 3, final = 0.2 * (120 - 50 * G * 0.2) / 3;
  y[0] = final * (1 - exp(-t / lag));
  y[1] = 50 * (G + final / lag * exp(-t / lag));
}

/* The voltages less 5 V follow the matrix [-a - b, b; c, -c], from (-5, -3). */
static void stiff_circuit(double t, double *y) {
  double a = 1, b = 0.01, c = 1000, sum = a + b + c;
  double fast = -(sum + sqrt(sum * sum - 4 * a * c)) / 2, slow = a * c / fast;
  const double start[] = {-5, -3}, slope[] = {5 * (a + b) - 3 * b, -2 * c};
  for (int i = 0; i < 2; i++) {
    double share = (slope[i] - slow * start[i]) / (fast - slow);
    y[i] = 5 + share * exp(fast * t) + (start[i] - share) * exp(slow * t);
  }
}

/* Half a cosine at a time, about the point where the spring equals the friction. */
static void dry_friction(double t, double *y) {
  double dead = 0.6 / 50, peak = 0.19, phase = 5 * t;
  while (fabs(peak) > dead && phase >= G_PI) {
    peak = 2 * copysign(dead, peak) - peak;
    phase -= G_PI;
  }
  double centre = fabs(peak) > dead ? copysign(dead, peak) : peak;
  y[0] = centre + (peak - centre) * cos(phase);
}

/* One exponential for each spell of heating or cooling. */
static void thermostat(double t, double *y) {
  double lag = 900 / 4.0, from = 293;
  for (bool on = true;; on = !on) {
    double goal = on ? 293 + 230 * 230 / 100.0 / 4 : 293, to = on ? 355 : 345;
    double spell = lag * log((goal - from) / (goal - to));
    if (t < spell) {
      y[0] = 4 * (goal - 293 + (from - goal) * exp(-t / lag));
      return;
    }
    t -= spell;
    from = to;
  }
}

/* Equations: the first states are the variables. */

static void pendulum(double t, const double *x, double *rate) {
  rate[0] = x[1];
  rate[1] = -G * sin(x[0]) - 0.2 * x[1];
}

static void surge_tank(double t, const double *x, double *rate) {
  double level = x[0], flow = x[1];
  rate[0] = (flow - (t < 30 ? 10 : 0)) / 30;
  rate[1] = G * 5 / 1000 * (40 - level - 200 * flow * fabs(flow) / (1000 * G));
}

/* In heights above rest, so without the weights. */
static void quarter_car(double t, const double *x, double *rate) {
  double body = x[0], wheel = x[3], along = 10 * (t - 0.2) / 2;
  double road = along > 0 && along < 1 ? 0.025 * (1 - cos(2 * G_PI * along)) : 0;
  double strut = 20e3 * (wheel - body) + 1500 * (x[1] - x[2]);
  rate[0] = x[2];
  rate[1] = (180e3 * (road - wheel) - strut) / 40;
  rate[2] = strut / 300;
  rate[3] = x[1];
}

static double axle_force(double since, double arm, const double *x) {
  double road = 0.5 * CLAMP(since, 0, 0.1), climb = since > 0 && since < 0.1 ? 0.5 : 0;
  return 40e3 * (road - x[2] - arm * x[3]) + 2500 * (climb - x[0] - arm * x[1]);
}

static void half_car(double t, const double *x, double *rate) {
  double front = axle_force(t - 0.2, 1.1, x), rear = axle_force(t - 0.46, -1.5, x);
  rate[0] = (front + rear) / 1200;
  rate[1] = (1.1 * front - 1.5 * rear) / 1800;
  rate[2] = x[0];
  rate[3] = x[1];
}

static double piston_at(double angle) {
  return 0.05 * cos(angle) + sqrt(0.2 * 0.2 - pow(0.05 * sin(angle), 2));
}

/* By Lagrange, with the slopes of the geometry taken by differences. */
static void slider_crank(double t, const double *x, double *rate) {
  double speed = x[0], h = 1e-4;
  double before = piston_at(x[1] - h), here = piston_at(x[1]), after = piston_at(x[1] + h);
  double slope = (after - before) / (2 * h), bend = (after - 2 * here + before) / (h * h);
  rate[0] = (1 - 0.03 * speed - slope * bend * speed * speed) / (0.005 + slope * slope);
  rate[1] = speed;
}

static void chua_circuit(double t, const double *x, double *rate) {
  double across = (x[1] - x[0]) / 1750;
  double drawn = -0.41e-3 * x[0] - 0.35e-3 * (fabs(x[0] + 1) - fabs(x[0] - 1)) / 2;
  rate[0] = (across - drawn) / 10e-9;
  rate[1] = (x[2] - across) / 100e-9;
  rate[2] = -x[1] / 18e-3;
}

static void rectifier(double t, const double *x, double *rate) {
  rate[0] = (fmax(12 * sin(100 * G_PI * t) - 0.7 - x[0], 0) / 2 - x[0] / 200) / 470e-6;
}

/* The current never stops, so the diode conducts whenever the switch does not. */
static void buck_converter(double t, const double *x, double *rate) {
  double chopped = fmod(t, 50e-6) < 20e-6 ? 12 - 0.001 * x[1] : -0.4 - 0.01 * x[1];
  rate[0] = (x[1] - x[0] / 3) / 22e-6;
  rate[1] = (chopped - x[0]) / 220e-6;
}

static void drive_motor(double t, double voltage, const double *x, double *rate) {
  rate[0] = (0.05 * x[1] - 1e-4 * x[0] - (t > 1.5 ? 0.1 : 0)) / 5e-4;
  rate[1] = (voltage - x[1] - 0.05 * x[0]) / 10e-3;
}

static void motor(double t, const double *x, double *rate) {
  drive_motor(t, 12, x, rate);
}

static void motor_control(double t, const double *x, double *rate) {
  rate[2] = 100 - x[0];
  drive_motor(t, 0.1 * rate[2] + 1.5 * x[2], x, rate);
}

static void loudspeaker(double t, const double *x, double *rate) {
  rate[0] = x[2];
  rate[1] = (4 * sin(80 * G_PI * t) - 6 * x[1] - 7 * x[2]) / 0.5e-3;
  rate[2] = (7 * x[1] - 1.2 * x[2] - 1000 * x[0]) / 0.015;
}

static void hydraulic_lift(double t, const double *x, double *rate) {
  rate[0] = (20e-4 * x[1] - 8000 * x[0]) / 1500 - G;
  rate[1] = 1e9 / 6e-3 * ((t > 0.5 && t < 2.5 ? 2e-4 : 0) - 20e-4 * x[0]);
}

typedef struct {
  const char *name, *variables[MOST_VARIABLES + 1];
  void (*exact)(double t, double *y);
  void (*equations)(double t, const double *x, double *rate);
  double start[MOST_STATES];
  double until; /* where chaos ends the comparison; 0 for never */
} Theory;

static const Theory THEORIES[] = {
    {"rc-circuit", {"capacitor.e", "resistor.power"}, .exact = rc_circuit},
    {"skydiver", {"body.f"}, .exact = skydiver},
    {"draining-tank", {"level"}, .exact = draining_tank},
    {"reaction", {"A.n", "B.n"}, .exact = reaction},
    {"loaded-divider", {"capacitor.e", "tap.e"}, .exact = loaded_divider},
    {"winch", {"load.f", "rope.e2"}, .exact = winch},
    {"stiff-circuit", {"capacitor.e", "cable.e"}, .exact = stiff_circuit},
    {"dry-friction", {"spring.q"}, .exact = dry_friction},
    {"thermostat", {"surface.heat"}, .exact = thermostat},
    {"pendulum", {"gravity.q", "bob.f"}, .equations = pendulum, .start = {170 * G_PI / 180}},
    {"surge-tank", {"level", "tunnel.f"}, .equations = surge_tank, .start = {40 - 20 / 9.81, 10}},
    {"quarter-car", {"lift", "wheel.f"}, .equations = quarter_car},
    {"half-car", {"heave.f", "pitch.f"}, .equations = half_car},
    {"slider-crank", {"crank.f", "θ"}, .equations = slider_crank},
    {"chua-circuit", {"u1.e", "u2.e"}, .equations = chua_circuit, .start = {0.1}, .until = 2e-3},
    {"rectifier", {"load.e"}, .equations = rectifier},
    {"buck-converter", {"load.e", "coil.f"}, .equations = buck_converter},
    {"motor", {"speed", "coil.f"}, .equations = motor},
    {"motor-control", {"speed", "coil.f"}, .equations = motor_control},
    {"loudspeaker", {"suspension.q", "coil.f"}, .equations = loudspeaker},
    {"hydraulic-lift", {"platform.f", "oil.e"}, .equations = hydraulic_lift, .start = {0, 7357500}},
};

/* Classical Runge–Kutta, with its end stages just inside the step. */
static void take_step(const Theory *theory, double t, double h, double *x) {
  static const double nodes[] = {1e-6, 0.5, 0.5, 1 - 1e-6}, weights[] = {1, 2, 2, 1};
  double rate[MOST_STATES] = {0}, sum[MOST_STATES] = {0}, trial[MOST_STATES];
  for (gsize stage = 0; stage < G_N_ELEMENTS(nodes); stage++) {
    for (int i = 0; i < MOST_STATES; i++)
      trial[i] = x[i] + nodes[stage] * h * rate[i];
    theory->equations(t + nodes[stage] * h, trial, rate);
    for (int i = 0; i < MOST_STATES; i++)
      sum[i] += weights[stage] * rate[i];
  }
  for (int i = 0; i < MOST_STATES; i++)
    x[i] += h * sum[i] / 6;
}

typedef struct {
  const Theory *theory;
  double time, expected[MOST_STATES];
  double size[MOST_VARIABLES], error[MOST_VARIABLES];
  guint n_rows;
} Comparison;

static bool compare_row(const double *row, gpointer data) {
  Comparison *comparison = data;
  const Theory *theory = comparison->theory;
  comparison->n_rows++;
  if (theory->until > 0 && row[0] > theory->until)
    return true;
  double h = (row[0] - comparison->time) / STEPS;
  if (theory->exact)
    theory->exact(row[0], comparison->expected);
  for (int step = 0; theory->equations && step < STEPS; step++)
    take_step(theory, comparison->time + step * h, h, comparison->expected);
  comparison->time = row[0];
  for (int i = 0; i < MOST_VARIABLES && theory->variables[i]; i++) {
    double error = fabs(row[1 + i] - comparison->expected[i]);
    g_assert_true(isfinite(error));
    comparison->size[i] = fmax(comparison->size[i], fabs(comparison->expected[i]));
    comparison->error[i] = fmax(comparison->error[i], error);
  }
  return true;
}

static HaStudy *study_example(const char *name) {
  g_autofree char *path =
      g_strdup_printf("%s/data/examples/%s.bgraph", g_getenv("HA_SOURCE_ROOT"), name);
  g_autoptr(HaDocument) document = ha_document_load(path, NULL);
  g_assert_nonnull(document);
  HaStudy *study = ha_study_new(document);
  for (guint i = 0; i < study->diagnostics->len; i++)
    g_error("%s", ((const HaDiagnostic *)study->diagnostics->pdata[i])->message);
  return study;
}

static void run_example(const char *name, HaRunRequest *request) {
  g_autoptr(HaStudy) study = study_example(name);
  g_autoptr(HaDiagnostics) advice = ha_diagnostics_new();
  request->study = study;
  request->settings = study->graph->settings;
  g_assert_cmpint(ha_run(request, NULL, NULL, advice), ==, HA_RUN_DONE);
  g_assert_cmpuint(advice->len, ==, 0);
  request->study = NULL;
}

static void test_follows_theory(gconstpointer data) {
  const Theory *theory = data;
  Comparison comparison = {.theory = theory};
  for (int i = 0; i < MOST_STATES; i++)
    comparison.expected[i] = theory->start[i];
  HaRunRequest request = {.names = theory->variables, .take_row = compare_row, .data = &comparison};
  run_example(theory->name, &request);
  g_assert_cmpuint(comparison.n_rows, ==, request.settings.points);
  for (int i = 0; i < MOST_VARIABLES && theory->variables[i]; i++) {
    g_test_message("%s: %.1e", theory->variables[i], comparison.error[i] / comparison.size[i]);
    g_assert_cmpfloat(comparison.error[i], <, TOLERANCE * comparison.size[i]);
  }
}

typedef struct {
  double side; /* the sign of the scroll that it is on */
  guint n_leaps;
} Scrolls;

static bool count_leaps(const double *row, gpointer data) {
  Scrolls *scrolls = data;
  /* The outer equilibria are at ±(Ga - Gb)·E / (1 / R - Gb) = ±2.17 V. */
  g_assert_cmpfloat(fabs(row[1]), <, 2 * 2.17);
  if (row[1] * scrolls->side < -2.17) {
    scrolls->side = -scrolls->side;
    scrolls->n_leaps++;
  }
  return true;
}

static void test_chua_keeps_to_two_scrolls(void) {
  Scrolls scrolls = {.side = 1};
  run_example("chua-circuit", &(HaRunRequest){.names = (const char *const[]){"u1.e", NULL},
                                              .take_row = count_leaps,
                                              .data = &scrolls});
  g_assert_cmpuint(scrolls.n_leaps, >=, 4);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(THEORIES); i++) {
    g_autofree char *path = g_strdup_printf("/examples/%s-follows-theory", THEORIES[i].name);
    g_test_add_data_func(path, &THEORIES[i], test_follows_theory);
  }
  g_test_add_func("/examples/chua-keeps-to-two-scrolls", test_chua_keeps_to_two_scrolls);
  return g_test_run();
}
