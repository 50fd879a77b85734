/* Pantelides' algorithm, on the orders of derivatives alone: nothing is differentiated yet. */
#include "derive/index.h"

/* Each pass mends every singular block, and few models need a second. */
enum { MOST_PASSES = 40 };

bool ha_index_is_leading(guint row, const HaEdge *edge, gconstpointer dae) {
  const HaDae *self = dae;
  const HaEquation *equation = self->equations->pdata[row];
  return ha_edge_has_slope(row, edge, NULL) &&
         ha_dae_info(self, edge->partial->symbol)->order + equation->times ==
             ha_dae_unknown(self, edge->column)->highest;
}

static HaMatching *read_structure(HaDae *dae) {
  HaMatching *matching = ha_matching_new(dae->equations->len, dae->unknowns->len);
  for (guint i = 0; i < dae->unknowns->len; i++) {
    HaUnknown *unknown = ha_dae_unknown(dae, i);
    /* A derivative that only a rule's condition asks for must be found too. */
    unknown->highest = unknown->least_order;
  }
  for (guint row = 0; row < dae->equations->len; row++) {
    HaEquation *equation = dae->equations->pdata[row];
    equation->times = 0;
    for (guint k = 0; k < equation->n_partials; k++) {
      const HaSymbolInfo *info = ha_dae_info(dae, equation->partials[k].symbol);
      if (info->unknown == HA_NONE)
        continue;
      HaUnknown *unknown = ha_dae_unknown(dae, info->unknown);
      unknown->highest = MAX(unknown->highest, info->order);
      ha_matching_add_edge(matching, info->unknown, &equation->partials[k]);
    }
    ha_matching_end_row(matching, row);
  }
  return matching;
}

static void differentiate_visited(HaDae *dae, const HaMatching *matching) {
  for (guint i = 0; i < matching->visited->len; i++) {
    guint row = g_array_index(matching->visited, guint, i);
    ((HaEquation *)dae->equations->pdata[row])->times++;
    if (matching->column_of[row] != HA_NONE)
      ha_dae_unknown(dae, matching->column_of[row])->highest++;
  }
}

static HaMatching *match_highest(HaDae *dae) {
  g_autoptr(HaMatching) matching = read_structure(dae);
  if (ha_matching_complete(matching, ha_index_is_leading, dae))
    return g_steal_pointer(&matching);
  /* No amount of differentiation helps unless the unknowns can be matched in some order. */
  if (!ha_matching_complete(matching, ha_edge_has_slope, NULL))
    return NULL;
  ha_matching_reset(matching);
  for (guint row = 0; row < matching->n_rows; row++)
    while (!ha_matching_augment(matching, row, ha_index_is_leading, dae))
      differentiate_visited(dae, matching);
  return g_steal_pointer(&matching);
}

HaMatching *ha_index_reduce(HaDae *dae) {
  ha_combine_wiring(dae);
  for (guint pass = 0; pass < MOST_PASSES; pass++) {
    g_autoptr(HaMatching) matching = match_highest(dae);
    if (!matching || !ha_combine_singular(dae, matching))
      return g_steal_pointer(&matching);
  }
  return NULL;
}
