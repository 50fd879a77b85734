/* Where the energy of a run comes from and goes. At every instant,
 *
 *   stored - stored at the start = supplied - dissipated + modulation + jumps + residual.
 *
 * The powers are integrated on the solver's dense output far more closely than the solver works, so
 * the residual is the solver's. */
#pragma once

#include "run/results.h"
#include "run/run.h"

typedef enum {
  HA_ACCOUNT_SUPPLIED,
  HA_ACCOUNT_STORED,
  HA_ACCOUNT_DISSIPATED,
  HA_ACCOUNT_MODULATION, /* what stores gain by a change of their law, through no bond */
  HA_ACCOUNT_JUMPS,      /* … and in no time: by resets, impulses and laws that jump */
  HA_ACCOUNT_RESIDUAL,
  HA_N_ACCOUNTS,
} HaAccount;

typedef struct {
  guint element;
  double activity; /* the integral of |power|, over all its ports; of an RS, over the first */
  double share;    /* of the sum of all */
  bool minor;      /* with all that rank below it, it has less than HA_MINOR_SHARE */
} HaActivity;

static const double HA_MINOR_SHARE = 0.01;

/* One instant. It lasts as long as its HaEnergy. */
typedef struct {
  double time;
  const double *accounts;
  const double *powers;   /* by bond, along the half-arrow */
  const double *energies; /* by store */
} HaEnergyFrame;

typedef struct {
  guint element;
  double low, high; /* of its energy */
} HaStoreRange;

typedef struct {
  HaStudy *study;
  HaRunOutcome outcome;        /* short of done, all below covers the time that the run reached */
  HaDiagnostics *diagnostics;  /* the run's, and notes on what the accounts leave out */
  HaResults *curves;           /* by account */
  double peaks[HA_N_ACCOUNTS]; /* the largest magnitude of each */
  double peak_power;           /* on any bond */
  GArray *stores;              /* of HaStoreRange */
  GArray *ranking;             /* of HaActivity: stores and resistors, the most active first */
  GArray *frames;              /* private */
} HaEnergy;

/* Runs the study, which must have a system. `values` is as in HaRunRequest. */
HaEnergy *ha_energy_new(HaStudy *study, HaSettings settings, const double *values,
                        GCancellable *cancellable);
void ha_energy_free(HaEnergy *energy);

/* They include the first and the last instant. A run that did not start has none. */
guint ha_energy_n_frames(const HaEnergy *energy);
HaEnergyFrame ha_energy_frame(const HaEnergy *energy, guint index);
guint ha_energy_nearest_frame(const HaEnergy *energy, double time);

/* The largest magnitude that any account but the residual reaches. */
double ha_energy_scale(const HaEnergy *energy);
/* False for modulation and jumps where they are no more than rounding. */
bool ha_energy_uses(const HaEnergy *energy, HaAccount account);
/* Translated. */
const char *ha_account_title(HaAccount account);

/* False on a pseudo-bond that carries mass; its power counts as zero. */
bool ha_bond_carries_energy(const HaBond *bond);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaEnergy, ha_energy_free)
