#include "expr/unit.h"

#include "base/i18n.h"
#include "base/number.h"

#include <math.h>

G_DEFINE_QUARK(ha_unit_error, ha_unit_error)

enum { MOST_BRACKETS = 8, MOST_EXPONENT = 24 };

typedef struct {
  const char *names; /* between spaces */
  HaDimension dimension;
  double factor;
  int decades;
  bool takes_prefix;
} Symbol;

/* The values of the units outside the SI are those of their definitions. */
#define POUND 0.45359237
#define INCH 0.0254
#define GRAVITY 9.80665

static const Symbol symbols[] = {
    {" g ", {{1}}, 1, -3, true},
    {" m ", {{0, 1}}, 1, 0, true},
    {" s sec ", {{0, 0, 1}}, 1, 0, true},
    {" A ", {{0, 0, 0, 1}}, 1, 0, true},
    {" K ", {{0, 0, 0, 0, 1}}, 1, 0, true},
    {" mol ", {{0, 0, 0, 0, 0, 1}}, 1, 0, true},
    {" rad ", {{0}}, 1, 0, true},
    {" Hz ", {{0, 0, -1}}, 1, 0, true},
    {" N ", {{1, 1, -2}}, 1, 0, true},
    {" Pa ", {{1, -1, -2}}, 1, 0, true},
    {" J Nm Ws ", {{1, 2, -2}}, 1, 0, true},
    {" W VA ", {{1, 2, -3}}, 1, 0, true},
    {" C As ", {{0, 0, 1, 1}}, 1, 0, true},
    {" V ", {{1, 2, -3, -1}}, 1, 0, true},
    {" F ", {{-1, -2, 4, 2}}, 1, 0, true},
    {" Ohm ohm Ohms ohms \u03a9 \u2126 ", {{1, 2, -3, -2}}, 1, 0, true},
    {" S ", {{-1, -2, 3, 2}}, 1, 0, true},
    {" Wb Vs ", {{1, 2, -2, -1}}, 1, 0, true},
    {" T ", {{1, 0, -2, -1}}, 1, 0, true},
    {" H ", {{1, 2, -2, -2}}, 1, 0, true},
    {" Ns ", {{1, 1, -1}}, 1, 0, true},
    {" Nms ", {{1, 2, -1}}, 1, 0, true},
    {" Pas ", {{1, -1, -1}}, 1, 0, true},
    {" L l ", {{0, 3}}, 1, -3, true},
    {" M ", {{0, -3, 0, 0, 0, 1}}, 1, 3, true},
    {" bar ", {{1, -1, -2}}, 1, 5, true},
    {" Wh ", {{1, 2, -2}}, 3600, 0, true},
    {" Ah ", {{0, 0, 1, 1}}, 3600, 0, true},
    {" cal ", {{1, 2, -2}}, 4.184, 0, true},
    {" eV ", {{1, 2, -2}}, 1.602176634, -19, true},
    {" rpm RPM ", {{0, 0, -1}}, G_PI / 30, 0, true},
    {" min ", {{0, 0, 1}}, 60, 0, false},
    {" h hr ", {{0, 0, 1}}, 3600, 0, false},
    {" d day ", {{0, 0, 1}}, 86400, 0, false},
    {" deg ° ", {{0}}, G_PI / 180, 0, false},
    {" rev ", {{0}}, 2 * G_PI, 0, false},
    {" % ", {{0}}, 1, -2, false},
    {" t ", {{1}}, 1, 3, false},
    {" cc ", {{0, 3}}, 1, -6, false},
    {" atm ", {{1, -1, -2}}, 101325, 0, false},
    {" mmHg ", {{1, -1, -2}}, 133.322387415, 0, false},
    {" degC °C ℃ ", {{0, 0, 0, 0, 1}}, 1, 0, false},
    {" degF °F ", {{0, 0, 0, 0, 1}}, 5.0 / 9, 0, false},
    {" in ", {{0, 1}}, INCH, 0, false},
    {" ft ", {{0, 1}}, 12 * INCH, 0, false},
    {" mph ", {{0, 1, -1}}, 0.44704, 0, false},
    {" lb lbm ", {{1}}, POUND, 0, false},
    {" lbf ", {{1, 1, -2}}, (POUND * GRAVITY), 0, false},
    {" psi ", {{1, -1, -2}}, (POUND * GRAVITY) / (INCH * INCH), 0, false},
    {" hp ", {{1, 2, -3}}, 550 * 12 * (INCH * POUND * GRAVITY), 0, false},
};

