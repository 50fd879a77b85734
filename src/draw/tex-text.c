#include "draw/tex-text.h"

#include <stdbool.h>
#include <string.h>

typedef struct {
  gunichar character;
  const char *tex;
} Spelling;

// clang-format off
static const Spelling IN_TEXT[] = {
    {'#', "\\#"}, {'$', "\\$"}, {'%', "\\%"}, {'&', "\\&"}, {'_', "\\_"}, {'{', "\\{"}, {'}', "\\}"},
    {'^', "\\^{}"}, {'~', "\\~{}"}, {'`', "\\`{}"}, {'"', "\\texttt{\\char34}"},
    {L'ß', "\\ss{}"}, {L'æ', "\\ae{}"}, {L'Æ', "\\AE{}"}, {L'œ', "\\oe{}"}, {L'Œ', "\\OE{}"},
    {L'ø', "\\o{}"}, {L'Ø', "\\O{}"}, {L'ł', "\\l{}"}, {L'Ł', "\\L{}"}, {L'ı', "\\i{}"},
    {L'…', "\\dots{}"}, {L'“', "``"}, {L'”', "''"}, {L'’', "'"}, {L'–', "{--}"},
    {L'—', "{---}"}, {L'‘', "`"}};

static const Spelling IN_MATH[] = {
    {'\\', "\\backslash"}, {'<', "<"}, {'>', ">"}, {'|', "|"}, {'-', "-"}, {'*', "*"},
    {L'−', "-"}, {L'·', "\\cdot"}, {L'⋅', "\\cdot"}, {L'×', "\\times"}, {L'°', "^\\circ"},
    {L'≤', "\\le"}, {L'≥', "\\ge"}, {L'≠', "\\ne"}, {L'∞', "\\infty"}, {L'√', "\\surd"},
    {L'∫', "\\int"}, {L'µ', "\\mu"}, {L'⁻', "^-"}, {L'′', "'"}, {L'ϑ', "\\vartheta"},
    {L'ϕ', "\\phi"}, {L'ϵ', "\\epsilon"}};

/* From α and Α on. */
static const char *const GREEK[][2] = {
    {"\\alpha", "A"}, {"\\beta", "B"}, {"\\gamma", "\\Gamma"}, {"\\delta", "\\Delta"},
    {"\\varepsilon", "E"}, {"\\zeta", "Z"}, {"\\eta", "H"}, {"\\theta", "\\Theta"},
    {"\\iota", "I"}, {"\\kappa", "K"}, {"\\lambda", "\\Lambda"}, {"\\mu", "M"}, {"\\nu", "N"},
    {"\\xi", "\\Xi"}, {"o", "O"}, {"\\pi", "\\Pi"}, {"\\rho", "P"}, {"\\varsigma", NULL},
    {"\\sigma", "\\Sigma"}, {"\\tau", "T"}, {"\\upsilon", "\\Upsilon"}, {"\\varphi", "\\Phi"},
    {"\\chi", "X"}, {"\\psi", "\\Psi"}, {"\\omega", "\\Omega"}};

/* By combining character. */
static const Spelling ACCENTS[] = {
    {0x300, "`"}, {0x301, "'"}, {0x302, "^"}, {0x303, "~"}, {0x304, "="}, {0x306, "u"},
    {0x307, "."}, {0x308, "\""}, {0x30a, "r"}, {0x30b, "H"}, {0x30c, "v"}, {0x327, "c"}};
// clang-format on

static const char *look_up(const Spelling *table, gsize count, gunichar character) {
  for (gsize i = 0; i < count; i++)
    if (table[i].character == character)
      return table[i].tex;
  return NULL;
}

static const char *spell_in_math(gunichar character) {
  if (character - L'α' < G_N_ELEMENTS(GREEK))
    return GREEK[character - L'α'][0];
  if (character - L'Α' < G_N_ELEMENTS(GREEK))
    return GREEK[character - L'Α'][1];
  return look_up(IN_MATH, G_N_ELEMENTS(IN_MATH), character);
}

static bool is_plain(gunichar character) {
  return character >= ' ' && character <= '~';
}

static bool append_accented(GString *tex, gunichar character) {
  gunichar letter = 0, mark = 0;
  g_unichar_decompose(character, &letter, &mark);
  const char *accent = look_up(ACCENTS, G_N_ELEMENTS(ACCENTS), mark);
  if (!accent || !is_plain(letter) || !g_ascii_isalpha(letter))
    return false;
  g_string_append_printf(tex, "\\%s{%s%c}", accent, letter == 'i' ? "\\" : "", (char)letter);
  return true;
}

static bool append_small_digit(GString *tex, gunichar character) {
  char text[8] = {0};
  g_unichar_to_utf8(character, text);
  bool raised = strstr("⁰¹²³⁴⁵⁶⁷⁸⁹", text);
  if (!raised && !strstr("₀₁₂₃₄₅₆₇₈₉", text))
    return false;
  g_autofree char *digit = g_utf8_normalize(text, -1, G_NORMALIZE_ALL);
  g_string_append_printf(tex, "${}%c%s$", raised ? '^' : '_', digit);
  return true;
}

static void append_character(GString *tex, gunichar character) {
  const char *in_text = look_up(IN_TEXT, G_N_ELEMENTS(IN_TEXT), character);
  const char *in_math = spell_in_math(character);
  if (in_text) {
    g_string_append(tex, in_text);
  } else if (in_math) {
    g_string_append_printf(tex, "$%s$", in_math);
  } else if (g_unichar_isspace(character) || g_unichar_iscntrl(character)) {
    g_string_append_c(tex, ' ');
  } else if (is_plain(character)) {
    g_string_append_c(tex, (char)character);
  } else if (!append_accented(tex, character) && !append_small_digit(tex, character)) {
    g_string_append_unichar(g_string_append(tex, "\\unknown{"), character);
    g_string_append_printf(tex, "}{%04X}", character);
  }
}

void ha_tex_append_text(GString *tex, const char *text) {
  g_autofree char *composed = g_utf8_normalize(text, -1, G_NORMALIZE_DEFAULT_COMPOSE);
  for (const char *next = composed; *next; next = g_utf8_next_char(next))
    append_character(tex, g_utf8_get_char(next));
}
