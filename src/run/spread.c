#include "run/spread.h"

#include "base/i18n.h"
#include "base/number.h"
#include "model/edit.h"
#include "model/probe.h"
#include "run/grid.h"

#include <float.h>
#include <math.h>

static const double MOST_VALUES = 1e9;

static const struct {
  const char *name, *example;
} KINDS[HA_N_SPREADS] = {
    [HA_SPREAD_LINEAR] = {"linspace", "linspace(1, 5, 9)"},
    [HA_SPREAD_GEOMETRIC] = {"geomspace", "geomspace(1, 100, 9)"},
    [HA_SPREAD_UNIFORM] = {"uniform", "uniform(1, 5)"},
    [HA_SPREAD_LOG_UNIFORM] = {"loguniform", "loguniform(1, 100)"},
    [HA_SPREAD_NORMAL] = {"normal", "normal(2, 0.1)"},
};

const char *ha_spread_kind_name(HaSpreadKind kind) {
  return KINDS[kind].name;
}

typedef struct {
  const HaKnob *knob;
  const HaDocument *document;
  HaArena *arena;
  HaUnit unit;   /* of bare numbers */
  bool has_unit; /* it was given after them all */
  GError **error;
} Reader;

static bool refuse(const Reader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);

static bool refuse(const Reader *reader, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(reader->error, g_error_new_valist(HA_DOCUMENT_ERROR, HA_DOCUMENT_ERROR_SYNTAX,
                                                      format, arguments));
  va_end(arguments);
  return false;
}

static bool read_unit(const Reader *reader, const char *text, HaUnit *unit) {
  return ha_unit_parse(text, unit, reader->error) &&
         ha_knob_check_unit(reader->knob, unit, reader->error);
}

/* A unit that is the only one, and stands last, is that of all the values. It is cut off. */
static bool take_common_unit(Reader *reader, char *text) {
  char *opening = strchr(text, '[');
  char *closing = opening ? strchr(opening, ']') : NULL;
  if (!closing || closing[1])
    return true;
  *opening = *closing = '\0';
  g_strchomp(text);
  reader->has_unit = true;
  return read_unit(reader, opening + 1, &reader->unit);
}

static GStrv split_values(char *text) {
  char separator = strchr(text, ';') ? ';' : ',';
  int depth = 0;
  for (char *at = text; *at; at++) {
    depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
    if (depth == 0 && *at == separator)
      *at = '\n';
    else if (depth == 0 && *at == ',')
      *at = '.';
  }
  GStrv items = g_strsplit(text, "\n", -1);
  for (char **item = items; *item; item++)
    g_strstrip(*item);
  return items;
}

static bool evaluate(const Reader *reader, const char *text, double *value) {
  g_autoptr(HaDocument) copy = ha_document_snapshot(reader->document);
  g_autofree char *name = ha_edit_free_name(copy, HA_NO_ID, "value");
  g_autofree char *line = g_strdup_printf("param %s = %s", name, text);
  const HaStatement *statement =
      ha_document_get(copy, ha_edit_add_statement(copy, HA_NO_ID, line, NULL));
  g_autoptr(HaProbe) probe =
      statement ? ha_probe_new(copy, statement, ha_statement_argument(statement, NULL)) : NULL;
  *value = probe && ha_probe_is_constant(probe) ? ha_probe_value(probe, 0) : NAN;
  return isfinite(*value) ||
         refuse(reader,
                _("“%s” is not a finite number. Give a list such as “1, 2, 5”, or one of linspace, "
                  "geomspace, uniform, loguniform and normal."),
                text);
}

static bool check_expression(const Reader *reader, const char *text) {
  g_autoptr(HaDocument) copy = ha_document_snapshot(reader->document);
  if (!ha_knob_set(reader->knob, copy, (HaKnobValue){.text = text}, reader->error))
    return false;
  g_autoptr(HaDiagnostics) faults = ha_diagnostics_new();
  ha_graph_free(ha_graph_new(copy, faults));
  for (guint i = 0; i < faults->len; i++) {
    const HaDiagnostic *fault = faults->pdata[i];
    if (fault->severity == HA_SEVERITY_ERROR)
      return refuse(reader, "%s", fault->message);
  }
  return true;
}

typedef enum { ANY_VALUE, NUMBER, DIFFERENCE } Wanted;

