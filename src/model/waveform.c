#include "model/waveform.h"

#include "base/i18n.h"
#include "base/number.h"
#include "expr/lexer.h"
#include "model/document.h"

#include <string.h>

static const struct {
  const char *function;
  guint n_extras; /* its arguments after the time */
  HaWavePart extras[2];
} shapes[] = {
    [HA_SHAPE_STEP] = {"step", 0, {0}},
    [HA_SHAPE_PULSE] = {"pulse", 1, {HA_WAVE_WIDTH}},
    [HA_SHAPE_SINE] = {"sin", 0, {0}},
    [HA_SHAPE_RAMP] = {"ramp", 0, {0}},
    [HA_SHAPE_SQUARE] = {"square", 2, {HA_WAVE_PERIOD, HA_WAVE_DUTY}},
    [HA_SHAPE_TABLE] = {"table", 0, {0}},
};

/* How tightly a formula holds together. */
typedef enum { BINDS_LOOSELY, BINDS_AS_SUM, BINDS_AS_PRODUCT, BINDS_TIGHTLY } Binding;

static bool is_operator(const HaSyntax *syntax, HaOp op) {
  return syntax->kind == HA_SYNTAX_OPERATOR && syntax->op == op;
}

static Binding binding_of(const HaSyntax *syntax) {
  if (syntax->kind != HA_SYNTAX_OPERATOR || syntax->op == HA_OP_POWER)
    return BINDS_TIGHTLY;
  if (syntax->op == HA_OP_SUM)
    return BINDS_AS_SUM;
  return syntax->op == HA_OP_PRODUCT ? BINDS_AS_PRODUCT : BINDS_LOOSELY;
}

static const char *bound(HaArena *arena, const char *text, Binding least) {
  const HaSyntax *syntax = ha_syntax_parse(arena, text, NULL);
  return syntax && binding_of(syntax) >= least ? text : ha_arena_printf(arena, "(%s)", text);
}

static const char *negated(HaArena *arena, const char *text) {
  text = bound(arena, text, BINDS_AS_PRODUCT);
  if (g_str_equal(text, "0"))
    return text;
  return *text == '-' ? text + 1 + strspn(text + 1, " ") : ha_arena_printf(arena, "-%s", text);
}

static const char *plus(HaArena *arena, const char *a, const char *b) {
  if (g_str_equal(a, "0") || g_str_equal(b, "0"))
    return g_str_equal(a, "0") ? b : a;
  b = bound(arena, b, BINDS_AS_SUM);
  return ha_arena_printf(arena, "%s %c %s", bound(arena, a, BINDS_AS_SUM), *b == '-' ? '-' : '+',
                         b + (*b == '-'));
}

static const char *times(HaArena *arena, const char *a, const char *b) {
  if (g_str_equal(a, "1") || g_str_equal(b, "1"))
    return g_str_equal(a, "1") ? b : a;
  return ha_arena_printf(arena, "%s * %s", bound(arena, a, BINDS_AS_PRODUCT),
                         bound(arena, b, BINDS_AS_PRODUCT));
}

/* Reading */

typedef struct {
  HaArena *arena;
  const char *formula;
} Reader;

static bool is_name(const HaSyntax *syntax, const char *name) {
  return syntax->kind == HA_SYNTAX_NAME && g_str_equal(syntax->text, name);
}

static guint count_times(const HaSyntax *syntax) {
  guint count = is_name(syntax, "t");
  for (guint i = 0; i < syntax->n_args; i++)
    count += count_times(syntax->args[i]);
  return count;
}

static const char *text_of(const Reader *reader, const HaSyntax *syntax) {
  return ha_arena_strndup(reader->arena, reader->formula + syntax->start,
                          syntax->end - syntax->start);
}

/* Gives the one term with t in it, and through `rest` the sum of the others, or their negative. */
static const HaSyntax *split_sum(const Reader *reader, const HaSyntax *sum, bool negate,
                                 const char **rest) {
  const HaSyntax *varying = sum;
  *rest = "0";
  for (guint i = 0; is_operator(sum, HA_OP_SUM) && i < sum->n_args; i++) {
    const HaSyntax *term = sum->args[i];
    bool subtracted = term->kind == HA_SYNTAX_NEGATE;
    const char *text = text_of(reader, subtracted ? term->args[0] : term);
    if (count_times(term))
      varying = term;
    else
      *rest =
          plus(reader->arena, *rest, subtracted != negate ? negated(reader->arena, text) : text);
  }
  return varying;
}

