#include "model/document-private.h"

#include "base/i18n.h"

#include <string.h>

enum { MOST_FAULTS_LISTED = 1000 };

G_DEFINE_QUARK(ha_document_error, ha_document_error)

typedef struct {
  guint index; /* of the statement, from 1; 0 if the id is not in use */
  guint bond;  /* within it, from 1; 0 for the statement itself */
} Place;

struct HaPlaces {
  guint n_ids;
  Place *by_id;
  int *first_lines; /* by index */
};

/* The statements in these may have been edited since, but keep their id, scope and name. */
struct HaNames {
  GHashTable *declarations; /* a set of statements */
  GHashTable *components;   /* from name to statement */
};

static HaStore *store_new(HaStore *parent) {
  HaStore *store = g_atomic_rc_box_new(HaStore);
  *store = (HaStore){ha_arena_new(), parent ? g_atomic_rc_box_acquire(parent) : NULL};
  return store;
}

static void store_clear(gpointer data) {
  HaStore *store = data;
  ha_arena_free(store->arena);
  if (store->parent)
    g_atomic_rc_box_release_full(store->parent, store_clear);
}

static void places_free(HaPlaces *places) {
  g_free(places->by_id);
  g_free(places->first_lines);
  g_free(places);
}

static void names_free(HaNames *names) {
  g_hash_table_unref(names->declarations);
  g_hash_table_unref(names->components);
  g_free(names);
}

HaDocument *ha_document_new_empty(const char *path) {
  HaDocument *document = g_new(HaDocument, 1);
  *document = (HaDocument){.store = store_new(NULL),
                           .lines = g_ptr_array_new(),
                           .path = g_strdup(path),
                           .newline = "\n",
                           .history = ha_history_new()};
  return document;
}

HaDocument *ha_document_snapshot(const HaDocument *document) {
  HaDocument *copy = g_new(HaDocument, 1);
  *copy = (HaDocument){.store = store_new(document->store),
                       .lines = g_ptr_array_copy(document->lines, NULL, NULL),
                       .last_id = document->last_id,
                       .path = g_strdup(document->path),
                       .has_bom = document->has_bom,
                       .newline = document->newline,
                       .history = ha_history_new()};
  return copy;
}

void ha_document_free(HaDocument *document) {
  if (!document)
    return;
  ha_history_free(document->history);
  g_clear_pointer(&document->places, places_free);
  g_clear_pointer(&document->names, names_free);
  g_ptr_array_unref(document->lines);
  g_atomic_rc_box_release_full(document->store, store_clear);
  g_free(document->path);
  g_free(document);
}

const char *ha_document_path(const HaDocument *document) {
  return document->path;
}

guint ha_document_n_statements(const HaDocument *document) {
  return document->lines->len;
}

const HaStatement *ha_document_statement(const HaDocument *document, guint index) {
  g_assert(index < document->lines->len);
  return &ha_document_line(document, index)->statement;
}

static HaPlaces *places_new(const HaDocument *document) {
  HaPlaces *places = g_new(HaPlaces, 1);
  places->n_ids = document->last_id + 1;
  places->by_id = g_new0(Place, places->n_ids);
  places->first_lines = g_new(int, document->lines->len);
  int number = 1;
  for (guint i = 0; i < document->lines->len; i++) {
    const HaLine *line = ha_document_line(document, i);
    places->by_id[line->statement.id] = (Place){i + 1, 0};
    for (guint k = 0; k < line->statement.n_bonds; k++)
      places->by_id[line->statement.bonds[k].id] = (Place){i + 1, k + 1};
    places->first_lines[i] = number;
    number += 1 + line->n_breaks;
  }
  return places;
}

static Place place_of(const HaDocument *document, HaId id) {
  HaPlaces **places = &((HaDocument *)document)->places;
  if (g_once_init_enter(places))
    g_once_init_leave(places, places_new(document));
  return id < (*places)->n_ids ? (*places)->by_id[id] : (Place){0};
}

static guint hash_declaration(gconstpointer key) {
  const HaStatement *statement = key;
  return g_str_hash(statement->name) * 31 + statement->scope;
}

