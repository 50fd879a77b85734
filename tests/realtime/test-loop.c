/* The real-time loop, by a clock that the test moves, against a controller that it scripts. */
#include "allocations.h"
#include "realtime/realtime.h"
#include "realtime/trail.h"

#include <math.h>
#include <unistd.h>

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct Bench Bench;
struct Bench {
  HaStudy *study;
  HaRealtime *run;
  HaDiagnostics *diagnostics;
  HaCable peer;
  double now;
  /* Hears of each wait, once the clock has moved, with the number of steps taken so far. */
  void (*script)(Bench *bench, int64_t steps);
  double rows[16][3]; /* the first few; the last of them is the last of all */
  int n_rows;
  long allocations;
};

static void clear_bench(Bench *bench) {
  ha_realtime_free(bench->run);
  ha_study_unref(bench->study);
  g_ptr_array_unref(bench->diagnostics);
  if (bench->peer.fd > 0)
    close(bench->peer.fd);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bench, clear_bench)

static double read_clock(void *data) {
  return ((Bench *)data)->now;
}

static void move_clock(void *data, double until, int fd) {
  Bench *bench = data;
  bench->now = until;
  if (bench->script)
    bench->script(bench, ha_realtime_figures(bench->run).timing.steps);
}

/* The rows have one variable, and the model has one input. */
static void prepare(Bench *bench, const char *model, const char *variable, double speed,
                    const HaLinkRequest *link) {
  g_autofree char *text = g_strdelimit(g_strdup(model), ";", '\n');
  g_autoptr(HaDocument) document = ha_document_read(text, strlen(text), NULL);
  bench->study = ha_realtime_study(document);
  bench->diagnostics = ha_diagnostics_new();
  g_assert_nonnull(bench->study->system);
  const HaRealtimeRequest request = {.study = bench->study,
                                     .settings = bench->study->graph->settings,
                                     .ends = true,
                                     .names = NAMES(variable),
                                     .speed = speed,
                                     .link = link,
                                     .clock = &(HaClock){read_clock, move_clock, bench}};
  bench->run = ha_realtime_new(&request, NULL, bench->diagnostics);
}

static void prepare_linked(Bench *bench, const char *model, const char *variable, int type,
                           bool lock_step) {
  int fds[2];
  g_assert_cmpint(socketpair(AF_UNIX, type, 0, fds), ==, 0);
  ha_cable_init(&bench->peer, fds[1]);
  prepare(bench, model, variable, 1,
          &(HaLinkRequest){fds[0], NAMES(variable), NAMES("u"), lock_step, .timeout = 1});
}

static HaRealtimeFigures run(Bench *bench) {
  g_assert_nonnull(bench->run);
  const long before = count_allocations();
  g_assert_cmpint(before, >, 0);
  ha_realtime_run(bench->run);
  bench->allocations = count_allocations() - before;
  for (const double *row; (row = ha_realtime_take_row(bench->run)); bench->n_rows++) {
    memcpy(bench->rows[MIN(bench->n_rows, 15)], row, sizeof *bench->rows);
    memcpy(bench->rows[15], row, sizeof *bench->rows);
  }
  return ha_realtime_figures(bench->run);
}

static void assert_says(const Bench *bench, const char *part) {
  g_assert_cmpuint(bench->diagnostics->len, ==, 1);
  g_assert_nonnull(strstr(((HaDiagnostic *)bench->diagnostics->pdata[0])->message, part));
}

static void assert_fails(Bench *bench, const char *part) {
  g_assert_false(ha_realtime_explain(bench->run, bench->diagnostics));
  assert_says(bench, part);
}

static void set(Bench *bench, const char *parameter, double value, double input) {
  const HaGraph *graph = bench->study->graph;
  double values[1024];
  memcpy(values, graph->values, graph->n_symbols * sizeof *values);
  values[graph->parameters[ha_graph_find_parameter(graph, parameter)].symbol->symbol->index] =
      value;
  ha_realtime_set_values(bench->run, values, &input);
}

static const char RAMP[] =
    "param k = 1; input u = 1; state x(der = k * u); simulate(stop = 0.1, step = 0.01)";

