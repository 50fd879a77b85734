/* Keeps the accounts as a run goes. Private to energy.c. */
#pragma once

#include "analysis/energy.h"

typedef struct HaLedger HaLedger;

/* With `by_path`, a store that has a law is not asked for its energy: that is counted from the
 * start, as the integral of effort over displacement or of flow over momentum. */
HaLedger *ha_ledger_new(const HaGraph *graph, double span, bool by_path);
void ha_ledger_free(HaLedger *ledger);

/* The variables that rows must have. */
const char *const *ha_ledger_names(const HaLedger *ledger);
/* As HaRunRequest.take_stretch. */
bool ha_ledger_advance(HaLedger *ledger, const double *row, const HaTraceSource *source);
/* At the last row. The stores are in the graph's order. */
void ha_ledger_read(const HaLedger *ledger, double *accounts, double *powers, double *energies);

double ha_ledger_activity(const HaLedger *ledger, guint bond);
/* What the integrals may be out by, in all. */
double ha_ledger_doubt(const HaLedger *ledger);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaLedger, ha_ledger_free)