/* The same for factors, leaving out the first `skip`. */
static const HaSyntax *split_product(const Reader *reader, const HaSyntax *product, guint skip,
                                     const char **rest) {
  HaArena *arena = reader->arena;
  bool negative = product->kind == HA_SYNTAX_NEGATE;
  product = negative ? product->args[0] : product;
  const HaSyntax *varying = product;
  *rest = "1";
  for (guint i = skip; is_operator(product, HA_OP_PRODUCT) && i < product->n_args; i++) {
    const HaSyntax *factor = product->args[i];
    if (count_times(factor))
      varying = factor;
    else if (factor->kind == HA_SYNTAX_INVERT)
      *rest = ha_arena_printf(arena, "%s / %s", bound(arena, *rest, BINDS_AS_PRODUCT),
                              bound(arena, text_of(reader, factor->args[0]), BINDS_TIGHTLY));
    else
      *rest = times(arena, *rest, text_of(reader, factor));
  }
  if (negative != (varying->kind == HA_SYNTAX_NEGATE))
    *rest = negated(arena, *rest);
  return ha_syntax_without_minus(varying);
}

static bool read_angle(const Reader *reader, const HaSyntax *angle, const char **parts) {
  const HaSyntax *term = split_sum(reader, angle, false, &parts[HA_WAVE_PHASE]);
  bool in_hertz = is_operator(term, HA_OP_PRODUCT) && term->args[0]->kind == HA_SYNTAX_NUMBER &&
                  term->args[0]->number == 2 && !term->args[0]->text &&
                  is_name(term->args[1], "pi");
  const char **rate = &parts[in_hertz ? HA_WAVE_FREQUENCY : HA_WAVE_OMEGA];
  return is_name(split_product(reader, term, in_hertz ? 2 : 0, rate), "t");
}

static bool read_points(const Reader *reader, const HaSyntax *call, const char **parts) {
  if (call->n_args < 2 || !is_name(call->args[0], "t") ||
      !g_str_equal(parts[HA_WAVE_HEIGHT], "1") || !g_str_equal(parts[HA_WAVE_OFFSET], "0"))
    return false;
  const char *start = strchr(reader->formula + call->args[0]->end, ',') + 1;
  parts[HA_WAVE_HEIGHT] = parts[HA_WAVE_OFFSET] = NULL;
  parts[HA_WAVE_POINTS] =
      g_strstrip(ha_arena_strndup(reader->arena, start, reader->formula + call->end - 1 - start));
  return true;
}

static bool read_arguments(const Reader *reader, const HaSyntax *call, HaWaveform *wave) {
  if (wave->shape == HA_SHAPE_TABLE)
    return read_points(reader, call, wave->parts);
  if (call->n_args != 1 + shapes[wave->shape].n_extras)
    return false;
  if (wave->shape == HA_SHAPE_SINE)
    return read_angle(reader, call->args[0], wave->parts);
  for (guint i = 1; i < call->n_args; i++)
    wave->parts[shapes[wave->shape].extras[i - 1]] = text_of(reader, call->args[i]);
  return is_name(split_sum(reader, call->args[0], true, &wave->parts[HA_WAVE_DELAY]), "t");
}

HaWaveform ha_waveform_read(HaArena *arena, const char *formula) {
  const HaWaveform other = {.shape = HA_SHAPE_OTHER};
  g_autofree char *line = ha_text_on_one_line(formula);
  Reader reader = {arena, line};
  const HaSyntax *syntax = ha_syntax_parse(arena, line, NULL);
  if (!syntax || count_times(syntax) > 1)
    return other;
  if (!count_times(syntax))
    return (HaWaveform){HA_SHAPE_CONSTANT, {[HA_WAVE_HEIGHT] = ha_arena_strdup(arena, line)}};
  HaWaveform wave = {.shape = HA_SHAPE_STEP};
  const HaSyntax *term = split_sum(&reader, syntax, false, &wave.parts[HA_WAVE_OFFSET]);
  const HaSyntax *call = split_product(&reader, term, 0, &wave.parts[HA_WAVE_HEIGHT]);
  for (; call->kind == HA_SYNTAX_CALL && wave.shape < HA_SHAPE_OTHER; wave.shape++)
    if (g_str_equal(call->text, shapes[wave.shape].function))
      return read_arguments(&reader, call, &wave) ? wave : other;
  return other;
}