static void test_keeps_to_the_clock(void) {
  g_auto(Bench) bench = {0};
  prepare(&bench, RAMP, "x", 0.25, NULL);
  const HaTiming timing = run(&bench).timing;
  g_assert_cmpfloat_with_epsilon(bench.now, 0.4, 1e-12);
  g_assert_cmpint(timing.steps, ==, 10);
  g_assert_cmpint(timing.overruns, ==, 0);
  g_assert_cmpfloat(timing.worst_jitter, ==, 0);
  g_assert_cmpint(bench.n_rows, ==, 11);
  g_assert_cmpfloat(bench.rows[7][0], ==, 0.07);
}

static void oversleep(Bench *bench, int64_t steps) {
  bench->now += steps == 1 ? 0.025 : steps == 6 ? 0.5 : 0;
}

/* Step 1 begins 25 ms late, so it and step 2 end after their successors are due. Step 6 ends 490 ms
 * after step 7 is due, which is written off. */
static void test_catches_up_or_slips(void) {
  g_auto(Bench) bench = {.script = oversleep};
  prepare(&bench, RAMP, "x", 1, NULL);
  const HaTiming timing = run(&bench).timing;
  g_assert_cmpint(timing.overruns, ==, 3);
  g_assert_cmpfloat_with_epsilon(timing.worst_jitter, 0.5, 1e-12);
  g_assert_cmpfloat_with_epsilon(timing.total_jitter, 0.025 + 0.015 + 0.005 + 0.5, 1e-12);
  g_assert_cmpfloat_with_epsilon(timing.slipped, 0.49, 1e-12);
  g_assert_cmpfloat_with_epsilon(bench.now, 0.59, 1e-12);
  g_assert_cmpint(bench.n_rows, ==, 11);

  HaPacer pacer = {0};
  ha_pacer_begin(&pacer, 1);
  ha_pacer_end(&pacer, 4, 2.5);
  g_assert_cmpfloat(pacer.timing.worst_step, ==, 0.5);
}

static void pause_and_slide(Bench *bench, int64_t steps) {
  ha_realtime_pause(bench->run, steps == 2 && bench->now < 5);
  if (steps == 2)
    set(bench, "k", 3, -2);
  if (steps == 5)
    set(bench, "k", 3, NAN);
}

static void test_sliders_act_on_the_running_system(void) {
  g_auto(Bench) bench = {.script = pause_and_slide};
  prepare(&bench, RAMP, "x", 1, NULL);
  g_assert_cmpint(run(&bench).timing.overruns, ==, 0);
  g_assert_cmpfloat(bench.now, >, 5);
  g_assert_cmpfloat_with_epsilon(bench.rows[10][1], 0.02 - 6 * 0.03 + 3 * 0.05, 1e-12);
}

static void answer(Bench *bench, uint32_t sequence, double value) {
  ha_cable_send(&bench->peer, &(HaLinkFrame){HA_LINK_INPUTS, 1, sequence, .values = {value}});
}

static void misbehave(Bench *bench, int64_t steps) {
  if (steps == 1 || steps == 2)
    answer(bench, 0, 10.0 * (double)steps); /* on time, then repeated */
  if (steps == 3)
    answer(bench, 1, 30); /* late, but the newest */
  if (steps == 4) {
    answer(bench, 3, 40);
    answer(bench, 2, 50); /* overtaken */
  }
  if (steps == 5) {
    answer(bench, 4, NAN);
    answer(bench, 900, 60);
    ha_cable_send(&bench->peer, &(HaLinkFrame){HA_LINK_OUTPUTS, 1, 4, .values = {70}});
  }
  if (steps == 6) /* cut short */
    g_assert_cmpint(write(bench->peer.fd, "HA\1I\1\5\0\0", 8), ==, 8);
  if (steps >= 7)
    answer(bench, steps - 1, 80);
}

static void test_bad_frames_have_their_effect(gconstpointer type) {
  static const double INPUTS[] = {1, 10, 10, 30, 40, 40, 40, 80, 80, 80, 80};
  g_auto(Bench) bench = {.script = misbehave};
  prepare_linked(&bench, RAMP, "x", GPOINTER_TO_INT(type), false);
  const HaLinkCounts counts = run(&bench).link;
  const HaLinkCounts expected = {
      .sent = 10, .on_time = 6, .late = 2, .lost = 2, .repeated = 1, .malformed = 4};
  g_assert_cmpmem(&counts, sizeof counts, &expected, sizeof expected);
  double x = 0;
  for (guint i = 0; i < G_N_ELEMENTS(INPUTS); x += 0.01 * INPUTS[i++]) {
    g_assert_cmpfloat(bench.rows[i][2], ==, INPUTS[i]);
    g_assert_cmpfloat_with_epsilon(bench.rows[i][1], x, 1e-12);
  }
}

