/* New text for the whole document: finding which old statement each new one continues. */
#include "model/text.h"

#include "base/i18n.h"
#include "expr/lexer.h"
#include "model/edit.h"
#include "model/splice.h"

#include <string.h>

/* One statement of the new text. */
typedef struct {
  const char *text;
  const char *ending;
  const HaLine *parsed; /* NULL until it is needed */
  const HaLine *old;    /* the line whose ids it takes over, or NULL */
  guint old_index;
} Piece;

typedef struct {
  HaDocument *document;
  GArray *tokens;
  Piece *pieces;
  guint n_pieces;
  bool *taken; /* by old index */
  /* The stretch in which the texts differ. */
  guint first, old_end, new_end;
} Matching;

static GArray *split(HaArena *scratch, const char *text) {
  GArray *pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
  for (guint start = 0; text[start];) {
    guint end = ha_line_find_end(text, start);
    Piece piece = {.text = ha_arena_strndup(scratch, text + start, end - start),
                   .ending = ha_line_break_at(text + end)};
    g_array_append_val(pieces, piece);
    start = end + strlen(piece.ending);
  }
  return pieces;
}

static void pair(Matching *matching, guint index, guint old_index) {
  matching->pieces[index].old = ha_document_line(matching->document, old_index);
  matching->pieces[index].old_index = old_index;
  matching->taken[old_index] = true;
}

static bool pair_if_same(Matching *matching, guint index, guint old_index) {
  bool same = g_str_equal(matching->pieces[index].text,
                          ha_document_statement(matching->document, old_index)->text);
  if (same)
    pair(matching, index, old_index);
  return same;
}

static void pair_both_ends(Matching *m) {
  while (m->first < MIN(m->old_end, m->new_end) && pair_if_same(m, m->first, m->first))
    m->first++;
  while (m->first < MIN(m->old_end, m->new_end) &&
         pair_if_same(m, m->new_end - 1, m->old_end - 1)) {
    m->old_end--;
    m->new_end--;
  }
}

static const HaLine *parsed(Matching *matching, Piece *piece) {
  if (!piece->parsed)
    piece->parsed = ha_line_parse(matching->document->store->arena, piece->text,
                                  strlen(piece->text), matching->tokens);
  return piece->parsed;
}

/* Of several with one text or name, the first old goes with the first new. */
static void pair_by_key(Matching *m, bool by_name) {
  g_autoptr(GHashTable) firsts = g_hash_table_new(g_str_hash, g_str_equal);
  g_autofree gpointer *nexts = g_new(gpointer, m->old_end + 1);
  for (guint i = m->old_end; i > m->first; i--) {
    const HaStatement *old = ha_document_statement(m->document, i - 1);
    const char *key = by_name ? old->name : old->text;
    if (m->taken[i - 1] || !key || !*key)
      continue;
    nexts[i] = g_hash_table_lookup(firsts, key);
    g_hash_table_insert(firsts, (gpointer)key, GUINT_TO_POINTER(i));
  }
  for (guint i = m->first; i < m->new_end; i++) {
    Piece *piece = &m->pieces[i];
    if (piece->old)
      continue;
    const char *key = by_name ? parsed(m, piece)->statement.name : piece->text;
    guint found = key ? GPOINTER_TO_UINT(g_hash_table_lookup(firsts, key)) : 0;
    if (!found)
      continue;
    g_hash_table_insert(firsts, (gpointer)key, nexts[found]);
    pair(m, i, found - 1);
  }
}

/* What is left was edited in place, if it follows the same statement as before. */
static void pair_by_place(Matching *m) {
  for (guint i = m->first, next = m->first; i < m->new_end; i++) {
    if (!m->pieces[i].old && next < m->old_end && !m->taken[next])
      pair(m, i, next);
    if (m->pieces[i].old)
      next = m->pieces[i].old_index + 1;
  }
}

static void inherit_ids(HaStatement *statement, const HaStatement *old) {
  HaBondLine *bonds = (HaBondLine *)statement->bonds;
  guint count = statement->n_bonds, old_count = old->n_bonds;
  statement->id = old->id;
  while (count && old_count && ha_same_end(&bonds[count - 1].to, &old->bonds[old_count - 1].to))
    bonds[--count].id = old->bonds[--old_count].id;
  for (guint i = 0; i < MIN(count, old_count); i++)
    bonds[i].id = old->bonds[i].id;
}

/* The old line itself, if it will do. */
static const HaLine *line_for(Matching *matching, Piece *piece, bool unread) {
  const HaLine *old = piece->old;
  if (old && old->unread == unread && g_str_equal(old->statement.text, piece->text))
    return old;
  HaLine *line = (HaLine *)parsed(matching, piece);
  if (unread)
    ha_line_leave_unread(line);
  if (old)
    inherit_ids(&line->statement, &old->statement);
  line->ending = piece->ending;
  ha_document_identify(matching->document, line);
  return line;
}

static GPtrArray *build_lines(Matching *matching) {
  HaDocument *document = matching->document;
  GPtrArray *lines = g_ptr_array_sized_new(matching->n_pieces);
  g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(HaId));
  bool too_new = false;
  for (guint i = 0; i < matching->n_pieces; i++) {
    Piece *piece = &matching->pieces[i];
    const HaLine *line = line_for(matching, piece, too_new);
    too_new |= line->too_new;
    HaId scope = ha_document_follow_scope(open, &line->statement);
    const char *ending = ha_document_ending(document, line, i + 1 == matching->n_pieces);
    if (scope != line->statement.scope || !g_str_equal(ending, piece->ending)) {
      HaLine *copy = ha_arena_copy(document->store->arena, line, sizeof *line);
      copy->statement.scope = scope;
      copy->ending = piece->ending;
      line = copy;
    }
    g_ptr_array_add(lines, (gpointer)line);
  }
  return lines;
}

/* Lines come and go at `seam`, an old index, so that those after it stay where they are. */
static void exchange_lines(HaDocument *document, const GPtrArray *lines, guint seam) {
  while (document->lines->len > lines->len) {
    seam--;
    ha_history_exchange(document, seam, ha_document_line(document, seam), NULL);
  }
  for (; document->lines->len < lines->len; seam++)
    ha_history_exchange(document, seam, NULL, lines->pdata[seam]);
  for (guint i = 0; i < lines->len; i++)
    if (ha_document_line(document, i) != lines->pdata[i])
      ha_history_exchange(document, i, ha_document_line(document, i), lines->pdata[i]);
}

void ha_edit_set_text(HaDocument *document, const char *text) {
  g_return_if_fail(g_utf8_validate(text, -1, NULL));
  g_autoptr(HaArena) scratch = ha_arena_new();
  g_autoptr(GArray) pieces = split(scratch, text);
  g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(HaToken));
  g_autofree bool *taken = g_new0(bool, document->lines->len + 1);
  Matching matching = {.document = document,
                       .tokens = tokens,
                       .pieces = (Piece *)pieces->data,
                       .n_pieces = pieces->len,
                       .taken = taken,
                       .old_end = document->lines->len,
                       .new_end = pieces->len};
  pair_both_ends(&matching);
  pair_by_key(&matching, false);
  pair_by_key(&matching, true);
  pair_by_place(&matching);
  g_autoptr(GPtrArray) lines = build_lines(&matching);
  ha_edit_begin(document, C_("edit", "Typing"), 0);
  exchange_lines(document, lines, matching.old_end);
  ha_edit_end(document);
}
