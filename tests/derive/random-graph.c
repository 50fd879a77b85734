#include "random-graph.h"

#include <stdbool.h>

typedef struct {
  RandomStyle style;
  GRand *random;
  GPtrArray *lines;
  int n_junctions, n_elements;
  GString **balances; /* by junction: the sum of the powers that enter it */
  GString *supplied, *dissipated, *stored, *traffic;
} Drawing;

static void add_line(Drawing *it, const char *format, ...) G_GNUC_PRINTF(2, 3);
static void add_line(Drawing *it, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_ptr_array_add(it->lines, g_strdup_vprintf(format, arguments));
  va_end(arguments);
}

static int pick(Drawing *it, int count) {
  return g_rand_int_range(it->random, 0, count);
}

static double some_value(Drawing *it) {
  return (40 + pick(it, 200)) / 100.0;
}

/* For an audit, even a plain bond goes through a transformer of 1, which gives its variables names.
 */
static void join(Drawing *it, int from, int to) {
  int n = it->n_elements++;
  int kind = pick(it, 8);
  if (kind >= 3 && it->style != RANDOM_AUDITED) {
    add_line(it, "j%d -> j%d", from, to);
    return;
  }
  if (kind == 0 && it->style != RANDOM_LINEAR)
    add_line(it, "MTF x%d(%g + 0.3 * sin(t))", n, some_value(it));
  else
    add_line(it, "%s x%d(%g)", kind == 1 ? "GY" : "TF", n, kind < 3 ? some_value(it) : 1);
  add_line(it, "j%d -> x%d -> j%d", from, n, to);
  g_string_append_printf(it->balances[from], " - x%d.e1 * x%d.f1", n, n);
  g_string_append_printf(it->balances[to], " + x%d.e2 * x%d.f2", n, n);
}

static void attach(Drawing *it, int junction, int kind) {
  static const char *const laws[][2] = {
      {"R", "e = f^3 + f *"}, {"C", "e = q^3 + q *"}, {"I", "f = sinh(p) *"}};
  int n = it->n_elements++;
  add_line(it, "%s x%d(%s %g)", laws[kind][0], n,
           it->style == RANDOM_LINEAR || pick(it, 4) ? "" : laws[kind][1], some_value(it));
  add_line(it, "j%d -> x%d", junction, n);
  g_string_append_printf(it->balances[junction], " - x%d.power", n);
  g_string_append_printf(kind ? it->stored : it->dissipated, " + x%d.%s", n,
                         kind ? "energy" : "power");
  g_string_append_printf(it->traffic, " + x%d.power^2", n);
}

static void add_sum(Drawing *it, const char *name, GString *terms) {
  if (it->style == RANDOM_AUDITED)
    add_line(it, "signal %s = %s", name, terms->str);
  g_string_free(terms, TRUE);
}

GPtrArray *random_graph(guint seed, RandomStyle style) {
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  GString *balances[8];
  Drawing it = {style,
                random,
                g_ptr_array_new_with_free_func(g_free),
                0,
                0,
                balances,
                g_string_new("0"),
                g_string_new("0"),
                g_string_new("0"),
                g_string_new("0")};
  it.n_junctions = 2 + pick(&it, G_N_ELEMENTS(balances) - 1);
  for (int j = 0; j < it.n_junctions; j++) {
    int kind = pick(&it, 2);
    balances[j] = g_string_new("0");
    add_line(&it, "%d j%d", kind, j);
    if (j)
      join(&it, pick(&it, j), j);
    for (int count = 1 + pick(&it, 2); count; count--)
      attach(&it, j, pick(&it, 3));
    if (j && pick(&it, 3))
      continue;
    add_line(&it, "%s s%d((1 - cos(%g * t))^2)", kind ? "Se" : "Sf", j, some_value(&it));
    add_line(&it, "s%d -> j%d", j, j);
    g_string_append_printf(balances[j], " + s%d.power", j);
    g_string_append_printf(it.supplied, " + s%d.power", j);
  }
  for (int cycles = pick(&it, 3); cycles; cycles--) {
    int from = 1 + pick(&it, it.n_junctions - 1);
    join(&it, from, pick(&it, from));
  }
  GString *imbalance = g_string_new("0");
  for (int j = 0; j < it.n_junctions; j++) {
    g_string_append_printf(imbalance, " + (%s)^2", balances[j]->str);
    g_string_free(balances[j], TRUE);
  }
  add_sum(&it, "imbalance", imbalance);
  add_sum(&it, "traffic", it.traffic);
  add_sum(&it, "stored", it.stored);
  add_sum(&it, "supply", it.supplied);
  add_sum(&it, "loss", it.dissipated);
  if (style == RANDOM_AUDITED) {
    add_line(&it, "state supplied(der = supply)");
    add_line(&it, "state lost(der = loss)");
  }
  add_line(&it, "simulate(stop = 2, points = 5, rtol = 1e-8)");
  return it.lines;
}

char *random_graph_text(const GPtrArray *lines) {
  GString *text = g_string_new("");
  for (guint i = 0; i < lines->len; i++)
    g_string_append_printf(text, "%s\n", (const char *)lines->pdata[i]);
  return g_string_free(text, FALSE);
}
