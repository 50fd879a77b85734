/* The number that a bond has on the canvas and in the equations. */
#pragma once

#include "model/graph.h"

/* By bond of the graph. The top level's bonds count from 1 in the file's order, and a bond keeps
 * that number inside the component that it enters. Those wholly within components follow. */
guint *ha_number_bonds(const HaDocument *document, const HaGraph *graph);