static bool read_value(const Reader *reader, const char *text, Wanted wanted, HaKnobValue *value) {
  if (!*text)
    return refuse(reader, _("A value is missing."));
  if (text[0] == '0' && g_ascii_isdigit(text[1]))
    return refuse(reader,
                  _("“%s” looks like part of a number. Commas part the values: write decimal "
                    "points, and no marks between thousands."),
                  text);
  const HaSyntax *syntax = ha_syntax_parse(reader->arena, text, &(HaSyntaxError){0});
  if (!syntax)
    return refuse(
        reader,
        _("“%s” is not a value. Give a list such as “1, 2, 5 [kg]”, or a range such as “%s”."),
        text, KINDS[HA_SPREAD_LINEAR].example);
  *value = (HaKnobValue){.number = NAN};
  bool negative = syntax->kind == HA_SYNTAX_NEGATE;
  const HaSyntax *number = negative ? syntax->args[0] : syntax;
  if (number->kind == HA_SYNTAX_NUMBER) {
    HaUnit unit = reader->unit;
    if (number->text && !read_unit(reader, number->text, &unit))
      return false;
    unit.offset = wanted == DIFFERENCE ? 0 : unit.offset;
    value->number = ha_unit_to_si(&unit, negative ? -number->number : number->number);
    return isfinite(value->number) || refuse(reader, _("“%s” is too large."), text);
  }
  if (reader->has_unit)
    return refuse(reader, _("A unit at the end is for plain numbers, and “%s” is not one."), text);
  if (!ha_knob_check_formula(reader->knob, text, syntax, reader->error))
    return false;
  if (wanted != ANY_VALUE || !ha_syntax_names_anything(syntax))
    return evaluate(reader, text, &value->number);
  value->text = g_intern_string(text);
  return check_expression(reader, text);
}

/* With 1, 500 [g], 2 nobody knows which unit was meant. */
static bool check_units(const Reader *reader, char **items, guint count) {
  const char *bare = NULL;
  bool has_unit = false;
  for (guint i = 0; i < count; i++) {
    double number;
    has_unit |= g_str_has_suffix(items[i], "]");
    if (ha_number_parse(items[i], &number) && number != 0)
      bare = items[i];
  }
  return !bare || !has_unit ||
         refuse(reader,
                _("“%s” has no unit, but another value has. Give each one, or put one after them "
                  "all."),
                bare);
}

static bool read_list(const Reader *reader, char **items, HaSpread *spread) {
  spread->count = g_strv_length(items);
  if (!spread->count)
    return refuse(reader, _("A value is missing."));
  spread->list = g_array_new(FALSE, TRUE, sizeof(HaKnobValue));
  g_array_set_size(spread->list, spread->count);
  for (guint i = 0; items[i]; i++)
    if (!read_value(reader, items[i], ANY_VALUE, &g_array_index(spread->list, HaKnobValue, i)))
      return false;
  return check_units(reader, items, spread->count);
}

static bool read_second(const Reader *reader, char *text, HaSpread *spread) {
  bool is_normal = spread->kind == HA_SPREAD_NORMAL;
  HaKnobValue value = {0};
  if (is_normal && g_str_has_suffix(text, "%")) {
    g_autofree char *number = g_strchomp(g_strndup(text, strlen(text) - 1));
    if (!evaluate(reader, number, &value.number))
      return false;
    value.number *= fabs(spread->a) / 100;
  } else if (!read_value(reader, text, is_normal ? DIFFERENCE : NUMBER, &value)) {
    return false;
  }
  spread->b = value.number;
  return true;
}

/* 5% of 20 degC may be 1 K or 15 K. */
static bool check_ratios(const Reader *reader, const char *first) {
  const HaSyntax *number =
      ha_syntax_without_minus(ha_syntax_parse(reader->arena, first, &(HaSyntaxError){0}));
  HaUnit unit = reader->unit;
  if (number->kind == HA_SYNTAX_NUMBER && number->text && !read_unit(reader, number->text, &unit))
    return false;
  return unit.offset == 0 || refuse(reader, _("Ratios and percentages of a temperature need an "
                                              "absolute scale. Give the values in K."));
}

static bool read_range(const Reader *reader, char **items, HaSpread *spread) {
  const char *example = KINDS[spread->kind].example;
  bool random = ha_spread_kind_is_random(spread->kind);
  if (random && g_strv_length(items) != 2)
    return refuse(reader, _("This takes two numbers, as in “%s”."), example);
  if (!random && g_strv_length(items) != 3)
    return refuse(reader, _("This takes the first value, the last and how many, as in “%s”."),
                  example);
  HaKnobValue first = {0};
  if (!read_value(reader, items[0], NUMBER, &first))
    return false;
  spread->a = first.number;
  if (!read_second(reader, items[1], spread) || !check_units(reader, items, 2))
    return false;
  double count = 1;
  if (!random && !(ha_number_parse(items[2], &count) && count >= 2 && count <= MOST_VALUES &&
                   count == floor(count)))
    return refuse(reader, _("The number of values must be a whole one from 2 up, not “%s”."),
                  items[2]);
  spread->count = (guint64)count;
  bool is_log = spread->kind == HA_SPREAD_GEOMETRIC || spread->kind == HA_SPREAD_LOG_UNIFORM;
  if ((is_log || g_str_has_suffix(items[1], "%")) && !check_ratios(reader, items[0]))
    return false;
  if (is_log && !(spread->a > 0 && spread->b > 0))
    return refuse(reader, _("A logarithmic range must begin and end above zero."));
  if (spread->kind == HA_SPREAD_NORMAL && spread->b < 0)
    return refuse(reader, _("A standard deviation cannot be negative."));
  return true;
}