static gboolean same_declaration(gconstpointer first, gconstpointer second) {
  const HaStatement *a = first, *b = second;
  return a->scope == b->scope && g_str_equal(a->name, b->name);
}

static HaNames *names_new(const HaDocument *document) {
  HaNames *names = g_new(HaNames, 1);
  names->declarations = g_hash_table_new(hash_declaration, same_declaration);
  names->components = g_hash_table_new(g_str_hash, g_str_equal);
  /* Backwards, so that the first of two with one name stays. */
  for (guint i = document->lines->len; i--;) {
    const HaStatement *statement = ha_document_statement(document, i);
    if (statement->kind == HA_STATEMENT_COMPONENT)
      g_hash_table_insert(names->components, (gpointer)statement->name, (gpointer)statement);
    else if (statement->name)
      g_hash_table_add(names->declarations, (gpointer)statement);
  }
  return names;
}

static const HaNames *names_of(const HaDocument *document) {
  HaNames **names = &((HaDocument *)document)->names;
  if (g_once_init_enter(names))
    g_once_init_leave(names, names_new(document));
  return *names;
}

guint ha_document_index(const HaDocument *document, HaId id) {
  Place place = place_of(document, id);
  g_assert(place.index);
  return place.index - 1;
}

const HaStatement *ha_document_get(const HaDocument *document, HaId id) {
  Place place = place_of(document, id);
  return place.index && !place.bond ? ha_document_statement(document, place.index - 1) : NULL;
}

const HaBondLine *ha_document_get_bond(const HaDocument *document, HaId id,
                                       const HaStatement **statement) {
  Place place = place_of(document, id);
  const HaStatement *holder = place.bond ? ha_document_statement(document, place.index - 1) : NULL;
  if (statement)
    *statement = holder;
  return holder ? &holder->bonds[place.bond - 1] : NULL;
}

const HaStatement *ha_document_find(const HaDocument *document, HaId scope, const char *name) {
  HaStatement key = {.scope = scope, .name = name};
  const HaStatement *found = g_hash_table_lookup(names_of(document)->declarations, &key);
  return found ? ha_document_get(document, found->id) : NULL;
}

const HaStatement *ha_document_find_component(const HaDocument *document, const char *name) {
  const HaStatement *found = g_hash_table_lookup(names_of(document)->components, name);
  return found ? ha_document_get(document, found->id) : NULL;
}

const HaStatement *ha_document_find_kind(const HaDocument *document, HaId scope,
                                         HaStatementKind kind) {
  for (guint i = 0; i < document->lines->len; i++) {
    const HaStatement *statement = ha_document_statement(document, i);
    if (statement->kind == kind && statement->scope == scope)
      return statement;
  }
  return NULL;
}

const HaArgument *ha_statement_argument(const HaStatement *statement, const char *key) {
  for (guint i = 0; i < statement->n_arguments; i++)
    if (!g_strcmp0(statement->arguments[i].key, key))
      return &statement->arguments[i];
  return NULL;
}

static bool declare_alike(const HaLine *before, const HaLine *after) {
  if (!before || !after)
    return !(before && before->statement.name) && !(after && after->statement.name);
  const HaStatement *a = &before->statement, *b = &after->statement;
  return a->id == b->id && a->kind == b->kind && a->scope == b->scope &&
         !g_strcmp0(a->name, b->name);
}

void ha_document_exchange(HaDocument *document, guint index, const HaLine *before,
                          const HaLine *after) {
  /* A move or a new value, the edits that come many to the second, keep both indexes. */
  if (!declare_alike(before, after))
    g_clear_pointer(&document->names, names_free);
  if (!before || !after || before->statement.id != after->statement.id ||
      before->n_breaks != after->n_breaks || before->statement.n_bonds || after->statement.n_bonds)
    g_clear_pointer(&document->places, places_free);
  if (!before)
    g_ptr_array_insert(document->lines, index, (gpointer)after);
  else if (!after)
    g_ptr_array_remove_index(document->lines, index);
  else
    document->lines->pdata[index] = (gpointer)after;
}

