#include "app/formula-links.h"

#include <string.h>

/* What follows the path of the instance that has been entered; NULL if `path` lies outside it. */
static const char *path_within(HaSession *session, const char *path) {
  const char *scope = ha_session_get_scope_path(session);
  return g_str_has_prefix(path, scope) && path[strlen(scope)] == '.' ? path + strlen(scope) + 1
                                                                     : NULL;
}

/* The statement on the canvas that something is, or lies within. */
static void add_origin(GArray *ids, HaSession *session, const HaOrigin *origin) {
  HaId scope = ha_session_get_scope(session);
  HaId id = scope == HA_NO_ID ? origin->top_id : origin->id;
  if (scope != HA_NO_ID && ha_session_get_scope_path(session)) {
    const char *rest = path_within(session, origin->path);
    g_autofree char *name = rest ? g_strndup(rest, strcspn(rest, ".")) : NULL;
    const HaStatement *statement =
        name ? ha_document_find(ha_session_get_document(session), scope, name) : NULL;
    id = statement ? statement->id : HA_NO_ID;
  }
  if (id != HA_NO_ID)
    g_array_append_val(ids, id);
}

/* The bonds of a component have the same ids in each of its instances. */
static void add_bond(GArray *ids, HaSession *session, const HaGraph *graph, const HaBond *bond) {
  if (ha_session_get_scope_path(session) &&
      !path_within(session, graph->elements[bond->from].origin.path) &&
      !path_within(session, graph->elements[bond->to].origin.path))
    return;
  for (guint i = 0; i < bond->n_ids; i++) {
    const HaStatement *statement = NULL;
    if (ha_document_get_bond(ha_session_get_document(session), bond->ids[i], &statement) &&
        statement->scope == ha_session_get_scope(session))
      g_array_append_val(ids, bond->ids[i]);
  }
}

/* Of the spot's first `count` symbols. */
static void add_spot(GArray *ids, HaSession *session, const HaWorksheet *worksheet,
                     const HaFormulaSpot *spot, guint count) {
  const HaGraph *graph = worksheet->study->graph;
  const guint *symbols = (const guint *)spot->symbols->data;
  g_autoptr(GPtrArray) origins = ha_worksheet_term_origins(worksheet, symbols, count);
  if (spot->origin)
    add_origin(ids, session, spot->origin);
  for (guint i = 0; i < origins->len; i++)
    add_origin(ids, session, origins->pdata[i]);
  for (guint i = 0; i < count; i++) {
    guint bond = ha_worksheet_sense(worksheet, symbols[i])->bond;
    if (bond != HA_NONE)
      add_bond(ids, session, graph, &graph->bonds[bond]);
  }
}

GArray *ha_spot_ids(const HaFormulaSpot *spot, const HaWorksheet *worksheet, HaSession *session) {
  GArray *ids = g_array_new(FALSE, FALSE, sizeof(HaId));
  add_spot(ids, session, worksheet, spot, spot->symbols->len);
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  guint kept = 0;
  for (guint i = 0; i < ids->len; i++)
    if (g_hash_table_add(seen, GUINT_TO_POINTER(g_array_index(ids, HaId, i))))
      g_array_index(ids, HaId, kept++) = g_array_index(ids, HaId, i);
  return g_array_set_size(ids, kept);
}

char *ha_spot_describe(const HaFormulaSpot *spot, const HaWorksheet *worksheet) {
  if (spot->origin)
    return g_strdup(spot->origin->path);
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (guint i = 0; i < spot->symbols->len; i++) {
    const HaExpr *symbol = ha_pool_symbol(worksheet->pool, g_array_index(spot->symbols, guint, i));
    if (!g_ptr_array_find(names, symbol->symbol->name, NULL))
      g_ptr_array_insert(names, 0, (gpointer)symbol->symbol->name);
  }
  return ha_quote_names((const char *const *)names->pdata, names->len);
}

bool *ha_spots_find(const GArray *spots, const HaWorksheet *worksheet, HaSession *session,
                    const HaId *ids, guint count) {
  bool *found = g_new0(bool, spots->len + 1);
  if (count == 0)
    return found;
  g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < count; i++)
    g_hash_table_add(wanted, GUINT_TO_POINTER(ids[i]));
  g_autoptr(GArray) own = g_array_new(FALSE, FALSE, sizeof(HaId));
  for (guint i = 0; i < spots->len; i++) {
    const HaFormulaSpot *spot = &g_array_index(spots, HaFormulaSpot, i);
    add_spot(g_array_set_size(own, 0), session, worksheet, spot, spot->n_own);
    for (guint k = 0; k < own->len; k++)
      found[i] |= g_hash_table_contains(wanted, GUINT_TO_POINTER(g_array_index(own, HaId, k)));
  }
  return found;
}
