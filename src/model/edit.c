/* Edits of whole statements: adding, moving, describing, replacing. */
#include "model/edit.h"

#include "base/i18n.h"
#include "base/number.h"
#include "expr/lexer.h"
#include "model/splice.h"

#include <math.h>
#include <string.h>

enum { STEPS_A_UNIT = 100 };

char *ha_format_pair(const char *word, double x, double y) {
  char across[HA_NUMBER_SIZE], down[HA_NUMBER_SIZE];
  /* Adding zero turns -0 into 0. */
  ha_number_format(across, round(x * STEPS_A_UNIT) / STEPS_A_UNIT + 0.0);
  ha_number_format(down, round(y * STEPS_A_UNIT) / STEPS_A_UNIT + 0.0);
  return g_strdup_printf("%s (%s, %s)", word, across, down);
}

char *ha_format_position(double x, double y) {
  return ha_format_pair("at", x, y);
}

static const char *first_arguments(HaKind kind) {
  if (kind == HA_KIND_IC)
    return "(energy = " HA_FIRST_ENERGY ")";
  return ha_kind_info(kind)->value_title ? "(1)" : "";
}

HaId ha_edit_add_element(HaDocument *document, HaId scope, HaKind kind, double x, double y) {
  const HaKindInfo *info = ha_kind_info(kind);
  g_autofree char *name = ha_edit_free_name(document, scope, info->name_stem);
  g_autofree char *position = ha_format_position(x, y);
  g_autofree char *text =
      g_strdup_printf("%-2s %s%s %s", info->keyword, name, first_arguments(kind), position);
  return ha_edit_add_statement(document, scope, text, NULL);
}

static bool check_addition(const HaDocument *document, HaId scope, const HaStatement *statement,
                           GError **error) {
  if (statement->kind == HA_STATEMENT_BLANK || statement->kind == HA_STATEMENT_END ||
      statement->kind == HA_STATEMENT_VERSION) {
    g_set_error_literal(error, HA_DOCUMENT_ERROR, HA_DOCUMENT_ERROR_SYNTAX,
                        _("Give a statement, such as: param m = 2"));
    return false;
  }
  return !statement->name ||
         ha_check_new_name(document, scope, statement->kind == HA_STATEMENT_COMPONENT,
                           statement->name, error);
}

HaId ha_edit_add_statement(HaDocument *document, HaId scope, const char *text, GError **error) {
  const HaStatement *component = ha_document_get(document, scope);
  g_return_val_if_fail(!scope || (component && component->kind == HA_STATEMENT_COMPONENT),
                       HA_NO_ID);
  g_autofree char *trimmed = g_strstrip(g_strdup(text));
  const HaLine *line = ha_splice_parse_sound(document, trimmed, error);
  if (!line || !check_addition(document, scope, &line->statement, error))
    return HA_NO_ID;
  ha_edit_begin(document, C_("edit", "Add"), 0);
  HaId id = ha_splice_insert_among_like(document, scope, line);
  if (line->statement.kind == HA_STATEMENT_COMPONENT) {
    guint index = ha_document_index(document, id);
    g_autofree char *indent = ha_line_indent(ha_document_line(document, index));
    g_autofree char *end = g_strconcat(indent, "end", NULL);
    ha_splice_insert(document, index + 1, id, ha_splice_parse(document, end));
  }
  ha_edit_end(document);
  return id;
}

static void assign_scopes(HaDocument *document) {
  g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(HaId));
  for (guint i = 0; i < document->lines->len; i++) {
    const HaLine *line = ha_document_line(document, i);
    HaId scope = ha_document_follow_scope(open, &line->statement);
    if (scope == line->statement.scope)
      continue;
    HaLine *moved = ha_arena_copy(document->store->arena, line, sizeof *line);
    moved->statement.scope = scope;
    ha_history_exchange(document, i, line, moved);
  }
}

static void read_the_unread(HaDocument *document) {
  for (guint i = 0; i < document->lines->len && !ha_document_line(document, i)->too_new; i++) {
    const HaLine *old = ha_document_line(document, i);
    if (old->unread)
      ha_splice_replace_at(document, i, ha_splice_parse(document, old->statement.text));
  }
}

void ha_splice_follow_structure(HaDocument *document) {
  read_the_unread(document);
  assign_scopes(document);
}

/* Nothing that is put after an unclosed quote would be read. */
static bool ends_in_open_text(const HaLine *line) {
  HaToken token = {0};
  while (token.end < line->code.end)
    token = ha_token_next(line->statement.text, token.end);
  return token.kind == HA_TOKEN_UNCLOSED_STRING;
}

/* Sets a description or position, or where there is none puts it in after the byte `place`. */
static void set_part(HaDocument *document, const HaLine *line, HaSpan part, guint place,
                     const char *text, const char *label) {
  if (ends_in_open_text(line))
    return;
  g_autofree char *spaced = g_strconcat(" ", text, NULL);
  if (ha_span_is_empty(part))
    ha_splice_span(document, line, (HaSpan){place, place}, spaced, label, NULL);
  else
    ha_splice_span(document, line, part, text, label, NULL);
}

