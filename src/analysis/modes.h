/* The natural motions of a linear model. */
#pragma once

#include "analysis/linear.h"
#include "analysis/roots.h"

typedef struct {
  const HaLinearVariable *state; /* the model's; the first of that element's */
  double share;
} HaParticipant;

/* A real eigenvalue, or a complex pair. */
typedef struct {
  double real, imaginary; /* the second is not negative */
  double frequency;       /* undamped, in radians a second */
  double damping;         /* the ratio; NaN if the eigenvalue is zero */
  guint n_participants;
  HaParticipant *participants; /* those with a share worth naming, the largest first */
} HaNaturalMode;

typedef enum { HA_MODES_DECAY, HA_MODES_PERSIST, HA_MODES_GROW } HaModesFate;

typedef struct {
  HaComplex *eigenvalues; /* one for each state */
  guint count;
  HaNaturalMode *modes; /* the slowest first */
  HaModesFate fate;     /* of the least stable */
  double stiffness;     /* the fastest decay over the slowest; NaN if nothing decays */
} HaModes;

/* The model must outlive them. NULL, with a report, if the eigenvalues are not found. */
HaModes *ha_modes_new(const HaLinearModel *model, HaDiagnostics *diagnostics);
void ha_modes_free(HaModes *modes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaModes, ha_modes_free)
