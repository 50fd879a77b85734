/* The way from one input of a linear model to one output, without the states that lie off it:
 *
 *   G(s) = sᵉˣᶜᵉˢˢ·(c·(s − A)⁻¹·b + d)
 *
 * Where the output follows derivatives of the input, integrators have been put before the input to
 * keep this form, and `excess` counts them. They are the last states. */
#pragma once

#include "analysis/linear.h"
#include "analysis/roots.h"

typedef struct {
  guint n, excess;
  double *system; /* [A b; c d] by rows, balanced */
  struct HaResolvent *resolvent;
} HaChannel;

HaChannel *ha_channel_new(const HaLinearModel *model, guint input, guint output);
void ha_channel_free(HaChannel *channel);

static inline double *ha_channel_entry(const HaChannel *channel, gsize row, gsize column) {
  return &channel->system[row * (channel->n + 1) + column];
}

/* G(s), by solving the equations; NaN at an eigenvalue. `size` receives that of the terms which
 * it is the sum of. For one thread at a time. */
HaComplex ha_channel_value(const HaChannel *channel, HaComplex s, double *size);

typedef enum {
  HA_ZEROS_BY_PENCIL,
  /* As the eigenvalues of A − b·c/d: poor if d is small, but better on long, stiff chains. */
  HA_ZEROS_BY_INVERSE,
  HA_N_ZEROS_WAYS,
} HaZerosWay;

/* channel-zeros.c: the roots of G(s)·det(s − A), at most n, and its leading coefficient, which is 0
 * if G is. `fastest` is the largest modulus of a pole. False if the iteration fails. */
bool ha_channel_zeros(const HaChannel *channel, HaZerosWay way, double fastest, HaComplex *zeros,
                      guint *count, long double *gain);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaChannel, ha_channel_free)
