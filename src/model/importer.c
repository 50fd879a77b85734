#include "model/importer.h"

#include "model/passage.h"
#include "model/splice.h"

/* No model runs with components nested deeper. */
enum { MOST_DEPTH = 64 };

struct HaImporter {
  HaDocument *target;
  const HaLibrary *source;
  HaLibrary *present;        /* what the target could use to begin with */
  GHashTable *in_use;        /* the names that already mean a component there */
  GHashTable *names;         /* from a source's component to its name in the target */
  GHashTable *twins;         /* from a source's component to the last one found alike */
  GHashTable *copies;        /* the names given to copies */
  GPtrArray *waiting;        /* components that are named, and yet to be copied */
  const HaComponent *copied; /* the one at hand */
  const HaComponent *forced; /* is copied even if the target has it; copies then go last */
};

HaImporter *ha_importer_new(HaDocument *target, const HaLibrary *source) {
  HaImporter *importer = g_new(HaImporter, 1);
  *importer = (HaImporter){.target = target,
                           .source = source,
                           .present = ha_library_new(target, NULL),
                           .in_use = g_hash_table_new(g_str_hash, g_str_equal),
                           .names = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                           .twins = g_hash_table_new(NULL, NULL),
                           .copies = g_hash_table_new(g_str_hash, g_str_equal),
                           .waiting = g_ptr_array_new()};
  for (guint i = 0; i < ha_document_n_statements(target); i++)
    if (ha_document_statement(target, i)->type)
      g_hash_table_add(importer->in_use, (gpointer)ha_document_statement(target, i)->type);
  return importer;
}

void ha_importer_free(HaImporter *importer) {
  ha_library_free(importer->present);
  g_hash_table_unref(importer->in_use);
  g_hash_table_unref(importer->names);
  g_hash_table_unref(importer->twins);
  g_hash_table_unref(importer->copies);
  g_ptr_array_unref(importer->waiting);
  g_free(importer);
}

/* Steps over comments; NULL after the last. */
static const HaStatement *next_in_body(const HaComponent *component, guint *index) {
  while (*index < component->n_body && component->body[*index]->kind == HA_STATEMENT_BLANK)
    ++*index;
  return *index < component->n_body ? component->body[(*index)++] : NULL;
}

static bool are_alike(HaImporter *importer, const HaComponent *ours, const HaComponent *theirs,
                      guint depth) {
  if (!ours || !theirs)
    return ours == theirs;
  if (ours->statement == theirs->statement || g_hash_table_lookup(importer->twins, ours) == theirs)
    return true;
  if (depth > MOST_DEPTH || !ha_say_the_same(ours->statement, theirs->statement))
    return false;
  for (guint i = 0, k = 0;;) {
    const HaStatement *a = next_in_body(ours, &i), *b = next_in_body(theirs, &k);
    if (!a && !b)
      break;
    if (!a || !b || !ha_say_the_same(a, b))
      return false;
    if (a->type && !are_alike(importer, ha_library_find_from(importer->source, ours, a->type),
                              ha_library_find_from(importer->present, theirs, b->type), depth + 1))
      return false;
  }
  g_hash_table_insert(importer->twins, (gpointer)ours, (gpointer)theirs);
  return true;
}

/* Says whether the component can go by this name, and if so whether it must be copied for that. */
static bool suits(HaImporter *importer, const HaComponent *component, const char *name,
                  bool *needs_copy) {
  if (g_hash_table_contains(importer->copies, name))
    return false;
  const HaComponent *rival = ha_library_find(importer->present, name);
  *needs_copy = component == importer->forced || !are_alike(importer, component, rival, 0);
  /* A built-in component may be hidden, as long as nothing uses it. */
  return !*needs_copy || !rival ||
         (rival->source == HA_COMPONENT_BUILT_IN && !g_hash_table_contains(importer->in_use, name));
}

static const char *name_component(HaImporter *importer, const HaComponent *component) {
  char *name = component ? g_hash_table_lookup(importer->names, component) : NULL;
  if (name || !component)
    return name;
  bool needs_copy = false;
  name = g_strdup(component->name);
  for (guint number = 2; !suits(importer, component, name, &needs_copy); number++) {
    g_free(name);
    name = g_strdup_printf("%s_%u", component->name, number);
  }
  g_hash_table_insert(importer->names, (gpointer)component, name);
  g_hash_table_add(needs_copy ? importer->copies : importer->in_use, name);
  if (needs_copy)
    g_ptr_array_add(importer->waiting, (gpointer)component);
  return name;
}

static char *rename_types(const HaMention *mention, gpointer data) {
  HaImporter *importer = data;
  const HaComponent *copied = importer->copied;
  if (mention->role == HA_MENTION_TYPE)
    return g_strdup(
        name_component(importer, ha_library_find_from(importer->source, copied, mention->path)));
  bool names_it =
      mention->role == HA_MENTION_DECLARATION && mention->statement == copied->statement;
  return names_it ? g_strdup(name_component(importer, copied)) : NULL;
}

static void append_component(HaDocument *target, const char *head, const GPtrArray *body) {
  HaId id = ha_splice_insert(target, target->lines->len, HA_NO_ID, ha_splice_parse(target, head));
  for (guint i = 0; i < body->len; i++)
    ha_splice_insert(target, target->lines->len, id, ha_splice_parse(target, body->pdata[i]));
}

static void copy_component(HaImporter *importer, const HaComponent *component) {
  importer->copied = component;
  g_autofree char *head = ha_reword(component->statement, rename_types, importer, (HaOffset){0, 0});
  g_autoptr(GPtrArray) body = g_ptr_array_new_with_free_func(g_free);
  const char *end = "end";
  for (guint i = 0; i < component->n_body; i++) {
    const HaStatement *statement = component->body[i];
    if (statement->kind == HA_STATEMENT_END)
      end = statement->text;
    else if (statement->kind != HA_STATEMENT_COMPONENT)
      g_ptr_array_add(body, ha_reword(statement, rename_types, importer, (HaOffset){0, 0}));
  }
  g_ptr_array_add(body, g_strdup(end));
  if (importer->forced)
    append_component(importer->target, head, body);
  else
    ha_passage_insert_component(importer->target, head, body);
}

const char *ha_importer_bring(HaImporter *importer, const HaComponent *component) {
  const char *name = name_component(importer, component);
  for (guint i = 0; i < importer->waiting->len; i++)
    copy_component(importer, importer->waiting->pdata[i]);
  g_ptr_array_set_size(importer->waiting, 0);
  return name;
}

const char *ha_importer_append_copy(HaImporter *importer, const HaComponent *component) {
  importer->forced = component;
  return ha_importer_bring(importer, component);
}
