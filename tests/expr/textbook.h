/* Expressions for tests of notation, from text. */
#pragma once

#include "expr/expr.h"

/* A name with a dot (mass.p), t, θ, x, y and z vary; any other name is a constant. */
const HaExpr *textbook_read(HaPool *pool, const char *text);
