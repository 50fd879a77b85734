/* Keeps the accounts as a run goes. Private to energy.c. */
#pragma once

#include "analysis/energy.h"

typedef struct HaEnergyLedger HaEnergyLedger;

/* How the energy of a store with a law is found. Its variable `energy` may be an integral that is
 * slow to take, or has no limit; its path is ∫ e dq or ∫ f dp along the run. */
typedef enum {
  HA_COUNT_BY_VARIABLE,
  HA_COUNT_QUICKLY, /* by path from its first energy, wherever that comes to the same */
  HA_COUNT_BY_PATH, /* from zero */
} HaCounting;

/* `first_energies` is by store, and is needed only to count quickly. */
HaEnergyLedger *ha_ledger_new(const HaGraph *graph, double span, HaCounting counting,
                              const double *first_energies);
void ha_ledger_free(HaEnergyLedger *ledger);

/* The variables that rows must have. */
const char *const *ha_ledger_names(const HaEnergyLedger *ledger);
/* As HaRunRequest.take_stretch. */
bool ha_ledger_advance(HaEnergyLedger *ledger, const double *row, const HaTraceSource *source);
/* At the last row. The stores are in the graph's order. */
void ha_ledger_read(const HaEnergyLedger *ledger, double *accounts, double *powers,
                    double *energies);

/* True once a store that is counted quickly has jumped, and so left its path. */
bool ha_ledger_is_lost(const HaEnergyLedger *ledger);
double ha_ledger_activity(const HaEnergyLedger *ledger, guint bond);
/* What the integrals may be out by, in all. */
double ha_ledger_doubt(const HaEnergyLedger *ledger);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaEnergyLedger, ha_ledger_free)
