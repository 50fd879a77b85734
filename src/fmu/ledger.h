/* All the memory of one instance. The solvers take theirs before the first step and keep every
 * pointer within it, so a copy of these bytes is the instance's whole state, whatever they hold. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct HaLedgerEntry HaLedgerEntry;

typedef struct {
  HaLedgerEntry *first;
  HaLedgerEntry *last; /* of those in use, or NULL; the later ones are kept for use again */
} HaLedger;

/* Between these two, ha_ledger_take() draws on this ledger, and other threads wait. */
void ha_ledger_open(HaLedger *ledger);
void ha_ledger_close(void);
/* Zeroed, or NULL if memory runs out. To go back to an earlier `last` and make the same requests
 * gives the same addresses, so that saved states stay good. */
void *ha_ledger_take(size_t count, size_t size);
void ha_ledger_release(HaLedger *ledger);
/* While a ledger is open: what is taken between the beginning and the end is no part of it, and is
 * released at the end. */
void ha_ledger_detour(bool begins);

typedef struct HaSavedState HaSavedState;

/* Takes `old`, which may be NULL. NULL if memory runs out. Release it with free(). */
HaSavedState *ha_ledger_save(const HaLedger *ledger, HaSavedState *old);
/* False if it was saved from another ledger. */
bool ha_ledger_restore(HaLedger *ledger, const HaSavedState *saved);
