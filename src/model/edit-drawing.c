/* Edits of what only the drawing shows: labels, bends, pins and notes. */
#include "model/edit.h"

#include "base/i18n.h"
#include "expr/lexer.h"
#include "model/splice.h"

/* `span` holds the pair and the space before it, or is empty where they would go. */
static void set_pair(HaDocument *document, const HaStatement *statement, HaSpan span,
                     const char *word, double x, double y, const char *label) {
  g_autofree char *text = x == 0 && y == 0 ? g_strdup("") : ha_format_pair(word, x, y);
  ha_splice_span(document, ha_line_of(statement), span, text, label, NULL);
}

void ha_edit_move_label(HaDocument *document, HaId id, double x, double y) {
  const HaStatement *statement = ha_document_get(document, id);
  if (!statement || !statement->placed || !ha_statement_kind_has_label(statement->kind) ||
      (statement->label_x == x && statement->label_y == y))
    return;
  const HaLine *line = ha_line_of(statement);
  HaSpan span = {line->position.end, MAX(line->position.end, line->label.end)};
  set_pair(document, statement, span, " label", x, y, C_("edit", "Move Label"));
}

static HaSpan find_bend(const char *text, const HaBondLine *bond) {
  guint start = ha_token_next(text, bond->to.start).end;
  HaToken token = ha_token_next(text, start);
  if (!ha_token_is_word(text, token, "bend"))
    return (HaSpan){start, start};
  while (token.kind != HA_TOKEN_CLOSE)
    token = ha_token_next(text, token.end);
  return (HaSpan){start, token.end};
}

void ha_edit_bend_bond(HaDocument *document, HaId bond, double x, double y) {
  const HaStatement *statement = NULL;
  const HaBondLine *old = ha_document_get_bond(document, bond, &statement);
  if (old && (old->bend_x != x || old->bend_y != y))
    set_pair(document, statement, find_bend(statement->text, old), " bend", x, y,
             C_("edit", "Bend Bond"));
}

void ha_edit_pin_stroke(HaDocument *document, HaId bond, HaPin pin) {
  const HaStatement *statement = NULL;
  const HaBondLine *old = ha_document_get_bond(document, bond, &statement);
  if (!old || old->pin == pin)
    return;
  const char *text = statement->text;
  guint start = find_bend(text, old).end;
  guint end = old->pin ? ha_token_next(text, ha_token_next(text, start).end).end : start;
  ha_splice_span(document, ha_line_of(statement), (HaSpan){start, end}, ha_pin_words(pin),
                 pin ? C_("edit", "Pin Stroke") : C_("edit", "Unpin Stroke"), NULL);
}

HaId ha_edit_add_note(HaDocument *document, HaId scope, const char *text, double x, double y) {
  g_autofree char *quoted = ha_text_quote(text);
  g_autofree char *position = ha_format_position(x, y);
  g_autofree char *statement = g_strjoin(" ", "note", quoted, position, NULL);
  return ha_edit_add_statement(document, scope, statement, NULL);
}
