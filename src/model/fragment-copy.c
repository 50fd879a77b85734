/* A selection as a model of its own. */
#include "model/importer.h"
#include "model/passage.h"
#include "model/rework.h"

#include <string.h>

typedef struct {
  const HaDocument *document;
  HaId scope;
  GHashTable *selected; /* sets of statements */
  GHashTable *included;
  GPtrArray *unread;     /* included statements, whose own needs are yet to be seen to */
  GHashTable *relations; /* from a name to the equations and rules that belong with it */
  const HaLibrary *library;
  HaImporter *importer;
} Copier;

static void include(Copier *copier, const HaStatement *statement) {
  if (g_hash_table_add(copier->included, (gpointer)statement))
    g_ptr_array_add(copier->unread, (gpointer)statement);
}

static void include_needs(Copier *copier, const HaStatement *statement) {
  g_autoptr(GArray) mentions = ha_mentions_in(statement);
  for (guint i = 0; i < mentions->len; i++) {
    const HaMention *mention = &g_array_index(mentions, HaMention, i);
    const HaStatement *used = ha_document_find(copier->document, copier->scope, mention->head);
    if (ha_mention_is_use(mention) && used &&
        (used->kind == HA_STATEMENT_PARAM || ha_statement_is_signal(used)))
      include(copier, used);
  }
  const GPtrArray *relations =
      statement->name ? g_hash_table_lookup(copier->relations, statement->name) : NULL;
  for (guint i = 0; relations && i < relations->len; i++)
    include(copier, relations->pdata[i]);
}

static char *bring_type(const HaMention *mention, gpointer data) {
  Copier *copier = data;
  return mention->role == HA_MENTION_TYPE
             ? g_strdup(ha_importer_bring(copier->importer,
                                          ha_library_find(copier->library, mention->path)))
             : NULL;
}

static bool is_selected(const Copier *copier, const HaBondEnd *end) {
  return g_hash_table_contains(copier->selected,
                               ha_document_find(copier->document, copier->scope, end->name));
}

static void write_inner_bonds(const Copier *copier, const HaStatement *statement,
                              GPtrArray *texts) {
  g_autoptr(GArray) inner = g_array_new(FALSE, FALSE, sizeof(HaBondLine));
  for (guint i = 0; i < statement->n_bonds; i++)
    if (is_selected(copier, &statement->bonds[i].from) &&
        is_selected(copier, &statement->bonds[i].to))
      g_array_append_val(inner, statement->bonds[i]);
  if (inner->len == statement->n_bonds)
    g_ptr_array_add(texts, g_strdup(statement->text));
  else
    ha_write_bonds(texts, ha_line_of(statement), inner);
}

/* What only comes along has no position, by which pasting knows that it may be shared. */
static char *write_statement(Copier *copier, const HaStatement *statement) {
  if (!statement->placed || g_hash_table_contains(copier->selected, statement))
    return ha_reword(statement, bring_type, copier, (HaOffset){0, 0});
  return g_strchomp(ha_splice_text(statement->text, &ha_line_of(statement)->position, 1, ""));
}

static void write_statements(Copier *copier, GPtrArray *texts) {
  for (guint i = 0; i < ha_document_n_statements(copier->document); i++) {
    const HaStatement *statement = ha_document_statement(copier->document, i);
    if (g_hash_table_contains(copier->included, statement))
      g_ptr_array_add(texts, write_statement(copier, statement));
    else if (statement->n_bonds && statement->scope == copier->scope)
      write_inner_bonds(copier, statement, texts);
  }
}

/* A copy in which the parameters in a component's head are statements like any other. */
static HaDocument *with_plain_parameters(const HaDocument *document, HaId scope) {
  HaDocument *copy = ha_document_snapshot(document);
  const HaStatement *head = ha_document_get(document, scope);
  guint index = head ? ha_document_index(document, scope) + 1 : 0;
  ha_edit_begin(copy, "", 0);
  for (guint i = 0; head && i < head->n_arguments; i++) {
    g_autofree char *text = ha_parameter_as_statement(&head->arguments[i]);
    ha_splice_insert(copy, index++, scope, ha_splice_parse(copy, text));
  }
  ha_edit_end(copy);
  return copy;
}

/* The copy of a rule must not reset an element that is left behind. */
static void trim_rules(HaDocument *source, HaId scope, GHashTable *selected) {
  ha_edit_begin(source, "", 0);
  for (guint i = 0; i < source->lines->len; i++) {
    const HaStatement *rule = ha_document_statement(source, i);
    if (rule->kind != HA_STATEMENT_WHEN || rule->scope != scope || rule->faulty)
      continue;
    for (guint k = rule->n_arguments; --k > 0;) {
      g_autofree char *head =
          g_strndup(rule->arguments[k].key, strcspn(rule->arguments[k].key, "."));
      const HaStatement *owner = ha_document_find(source, scope, head);
      const HaLine *now = ha_document_line(source, i);
      if (owner && !ha_statement_is_signal(owner) && !g_hash_table_contains(selected, owner) &&
          now->statement.n_arguments > 2)
        ha_splice_remove_argument(source, now, k);
    }
  }
  ha_edit_end(source);
}

static void gather(Copier *copier, const GPtrArray *selection) {
  for (guint i = 0; i < selection->len; i++)
    include(copier, selection->pdata[i]);
  for (guint i = 0; i < copier->unread->len; i++)
    include_needs(copier, copier->unread->pdata[i]);
}

char *ha_fragment_write(const HaDocument *document, const HaId *ids, guint count) {
  g_autoptr(GPtrArray) selection = ha_declarations_among(document, ids, count);
  if (!selection->len)
    return NULL;
  HaId scope = ((const HaStatement *)selection->pdata[0])->scope;
  g_autoptr(HaDocument) source = with_plain_parameters(document, scope);
  g_autoptr(HaDocument) fragment = ha_document_new();
  g_autoptr(HaLibrary) library = ha_library_new(document, NULL);
  g_autoptr(HaImporter) importer = ha_importer_new(fragment, library);
  g_autoptr(GHashTable) selected = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) included = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) unread = g_ptr_array_new();
  for (guint i = 0; i < selection->len; i++)
    g_hash_table_add(selected, selection->pdata[i]);
  trim_rules(source, scope, selected);
  g_autoptr(GHashTable) relations = ha_relations_by_owner(source, scope);
  Copier copier = {source, scope, selected, included, unread, relations, library, importer};
  gather(&copier, selection);

  g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
  ha_edit_begin(fragment, "", 0);
  write_statements(&copier, texts);
  g_array_unref(ha_passage_insert(fragment, HA_NO_ID, texts));
  ha_edit_end(fragment);
  return ha_document_write(fragment);
}
