/* Deciding exactly whether an expression is zero, however it is written. Its fingerprint is its
 * value modulo a large prime, with the parameters at their values (read as the decimals that were
 * typed) and the variables at arbitrary ones. No tolerance is involved, so 1e-15 is never mistaken
 * for nothing, and 0.1 · 10 - 1 is never mistaken for something. */
#pragma once

#include "model/graph.h"

typedef guint64 HaPrint;
typedef struct HaPrints HaPrints;

HaPrints *ha_prints_new(const HaGraph *graph, const double *values);
void ha_prints_free(HaPrints *prints);

HaPrint ha_print_of(HaPrints *prints, const HaExpr *expr);
HaPrint ha_print_sub(HaPrint a, HaPrint b);
HaPrint ha_print_mul(HaPrint a, HaPrint b);
HaPrint ha_print_invert(HaPrint a);

/* The answer is remembered as something that the derivation relies on. */
bool ha_prints_is_zero(HaPrints *prints, const HaExpr *expr);
/* For a derivation that relies on the values in a way that is not remembered. */
void ha_prints_rely_on_all(HaPrints *prints);
/* Whether other parameter values would have given the same answers. */
bool ha_prints_hold(const HaPrints *prints, const double *values);
/* The same, of the answers that were remembered. */
bool ha_prints_answers_hold(const HaPrints *prints, const double *values);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaPrints, ha_prints_free)
