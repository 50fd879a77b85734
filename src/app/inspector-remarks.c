#include "app/inspector-remarks.h"

#include "app/layer.h"
#include "base/number.h"
#include "expr/lexer.h"
#include "model/line.h"
#include "model/probe.h"

#include <string.h>

enum { SHOWN_DIGITS = 6 };

char *ha_slot_describe_value(const HaSlot *slot, const HaDocument *document) {
  const HaArgument *argument = ha_slot_argument(slot, document);
  const HaSyntax *syntax = argument ? argument->value : NULL;
  bool negative = syntax && syntax->kind == HA_SYNTAX_NEGATE;
  syntax = negative ? syntax->args[0] : syntax;
  if (!syntax || (syntax->kind == HA_SYNTAX_NUMBER && !syntax->text))
    return NULL;
  g_autoptr(HaProbe) probe = ha_probe_new(document, ha_document_get(document, slot->id), argument);
  if (!probe || !ha_probe_is_constant(probe))
    return NULL;
  double value = ha_probe_value(probe, 0);
  if (syntax->kind == HA_SYNTAX_NUMBER && value == (negative ? -syntax->number : syntax->number))
    return NULL;
  char digits[HA_NUMBER_SIZE];
  const char *unit = ha_probe_unit(probe);
  return g_strconcat("= ", ha_number_round(digits, value, SHOWN_DIGITS), unit ? " " : NULL, unit,
                     NULL);
}

static void underline(PangoAttrList *list, guint start, guint end, HaSeverity severity) {
  /* Red and amber from the GNOME palette; each shows on light and on dark. */
  PangoAttribute *attributes[] = {pango_attr_underline_new(PANGO_UNDERLINE_ERROR),
                                  severity == HA_SEVERITY_ERROR
                                      ? pango_attr_underline_color_new(0xEDED, 0x3333, 0x3B3B)
                                      : pango_attr_underline_color_new(0xE5E5, 0xA5A5, 0x0A0A)};
  for (guint i = 0; i < G_N_ELEMENTS(attributes); i++) {
    attributes[i]->start_index = start;
    attributes[i]->end_index = end;
    pango_attr_list_insert(list, attributes[i]);
  }
}

static void underline_syntax(PangoAttrList *list, const char *text) {
  g_autoptr(HaArena) arena = ha_arena_new();
  HaSyntaxError error;
  if (!*text || ha_syntax_parse(arena, text, &error))
    return;
  /* What is missing at the end has no width. */
  guint start = text[error.start] ? error.start : g_utf8_prev_char(text + error.start) - text;
  underline(list, start, MAX(error.end, g_utf8_next_char(text + start) - text), HA_SEVERITY_ERROR);
}

/* `origin` is where the text starts in the file. */
static void underline_findings(PangoAttrList *list, const char *text, HaPosition origin,
                               const HaDiagnostics *diagnostics) {
  glong length = g_utf8_strlen(text, -1);
  for (guint i = 0; i < diagnostics->len; i++) {
    const HaDiagnostic *diagnostic = diagnostics->pdata[i];
    HaPosition position = diagnostic->position;
    int offset = position.column - origin.column;
    if (position.file || position.line != origin.line || offset < 0 || offset >= length ||
        diagnostic->severity == HA_SEVERITY_NOTE)
      continue;
    HaToken token = ha_token_next(text, g_utf8_offset_to_pointer(text, offset) - text);
    HaToken next = ha_token_next(text, token.end);
    underline(list, token.start, next.kind == HA_TOKEN_UNIT ? next.end : token.end,
              diagnostic->severity);
  }
}

PangoAttrList *ha_slot_underline(const HaSlot *slot, HaSession *session, const char *text) {
  PangoAttrList *list = pango_attr_list_new();
  const HaDocument *document = ha_session_get_document(session);
  const HaStatement *statement = ha_document_get(document, slot->id);
  const HaArgument *argument = ha_slot_argument(slot, document);
  const HaStudy *study = ha_session_get_study(session);
  if (!statement || !ha_slot_is_formula(slot))
    return list;
  if (slot->kind != HA_SLOT_BODY && !(slot->kind == HA_SLOT_WAVE && slot->part == HA_WAVE_POINTS))
    underline_syntax(list, text);
  if (!study || ha_session_is_studying(session) || ha_session_get_layer(session)->conceals ||
      (!argument && slot->kind != HA_SLOT_BODY))
    return list;
  guint start = argument ? argument->text_start : ha_line_of(statement)->body.start;
  g_autofree char *stripped = g_strchomp(g_strdup(text));
  if (g_str_has_prefix(statement->text + start, stripped))
    underline_findings(list, text, ha_document_position(document, statement, start),
                       study->diagnostics);
  return list;
}
