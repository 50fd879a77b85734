#include "model/passage.h"

#include "expr/lexer.h"

#include <math.h>
#include <string.h>

static const double GRID = 20;

GPtrArray *ha_declarations_among(const HaDocument *document, const HaId *ids, guint count) {
  g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < count; i++)
    g_hash_table_add(chosen, GUINT_TO_POINTER(ids[i]));
  GPtrArray *found = g_ptr_array_new();
  for (guint i = 0; i < document->lines->len; i++) {
    const HaStatement *statement = ha_document_statement(document, i);
    const HaStatement *first = found->len ? found->pdata[0] : statement;
    if (ha_statement_takes_position(statement) && statement->kind != HA_STATEMENT_COMPONENT &&
        statement->scope == first->scope &&
        g_hash_table_contains(chosen, GUINT_TO_POINTER(statement->id)))
      g_ptr_array_add(found, (gpointer)statement);
  }
  return found;
}

bool ha_middle_of(const GPtrArray *statements, HaOffset *middle) {
  HaOffset least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY};
  for (guint i = 0; i < statements->len; i++) {
    const HaStatement *statement = statements->pdata[i];
    if (!statement->placed || statement->kind == HA_STATEMENT_PORT)
      continue;
    least = (HaOffset){fmin(least.x, statement->x), fmin(least.y, statement->y)};
    most = (HaOffset){fmax(most.x, statement->x), fmax(most.y, statement->y)};
  }
  *middle = (HaOffset){round((least.x + most.x) / 2 / GRID) * GRID,
                       round((least.y + most.y) / 2 / GRID) * GRID};
  return isfinite(middle->x) && isfinite(middle->y);
}

HaOffset ha_shift_to(const GPtrArray *statements, double x, double y) {
  HaOffset middle;
  return ha_middle_of(statements, &middle) ? (HaOffset){x - middle.x, y - middle.y}
                                           : (HaOffset){0, 0};
}

static bool lies_in(HaToken token, HaSpan span) {
  return token.start >= span.start && token.start < span.end;
}

char *ha_statement_gist(const HaStatement *statement) {
  const HaLine *line = ha_line_of(statement);
  g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(HaToken));
  ha_tokenize(statement->text, tokens);
  GString *gist = g_string_new(NULL);
  for (guint i = statement->type ? 1 : 0; i < tokens->len; i++) {
    HaToken token = g_array_index(tokens, HaToken, i);
    if (!lies_in(token, line->description) && !lies_in(token, line->position) &&
        !lies_in(token, line->label) &&
        !(statement->kind == HA_STATEMENT_COMPONENT && token.start == statement->name_start))
      g_string_append_printf(gist, "%.*s ", (int)(token.end - token.start),
                             statement->text + token.start);
  }
  return g_string_free(gist, FALSE);
}

bool ha_say_the_same(const HaStatement *a, const HaStatement *b) {
  g_autofree char *first = ha_statement_gist(a), *second = ha_statement_gist(b);
  return a->kind == b->kind && g_str_equal(first, second);
}

GHashTable *ha_lists_new(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
}

void ha_lists_add(GHashTable *lists, const char *name, gconstpointer item) {
  if (!g_hash_table_contains(lists, name))
    g_hash_table_insert(lists, g_strdup(name), g_ptr_array_new());
  g_ptr_array_add(g_hash_table_lookup(lists, name), (gpointer)item);
}

GHashTable *ha_relations_by_owner(const HaDocument *document, HaId scope) {
  GHashTable *lists = ha_lists_new();
  for (guint i = 0; i < document->lines->len; i++) {
    const HaStatement *relation = ha_document_statement(document, i);
    if (relation->scope != scope || !ha_statement_is_relation(relation))
      continue;
    g_autoptr(GArray) mentions = ha_mentions_in(relation);
    for (guint k = 0; k < mentions->len; k++) {
      const HaMention *mention = &g_array_index(mentions, HaMention, k);
      const HaStatement *owner = ha_document_find(document, scope, mention->head);
      if (owner && (relation->kind == HA_STATEMENT_WHEN ? mention->role == HA_MENTION_RESET
                                                        : owner->kind == HA_STATEMENT_VAR))
        ha_lists_add(lists, owner->name, relation);
    }
  }
  return lists;
}

