/* Finds values u that a function gives back unchanged, g(u) = u, where each call of g is costly and
 * slightly rough. It is Newton's method, so the loop's gain may have any size, and the slopes are
 * kept from one search to the next for as long as they serve. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct HaAgreement HaAgreement;

/* False ends the search. */
typedef bool (*HaAnswer)(const double *offered, double *answered, gpointer data);

typedef enum { HA_AGREED, HA_DISAGREED, HA_NO_ANSWER } HaAgreementResult;

/* `tolerance` is a share of the largest that each value has been. */
HaAgreement *ha_agreement_new(guint count, double tolerance);
void ha_agreement_free(HaAgreement *agreement);

/* From the guess in `values`. If they agree, the last call of `answer` was with them. */
HaAgreementResult ha_agreement_find(HaAgreement *agreement, double *values, HaAnswer answer,
                                    gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaAgreement, ha_agreement_free)