void ha_edit_move(HaDocument *document, HaId id, double x, double y) {
  const HaStatement *statement = ha_document_get(document, id);
  if (!statement || !ha_statement_takes_position(statement) || !isfinite(x * STEPS_A_UNIT) ||
      !isfinite(y * STEPS_A_UNIT) || (statement->placed && statement->x == x && statement->y == y))
    return;
  const HaLine *line = ha_line_of(statement);
  g_autofree char *position = ha_format_position(x, y);
  set_part(document, line, line->position, line->code.end, position, C_("edit", "Move"));
}

void ha_edit_set_description(HaDocument *document, HaId id, const char *description) {
  const HaStatement *statement = ha_document_get(document, id);
  description = description ? description : "";
  if (!statement || g_str_equal(description, statement->description ? statement->description : ""))
    return;
  const HaLine *line = ha_line_of(statement);
  const char *label = C_("edit", "Describe");
  if (*description || statement->kind == HA_STATEMENT_TITLE ||
      statement->kind == HA_STATEMENT_NOTE) {
    g_autofree char *quoted = ha_text_quote(description);
    set_part(document, line, line->description, line->body.end, quoted, label);
    return;
  }
  HaSpan span = line->description;
  if (span.start != line->body.end && statement->text[span.start - 1] == ' ')
    span.start--;
  ha_splice_span(document, line, span, "", label, NULL);
}

void ha_edit_set_title(HaDocument *document, const char *title) {
  const HaStatement *statement = ha_document_find_kind(document, HA_NO_ID, HA_STATEMENT_TITLE);
  g_autofree char *quoted = ha_text_quote(title);
  g_autofree char *text = g_strconcat("title ", quoted, NULL);
  ha_edit_begin(document, C_("edit", "Set Title"), 0);
  if (statement && *title)
    ha_edit_set_description(document, statement->id, title);
  else if (statement)
    ha_edit_delete(document, statement->id);
  else if (*title)
    ha_edit_add_statement(document, HA_NO_ID, text, NULL);
  ha_edit_end(document);
}

static void replace_line(HaDocument *document, const HaStatement *old, HaLine *line) {
  ha_edit_begin(document, C_("edit", "Edit Line"), 0);
  ha_splice_replace(document, ha_line_of(old), line);
  ha_splice_follow_structure(document);
  ha_edit_end(document);
}

const HaStatement *ha_edit_target(const HaDocument *document, HaId id, GError **error) {
  const HaStatement *statement = ha_document_get(document, id);
  if (!statement)
    g_set_error_literal(error, HA_DOCUMENT_ERROR, HA_DOCUMENT_ERROR_NAME,
                        _("That is no longer in the model."));
  return statement;
}

bool ha_edit_replace_statement(HaDocument *document, HaId id, const char *text, GError **error) {
  const HaStatement *old = ha_edit_target(document, id, error);
  if (!old)
    return false;
  g_autofree char *indent = ha_line_indent(ha_line_of(old));
  g_autofree char *indented = g_strconcat(g_ascii_isspace(*text) ? "" : indent, text, NULL);
  HaLine *line = ha_splice_parse_sound(document, indented, error);
  if (line)
    replace_line(document, old, line);
  return line != NULL;
}

char *ha_statement_body(const HaStatement *statement) {
  HaSpan body = ha_line_of(statement)->body;
  g_autofree char *text = g_strndup(statement->text + body.start, body.end - body.start);
  return ha_text_on_one_line(text);
}

bool ha_edit_set_body(HaDocument *document, HaId id, const char *text, GError **error) {
  const HaStatement *statement = ha_edit_target(document, id, error);
  if (!statement)
    return false;
  const HaLine *line = ha_line_of(statement);
  g_return_val_if_fail(!ha_span_is_empty(line->body) && !statement->name, false);
  g_autofree char *alone = g_strdup_printf("%.*s%s", (int)line->body.start, statement->text, text);
  const HaLine *trial = ha_splice_parse_sound(document, alone, error);
  if (!trial)
    return false;
  const char *valid = trial->statement.text;
  if (trial->statement.kind != statement->kind || ha_span_is_empty(trial->body) ||
      ha_token_next(valid, trial->body.end).kind != HA_TOKEN_END) {
    g_set_error_literal(error, HA_DOCUMENT_ERROR, HA_DOCUMENT_ERROR_SYNTAX,
                        _("A bond, a comment or a description has no place here."));
    return false;
  }
  g_autofree char *body = ha_statement_body(&trial->statement);
  return ha_splice_value(document, line, line->body, body, C_("edit", "Edit Line"), error);
}

bool ha_edit_rewrite(HaDocument *document, const HaStatement *statement, const char *text,
                     GError **error) {
  HaLine *line = ha_line_of(statement)->faults && !text[ha_line_find_end(text, 0)]
                     ? ha_splice_parse(document, text)
                     : ha_splice_parse_sound(document, text, error);
  if (line)
    replace_line(document, statement, line);
  return line != NULL;
}
