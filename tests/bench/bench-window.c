/* How quickly the real window answers. Times are of the processor, so other work on the machine
 * does not count, and neither does the wait for the display's next frame. */
#include "../app/harness-canvas.h"

#include "app/canvas-private.h"
#include "app/chart-view-private.h"
#include "app/diagram-view-private.h"
#include "app/slider.h"
#include "base/number.h"
#include "model/edit.h"

#include <time.h>

enum { REPEATS = 15, N_POINTS = 10000000, COLUMNS = 25, SECTIONS = 400 };
static const char EXAMPLES[] = "/org/halfarrow/Halfarrow/examples/";

static double milliseconds(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void await_frame(void) {
  GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(window));
  gint64 frame = gdk_frame_clock_get_frame_counter(clock);
  gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  while (gdk_frame_clock_get_frame_counter(clock) == frame)
    g_main_context_iteration(NULL, TRUE);
}

static void await_run(void) {
  while (ha_session_is_studying(session()) ||
         ha_simulation_is_running(ha_window_get_simulation(window)))
    g_main_context_iteration(NULL, TRUE);
}

typedef struct {
  double median, worst;
} Timing;

/* From each step to the end of the frame that shows it. */
static Timing measure(void (*step)(int), clockid_t clock) {
  double times[REPEATS];
  for (int i = -1; i < REPEATS; i++) {
    double before = milliseconds(clock);
    step(i + 1);
    await_frame();
    times[MAX(i, 0)] = milliseconds(clock) - before;
  }
  qsort(times, REPEATS, sizeof *times, compare);
  return (Timing){times[REPEATS / 2], times[REPEATS - 1]};
}

static void report_frames(const char *what, void (*step)(int)) {
  Timing timing = measure(step, CLOCK_THREAD_CPUTIME_ID);
  g_print("%-52s %6.1f ms, at worst %.1f\n", what, timing.median, timing.worst);
}

static void open_and_run(const char *text) {
  open_model(text);
  gtk_window_set_default_size(GTK_WINDOW(window), 1280, 720);
  await_run();
  ha_harness_settle();
}

/* Edits and sliders */

static struct {
  char *name;
  double written, si;
} slid;

static double factor_of(int step) {
  return 1 + 0.001 * (step + 1);
}

static void move_slider(int step) {
  char text[HA_NUMBER_SIZE];
  ha_number_round(text, slid.written * factor_of(step), 6);
  ha_session_slide(session(), slid.name, text, slid.si * factor_of(step), 1);
  await_run();
}

static void edit_value(int step) {
  char text[HA_NUMBER_SIZE];
  ha_number_round(text, slid.written / factor_of(step), 6);
  g_assert_true(ha_edit_set_value(document(), slid.name, text, NULL));
  ha_session_edited(session());
  await_run();
}

static bool choose_slider(void) {
  const HaGraph *graph = ha_session_get_study(session())->graph;
  g_autoptr(GArray) slidables = ha_slidables_list(document());
  for (guint i = 0; i < slidables->len; i++) {
    const HaSlidable *value = &g_array_index(slidables, HaSlidable, i);
    g_free(slid.name);
    slid.name = g_strjoin(".", value->statement->name, value->key, NULL);
    guint index = ha_graph_find_parameter(graph, slid.name);
    slid.written = value->argument->value->number;
    if (index != HA_NONE && slid.written > 0) {
      slid.si = graph->values[graph->parameters[index].symbol->symbol->index];
      return true;
    }
  }
  return false;
}

static void time_examples(void) {
  g_auto(GStrv) names = g_resources_enumerate_children(EXAMPLES, 0, NULL);
  g_print("To the redrawn chart, median ms on all threads:\n%-28s %8s %8s %8s\n", "", "slider",
          "edit", "the run");
  for (char **name = names; *name; name++) {
    g_autofree char *path = g_strconcat(EXAMPLES, *name, NULL);
    g_autoptr(GBytes) text = g_resources_lookup_data(path, 0, NULL);
    if (!g_str_has_suffix(*name, ".bgraph"))
      continue;
    open_and_run(g_bytes_get_data(text, NULL));
    if (!ha_session_get_study(session())->system || !choose_slider())
      continue;
    Timing slider = measure(move_slider, CLOCK_PROCESS_CPUTIME_ID);
    Timing edit = measure(edit_value, CLOCK_PROCESS_CPUTIME_ID);
    g_autoptr(HaJob) job =
        ha_job_new(ha_session_get_study(session()), ha_session_get_values(session()));
    double before = milliseconds(CLOCK_THREAD_CPUTIME_ID);
    ha_job_run(job);
    g_print("%-28s %8.1f %8.1f %8.1f\n", *name, slider.median, edit.median,
            milliseconds(CLOCK_THREAD_CPUTIME_ID) - before);
  }
  ha_harness_close_all();
}

