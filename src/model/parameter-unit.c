#include "model/parameter-unit.h"

#include "model/builder.h"

const char *ha_graph_parameter_unit(const HaGraph *graph, guint parameter) {
  return graph->index->units[graph->parameters[parameter].symbol->symbol->index];
}
