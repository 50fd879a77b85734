/* From text to statements, and back. */
#include "model/document-private.h"

#include "expr/lexer.h"
#include "model/encoding.h"

#include <string.h>

typedef struct {
  int opens; /* more brackets than it closes */
  bool has_code;
  bool has_arrow;
  guint end, next; /* before and after its line break */
} Row;

static Row scan_row(const char *text, guint start) {
  Row row = {0};
  HaToken token = ha_token_next(text, start);
  for (; token.kind != HA_TOKEN_END && token.kind != HA_TOKEN_NEWLINE;
       token = ha_token_next(text, token.end)) {
    row.opens += (token.kind == HA_TOKEN_OPEN) - (token.kind == HA_TOKEN_CLOSE);
    row.has_code |= token.kind != HA_TOKEN_COMMENT;
    row.has_arrow |= token.kind == HA_TOKEN_ARROW;
  }
  row.end = token.start;
  row.next = token.end;
  return row;
}

/* True for a beginning that no expression or list of arguments could have. */
static bool opens_statement(const char *text, guint start) {
  HaToken first = ha_token_next(text, start), second = ha_token_next(text, first.end);
  if ((first.kind != HA_TOKEN_NAME && first.kind != HA_TOKEN_NUMBER) ||
      ha_token_is_operator_word(text, first))
    return false;
  switch (second.kind) {
  case HA_TOKEN_NAME:
    return !ha_token_is_operator_word(text, second);
  case HA_TOKEN_NUMBER:
    return first.kind == HA_TOKEN_NAME;
  case HA_TOKEN_STRING:
    return ha_token_is_word(text, first, "title") || ha_token_is_word(text, first, "use");
  case HA_TOKEN_OPEN:
    return ha_token_is_word(text, first, "simulate") || ha_token_is_word(text, first, "when") ||
           ha_token_is_word(text, first, "equation");
  case HA_TOKEN_END:
  case HA_TOKEN_NEWLINE:
  case HA_TOKEN_COMMENT:
    return ha_token_is_word(text, first, "end");
  default:
    return false;
  }
}

/* A bracket that is never closed holds the lines up to the next statement, and no more. */
guint ha_line_find_end(const char *text, guint start) {
  Row row = scan_row(text, start);
  guint end = row.end;
  for (int depth = row.opens; depth > 0 && text[row.next]; depth += row.opens) {
    if (opens_statement(text, row.next))
      break;
    row = scan_row(text, row.next);
    if (row.has_arrow)
      break;
    if (row.has_code)
      end = row.end;
  }
  return end;
}

const char *ha_line_break_at(const char *at) {
  if (*at == '\r')
    return at[1] == '\n' ? "\r\n" : "\r";
  return *at ? "\n" : "";
}

void ha_line_leave_unread(HaLine *line) {
  *line = (HaLine){.statement = {.kind = HA_STATEMENT_BLANK, .text = line->statement.text},
                   .n_breaks = line->n_breaks,
                   .unread = true};
}

HaDocument *ha_document_read(const char *bytes, gsize length, const char *path) {
  HaDocument *document = ha_document_new_empty(path);
  g_autofree char *text = ha_text_decode(bytes, length, &document->has_bom);
  g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(HaToken));
  g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(HaId));
  bool too_new = false;
  for (guint start = 0; text[start];) {
    guint end = ha_line_find_end(text, start);
    HaLine *line = ha_line_parse(document->store->arena, text + start, end - start, tokens);
    if (too_new)
      ha_line_leave_unread(line);
    too_new |= line->too_new;
    line->ending = ha_line_break_at(text + end);
    if (!start && *line->ending)
      document->newline = line->ending;
    ha_document_identify(document, line);
    line->statement.scope = ha_document_follow_scope(open, &line->statement);
    g_ptr_array_add(document->lines, line);
    start = end + strlen(line->ending);
  }
  return document;
}

HaDocument *ha_document_new(void) {
  static const char text[] = "bondgraph 1\n";
  return ha_document_read(text, strlen(text), NULL);
}

char *ha_document_write(const HaDocument *document) {
  GString *text = g_string_new(document->has_bom ? HA_UTF8_BOM : "");
  for (guint i = 0; i < document->lines->len; i++) {
    const HaLine *line = ha_document_line(document, i);
    g_string_append(text, line->statement.text);
    g_string_append(text, ha_document_ending(document, line, i + 1 == document->lines->len));
  }
  return g_string_free(text, FALSE);
}