/* Writing */

static const char *write_time(HaArena *arena, const HaWaveform *wave) {
  const char *const *parts = wave->parts;
  if (wave->shape != HA_SHAPE_SINE)
    return plus(arena, "t", negated(arena, parts[HA_WAVE_DELAY]));
  /* In brackets, an omega that starts with 2 * pi stays an omega. */
  const char *rate = parts[HA_WAVE_OMEGA] ? bound(arena, parts[HA_WAVE_OMEGA], BINDS_TIGHTLY)
                                          : times(arena, "2 * pi", parts[HA_WAVE_FREQUENCY]);
  return plus(arena, ha_arena_printf(arena, "%s * t", rate), parts[HA_WAVE_PHASE]);
}

const char *ha_waveform_write(HaArena *arena, const HaWaveform *wave) {
  const char *const *parts = wave->parts;
  g_assert(wave->shape < HA_SHAPE_OTHER);
  if (wave->shape == HA_SHAPE_CONSTANT)
    return parts[HA_WAVE_HEIGHT];
  if (wave->shape == HA_SHAPE_TABLE)
    return ha_arena_printf(arena, "table(t, %s)", parts[HA_WAVE_POINTS]);
  const char *arguments = write_time(arena, wave);
  for (guint i = 0; i < shapes[wave->shape].n_extras; i++)
    arguments = ha_arena_printf(arena, "%s, %s", arguments, parts[shapes[wave->shape].extras[i]]);
  const char *call = ha_arena_printf(arena, "%s(%s)", shapes[wave->shape].function, arguments);
  return plus(arena, parts[HA_WAVE_OFFSET], times(arena, parts[HA_WAVE_HEIGHT], call));
}

static const char *number_text(HaArena *arena, double value) {
  enum { DIGITS = 12 };
  char digits[HA_NUMBER_SIZE];
  return ha_arena_strdup(arena, ha_number_round(digits, value, DIGITS));
}

HaWaveform ha_waveform_reshape(HaArena *arena, const HaWaveform *wave, HaWaveShape shape,
                               double start, double stop) {
  double tenth = ha_number_round_down((stop - start) / 10);
  const char *height = wave->parts[HA_WAVE_HEIGHT] ? wave->parts[HA_WAVE_HEIGHT] : "1";
  HaWaveform result = {
      shape,
      {[HA_WAVE_HEIGHT] = height,
       [HA_WAVE_DELAY] = number_text(arena, start + tenth),
       [HA_WAVE_WIDTH] = number_text(arena, 2 * tenth),
       [HA_WAVE_PERIOD] = number_text(arena, 2 * tenth),
       [HA_WAVE_DUTY] = "0.5",
       [HA_WAVE_FREQUENCY] = number_text(arena, 1 / (2 * tenth)),
       [HA_WAVE_PHASE] = "0",
       [HA_WAVE_POINTS] = ha_arena_printf(arena, "%s, 0, %s, %s, %s, 0", number_text(arena, start),
                                          number_text(arena, start + 2 * tenth), height,
                                          number_text(arena, start + 6 * tenth)),
       [HA_WAVE_OFFSET] = "0"}};
  for (HaWavePart part = 0; part < HA_N_WAVE_PARTS; part++)
    if (wave->parts[part])
      result.parts[part] = wave->parts[part];
  return ha_waveform_read(arena, ha_waveform_write(arena, &result));
}

bool ha_waveform_set(HaArena *arena, HaWaveform *wave, HaWavePart part, const char *text,
                     GError **error) {
  HaWaveform changed = *wave;
  changed.parts[part] = ha_arena_strdup(arena, text);
  HaSyntaxError fault;
  const char *problem = NULL;
  if (!wave->parts[part])
    problem = _("The formula no longer has this part.");
  else if (!ha_syntax_parse(
               arena, part == HA_WAVE_POINTS ? ha_waveform_write(arena, &changed) : text, &fault))
    problem = fault.message;
  else if (ha_waveform_read(arena, ha_waveform_write(arena, &changed)).shape != wave->shape)
    problem = _("This cannot depend on the time. For another shape, edit the formula.");
  if (problem)
    g_set_error_literal(error, HA_DOCUMENT_ERROR, HA_DOCUMENT_ERROR_SYNTAX, problem);
  else
    *wave = changed;
  return !problem;
}
