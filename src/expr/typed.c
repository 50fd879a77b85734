#include "expr/typed.h"

#include "expr/expr.h"
#include "expr/parser.h"

#include <locale.h>

/* Whether the bracket that follows `token` holds a list of arguments. */
static bool opens_list(const char *text, HaToken token) {
  if (token.kind != HA_TOKEN_NAME || ha_token_is_operator_word(text, token))
    return false;
  g_autofree char *name = g_strndup(text + token.start, token.end - token.start);
  const HaOp op = ha_op_named(name);
  return op == HA_N_OPS ? !g_str_equal(name, "sqrt") : ha_op_arity(op) != 1;
}

char *ha_formula_from_typed(const char *typed) {
  char *formula = g_strdup(typed);
  if (*localeconv()->decimal_point != ',')
    return formula;
  g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(HaToken));
  ha_tokenize(typed, tokens);
  const HaParser parser = {.text = typed, .tokens = (HaToken *)tokens->data};
  g_autoptr(GByteArray) lists = g_byte_array_new(); /* for each open bracket */
  for (guint i = 0; i < tokens->len; i++) {
    const HaToken *token = &parser.tokens[i];
    const bool in_list = lists->len && lists->data[lists->len - 1];
    if (token->kind == HA_TOKEN_OPEN)
      g_byte_array_append(lists, &(guint8){i > 0 && opens_list(typed, token[-1])}, 1);
    else if (token->kind == HA_TOKEN_CLOSE && lists->len)
      g_byte_array_set_size(lists, lists->len - 1);
    else if (!in_list && ha_parser_at_decimal_comma(&parser, i))
      formula[token->start] = '.';
  }
  return formula;
}
