#include "textbook.h"

#include "expr/syntax.h"

#include <string.h>

static const HaExpr *find_symbol(HaPool *pool, const char *name) {
  for (guint i = 0; i < ha_pool_n_symbols(pool); i++)
    if (g_str_equal(ha_pool_symbol(pool, i)->symbol->name, name))
      return ha_pool_symbol(pool, i);
  const char *dot = strrchr(name, '.');
  g_autofree char *owner = dot ? g_strndup(name, dot - name) : NULL;
  bool varies = dot || g_strv_contains((const char *[]){"t", "θ", "x", "y", "z", NULL}, name);
  return ha_symbol_new(pool, (HaSymbol){.name = name,
                                        .letter = dot ? dot + 1 : name,
                                        .subscript = owner,
                                        .constant = !varies});
}

static const HaExpr *convert(HaPool *pool, const HaSyntax *syntax) {
  if (syntax->kind == HA_SYNTAX_NUMBER)
    return ha_number(pool, syntax->number);
  if (syntax->kind == HA_SYNTAX_NAME)
    return g_str_equal(syntax->text, "pi") ? ha_number(pool, G_PI)
                                           : find_symbol(pool, syntax->text);
  g_autofree const HaExpr **args = g_new0(const HaExpr *, syntax->n_args + 1);
  for (guint i = 0; i < syntax->n_args; i++)
    args[i] = convert(pool, syntax->args[i]);
  if (syntax->kind == HA_SYNTAX_NEGATE)
    return ha_neg(pool, args[0]);
  if (syntax->kind == HA_SYNTAX_INVERT)
    return ha_raise(pool, args[0], -1);
  if (syntax->kind == HA_SYNTAX_OPERATOR)
    return ha_apply(pool, syntax->op, args, syntax->n_args);
  if (g_str_equal(syntax->text, "sqrt"))
    return ha_raise(pool, args[0], 0.5);
  return ha_apply(pool, ha_op_named(syntax->text), args, syntax->n_args);
}

const HaExpr *textbook_read(HaPool *pool, const char *text) {
  g_autoptr(HaArena) arena = ha_arena_new();
  HaSyntaxError error = {0};
  const HaSyntax *syntax = ha_syntax_parse(arena, text, &error);
  if (!syntax)
    g_error("%s: %s", text, error.message);
  return convert(pool, syntax);
}
