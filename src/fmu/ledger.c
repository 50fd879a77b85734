#include "fmu/ledger.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct HaLedgerEntry {
  HaLedgerEntry *next;
  size_t size;
  max_align_t data[];
};

struct HaSavedState {
  const HaLedger *ledger;
  HaLedgerEntry *last;
  unsigned char bytes[];
};

/* A lock, since a thread-local variable would need the dynamic loader's library. */
static atomic_flag busy = ATOMIC_FLAG_INIT;
static HaLedger *open_ledger;

void ha_ledger_open(HaLedger *ledger) {
  while (atomic_flag_test_and_set(&busy))
    continue;
  open_ledger = ledger;
}

void ha_ledger_close(void) {
  open_ledger = NULL;
  atomic_flag_clear(&busy);
}

void *ha_ledger_take(size_t count, size_t size) {
  HaLedger *ledger = open_ledger;
  if (!ledger || count > (SIZE_MAX - sizeof(HaLedgerEntry)) / size)
    return NULL;
  HaLedgerEntry **place = ledger->last ? &ledger->last->next : &ledger->first;
  if (!*place) {
    *place = malloc(sizeof(HaLedgerEntry) + count * size);
    if (!*place)
      return NULL;
    **place = (HaLedgerEntry){NULL, count * size};
  }
  if ((*place)->size < count * size)
    return NULL;
  ledger->last = *place;
  return memset(ledger->last->data, 0, ledger->last->size);
}

void ha_ledger_release(HaLedger *ledger) {
  while (ledger->first) {
    HaLedgerEntry *next = ledger->first->next;
    free(ledger->first);
    ledger->first = next;
  }
}

void ha_ledger_detour(bool begins) {
  static HaLedger scratch, *waiting;
  if (begins)
    waiting = open_ledger;
  ha_ledger_release(&scratch);
  scratch.last = NULL;
  open_ledger = begins ? &scratch : waiting;
}

static HaLedgerEntry *next_in_use(const HaLedger *ledger, const HaLedgerEntry *entry) {
  return entry == ledger->last ? NULL : entry->next;
}

HaSavedState *ha_ledger_save(const HaLedger *ledger, HaSavedState *old) {
  size_t size = 0;
  for (const HaLedgerEntry *entry = ledger->first; entry; entry = next_in_use(ledger, entry))
    size += entry->size;
  HaSavedState *saved = realloc(old, sizeof *saved + size);
  if (!saved) {
    free(old);
    return NULL;
  }
  *saved = (HaSavedState){ledger, ledger->last};
  unsigned char *at = saved->bytes;
  for (const HaLedgerEntry *entry = ledger->first; entry; entry = next_in_use(ledger, entry)) {
    memcpy(at, entry->data, entry->size);
    at += entry->size;
  }
  return saved;
}

bool ha_ledger_restore(HaLedger *ledger, const HaSavedState *saved) {
  if (saved->ledger != ledger)
    return false;
  ledger->last = saved->last;
  const unsigned char *at = saved->bytes;
  for (HaLedgerEntry *entry = ledger->first; entry; entry = next_in_use(ledger, entry)) {
    memcpy(entry->data, at, entry->size);
    at += entry->size;
  }
  return true;
}