static const struct {
  const char *name;
  int decades;
} prefixes[] = {{"P", 15},      {"T", 12}, {"G", 9},   {"M", 6},   {"k", 3},  {"h", 2},
                {"da", 1},      {"d", -1}, {"c", -2},  {"m", -3},  {"u", -6}, {"\u00b5", -6},
                {"\u03bc", -6}, {"n", -9}, {"p", -12}, {"f", -15}, {"a", -18}};

typedef struct {
  const char *text, *at;
  GError **error;
} Parser;

static const HaUnit one = {.factor = 1};

static bool is_listed(const char *names, const char *name) {
  gsize length = strlen(name);
  for (const char *at = length ? strstr(names, name) : NULL; at; at = strstr(at + 1, name))
    if (at[-1] == ' ' && at[length] == ' ')
      return true;
  return false;
}

static bool find_symbol(const char *name, bool prefixed, HaUnit *unit) {
  for (guint i = 0; i < G_N_ELEMENTS(symbols); i++) {
    const Symbol *symbol = &symbols[i];
    if ((symbol->takes_prefix || !prefixed) && is_listed(symbol->names, name)) {
      *unit = (HaUnit){symbol->dimension, symbol->factor, symbol->decades, 0,
                       is_listed(" rad deg ° rev rpm RPM ", name)};
      return true;
    }
  }
  return false;
}

static bool find_unit(const char *name, HaUnit *unit) {
  if (find_symbol(name, false, unit))
    return true;
  for (guint i = 0; i < G_N_ELEMENTS(prefixes); i++)
    if (g_str_has_prefix(name, prefixes[i].name) &&
        find_symbol(name + strlen(prefixes[i].name), true, unit)) {
      unit->decades += prefixes[i].decades;
      return true;
    }
  return false;
}

static bool accept(Parser *parser, const char *token) {
  if (!g_str_has_prefix(parser->at, token))
    return false;
  parser->at += strlen(token);
  return true;
}

static void skip_spaces(Parser *parser) {
  while (g_unichar_isspace(g_utf8_get_char(parser->at)))
    parser->at = g_utf8_next_char(parser->at);
}

static bool fail(const Parser *parser) {
  g_set_error(parser->error, HA_UNIT_ERROR, 0,
              _("The unit “%s” cannot be read. Write it as in N.s/m, kg.m^2 or 1/s."),
              parser->text);
  return false;
}

