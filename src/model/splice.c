#include "model/splice.h"

#include "base/i18n.h"
#include "expr/lexer.h"
#include "model/edit.h"

#include <string.h>

/* One space only separates; more align. */
enum { ALIGNING_GAP = 2 };

/* `shift` is how many columns the text has moved to the right. */
static void copy_realigned(GString *out, const char *text, guint from, guint to, glong *shift) {
  while (*shift && from < to) {
    HaToken token = ha_token_next(text, from);
    if (token.start >= to)
      break;
    glong gap = token.start - from;
    if (token.kind == HA_TOKEN_NEWLINE) {
      *shift = 0;
      break;
    }
    if (gap >= ALIGNING_GAP && (glong)strspn(text + from, " ") == gap) {
      glong width = MAX(gap - *shift, ALIGNING_GAP);
      g_string_append_printf(out, "%*s", (int)width, "");
      *shift -= gap - width;
      from = token.start;
    }
    guint end = MIN(token.end, to);
    g_string_append_len(out, text + from, end - from);
    from = end;
  }
  g_string_append_len(out, text + from, to - from);
}

char *ha_splice_text(const char *text, const HaSpan *spans, guint count, const char *replacement) {
  GString *out = g_string_new(NULL);
  guint copied = 0;
  glong shift = 0;
  for (guint i = 0; i < count; i++) {
    copy_realigned(out, text, copied, spans[i].start, &shift);
    g_string_append(out, replacement);
    const char *old = text + spans[i].start;
    guint length = spans[i].end - spans[i].start;
    if (!memchr(old, '\n', length))
      shift += g_utf8_strlen(replacement, -1) - g_utf8_strlen(old, length);
    copied = spans[i].end;
  }
  copy_realigned(out, text, copied, strlen(text), &shift);
  return g_string_free(out, FALSE);
}

HaLine *ha_splice_parse(HaDocument *document, const char *text) {
  g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(HaToken));
  return ha_line_parse(document->store->arena, text, strlen(text), tokens);
}

static void set_syntax_error(GError **error, const char *message) {
  g_set_error_literal(error, HA_DOCUMENT_ERROR, HA_DOCUMENT_ERROR_SYNTAX, message);
}

HaLine *ha_splice_parse_sound(HaDocument *document, const char *text, GError **error) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  if (valid[ha_line_find_end(valid, 0)]) {
    set_syntax_error(error, _("Give one statement at a time."));
    return NULL;
  }
  HaLine *line = ha_splice_parse(document, valid);
  if (!line->faults)
    return line;
  set_syntax_error(error, line->faults->error.message);
  return NULL;
}

void ha_splice_replace(HaDocument *document, const HaLine *old, HaLine *line) {
  ha_splice_replace_at(document, ha_document_index(document, old->statement.id), line);
}

void ha_splice_replace_at(HaDocument *document, guint index, HaLine *line) {
  const HaLine *old = ha_document_line(document, index);
  if (!old->unread && g_str_equal(old->statement.text, line->statement.text))
    return;
  line->statement.id = old->statement.id;
  line->statement.scope = old->statement.scope;
  line->ending = old->ending;
  HaBondLine *bonds = (HaBondLine *)line->statement.bonds;
  for (guint i = 0; i < MIN(line->statement.n_bonds, old->statement.n_bonds); i++)
    if (bonds[i].id == HA_NO_ID)
      bonds[i].id = old->statement.bonds[i].id;
  ha_document_identify(document, line);
  ha_history_exchange(document, index, old, line);
}

void ha_splice_remove(HaDocument *document, const HaLine *line) {
  ha_history_exchange(document, ha_document_index(document, line->statement.id), line, NULL);
}

HaId ha_splice_insert(HaDocument *document, guint index, HaId scope, HaLine *line) {
  line->statement.scope = scope;
  line->ending = document->newline;
  ha_document_identify(document, line);
  ha_history_exchange(document, index, NULL, line);
  return line->statement.id;
}

void ha_splice_insert_comment_of(HaDocument *document, guint index, const HaLine *line) {
  const char *comment = strchr(line->statement.text + line->code.end, '#');
  if (!comment)
    return;
  g_autofree char *text =
      g_strdup_printf("%.*s%s", (int)line->code.start, line->statement.text, comment);
  ha_splice_insert(document, index, line->statement.scope, ha_splice_parse(document, text));
}

bool ha_splice_span(HaDocument *document, const HaLine *line, HaSpan span, const char *replacement,
                    const char *label, GError **error) {
  g_autofree char *text = ha_splice_text(line->statement.text, &span, 1, replacement);
  HaLine *after =
      line->faults ? ha_splice_parse(document, text) : ha_splice_parse_sound(document, text, error);
  if (!after)
    return false;
  if (after->statement.kind != line->statement.kind) {
    set_syntax_error(error, _("That would make it another kind of statement."));
    return false;
  }
  ha_edit_begin(document, label, 0);
  ha_splice_replace(document, line, after);
  ha_edit_end(document);
  return true;
}

bool ha_splice_value(HaDocument *document, const HaLine *line, HaSpan span, const char *replacement,
                     const char *label, GError **error) {
  const HaStatement *old = &line->statement;
  ha_edit_begin(document, label, 0);
  bool done = ha_splice_span(document, line, span, replacement, label, error);
  for (HaToken token = {.end = span.start}; done && token.end < span.end;) {
    token = ha_token_next(old->text, token.end);
    if (token.kind != HA_TOKEN_COMMENT)
      continue;
    g_autofree char *comment =
        g_strdup_printf("%.*s%.*s", (int)line->code.start, old->text,
                        (int)(token.end - token.start), old->text + token.start);
    ha_splice_insert(document, ha_document_index(document, old->id), old->scope,
                     ha_splice_parse(document, comment));
  }
  ha_edit_end(document);
  return done;
}

