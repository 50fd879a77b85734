/* Deleting any number of statements and bonds in a few passes over the document. */
#include "model/edit.h"

#include "base/i18n.h"
#include "model/gap.h"
#include "model/splice.h"

typedef struct {
  const HaDocument *before; /* names are resolved in the document as it was */
  GHashTable *doomed;       /* of ids */
  GHashTable *vanishing;    /* of the statements that names lead to, where none of a name stays */
} Deletion;

static bool is_doomed(const Deletion *deletion, HaId id) {
  return g_hash_table_contains(deletion->doomed, GUINT_TO_POINTER(id));
}

static void doom(Deletion *deletion, HaId id) {
  g_hash_table_add(deletion->doomed, GUINT_TO_POINTER(id));
}

static void find_vanishing(Deletion *deletion) {
  const HaDocument *document = deletion->before;
  for (guint i = 0; i < document->lines->len; i++) {
    const HaStatement *statement = ha_document_statement(document, i);
    if (!statement->name || statement->kind == HA_STATEMENT_COMPONENT)
      continue;
    const HaStatement *first = ha_document_find(document, statement->scope, statement->name);
    if (!is_doomed(deletion, statement->id))
      g_hash_table_remove(deletion->vanishing, first);
    else if (first == statement)
      g_hash_table_add(deletion->vanishing, (gpointer)first);
  }
}

/* `words` ends with NULL. */
static bool path_vanishes(const Deletion *deletion, HaId scope, const char *const *words) {
  for (; *words; words++) {
    const HaStatement *named = ha_document_find(deletion->before, scope, *words);
    if (g_hash_table_contains(deletion->vanishing, named))
      return true;
    const HaStatement *component =
        named && named->type ? ha_document_find_component(deletion->before, named->type) : NULL;
    if (!component)
      break;
    scope = component->id;
  }
  return false;
}

static bool bond_goes(const HaBondLine *bond, HaId scope, gconstpointer deletion) {
  return is_doomed(deletion, bond->id) ||
         path_vanishes(deletion, scope, (const char *[]){bond->from.name, bond->from.port, NULL}) ||
         path_vanishes(deletion, scope, (const char *[]){bond->to.name, bond->to.port, NULL});
}

static void unplot(HaDocument *document, const Deletion *deletion, const HaStatement *plot) {
  for (guint i = plot->n_arguments; i--;) {
    const HaSyntax *value = plot->arguments[i].value;
    if (value->kind != HA_SYNTAX_NAME)
      continue;
    g_auto(GStrv) words = g_strsplit(value->text, ".", -1);
    if (path_vanishes(deletion, plot->scope, (const char *const *)words) &&
        ha_splice_unplot(document, ha_line_of(ha_document_get(document, plot->id)), i))
      return;
  }
}

/* Without an `end` there is no telling where the body stops, so only the head goes. */
static void doom_body(Deletion *deletion, guint head) {
  const HaDocument *document = deletion->before;
  g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(HaId));
  guint end = head;
  do
    ha_document_follow_scope(open, ha_document_statement(document, end++));
  while (open->len && end < document->lines->len);
  while (!open->len && --end > head)
    doom(deletion, ha_document_statement(document, end)->id);
}

void ha_edit_delete_all(HaDocument *document, const HaId *ids, guint count) {
  g_autoptr(HaDocument) before = ha_document_snapshot(document);
  g_autoptr(GHashTable) doomed = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) vanishing = g_hash_table_new(NULL, NULL);
  Deletion deletion = {before, doomed, vanishing};
  for (guint i = 0; i < count; i++)
    doom(&deletion, ids[i]);
  find_vanishing(&deletion);
  ha_edit_begin(document, C_("edit", "Delete"), 0);
  for (guint i = 0; i < before->lines->len; i++) {
    const HaStatement *statement = ha_document_statement(before, i);
    if (statement->kind == HA_STATEMENT_PLOT)
      unplot(document, &deletion, statement);
    else if (statement->kind == HA_STATEMENT_COMPONENT && is_doomed(&deletion, statement->id))
      doom_body(&deletion, i);
  }
  /* Backwards, since lines come and go only at the index and after it. */
  HaGap gap = ha_gap_open(document);
  for (guint i = document->lines->len; i--;) {
    ha_gap_move(&gap, i + 1);
    const HaLine *line = ha_document_line(document, i);
    if (is_doomed(&deletion, line->statement.id))
      ha_history_exchange(document, i, line, NULL);
    else
      ha_splice_remove_bonds(document, i, bond_goes, &deletion);
  }
  ha_gap_close(&gap);
  ha_splice_follow_structure(document);
  ha_edit_end(document);
}

void ha_edit_delete(HaDocument *document, HaId id) {
  ha_edit_delete_all(document, &id, 1);
}
