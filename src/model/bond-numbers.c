#include "model/bond-numbers.h"

guint *ha_number_bonds(const HaDocument *document, const HaGraph *graph) {
  g_autoptr(GHashTable) by_id = g_hash_table_new(NULL, NULL);
  guint count = 0;
  for (guint i = 0; i < ha_document_n_statements(document); i++) {
    const HaStatement *statement = ha_document_statement(document, i);
    for (guint k = 0; statement->scope == HA_NO_ID && k < statement->n_bonds; k++)
      g_hash_table_insert(by_id, GUINT_TO_POINTER(statement->bonds[k].id),
                          GUINT_TO_POINTER(++count));
  }
  guint *numbers = g_new0(guint, graph->n_bonds + 1);
  for (guint i = 0; i < graph->n_bonds; i++) {
    const HaBond *bond = &graph->bonds[i];
    for (guint k = 0; k < bond->n_ids && !numbers[i]; k++)
      numbers[i] = GPOINTER_TO_UINT(g_hash_table_lookup(by_id, GUINT_TO_POINTER(bond->ids[k])));
    if (!numbers[i])
      numbers[i] = ++count;
  }
  return numbers;
}
