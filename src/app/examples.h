/* The models of data/examples, which are built into the program, and what is said of each. */
#pragma once

#include "model/document.h"

/* The texts are marked with N_(): pass them through _(). */
typedef struct {
  const char *name; /* of its model and its sketch, without the ending */
  const char *title;
  const char *topic; /* a word or two for its card */
  const char *to_see, *to_try;
} HaExample;

typedef struct {
  const char *title;
  const HaExample *examples;
  guint n_examples;
} HaExampleGroup;

/* From first order to several domains. */
const HaExampleGroup *ha_example_groups(guint *count);
/* NULL if there is no such example. */
const HaExample *ha_example_find(const char *name);
/* A copy that belongs to no file. */
HaDocument *ha_example_read(const HaExample *example);
