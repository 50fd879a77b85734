#include "exchange/identifiers.h"

#include <stdbool.h>
#include <string.h>

/* MATLAB reads 63 characters, and some are left for a number. */
enum { LONGEST = 48 };

struct HaIdentifiers {
  GStrv reserved;
  GHashTable *taken; /* by identifier: how often it was asked for again */
};

HaIdentifiers *ha_identifiers_new(const char *reserved) {
  HaIdentifiers *self = g_new(HaIdentifiers, 1);
  *self = (HaIdentifiers){g_strsplit(reserved, " ", -1),
                          g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
  return self;
}

void ha_identifiers_free(HaIdentifiers *self) {
  g_strfreev(self->reserved);
  g_hash_table_unref(self->taken);
  g_free(self);
}

static bool spell_greek(GString *text, gunichar c) {
  static const char *const letters[] = {
      "alpha", "beta",   "gamma",   "delta", "epsilon", "zeta",    "eta",  "theta", "iota",
      "kappa", "lambda", "mu",      "nu",    "xi",      "omicron", "pi",   "rho",   "sigma",
      "sigma", "tau",    "upsilon", "phi",   "chi",     "psi",     "omega"};
  enum { ALPHA = 0x3B1, MICRO = 0xB5, MU = 0x3BC };
  gunichar lower = c == MICRO ? MU : g_unichar_tolower(c);
  if (lower < ALPHA || lower - ALPHA >= G_N_ELEMENTS(letters))
    return false;
  const char *letter = letters[lower - ALPHA];
  g_string_append_c(text, g_unichar_isupper(c) ? g_ascii_toupper(*letter) : *letter);
  g_string_append(text, letter + 1);
  return true;
}

static void spell_letter(GString *text, gunichar c) {
  gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
  g_unichar_fully_decompose(c, TRUE, parts, G_N_ELEMENTS(parts));
  if (parts[0] < 0x80 && g_ascii_isalnum(parts[0]))
    g_string_append_c(text, (char)parts[0]);
  else if (!spell_greek(text, parts[0]))
    g_string_append_printf(text, "u%04X", c);
}

static GString *spell(const char *name) {
  GString *text = g_string_new(NULL);
  bool gap = false;
  for (const char *at = name; *at; at = g_utf8_next_char(at)) {
    gunichar c = g_utf8_get_char(at);
    bool is_part = c == '_' || g_unichar_isalnum(c);
    if (is_part && gap && text->len)
      g_string_append_c(text, '_');
    gap = !is_part && !g_unichar_ismark(c);
    if (c == '_')
      g_string_append_c(text, '_');
    else if (is_part)
      spell_letter(text, c);
  }
  if (!g_ascii_isalpha(text->str[0]))
    g_string_prepend_c(text, 'v');
  return g_string_truncate(text, LONGEST);
}

static bool is_reserved(const HaIdentifiers *self, const char *text) {
  for (char **word = self->reserved; *word; word++) {
    gsize length = strlen(*word);
    if (**word == *text &&
        ((*word)[length - 1] == '*' ? strncmp(*word, text, length - 1) : strcmp(*word, text)) == 0)
      return true;
  }
  return false;
}

const char *ha_identifiers_take(HaIdentifiers *self, const char *name) {
  g_autoptr(GString) stem = spell(name);
  if (is_reserved(self, stem->str))
    g_string_append_c(stem, '_');
  guint *repeats = g_hash_table_lookup(self->taken, stem->str);
  char *identifier = g_strdup(stem->str);
  while (repeats && g_hash_table_contains(self->taken, identifier)) {
    g_free(identifier);
    identifier = g_strdup_printf("%s_%u", stem->str, ++*repeats + 1);
  }
  g_hash_table_insert(self->taken, identifier, g_new0(guint, 1));
  return identifier;
}

char *ha_text_flatten(const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  GString *flat = g_string_new(NULL);
  for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
    gunichar c = g_utf8_get_char(at);
    g_string_append_unichar(flat, g_unichar_isgraph(c) && !g_unichar_isspace(c) ? c : ' ');
  }
  return g_string_free(flat, FALSE);
}
