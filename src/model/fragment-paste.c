/* Model text, added to a scope under names that are free. */
#include "base/i18n.h"
#include "model/fmu-block.h"
#include "model/importer.h"
#include "model/passage.h"
#include "model/rework.h"

#include <string.h>

typedef struct {
  HaDocument *document;
  HaId scope;
  const HaDocument *fragment;
  const HaLibrary *library; /* the fragment's */
  GPtrArray *statements;    /* of the fragment, that are wanted here */
  GHashTable *shared;       /* a set of names */
  GHashTable *new_names;
  HaImporter *importer;
} Paster;

static bool is_wanted(const Paster *paster, const HaStatement *statement) {
  switch (statement->kind) {
  case HA_STATEMENT_VERSION:
  case HA_STATEMENT_COMPONENT:
  case HA_STATEMENT_END:
    return false;
  case HA_STATEMENT_USE: /* what it brings is copied, if it can be read */
    return !paster->scope && !ha_library_is_complete(paster->library);
  case HA_STATEMENT_TITLE:
  case HA_STATEMENT_SIMULATE:
    return !paster->scope && !ha_document_find_kind(paster->document, HA_NO_ID, statement->kind);
  case HA_STATEMENT_PLOT:
    return !paster->scope;
  default:
    return true;
  }
}

/* Any two words read as an instance, so one of an unknown component proves nothing. */
static bool check_fragment(const Paster *paster, GError **error) {
  bool is_model = false;
  for (guint i = 0; i < ha_document_n_statements(paster->fragment); i++) {
    const HaStatement *statement = ha_document_statement(paster->fragment, i);
    if (ha_line_of(statement)->too_new)
      return ha_refuse(error, _("That text is from a newer version of Halfarrow."));
    if (statement->type)
      is_model |= ha_statement_fmu(statement) ||
                  ha_library_find(paster->library, statement->type) ||
                  ha_document_find_component(paster->document, statement->type);
    else
      is_model |=
          ha_statement_takes_position(statement) || statement->n_bonds || statement->n_arguments;
  }
  return is_model || ha_refuse(error, _("That text is no part of a model."));
}

static bool exists_alike(const Paster *paster, const HaStatement *statement) {
  if (statement->kind != HA_STATEMENT_PARAM &&
      (!ha_statement_is_signal(statement) || statement->placed))
    return false;
  const HaStatement *head = ha_document_get(paster->document, paster->scope);
  const HaArgument *parameter = head ? ha_statement_argument(head, statement->name) : NULL;
  const HaStatement *present = ha_document_find(paster->document, paster->scope, statement->name);
  if (parameter) {
    g_autofree char *text = ha_parameter_as_statement(parameter);
    present = &ha_splice_parse(paster->document, text)->statement;
  }
  if (!present)
    return false;
  return ha_say_the_same(statement, present);
}

static bool are_same_relations(const GPtrArray *ours, const GPtrArray *theirs) {
  if (!ours || !theirs || ours->len != theirs->len)
    return ours == theirs;
  for (guint i = 0; i < ours->len; i++)
    if (!ha_say_the_same(ours->pdata[i], theirs->pdata[i]))
      return false;
  return true;
}

static void note_user(GHashTable *users, const HaStatement *statement, const char *user) {
  g_autoptr(GArray) mentions = ha_mentions_in(statement);
  for (guint i = 0; i < mentions->len; i++)
    ha_lists_add(users, g_array_index(mentions, HaMention, i).head, user);
}

/* The same words mean the same only if nothing that they name has to be renamed. */
static void find_shared(Paster *paster) {
  g_autoptr(GHashTable) ours = ha_relations_by_owner(paster->fragment, HA_NO_ID);
  g_autoptr(GHashTable) theirs = ha_relations_by_owner(paster->document, paster->scope);
  g_autoptr(GHashTable) users = ha_lists_new();
  g_autoptr(GPtrArray) apart = g_ptr_array_new();
  for (guint i = 0; i < paster->statements->len; i++) {
    const HaStatement *statement = paster->statements->pdata[i];
    const char *name = statement->name;
    if (!name || !ha_is_taken(paster->document, paster->scope, name))
      continue;
    const GPtrArray *relations = g_hash_table_lookup(ours, name);
    if (!exists_alike(paster, statement) ||
        !are_same_relations(relations, g_hash_table_lookup(theirs, name))) {
      g_ptr_array_add(apart, (gpointer)name);
      continue;
    }
    g_hash_table_add(paster->shared, (gpointer)name);
    note_user(users, statement, name);
    for (guint k = 0; relations && k < relations->len; k++)
      note_user(users, relations->pdata[k], name);
  }
  for (guint i = 0; i < apart->len; i++) {
    const GPtrArray *names = g_hash_table_lookup(users, apart->pdata[i]);
    for (guint k = 0; names && k < names->len; k++)
      if (g_hash_table_remove(paster->shared, names->pdata[k]))
        g_ptr_array_add(apart, names->pdata[k]);
  }
}