void ha_document_identify(HaDocument *document, HaLine *line) {
  if (line->statement.id == HA_NO_ID)
    line->statement.id = ++document->last_id;
  HaBondLine *bonds = (HaBondLine *)line->statement.bonds;
  for (guint i = 0; i < line->statement.n_bonds; i++)
    if (bonds[i].id == HA_NO_ID)
      bonds[i].id = ++document->last_id;
}

HaId ha_document_follow_scope(GArray *open, const HaStatement *statement) {
  HaId scope = open->len ? g_array_index(open, HaId, open->len - 1) : HA_NO_ID;
  if (statement->kind == HA_STATEMENT_COMPONENT)
    g_array_append_val(open, statement->id);
  else if (statement->kind == HA_STATEMENT_END && open->len)
    g_array_set_size(open, open->len - 1);
  return scope;
}

HaPosition ha_document_position(const HaDocument *document, const HaStatement *statement,
                                guint offset) {
  Place place = place_of(document, statement->id);
  if (!place.index)
    return (HaPosition){0};
  HaPosition position = {NULL, document->places->first_lines[place.index - 1], 1};
  for (const char *at = statement->text; *at && at < statement->text + offset;
       at = g_utf8_next_char(at)) {
    bool breaks = *at == '\n' || (*at == '\r' && at[1] != '\n');
    position.line += breaks;
    position.column = breaks ? 1 : position.column + 1;
  }
  return position;
}

static HaDiagnostic *report(const HaDocument *document, const HaStatement *statement, guint offset,
                            const char *message, HaDiagnostics *diagnostics) {
  HaDiagnostic *diagnostic =
      ha_diagnostics_add(diagnostics, HA_SEVERITY_ERROR,
                         ha_document_position(document, statement, offset), "%s", message);
  ha_diagnostic_concern(diagnostic, statement->scope ? NULL : statement->name, statement->id);
  return diagnostic;
}

static void report_fault(const HaDocument *document, const HaStatement *statement,
                         const HaSyntaxError *error, HaDiagnostics *diagnostics) {
  g_autofree char *message =
      /* Translators: a name, then a sentence on what is wrong with its declaration. */
      statement->name ? g_strdup_printf(_("In “%s”: %s"), statement->name, error->message)
                      : g_strdup(error->message);
  HaDiagnostic *diagnostic = report(document, statement, error->start, message, diagnostics);
  if (!error->replacement)
    return;
  g_autofree char *label = g_strdup_printf(_("Write “%s”"), error->replacement);
  g_autofree char *mended = g_strdup_printf("%.*s%s%s", (int)error->start, statement->text,
                                            error->replacement, statement->text + error->end);
  ha_diagnostic_offer(diagnostic, HA_FIX_REPLACE_TEXT, statement->id, label, statement->text,
                      mended);
}

void ha_document_report(const HaDocument *document, HaDiagnostics *diagnostics) {
  g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(HaId));
  const guint n_before = diagnostics->len;
  for (guint i = 0; i < document->lines->len; i++) {
    const HaLine *line = ha_document_line(document, i);
    const HaStatement *statement = &line->statement;
    if (line->faults && diagnostics->len - n_before >= MOST_FAULTS_LISTED) {
      report(document, statement, line->code.start,
             _("There are more faults from here on, too many to list. Check that this is a model "
               "file."),
             diagnostics);
      return;
    }
    for (const HaFault *fault = line->faults; fault; fault = fault->next)
      report_fault(document, statement, &fault->error, diagnostics);
    if (line->too_new)
      return;
    if (!ha_document_follow_scope(open, statement) && statement->kind == HA_STATEMENT_END)
      report(document, statement, line->code.start,
             _("This “end” closes no component. Remove it, or add the “component” line."),
             diagnostics);
  }
  for (guint i = 0; i < open->len; i++) {
    const HaStatement *component = ha_document_get(document, g_array_index(open, HaId, i));
    g_autofree char *message = g_strdup_printf(
        _("The component “%s” has no end. Add a line “end” after its last statement."),
        component->name);
    report(document, component, component->name_start, message, diagnostics);
  }
}
