/* Factors of I − shift·J with pivots on the diagonal, in an order fixed beforehand. For most models
 * that is safe, and several times quicker than a search for pivots; where it is not, it says so. */
#pragma once

#include "solve/block.h"
#include "solve/linear.h"

typedef struct HaThinPlan HaThinPlan;

/* For the pattern of J. NULL if it is not thin, or memory runs out. */
HaThinPlan *ha_thin_plan_new(const HaPattern *pattern, HaBlock *block);
/* Room for one set of factors. */
double *ha_thin_factors_new(const HaThinPlan *plan, bool is_complex, HaBlock *block);

/* The shift is a real and an imaginary part. False if these pivots would lose too many digits. */
bool ha_thin_factor(HaThinPlan *plan, bool is_complex, const double *jacobian,
                    const double shift[2], double *factors);
void ha_thin_solve(const HaThinPlan *plan, bool is_complex, const double *factors, double *vector);
