/* An element's plain value is a parameter but no variable, so it cannot be looked up as one. */
#pragma once

#include "model/graph.h"

/* SI; NULL if unknown. */
const char *ha_graph_parameter_unit(const HaGraph *graph, guint parameter);