/* What stands in the brackets, which are cut off; or all of a list. */
static char *find_kind(char *text, HaSpreadKind *found) {
  *found = HA_SPREAD_LIST;
  for (HaSpreadKind kind = HA_SPREAD_LINEAR; kind < HA_N_SPREADS; kind++) {
    if (!g_str_has_prefix(text, KINDS[kind].name) || !g_str_has_suffix(text, ")"))
      continue;
    char *opening = text + strlen(KINDS[kind].name);
    opening += strspn(opening, " ");
    if (*opening != '(')
      continue;
    *found = kind;
    text[strlen(text) - 1] = '\0';
    return opening + 1;
  }
  return text;
}

bool ha_spread_parse(HaSpread *spread, const char *text, const HaKnob *knob,
                     const HaDocument *document, GError **error) {
  g_autoptr(HaArena) arena = ha_arena_new();
  Reader reader = {knob, document, arena, knob->unit, .error = error};
  char *copy = g_strstrip(ha_arena_strdup(arena, text));
  *spread = (HaSpread){0};
  if (!take_common_unit(&reader, copy))
    return false;
  g_auto(GStrv) items = split_values(find_kind(copy, &spread->kind));
  if ((spread->kind == HA_SPREAD_LIST ? read_list : read_range)(&reader, items, spread))
    return true;
  ha_spread_clear(spread);
  return false;
}

void ha_spread_clear(HaSpread *spread) {
  g_clear_pointer(&spread->list, g_array_unref);
}

/* The output function of SplitMix64 (Steele, Lea and Flood, 2014), with Stafford's constants. */
static guint64 scramble(guint64 z) {
  z = (z ^ (z >> 30)) * G_GUINT64_CONSTANT(0xbf58476d1ce4e5b9);
  z = (z ^ (z >> 27)) * G_GUINT64_CONSTANT(0x94d049bb133111eb);
  return z ^ (z >> 31);
}

guint64 ha_spread_mix(guint64 key, guint64 more) {
  return scramble(scramble(key) + (more + 1) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15));
}

/* Between 0 and 1, and never either. */
static double draw(guint64 key, guint64 which) {
  return ((double)(ha_spread_mix(key, which) >> 12) + 0.5) * 0x1p-52;
}

/* Rounded, so that doubling from 1 gives 4 and not 3.9999999999999996. */
static double geometric_value(const HaSpread *spread, guint64 index) {
  if (index == 0 || index + 1 == spread->count)
    return index ? spread->b : spread->a;
  long double share = (long double)index / (spread->count - 1);
  double value = (double)(spread->a * powl((long double)spread->b / spread->a, share));
  char text[HA_NUMBER_SIZE];
  ha_number_parse(ha_number_round(text, value, DBL_DIG), &value);
  return value;
}

static double number_of(const HaSpread *spread, guint64 index, guint64 key) {
  switch (spread->kind) {
  case HA_SPREAD_GEOMETRIC:
    return geometric_value(spread, index);
  case HA_SPREAD_UNIFORM:
    return spread->a + (spread->b - spread->a) * draw(key, 0);
  case HA_SPREAD_LOG_UNIFORM:
    return exp(log(spread->a) + (log(spread->b) - log(spread->a)) * draw(key, 0));
  case HA_SPREAD_NORMAL: /* by Box and Muller's method */
    return spread->a + spread->b * sqrt(-2 * log(draw(key, 0))) * cos(2 * G_PI * draw(key, 1));
  default: {
    HaGrid grid = ha_grid_make(spread->a, spread->b, (gint64)spread->count);
    return ha_grid_time(&grid, (gint64)index);
  }
  }
}

HaKnobValue ha_spread_value(const HaSpread *spread, guint64 index, guint64 key) {
  return spread->list ? g_array_index(spread->list, HaKnobValue, index)
                      : (HaKnobValue){.number = number_of(spread, index, key)};
}
