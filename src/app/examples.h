/* The models of data/examples, which are built into the program. */
#pragma once

#include "model/document.h"

/* Their file names without .bgraph, in alphabetical order. */
GStrv ha_example_names(void);
/* A copy that belongs to no file; NULL if there is no such example. */
HaDocument *ha_example_read(const char *name);
const char *ha_example_title(const HaDocument *example);
