/* Flat graphs from text, for tests. */
#pragma once

#include "model/graph.h"

typedef struct {
  HaDocument *document;
  HaDiagnostics *diagnostics;
  HaGraph *graph;
} Built;

/* `path` may be NULL. */
Built build_at(const char *text, const char *path);
Built build(const char *text);
/* Fails if there is anything at all to say about the model. */
Built build_sound(const char *text);
void assert_sound(const char *text);
void built_clear(Built *built);

/* The diagnostics, one a line. */
char *built_messages(const Built *built);
const HaElement *built_element(const Built *built, const char *path);
HaVariable built_variable(const Built *built, const char *name);
/* A signal's value, with the parameters at their values and the time at `t`. */
double built_signal(const Built *built, const char *name, double t);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Built, built_clear)
