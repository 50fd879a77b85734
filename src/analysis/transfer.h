/* The transfer function from one input of a linear model to one output:
 *
 *   G(s) = gain·(s − z₁)·(s − z₂)… / ((s − p₁)·(s − p₂)…)
 *
 * Poles and zeros that cancel are left out. Both are in the order of analysis/roots.h. */
#pragma once

#include "analysis/channel.h"

typedef struct {
  HaChannel *channel;
  guint n_poles, n_zeros;
  HaComplex *poles, *zeros;
  long double gain;   /* that of a long ladder is beyond a double's range */
  double static_gain; /* G(0), which may be infinite */
  /* False if the factors do not give back the response that the equations do, to three digits. */
  bool factors_hold;
} HaTransfer;

HaTransfer *ha_transfer_new(const HaLinearModel *model, guint input, guint output);
void ha_transfer_free(HaTransfer *transfer);

/* G(s), from the equations; from the factors only where those keep more digits, as near a zero. NaN
 * at a pole. For one thread at a time. */
HaComplex ha_transfer_value(const HaTransfer *transfer, HaComplex s);
/* The angle of G(jω) in radians, from the factors: it runs on from its value at the lowest
 * frequencies without wrapping, and is there between −π and 0 but for roots at zero. */
double ha_transfer_angle(const HaTransfer *transfer, double omega);

/* The coefficients of lead·(s − r₁)·(s − r₂)…, from the highest power down: count + 1 of them. */
double *ha_polynomial_of_roots(long double lead, const HaComplex *roots, guint count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaTransfer, ha_transfer_free)