static void choose_names(Paster *paster, HaNamer *namer) {
  for (guint i = 0; i < paster->statements->len; i++) {
    g_autoptr(GArray) mentions = ha_mentions_in(paster->statements->pdata[i]);
    for (guint k = 0; k < mentions->len; k++)
      ha_namer_avoid(namer, g_array_index(mentions, HaMention, k).head);
  }
  for (guint i = 0; i < paster->statements->len; i++) {
    const char *name = ((const HaStatement *)paster->statements->pdata[i])->name;
    if (name && !g_hash_table_contains(paster->shared, name) &&
        ha_is_taken(paster->document, paster->scope, name))
      g_hash_table_insert(paster->new_names, (gpointer)name, (gpointer)ha_namer_vary(namer, name));
  }
}

static char *follow_names(const HaMention *mention, gpointer data) {
  Paster *paster = data;
  if (mention->role == HA_MENTION_TYPE)
    return g_strdup(
        ha_importer_bring(paster->importer, ha_library_find(paster->library, mention->path)));
  const char *name = g_hash_table_lookup(paster->new_names, mention->head);
  return name ? g_strconcat(name, mention->rest, NULL) : NULL;
}

/* Such as those that a cut left behind: twice over, an equation is a fault and a rule acts twice.
 */
static void drop_repeated_relations(const Paster *paster, GPtrArray *texts) {
  g_autoptr(GHashTable) present = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < ha_document_n_statements(paster->document); i++) {
    const HaStatement *statement = ha_document_statement(paster->document, i);
    if (statement->scope == paster->scope && ha_statement_is_relation(statement))
      g_hash_table_add(present, ha_statement_gist(statement));
  }
  for (guint i = g_hash_table_size(present) ? texts->len : 0; i--;) {
    g_autofree char *gist =
        ha_statement_gist(&ha_splice_parse(paster->document, texts->pdata[i])->statement);
    if (g_hash_table_contains(present, gist))
      g_ptr_array_remove_index(texts, i);
  }
}

static GArray *add_all(Paster *paster, HaOffset shift) {
  g_autoptr(GPtrArray) components = ha_library_list(paster->library);
  for (guint i = 0; i < components->len; i++)
    if (((const HaComponent *)components->pdata[i])->source == HA_COMPONENT_OWN)
      ha_importer_bring(paster->importer, components->pdata[i]);
  g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < paster->statements->len; i++) {
    const HaStatement *statement = paster->statements->pdata[i];
    if (!statement->name || !g_hash_table_contains(paster->shared, statement->name))
      g_ptr_array_add(texts, ha_reword(statement, follow_names, paster, shift));
  }
  drop_repeated_relations(paster, texts);
  return ha_passage_insert(paster->document, paster->scope, texts);
}

GArray *ha_edit_paste(HaDocument *document, HaId scope, const char *text, double x, double y,
                      GError **error) {
  g_autoptr(HaDocument) fragment = ha_document_read(text, strlen(text), ha_document_path(document));
  g_autoptr(HaLibrary) library = ha_library_new(fragment, NULL);
  g_autoptr(GPtrArray) statements = g_ptr_array_new();
  g_autoptr(GHashTable) shared = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) new_names = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(HaImporter) importer = ha_importer_new(document, library);
  Paster paster = {document, scope, fragment, library, statements, shared, new_names, importer};
  if (!check_fragment(&paster, error))
    return NULL;
  for (guint i = 0; i < ha_document_n_statements(fragment); i++) {
    const HaStatement *statement = ha_document_statement(fragment, i);
    if (!statement->scope && is_wanted(&paster, statement))
      g_ptr_array_add(statements, (gpointer)statement);
  }
  find_shared(&paster);
  g_autoptr(HaNamer) namer = ha_namer_new(document, scope);
  choose_names(&paster, namer);
  ha_edit_begin(document, C_("edit", "Paste"), 0);
  GArray *ids = add_all(&paster, ha_shift_to(statements, x, y));
  ha_edit_end(document);
  return ids;
}

GArray *ha_edit_duplicate(HaDocument *document, const HaId *ids, guint count, double dx, double dy,
                          GError **error) {
  g_autoptr(GPtrArray) selection = ha_declarations_among(document, ids, count);
  if (!selection->len) {
    ha_refuse(error, _("Select the elements to duplicate."));
    return NULL;
  }
  g_autofree char *text = ha_fragment_write(document, ids, count);
  HaOffset to_origin = ha_shift_to(selection, 0, 0);
  ha_edit_begin(document, C_("edit", "Duplicate"), 0);
  GArray *added = ha_edit_paste(document, ((const HaStatement *)selection->pdata[0])->scope, text,
                                dx - to_origin.x, dy - to_origin.y, error);
  ha_edit_end(document);
  return added;
}