/* The canvas */

/* Five elements to a section, in rows. */
static char *write_ladder(int sections) {
  GString *text = g_string_new("Se u(1) at (-120, 0)\nu -> s0\nsimulate(stop = 1)\nplot c0.e\n");
  for (int i = 0; i < sections; i++) {
    int row = i / COLUMNS, x = 240 * (row % 2 ? COLUMNS - 1 - i % COLUMNS : i % COLUMNS);
    int y = 300 * row;
    g_string_append_printf(text, "1 s%d at (%d, %d)\n0 p%d at (%d, %d)\n", i, x, y, i, x + 120, y);
    g_string_append_printf(text, "R r%d(1) at (%d, %d)\nI m%d(1) at (%d, %d)\n", i, x, y - 100, i,
                           x, y + 100);
    g_string_append_printf(text, "C c%d(1) at (%d, %d)\n", i, x + 120, y - 100);
    g_string_append_printf(text, "s%d -> r%d, m%d, p%d\np%d -> c%d\n", i, i, i, i, i, i);
    if (i > 0)
      g_string_append_printf(text, "p%d -> s%d\n", i - 1, i);
  }
  return g_string_free(text, FALSE);
}

static void pan_canvas(int step) {
  ha_canvas_pan(canvas, (HaPoint){step % 2 ? 7 : -7, 0});
}

static void zoom_canvas(int step) {
  ha_canvas_zoom(canvas, canvas->zoom * 1.005, ha_canvas_to_widget(canvas, canvas->centre));
}

static void carry_selection(int step) {
  canvas->tool.shift = (HaPoint){10.0 * step, 0};
  ha_canvas_show_carried(canvas);
  ha_canvas_refresh(canvas);
}

static void time_drag(const char *what, guint count) {
  g_autofree HaId *ids = g_new(HaId, count);
  for (guint i = 0; i < count; i++) {
    const HaNode *carried = &scene()->nodes[(scene()->n_nodes / 2 + i) % scene()->n_nodes];
    ids[i] = carried->id;
    g_array_append_vals(canvas->tool.carried, &(HaCarried){carried->id, carried->at}, 1);
  }
  gtk_widget_grab_focus(GTK_WIDGET(canvas));
  ha_session_select(session(), ids, count);
  canvas->tool.state = HA_TOOL_MOVING;
  canvas->tool.held = ids[0];
  report_frames(what, carry_selection);
  ha_canvas_reset_tool(canvas);
  ha_session_select(session(), NULL, 0);
}

static void time_canvas(void) {
  static const double zooms[] = {0, 0.21, 0.41, 1};
  g_autofree char *text = write_ladder(SECTIONS);
  open_and_run(text);
  for (gsize i = 0; i < G_N_ELEMENTS(zooms); i++) {
    ha_canvas_fit(canvas);
    if (zooms[i] > 0)
      ha_canvas_zoom(canvas, zooms[i], ha_canvas_to_widget(canvas, canvas->centre));
    g_print("A frame of %u elements at %.0f%%:\n", scene()->n_nodes, 100 * canvas->zoom);
    report_frames("  panning", pan_canvas);
    time_drag("  dragging one", 1);
    time_drag("  dragging all", scene()->n_nodes);
    report_frames("  zooming", zoom_canvas);
  }
  ha_harness_close_all();
}

