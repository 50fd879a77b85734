/* The one-click fixes that diagnostics offer. */
#include "model/edit.h"

#include "base/i18n.h"
#include "expr/lexer.h"
#include "model/splice.h"

#include <string.h>

static bool joins_into_word(const char *text, const char *at) {
  return at > text && ha_char_continues_name(g_utf8_get_char(g_utf8_prev_char(at))) &&
         ha_char_continues_name(g_utf8_get_char(at));
}

/* The first that is no part of a longer word, and if possible not the declared name. */
static const char *find_whole(const HaStatement *statement, const char *wanted) {
  const char *text = statement->text, *found = NULL;
  const char *name = statement->name ? text + statement->name_start : NULL;
  for (const char *at = strstr(text, wanted); at && at < text + ha_line_of(statement)->code.end;
       at = strstr(at + 1, wanted))
    if (!joins_into_word(text, at) && !joins_into_word(text, at + strlen(wanted))) {
      found = at;
      if (at != name && (!name || at > name))
        break;
    }
  return found;
}

/* A name is replaced wherever a value uses it; other text, such as a unit or a key, once. */
static char *replace_text(const HaStatement *statement, const char *old, const char *replacement) {
  if (g_str_equal(old, statement->text))
    return g_strdup(replacement);
  g_autoptr(GArray) spans = g_array_new(FALSE, FALSE, sizeof(HaSpan));
  g_autoptr(GPtrArray) names = ha_names_in_values(statement);
  gsize length = strlen(old);
  for (guint i = 0; i < names->len; i++) {
    const HaSyntax *use = names->pdata[i];
    HaSpan span = {use->start, use->start + length};
    if (g_str_has_prefix(use->text, old) && (!use->text[length] || use->text[length] == '.'))
      g_array_append_val(spans, span);
  }
  if (spans->len)
    return ha_splice_text(statement->text, (HaSpan *)spans->data, spans->len, replacement);
  const char *found = length ? find_whole(statement, old) : NULL;
  return found ? g_strdup_printf("%.*s%s%s", (int)(found - statement->text), statement->text,
                                 replacement, found + length)
               : NULL;
}

static bool fix_is_stale(GError **error) {
  g_set_error_literal(error, HA_DOCUMENT_ERROR, HA_DOCUMENT_ERROR_NAME,
                      _("The model has changed, and this fix no longer applies."));
  return false;
}

static bool add_parameter(HaDocument *document, HaId scope, const char *name, GError **error) {
  if (!ha_check_new_name(document, scope, false, name, error))
    return false;
  g_autofree char *text = g_strdup_printf("param %s = 1", name);
  return ha_edit_add_statement(document, scope, text, error);
}

static bool apply_fix(HaDocument *document, const HaFix *fix, GError **error) {
  const HaStatement *target = ha_document_get(document, fix->target);
  if (!target)
    ha_document_get_bond(document, fix->target, &target);
  switch (fix->kind) {
  case HA_FIX_REVERSE_BOND:
    ha_edit_reverse_bond(document, fix->target);
    return target || fix_is_stale(error);
  case HA_FIX_UNPIN:
    ha_edit_pin_stroke(document, fix->target, HA_PIN_NONE);
    return target || fix_is_stale(error);
  case HA_FIX_REPLACE_TEXT: {
    g_autofree char *text = target ? replace_text(target, fix->old_text, fix->new_text) : NULL;
    return text ? ha_edit_rewrite(document, target, text, error) : fix_is_stale(error);
  }
  case HA_FIX_ADD_PARAMETER:
    if (!target)
      return fix->target ? fix_is_stale(error)
                         : add_parameter(document, HA_NO_ID, fix->new_text, error);
    return add_parameter(document,
                         target->kind == HA_STATEMENT_COMPONENT ? target->id : target->scope,
                         fix->new_text, error);
  case HA_FIX_USE_METHOD:
    /* A step that was left behind would keep the new method from adapting. */
    return ha_edit_set_setting(document, "method", fix->new_text, error) &&
           ha_edit_set_setting(document, "step", NULL, error);
  case HA_FIX_USE_STEP:
    return ha_edit_set_setting(document, "step", fix->new_text, error);
  default:
    return fix_is_stale(error);
  }
}

bool ha_edit_apply_fix(HaDocument *document, const HaFix *fix, GError **error) {
  ha_edit_begin(document, C_("edit", "Fix"), 0);
  bool done = apply_fix(document, fix, error);
  ha_edit_end(document);
  return done;
}
