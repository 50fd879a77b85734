/* The names that could finish a word in a formula. */
#pragma once

#include "model/graph.h"

typedef struct {
  const char *text;   /* ends with “(” or “.” where more must follow */
  const char *detail; /* may be NULL */
} HaCompletion;

typedef struct {
  guint start;   /* in bytes: each of them replaces the text from here on */
  bool whole;    /* the word is a name as it stands */
  GArray *items; /* of HaCompletion: declared names first */
  HaArena *arena;
} HaCompletions;

/* Where a formula stands. Variables after a dot come from `graph`, which may be NULL; within a
 * component they are those of the instance at `path`. */
typedef struct {
  const HaDocument *document;
  HaId scope;
  const HaGraph *graph;
  const char *path;
} HaCompletionSite;

/* `text` is the formula up to the cursor. */
HaCompletions *ha_complete(const HaCompletionSite *site, const char *text);
void ha_completions_free(HaCompletions *completions);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaCompletions, ha_completions_free)
