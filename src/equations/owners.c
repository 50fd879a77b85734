/* Which elements and signals a symbol or a term belongs to. */
#include "equations/owners.h"

#include "expr/walk.h"

#include <math.h>

/* A parameter that more elements use says nothing of where a term comes from. */
enum { MOST_USERS = 16 };

static void add_owner(GArray *owners, const HaOrigin *origin, guint n_parameters) {
  g_array_append_val(owners, ((HaOwner){origin, n_parameters}));
}

/* Each of them once. */
static GPtrArray *list_parameters(const HaElement *element) {
  g_autoptr(GPtrArray) symbols = g_ptr_array_new();
  const HaExpr *whole = element->value ? element->value : element->energy;
  if (whole)
    ha_expr_symbols(whole, true, symbols);
  for (guint k = 0; element->laws && k < (element->kind == HA_KIND_RS ? 1 : element->n_ports);
       k++) {
    ha_expr_symbols(element->laws[k].left, true, symbols);
    ha_expr_symbols(element->laws[k].right, true, symbols);
  }
  GPtrArray *parameters = g_ptr_array_new();
  for (guint i = 0; i < symbols->len; i++)
    if (((const HaExpr *)symbols->pdata[i])->constant &&
        !g_ptr_array_find(parameters, symbols->pdata[i], NULL))
      g_ptr_array_add(parameters, symbols->pdata[i]);
  return parameters;
}

/* `owners` is by the graph's symbol, and has those that the worksheet shows. */
static void note_users(const HaGraph *graph, GHashTable *owners) {
  for (guint i = 0; i < graph->n_elements; i++) {
    g_autoptr(GPtrArray) parameters = list_parameters(&graph->elements[i]);
    for (guint k = 0; k < parameters->len; k++) {
      GArray *users = g_hash_table_lookup(owners, parameters->pdata[k]);
      if (users)
        add_owner(users, &graph->elements[i].origin, parameters->len);
    }
  }
}

/* A junction is meant only by a variable that bears its name. */
static void note_end(const HaElement *end, const HaSymbol *symbol, GArray *owners) {
  if (!ha_kind_is_junction(end->kind) || g_strcmp0(symbol->subscript, end->origin.path) == 0)
    add_owner(owners, &end->origin, 0);
}

static void note_owner(const HaGraph *graph, const HaSymbol *symbol, const HaExpr *source,
                       GArray *owners) {
  HaMeaning meaning = graph->meanings[source->symbol->index];
  switch (meaning.role) {
  case HA_ROLE_TIME:
    break;
  case HA_ROLE_PARAMETER:
    add_owner(owners, &graph->parameters[meaning.owner].origin, 0);
    break;
  case HA_ROLE_EFFORT:
  case HA_ROLE_FLOW:
    note_end(&graph->elements[graph->bonds[meaning.owner].from], symbol, owners);
    note_end(&graph->elements[graph->bonds[meaning.owner].to], symbol, owners);
    break;
  case HA_ROLE_STORED:
  case HA_ROLE_ENERGY:
    add_owner(owners, &graph->elements[meaning.owner].origin, 0);
    break;
  case HA_ROLE_SIGNAL:
    add_owner(owners, &graph->signals[meaning.owner].origin, 0);
    break;
  }
}

void ha_find_owners(HaWorksheet *sheet) {
  const HaGraph *graph = sheet->study->graph;
  g_autoptr(GHashTable) users =
      g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
  for (guint i = 0; i < sheet->senses->len; i++)
    if (ha_pool_symbol(sheet->pool, i)->constant)
      g_hash_table_insert(users, (gpointer)ha_worksheet_sense(sheet, i)->variable.symbol,
                          g_array_new(FALSE, FALSE, sizeof(HaOwner)));
  note_users(graph, users);
  for (guint i = 0; i < sheet->senses->len; i++) {
    HaSense *sense = &g_array_index(sheet->senses, HaSense, i);
    if (!sense->variable.symbol)
      continue;
    g_autoptr(GArray) owners = g_array_new(FALSE, FALSE, sizeof(HaOwner));
    note_owner(graph, ha_pool_symbol(sheet->pool, i)->symbol, sense->variable.symbol, owners);
    const GArray *own = g_hash_table_lookup(users, sense->variable.symbol);
    if (own && own->len <= MOST_USERS)
      g_array_append_vals(owners, own->data, own->len);
    sense->n_owners = owners->len;
    sense->owners = ha_arena_copy(sheet->arena, owners->data, owners->len * sizeof(HaOwner));
  }
}

/* The share of a user's parameters that are among the senses. */
static double share_of(const GPtrArray *senses, HaOwner user) {
  guint count = 0;
  for (guint i = 0; i < senses->len; i++) {
    const HaSense *sense = senses->pdata[i];
    for (guint k = 0; k < sense->n_owners; k++)
      count += sense->owners[k].origin == user.origin && sense->owners[k].n_parameters > 0;
  }
  return (double)count / user.n_parameters;
}

GPtrArray *ha_worksheet_term_origins(const HaWorksheet *sheet, const guint *symbols, guint count) {
  g_autoptr(GPtrArray) senses = g_ptr_array_new();
  for (guint i = 0; i < count; i++)
    if (!g_ptr_array_find(senses, ha_worksheet_sense(sheet, symbols[i]), NULL))
      g_ptr_array_add(senses, (gpointer)ha_worksheet_sense(sheet, symbols[i]));
  GPtrArray *origins = g_ptr_array_new();
  for (guint i = 0; i < senses->len; i++) {
    const HaSense *sense = senses->pdata[i];
    double best = 0;
    for (guint k = 0; k < sense->n_owners; k++)
      if (sense->owners[k].n_parameters)
        best = fmax(best, share_of(senses, sense->owners[k]));
    for (guint k = 0; k < sense->n_owners; k++)
      if (!sense->owners[k].n_parameters || share_of(senses, sense->owners[k]) == best)
        g_ptr_array_add(origins, (gpointer)sense->owners[k].origin);
  }
  return origins;
}