static bool read_superscript(Parser *parser, double *exponent) {
  static const char *const digits[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  const char *start = parser->at;
  double sign = accept(parser, "⁻") ? -1 : 1;
  for (guint i = 0; i < G_N_ELEMENTS(digits); i++)
    if (accept(parser, digits[i])) {
      *exponent = sign * i;
      return true;
    }
  parser->at = start;
  return false;
}

static bool read_signed(Parser *parser, bool with_fraction, double *value) {
  const char *start = parser->at;
  double sign = accept(parser, "-") || accept(parser, "−") ? -1 : 1;
  gsize length = strspn(parser->at, "0123456789");
  if (length && with_fraction && parser->at[length] == '.' &&
      g_ascii_isdigit(parser->at[length + 1]))
    length += 1 + strspn(parser->at + length + 1, "0123456789");
  g_autofree char *digits = g_strndup(parser->at, length);
  parser->at = length ? parser->at + length : start;
  if (length)
    *value = sign * g_ascii_strtod(digits, NULL);
  return length > 0;
}

/* Leaves `exponent` alone if there is none. */
static bool read_exponent(Parser *parser, double *exponent) {
  if (!accept(parser, "^") && !accept(parser, "**")) {
    if (!read_superscript(parser, exponent))
      read_signed(parser, false, exponent);
    return true;
  }
  bool bracketed = accept(parser, "(");
  double divisor = 1;
  if (!read_signed(parser, true, exponent) ||
      (bracketed && accept(parser, "/") && !read_signed(parser, false, &divisor)))
    return false;
  *exponent /= divisor;
  return !bracketed || accept(parser, ")");
}

static bool is_symbol_character(gunichar c) {
  return g_unichar_isalpha(c) || c == '%' || c == u'°' || c == u'℃';
}

static void multiply(HaUnit *unit, const HaUnit *factor, double exponent) {
  unit->dimension = ha_dimension_times(unit->dimension, factor->dimension, exponent);
  if (exponent < 0)
    unit->factor /= pow(factor->factor, -exponent);
  else
    unit->factor *= pow(factor->factor, exponent);
  unit->decades += factor->decades * exponent;
  unit->angular |= factor->angular && exponent > 0;
}

static bool read_symbol(Parser *parser, HaUnit *unit) {
  /* In kgm2 the exponent is the metre's alone. */
  const char *start = parser->at;
  if (g_str_has_prefix(start, "kgm") && !g_ascii_isalpha(start[strlen("kgm")])) {
    parser->at += strlen("kg");
    return find_unit("kg", unit);
  }
  while (is_symbol_character(g_utf8_get_char(parser->at)))
    parser->at = g_utf8_next_char(parser->at);
  if (parser->at == start)
    return fail(parser);
  g_autofree char *name = g_strndup(start, parser->at - start);
  if (find_unit(name, unit))
    return true;
  g_set_error(parser->error, HA_UNIT_ERROR, 0,
              _("There is no unit “%s”. Mind the letter case, and put a dot between units, as in "
                "kN.m or mm/s."),
              name);
  return false;
}

static bool read_product(Parser *parser, guint depth, HaUnit *unit);

static bool read_factor(Parser *parser, guint depth, HaUnit *unit, double sign) {
  HaUnit base = one;
  double exponent = 1;
  skip_spaces(parser);
  if (accept(parser, "1"))
    return true;
  bool bracketed = depth < MOST_BRACKETS && accept(parser, "(");
  if (bracketed ? !read_product(parser, depth + 1, &base) : !read_symbol(parser, &base))
    return false;
  if (bracketed && !accept(parser, ")"))
    return fail(parser);
  if (!read_exponent(parser, &exponent) || !(fabs(exponent) <= MOST_EXPONENT))
    return fail(parser);
  multiply(unit, &base, sign * exponent);
  return true;
}

static void skip_times(Parser *parser) {
  static const char *const signs[] = {".", "*", "·", "⋅", "×", "-"};
  for (guint i = 0; i < G_N_ELEMENTS(signs) && !accept(parser, signs[i]); i++)
    ;
}

static bool read_product(Parser *parser, guint depth, HaUnit *unit) {
  *unit = one;
  bool divided = false;
  while (read_factor(parser, depth, unit, divided ? -1 : 1)) {
    skip_spaces(parser);
    if (!*parser->at || *parser->at == ')')
      return true;
    if (g_ascii_isdigit(*parser->at))
      return fail(parser);
    if (accept(parser, "/")) {
      divided = true;
    } else if (divided) {
      g_set_error(parser->error, HA_UNIT_ERROR, 0,
                  _("The unit “%s” can be read in two ways. Put all that divides in brackets, as "
                    "in J/(kg.K)."),
                  parser->text);
      return false;
    } else {
      skip_times(parser);
    }
  }
  return false;
}

/* As a product, deg C would be an angle times a coulomb. */
static char *join_degrees(const char *text) {
  GString *joined = g_string_new(text);
  static const char *const spellings[][2] = {{"deg C", "degC"}, {"deg. C", "degC"}, {"° C", "°C"},
                                             {"deg F", "degF"}, {"deg. F", "degF"}, {"° F", "°F"},
                                             {"deg K", "K"},    {"deg. K", "K"},    {"° K", "K"}};
  for (guint i = 0; i < G_N_ELEMENTS(spellings); i++)
    g_string_replace(joined, spellings[i][0], spellings[i][1], 0);
  return g_string_free(joined, FALSE);
}

bool ha_unit_parse(const char *text, HaUnit *unit, GError **error) {
  static const double ice_point = 273.15;
  g_autofree char *bare = g_strstrip(join_degrees(text));
  Parser parser = {bare, bare, error};
  *unit = one;
  if (g_str_equal(bare, "-"))
    return true;
  if (!read_product(&parser, 0, unit))
    return false;
  if (*parser.at || !isnormal(unit->factor * pow(10, unit->decades)))
    return fail(&parser);
  if (is_listed(" degC °C ℃ ", bare))
    unit->offset = ice_point;
  else if (is_listed(" degF °F ", bare))
    unit->offset = ice_point - 32 * unit->factor;
  return true;
}

static double shift_point(double value, double decades) {
  if (decades == 0 || decades != floor(decades) || !isfinite(value))
    return value * pow(10, decades);
  char digits[HA_NUMBER_SIZE];
  ha_number_format(digits, value);
  char *mark = strchr(digits, 'e');
  int exponent = (int)decades + (mark ? (int)g_ascii_strtoll(mark + 1, NULL, 10) : 0);
  if (mark)
    *mark = '\0';
  g_autofree char *text = g_strdup_printf("%se%d", digits, exponent);
  return g_ascii_strtod(text, NULL);
}

double ha_unit_to_si(const HaUnit *unit, double value) {
  return shift_point(value, unit->decades) * unit->factor + unit->offset;
}

bool ha_unit_is_si(const HaUnit *unit) {
  return unit->factor == 1 && unit->decades == 0 && unit->offset == 0;
}