static void answer_when_asked_again(Bench *bench, int64_t steps) {
  HaLinkFrame frame;
  while (ha_cable_receive(&bench->peer, 1, &frame) == HA_CABLE_DONE)
    if (frame.sequence < 3 && ha_realtime_figures(bench->run).link.resent > steps)
      answer(bench, frame.sequence, 5);
}

static void test_lock_step_resends_and_gives_up(void) {
  g_auto(Bench) bench = {.script = answer_when_asked_again};
  prepare_linked(&bench, RAMP, "x", SOCK_DGRAM, true);
  const HaRealtimeFigures figures = run(&bench);
  g_assert_cmpint(figures.timing.steps, ==, 3);
  g_assert_cmpint(figures.link.lost, ==, 1);
  g_assert_cmpint(figures.link.resent, >=, 3 + 9);
  g_assert_cmpfloat_with_epsilon(bench.rows[2][1], 5 * 0.02, 1e-12);
  assert_fails(&bench, "No answer came for 1 s, so the run ended at t = 0.03.");
}

/* The bytes are those of Python's struct.pack and zlib.crc32. */
static void test_frame_is_as_documented(void) {
  static const char EXPECTED[] = "HA\x01O\x01\xdc\x05\0\0"
                                 "\0\0\0\0\0\0\xf8\x3f\0\0\0\0\0\0\x59\x40\x33\x54\xa8\x77";
  HaLinkFrame frame = {HA_LINK_OUTPUTS, 1, 1500, 1.5, {100}};
  uint8_t bytes[HA_LINK_FRAME_SIZE(1)];
  const size_t size = ha_link_frame_write(&frame, bytes);
  g_assert_cmpmem(bytes, size, EXPECTED, sizeof EXPECTED - 1);
  for (size_t bit = 0; bit < 8 * size; bit++) {
    bytes[bit / 8] ^= 1 << bit % 8;
    g_assert_false(ha_link_frame_read(bytes, size, 1, &frame));
    bytes[bit / 8] ^= 1 << bit % 8;
  }
  g_assert_true(ha_link_frame_read(bytes, size, 1, &frame));
}

static void stir(Bench *bench, int64_t steps) {
  HaLinkFrame frame;
  while (ha_cable_receive(&bench->peer, 1, &frame) == HA_CABLE_DONE)
    answer(bench, frame.sequence, 20 + (double)(steps % 7));
  set(bench, "c", pow(10, (double)(steps % 5)) * 1e-3, NAN);
}

/* The web of states is such that any other run would give its matrix to KLU. */
static void test_loop_allocates_nothing(gconstpointer method) {
  g_autoptr(GString) model = g_string_new(
      "param c = 1e-3; input u = 20; Se s(u); 1 a; R r1(e = f + f^3); 0 b; R r2(f = e + e^3); 1 d;"
      "R r3(2); 0 n0; C c1(c); C c2(2e-3); s -> a -> r1, b; b -> r2, d; d -> r3, n0; n0 -> c1, c2;"
      "state saw(der = 100); when saw > 0.33 then saw = 0; state count(der = 0);"
      "when saw > 0.2 then count = count + 1; var z; equation z + z^3 + saw = c1.e;");
  for (int i = 0; i < 60; i++)
    g_string_append_printf(model, "state w%d(der = z + w%d + w%d + w%d + w%d - 5 * w%d);", i,
                           (i + 1) % 60, (i + 7) % 60, (i + 18) % 60, (i + 29) % 60, i);
  g_string_append_printf(model, "simulate(stop = 0.03, step = 1e-3, method = %s)",
                         (const char *)method);
  g_auto(Bench) bench = {.script = stir};
  prepare_linked(&bench, model->str, "count", SOCK_DGRAM, false);
  guint n_loops = 0, n_dependent = 0;
  const HaLoop *loops = ha_system_loops(bench.study->system, &n_loops);
  for (guint i = 0; i < bench.study->graph->n_bonds; i++)
    n_dependent += ha_system_dependent_bonds(bench.study->system)[i];
  g_assert_cmpuint(n_loops, ==, 1);
  g_assert_cmpint(loops[0].method, ==, HA_LOOP_ITERATED);
  g_assert_cmpuint(n_dependent, ==, 1);

  g_assert_cmpint(run(&bench).link.on_time, ==, 30);
  g_assert_cmpfloat(bench.rows[15][1], ==, 9); /* at 2 ms, and every 3.3 ms from then */
  g_assert_cmpint(bench.allocations, ==, 0);
}

