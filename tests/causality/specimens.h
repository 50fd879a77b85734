/* Graphs for tests, and the rules of causality written out apart from the code that uses them. */
#pragma once

#include "causality/causality.h"

typedef struct {
  HaDocument *document;
  HaGraph *graph;
  HaCausality *causality;
} Model;

/* Semicolons stand for line ends. */
Model read_specimen(const char *text);
void clear_model(Model *model);
/* The text of a small one, with cycles of junctions and two-ports. */
char *random_graph(GRand *random);

bool port_receives_effort(const HaStroke *strokes, const HaPort *port);
guint count_breaches(const HaGraph *graph, const HaStroke *strokes);
/* In these two, a bit stands for each bond. */
void unpack_strokes(const HaGraph *graph, guint bits, HaStroke *strokes);
guint derivative_bonds(const HaGraph *graph, const HaStroke *strokes);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Model, clear_model)