static void time_deletion(void) {
  for (int sections = SECTIONS; sections <= 100 * SECTIONS; sections *= 10) {
    g_autofree char *text = write_ladder(sections);
    g_autoptr(HaDocument) ladder = ha_document_read(text, strlen(text), NULL);
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(HaId));
    for (guint i = 0; i < ha_document_n_statements(ladder); i++) {
      const HaStatement *statement = ha_document_statement(ladder, i);
      if (statement->name && statement->element != HA_KIND_R && *statement->name != 's')
        g_array_append_val(ids, statement->id);
    }
    double start = milliseconds(CLOCK_THREAD_CPUTIME_ID);
    ha_edit_delete_all(ladder, (const HaId *)ids->data, ids->len);
    double deleted = milliseconds(CLOCK_THREAD_CPUTIME_ID);
    g_assert_true(ha_edit_undo(ladder));
    g_print("Deleting %u of %d elements: %.1f ms; undoing that: %.1f ms\n", ids->len,
            5 * sections + 1, deleted - start, milliseconds(CLOCK_THREAD_CPUTIME_ID) - deleted);
  }
}

/* Charts */

static HaChartView *charts;
static HaDiagramView *diagram_view;

static double resident_megabytes(void) {
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents("/proc/self/statm", &text, NULL, NULL));
  return g_ascii_strtod(strchr(text, ' '), NULL) * (double)sysconf(_SC_PAGESIZE) / 1e6;
}

static void zoom_charts(int step) {
  ha_viewing_set_span(charts->viewing, (HaRange){step + 1, 99 - step});
}

static void time_long_run(void) {
  open_and_run("state x(der = v)\nstate v(der = -1e6 * x, x0 = 1e3)\n"
               "signal y = x + 5 * pulse(t - 43.2, 1e-5)\n"
               "simulate(stop = 0.1, method = rk4, step = 1e-5)\nplot y\n");
  charts = ha_harness_find_type(window, HA_TYPE_CHART_VIEW);
  double before = resident_megabytes();
  g_assert_true(ha_edit_set_setting(document(), "stop", "100", NULL));
  ha_session_edited(session());
  await_run();
  await_frame();
  g_assert_cmpfloat(charts->figure.charts[0].range.high, >, 4);
  g_print("A run of %d steps: memory grew by %.1f MB, and its one spike is there\n", N_POINTS,
          resident_megabytes() - before);
  report_frames("  a frame while zooming", zoom_charts);
  ha_harness_close_all();
}

static void zoom_diagram(int step) {
  ha_diagram_view_zoom(diagram_view, (HaRange){step * 1e4, N_POINTS - step * 1e4}, 0, (HaRange){0});
}

static void time_large_diagram(void) {
  g_autofree double *xs = g_new(double, N_POINTS);
  g_autofree double *ys = g_new(double, N_POINTS);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int i = 0; i < N_POINTS; i++) {
    xs[i] = i;
    ys[i] = sin(i * 1e-6) + g_rand_double(random);
  }
  g_autoptr(HaDiagram) diagram = ha_diagram_new((HaDiagramAxis){0});
  ha_diagram_add_series(diagram, (HaDiagramSeries){.count = N_POINTS, .xs = xs, .ys = ys});
  open_and_run("");
  diagram_view = HA_DIAGRAM_VIEW(ha_diagram_view_new());
  ha_diagram_view_set_diagram(diagram_view, diagram);
  GtkWidget *viewport = gtk_widget_get_parent(ha_harness_find_type(window, HA_TYPE_CHART_VIEW));
  GtkWidget *replaced = g_object_ref(gtk_viewport_get_child(GTK_VIEWPORT(viewport)));
  gtk_viewport_set_child(GTK_VIEWPORT(viewport), GTK_WIDGET(diagram_view));
  g_print("A chart that holds all of %d noisy points:\n", N_POINTS);
  report_frames("  a frame while zooming", zoom_diagram);
  ha_harness_close_all();
  g_object_unref(replaced);
}

int main(int argc, char **argv) {
  ha_harness_init(&argc, &argv);
  g_test_add_func("/window/examples", time_examples);
  g_test_add_func("/window/canvas", time_canvas);
  g_test_add_func("/window/deletion", time_deletion);
  g_test_add_func("/window/long-run", time_long_run);
  g_test_add_func("/window/large-diagram", time_large_diagram);
  return ha_harness_run();
}