static void stiffen(Bench *bench, int64_t steps) {
  if (steps == 100)
    set(bench, "k", 3000, NAN);
}

static void test_warns_of_an_unstable_step(void) {
  g_auto(Bench) bench = {.script = stiffen};
  prepare(&bench,
          "param k = 1; input u = 1; state x(der = k * (u - x));"
          "simulate(stop = 0.2, step = 1e-3, method = euler)",
          "x", 1, NULL);
  run(&bench);
  g_assert_true(ha_realtime_advise(bench.run, bench.diagnostics));
  assert_says(&bench, "largest stable step is about 0.000667");
}

static void test_bounds_the_work_of_a_step(void) {
  g_auto(Bench) bench = {0};
  prepare(&bench,
          "input u = 1e6; state x(der = u); when x > 1 then x = 0; simulate(stop = 1, step = 1e-3)",
          "x", 1, NULL);
  g_assert_cmpint(run(&bench).timing.steps, ==, 0);
  assert_fails(&bench, "more events or iterations than real time allows");
}

static void test_refuses_what_would_need_klu(void) {
  g_autoptr(GString) model = g_string_new("input u = 1; state x0(der = u);");
  for (int i = 1; i <= 400; i++)
    g_string_append_printf(model, "state x%d(der = x%d - x%d);", i, i - 1, i);
  g_auto(Bench) bench = {0};
  prepare(&bench, model->str, "x0", 1, NULL);
  g_assert_null(bench.run);
  assert_says(&bench, "401 equations");
}

static void test_trail_scrolls_and_keeps_spikes(void) {
  g_autoptr(HaTrail) trail = ha_trail_new(1, 10);
  for (int i = 0; i <= 30000; i++)
    ha_trail_add(trail, (double[]){i / 1e3, i == 5001 ? 100 : i == 27001 ? 7 : 0});
  ha_trail_set_span(trail, 5);
  g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
  g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
  ha_trail_read(trail, 0, times, values);
  double sum = 0;
  for (guint i = 0; i < values->len; i++)
    sum += g_array_index(values, double, i);
  g_assert_cmpfloat(sum, ==, 7);
  g_assert_cmpfloat_with_epsilon(g_array_index(times, double, 0), 25, 0.05);
  g_assert_cmpfloat(g_array_index(times, double, times->len - 1), ==, 30);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/loop/keeps-to-the-clock", test_keeps_to_the_clock);
  g_test_add_func("/loop/catches-up-or-slips", test_catches_up_or_slips);
  g_test_add_func("/loop/sliders-act-on-the-running-system",
                  test_sliders_act_on_the_running_system);
  g_test_add_func("/loop/warns-of-an-unstable-step", test_warns_of_an_unstable_step);
  g_test_add_func("/loop/bounds-the-work-of-a-step", test_bounds_the_work_of_a_step);
  g_test_add_func("/loop/refuses-what-would-need-klu", test_refuses_what_would_need_klu);
  g_test_add_data_func("/loop/allocates-nothing/auto", "auto", test_loop_allocates_nothing);
  g_test_add_data_func("/loop/allocates-nothing/rk4", "rk4", test_loop_allocates_nothing);
  g_test_add_data_func("/loop/allocates-nothing/bdf2", "bdf2", test_loop_allocates_nothing);
  g_test_add_func("/link/frame-is-as-documented", test_frame_is_as_documented);
  g_test_add_data_func("/link/bad-frames/datagrams", GINT_TO_POINTER(SOCK_DGRAM),
                       test_bad_frames_have_their_effect);
  g_test_add_data_func("/link/bad-frames/stream", GINT_TO_POINTER(SOCK_STREAM),
                       test_bad_frames_have_their_effect);
  g_test_add_func("/link/lock-step-resends-and-gives-up", test_lock_step_resends_and_gives_up);
  g_test_add_func("/trail/scrolls-and-keeps-spikes", test_trail_scrolls_and_keeps_spikes);
  return g_test_run();
}