char *ha_line_indent(const HaLine *line) {
  return g_strndup(line->statement.text, line->code.start);
}

/* The paragraphs of a tidy file, in their order. */
typedef enum {
  PARAGRAPH_NONE,
  PARAGRAPH_VERSION,
  PARAGRAPH_TITLE,
  PARAGRAPH_USES,
  PARAGRAPH_COMPONENTS,
  PARAGRAPH_PORTS,
  PARAGRAPH_PARAMETERS,
  PARAGRAPH_SIGNALS,
  PARAGRAPH_ELEMENTS,
  PARAGRAPH_BONDS,
  PARAGRAPH_EQUATIONS,
  PARAGRAPH_NOTES,
  PARAGRAPH_SETTINGS,
  PARAGRAPH_PLOTS,
} Paragraph;

static Paragraph paragraph_of(const HaStatement *statement) {
  static const Paragraph paragraphs[] = {
      [HA_STATEMENT_VERSION] = PARAGRAPH_VERSION,  [HA_STATEMENT_TITLE] = PARAGRAPH_TITLE,
      [HA_STATEMENT_USE] = PARAGRAPH_USES,         [HA_STATEMENT_COMPONENT] = PARAGRAPH_COMPONENTS,
      [HA_STATEMENT_END] = PARAGRAPH_COMPONENTS,   [HA_STATEMENT_PORT] = PARAGRAPH_PORTS,
      [HA_STATEMENT_PARAM] = PARAGRAPH_PARAMETERS, [HA_STATEMENT_INPUT] = PARAGRAPH_SIGNALS,
      [HA_STATEMENT_SIGNAL] = PARAGRAPH_SIGNALS,   [HA_STATEMENT_OUTPUT] = PARAGRAPH_SIGNALS,
      [HA_STATEMENT_STATE] = PARAGRAPH_SIGNALS,    [HA_STATEMENT_VAR] = PARAGRAPH_SIGNALS,
      [HA_STATEMENT_ELEMENT] = PARAGRAPH_ELEMENTS, [HA_STATEMENT_INSTANCE] = PARAGRAPH_ELEMENTS,
      [HA_STATEMENT_BONDS] = PARAGRAPH_BONDS,      [HA_STATEMENT_EQUATION] = PARAGRAPH_EQUATIONS,
      [HA_STATEMENT_WHEN] = PARAGRAPH_EQUATIONS,   [HA_STATEMENT_SIMULATE] = PARAGRAPH_SETTINGS,
      [HA_STATEMENT_PLOT] = PARAGRAPH_PLOTS,       [HA_STATEMENT_NOTE] = PARAGRAPH_NOTES,
  };
  return paragraphs[statement->kind];
}

guint ha_splice_paragraph(const HaStatement *statement) {
  return paragraph_of(statement);
}

/* The scope that a line put after this statement would be in. */
static HaId scope_after(const HaDocument *document, const HaStatement *statement) {
  if (statement->kind == HA_STATEMENT_COMPONENT)
    return statement->id;
  if (statement->kind == HA_STATEMENT_END && statement->scope)
    return ha_document_get(document, statement->scope)->scope;
  return statement->scope;
}

/* The index after the last line of this paragraph, or else of the nearest one before it. */
static guint find_place(const HaDocument *document, HaId scope, Paragraph wanted,
                        Paragraph *found) {
  guint place = scope ? ha_document_index(document, scope) + 1 : 0;
  *found = PARAGRAPH_NONE;
  for (guint i = place; i < document->lines->len; i++) {
    const HaStatement *statement = ha_document_statement(document, i);
    Paragraph paragraph = paragraph_of(statement);
    if (paragraph && paragraph >= *found && paragraph <= wanted &&
        scope_after(document, statement) == scope) {
      *found = paragraph;
      place = i + 1;
    }
  }
  return place;
}

static bool is_empty_line(const HaDocument *document, guint index) {
  return index >= document->lines->len || !*ha_document_statement(document, index)->text;
}

static bool stands_apart(Paragraph paragraph, Paragraph previous) {
  if (paragraph == PARAGRAPH_COMPONENTS)
    return previous != PARAGRAPH_NONE;
  return previous != PARAGRAPH_NONE && previous != paragraph && paragraph != PARAGRAPH_TITLE &&
         previous != PARAGRAPH_SETTINGS;
}

HaId ha_splice_insert_among_like(HaDocument *document, HaId scope, const HaLine *line) {
  Paragraph paragraph = paragraph_of(&line->statement), previous = PARAGRAPH_NONE;
  guint index = find_place(document, scope, paragraph, &previous);
  g_autofree char *indent = index ? ha_line_indent(ha_document_line(document, index - 1)) : NULL;
  if (!scope && stands_apart(paragraph, previous)) {
    /* A paragraph that was emptied has left its blank line. */
    if (index == document->lines->len || !is_empty_line(document, index) ||
        !is_empty_line(document, index + 1))
      ha_splice_insert(document, index, scope, ha_splice_parse(document, ""));
    index++;
  }
  g_autofree char *text = g_strconcat(indent ? indent : "", scope && !previous ? "  " : "",
                                      line->statement.text + line->code.start, NULL);
  return ha_splice_insert(document, index, scope, ha_splice_parse(document, text));
}
