#include "run/cases.h"

#include "base/i18n.h"

static const double MOST_CASES = 1e12;

typedef struct {
  HaSpread spread;
  bool follows; /* it is a table's column, and moves with the one before */
  guint64 key;  /* from the seed and the name, so that other knobs do not change what it draws */
} Axis;

struct HaCases {
  GPtrArray *knobs;
  GArray *axes; /* by knob */
  guint64 samples, seed;
  guint64 combinations;
  bool random;
};

static void clear_axis(gpointer axis) {
  ha_spread_clear(&((Axis *)axis)->spread);
}

HaCases *ha_cases_new(guint64 samples, guint64 seed) {
  HaCases *cases = g_new(HaCases, 1);
  *cases = (HaCases){.knobs = g_ptr_array_new_with_free_func((GDestroyNotify)ha_knob_free),
                     .axes = g_array_new(FALSE, FALSE, sizeof(Axis)),
                     .samples = samples,
                     .seed = seed,
                     .combinations = 1};
  g_array_set_clear_func(cases->axes, clear_axis);
  return cases;
}

void ha_cases_free(HaCases *cases) {
  g_ptr_array_unref(cases->knobs);
  g_array_unref(cases->axes);
  g_free(cases);
}

static bool add_axis(HaCases *cases, const HaKnob *knob, Axis axis, GError **error) {
  axis.key = cases->seed;
  for (const char *at = knob->name; *at; at++)
    axis.key = ha_spread_mix(axis.key, (guchar)*at);
  g_array_append_val(cases->axes, axis);
  cases->random |= ha_spread_kind_is_random(axis.spread.kind);
  guint64 factor = axis.follows ? 1 : axis.spread.count;
  if ((double)ha_cases_count(cases) * (double)factor > MOST_CASES) {
    g_set_error_literal(error, HA_DOCUMENT_ERROR, HA_DOCUMENT_ERROR_UNFIT,
                        _("That makes more than a million million cases. Take fewer values."));
    return false;
  }
  cases->combinations *= factor;
  return true;
}

bool ha_cases_vary(HaCases *cases, const HaDocument *document, const HaGraph *graph,
                   const char *name, const char *text, GError **error) {
  const HaKnob *knob = ha_knob_add(cases->knobs, document, graph, name, error);
  Axis axis = {0};
  return knob && ha_spread_parse(&axis.spread, text, knob, document, error) &&
         add_axis(cases, knob, axis, error);
}

static bool is_knob(const char *name, gconstpointer document) {
  return ha_knob_exists(document, name);
}

/* Any other column is refused: it may be a parameter's, misspelt. */
static bool is_label(const HaData *table, const char *name) {
  return !*name || g_ascii_strcasecmp(name, "case") == 0 || ha_data_is_text(table, name);
}

static bool read_column(HaSpread *spread, const HaData *table, const HaKnob *knob, GError **error) {
  HaUnit unit = knob->unit;
  g_autoptr(GArray) numbers = ha_data_numbers(table, knob->name, &unit, error);
  if (!numbers || !ha_knob_check_unit(knob, &unit, error))
    return false;
  *spread =
      (HaSpread){.count = numbers->len, .list = g_array_new(FALSE, FALSE, sizeof(HaKnobValue))};
  for (guint i = 0; i < numbers->len; i++) {
    HaKnobValue value = {.number = ha_unit_to_si(&unit, g_array_index(numbers, double, i))};
    g_array_append_val(spread->list, value);
  }
  return true;
}

bool ha_cases_add_table(HaCases *cases, const HaDocument *document, const HaGraph *graph,
                        const HaData *table, GError **error) {
  g_auto(GStrv) names = ha_data_bare_names(table, is_knob, document);
  guint before = cases->knobs->len;
  for (char **name = names; *name; name++) {
    if (is_label(table, *name) && !is_knob(*name, document))
      continue;
    Axis axis = {.follows = cases->knobs->len > before};
    const HaKnob *knob = ha_knob_add(cases->knobs, document, graph, *name, error);
    if (!knob || !read_column(&axis.spread, table, knob, error) ||
        !add_axis(cases, knob, axis, error))
      return false;
  }
  if (cases->knobs->len == before)
    g_set_error_literal(error, HA_DATA_ERROR, HA_DATA_ERROR_NO_COLUMN,
                        _("No column of the table is named after a parameter."));
  return cases->knobs->len > before;
}

guint64 ha_cases_count(const HaCases *cases) {
  return cases->combinations * (cases->random ? cases->samples : 1);
}

bool ha_cases_are_random(const HaCases *cases) {
  return cases->random;
}

const GPtrArray *ha_cases_knobs(const HaCases *cases) {
  return cases->knobs;
}

const HaSpread *ha_cases_spread(const HaCases *cases, guint knob) {
  return &g_array_index(cases->axes, Axis, knob).spread;
}

void ha_cases_choose(guint64 index, HaKnobValue *values, gconstpointer source) {
  const HaCases *cases = source;
  guint64 rest = cases->random ? index / cases->samples : index;
  for (guint i = cases->axes->len; i-- > 0;) {
    const Axis *axis = &g_array_index(cases->axes, Axis, i);
    values[i] =
        ha_spread_value(&axis->spread, rest % axis->spread.count, ha_spread_mix(axis->key, index));
    rest /= axis->follows ? 1 : axis->spread.count;
  }
}

HaRig *ha_cases_make_rig(const HaCases *cases, const HaDocument *document, const char *const *names,
                         HaAdjuster adjuster) {
  /* Off the ends and the middle, where values such as zero lie that have equations of their own. */
  g_autofree HaKnobValue *typical = g_new(HaKnobValue, cases->axes->len);
  for (guint i = 0; i < cases->axes->len; i++) {
    const Axis *axis = &g_array_index(cases->axes, Axis, i);
    typical[i] = ha_spread_value(&axis->spread, axis->spread.count * 5 / 7, axis->key);
  }
  return ha_rig_new(document, cases->knobs, typical, names, adjuster);
}
