#include "draw/quantities.h"

#include <string.h>

char *ha_group_quantities(const HaArgument *value) {
  static GRegex *quantity;
  if (g_once_init_enter(&quantity))
    g_once_init_leave(&quantity, g_regex_new("(?|\\(([\\d.]+(?:[eE][-+]?\\d+)?) *(\\[[^]]*\\])\\)"
                                             "|([\\d.]+(?:[eE][-+]?\\d+)?) *(\\[[^]]*\\]))",
                                             0, 0, NULL));
  const HaSyntax *number = ha_syntax_without_minus(value->value);
  char *grouped = number && number->kind != HA_SYNTAX_NUMBER && strchr(value->text, '[')
                      ? g_regex_replace(quantity, value->text, -1, 0, "(\\1 \\2)", 0, NULL)
                      : NULL;
  return grouped ? grouped : g_strdup(value->text);
}
