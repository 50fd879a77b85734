/* Holds a worksheet against the running model. Variables come from the compiled tape, and their
 * derivatives from differences along its motion, so no formula is trusted. */
#pragma once

#include "equations/worksheet.h"

typedef struct {
  guint n_checked; /* equations, and rows of matrices */
  guint n_blurred; /* those that the differences were too rough to judge */
  guint n_false;
} Verdicts;

/* At a seeded time of the model's own run. Unless the model switches, each state is then moved by a
 * seeded share of itself, and by up to `shake` besides. False lines go to the test's log. */
void oracle_judge(const HaWorksheet *sheet, guint seed, double shake, Verdicts *verdicts);
/* The matrix with this letter, or NULL. */
const HaWorkLine *oracle_matrix(const HaWorksheet *sheet, const char *letter);
/* With the parameters at their values. */
double oracle_constant(const HaWorksheet *sheet, const HaExpr *expr);
