/* How the text of a document has changed, found by the ids of its statements. */
#include "model/text.h"

#include "model/document-private.h"

#include <string.h>

typedef struct {
  GArray *changes;
  guint offset;
} Comparison;

static void clear_change(gpointer change) {
  g_free(((HaTextChange *)change)->inserted);
}

static guint count_lines(const HaDocument *document) {
  return document ? document->lines->len : 0;
}

static char *text_with_ending(const HaDocument *document, guint index) {
  const HaLine *line = ha_document_line(document, index);
  return g_strconcat(line->statement.text,
                     ha_document_ending(document, line, index + 1 == document->lines->len), NULL);
}

static bool can_cut(const char *text, gsize at) {
  enum { CONTINUATION_MASK = 0xC0, CONTINUATION = 0x80 };
  return (text[at] & CONTINUATION_MASK) != CONTINUATION &&
         !(at && text[at - 1] == '\r' && text[at] == '\n');
}

static void compare_texts(Comparison *comparison, const char *old, const char *new) {
  gsize old_length = strlen(old), new_length = strlen(new), head = 0, tail = 0;
  while (old[head] && old[head] == new[head])
    head++;
  while (head && !(can_cut(old, head) && can_cut(new, head)))
    head--;
  while (head + tail < MIN(old_length, new_length) &&
         old[old_length - tail - 1] == new[new_length - tail - 1])
    tail++;
  while (tail && !(can_cut(old, old_length - tail) && can_cut(new, new_length - tail)))
    tail--;
  if (head + tail < MAX(old_length, new_length)) {
    HaTextChange change = {comparison->offset + g_utf8_strlen(new, head),
                           g_utf8_strlen(old + head, old_length - head - tail),
                           g_strndup(new + head, new_length - head - tail)};
    g_array_append_val(comparison->changes, change);
  }
  comparison->offset += g_utf8_strlen(new, -1);
}

static bool comes_from(const HaDocument *document, guint index, HaId id) {
  return index < count_lines(document) && ha_document_get(document, id) &&
         ha_document_index(document, id) >= index;
}

GArray *ha_text_changes(const HaDocument *before, const HaDocument *after) {
  Comparison comparison = {g_array_new(FALSE, FALSE, sizeof(HaTextChange)), 0};
  g_array_set_clear_func(comparison.changes, clear_change);
  for (guint i = 0, k = 0; i < count_lines(before) || k < count_lines(after);) {
    HaId old_id = i < count_lines(before) ? ha_document_statement(before, i)->id : HA_NO_ID;
    HaId new_id = k < count_lines(after) ? ha_document_statement(after, k)->id : HA_NO_ID;
    bool is_new = new_id && !comes_from(before, i, new_id);
    g_autofree char *old = is_new ? NULL : text_with_ending(before, i++);
    g_autofree char *new = is_new || old_id == new_id ? text_with_ending(after, k++) : NULL;
    compare_texts(&comparison, old ? old : "", new ? new : "");
  }
  return comparison.changes;
}

static int first_line(const HaDocument *document, guint index) {
  return ha_document_position(document, ha_document_statement(document, index), 0).line;
}

const HaStatement *ha_document_statement_on_line(const HaDocument *document, int line) {
  guint low = 0, high = document->lines->len;
  while (low < high) {
    guint middle = low + (high - low) / 2;
    if (first_line(document, middle) + (int)ha_document_line(document, middle)->n_breaks < line)
      low = middle + 1;
    else
      high = middle;
  }
  return low < document->lines->len ? ha_document_statement(document, low) : NULL;
}