static HaId insert_indented(HaDocument *document, guint index, HaId scope, const char *indent,
                            const char *text) {
  text += strspn(text, " \t");
  g_autofree char *indented = g_strconcat(*text ? indent : "", text, NULL);
  return ha_splice_insert(document, index, scope, ha_splice_parse(document, indented));
}

/* A statement, with the comments before it. */
typedef struct {
  const HaLine *line;
  guint paragraph;
  guint first, last; /* among the texts */
} Entry;

static int compare_entries(gconstpointer first, gconstpointer second) {
  return (int)((const Entry *)first)->paragraph - (int)((const Entry *)second)->paragraph;
}

/* By paragraph, so that each one's place is looked for only once. Gives the number of texts used.
 */
static guint list_entries(HaDocument *document, const GPtrArray *texts, GArray *entries) {
  guint first = 0;
  for (guint i = 0; i < texts->len; i++) {
    const HaLine *line = ha_splice_parse(document, texts->pdata[i]);
    Entry entry = {line, ha_splice_paragraph(&line->statement), first, i};
    if (entry.paragraph) {
      g_array_append_val(entries, entry);
      first = i + 1;
    }
  }
  g_array_sort(entries, compare_entries);
  return first;
}

/* Gives the index after them. */
static guint insert_remarks(HaDocument *document, guint index, HaId scope, const char *indent,
                            char *const *texts, guint count) {
  for (guint i = 0; i < count; i++)
    if (texts[i][strspn(texts[i], " \t")])
      insert_indented(document, index++, scope, indent, texts[i]);
  return index;
}

GArray *ha_passage_insert(HaDocument *document, HaId scope, const GPtrArray *texts) {
  GArray *ids = g_array_new(FALSE, FALSE, sizeof(HaId));
  g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  guint rest = list_entries(document, texts, entries);
  char *const *all = (char *const *)texts->pdata;
  g_autofree char *indent = g_strdup("");
  guint index = scope ? ha_document_index(document, scope) + 1 : document->lines->len;
  for (guint i = 0; i < entries->len; i++) {
    const Entry *entry = &g_array_index(entries, Entry, i);
    if (i > 0 && entry->paragraph == entry[-1].paragraph) {
      insert_indented(document, index, scope, indent, all[entry->last]);
    } else {
      index =
          ha_document_index(document, ha_splice_insert_among_like(document, scope, entry->line));
      g_free(indent);
      indent = ha_line_indent(ha_document_line(document, index));
    }
    if (ha_statement_takes_position(&entry->line->statement))
      g_array_append_val(ids, ha_document_statement(document, index)->id);
    index = insert_remarks(document, index, scope, indent, all + entry->first,
                           entry->last - entry->first) +
            1;
  }
  if (rest < texts->len)
    insert_remarks(document, index, scope, indent, all + rest, texts->len - rest);
  return ids;
}

void ha_passage_insert_component(HaDocument *document, const char *head, const GPtrArray *body) {
  HaId id = ha_splice_insert_among_like(document, HA_NO_ID, ha_splice_parse(document, head));
  guint index = ha_document_index(document, id) + 1;
  for (guint i = 0; i < body->len; i++)
    insert_indented(document, index++, id, i + 1 < body->len ? "  " : "", body->pdata[i]);
  if (index < document->lines->len && *ha_document_statement(document, index)->text)
    insert_indented(document, index, HA_NO_ID, "", "");
}

void ha_passage_remove(HaDocument *document, GHashTable *ids, bool keep_comments) {
  for (guint i = document->lines->len; i--;) {
    const HaLine *line = ha_document_line(document, i);
    if (!g_hash_table_contains(ids, GUINT_TO_POINTER(line->statement.id)))
      continue;
    ha_history_exchange(document, i, line, NULL);
    if (keep_comments)
      ha_splice_insert_comment_of(document, i, line);
  }
}

bool ha_refuse(GError **error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(
      error, g_error_new_valist(HA_DOCUMENT_ERROR, HA_DOCUMENT_ERROR_UNFIT, format, arguments));
  va_end(arguments);
  return false;
}

char *ha_parameter_as_statement(const HaArgument *parameter) {
  if (!parameter->key)
    return g_strdup("");
  g_autofree char *value = ha_text_on_one_line(parameter->text ? parameter->text : "1");
  g_autofree char *quoted = parameter->description ? ha_text_quote(parameter->description) : NULL;
  return g_strconcat("param ", parameter->key, " = ", value, quoted ? " " : NULL, quoted, NULL);
}
