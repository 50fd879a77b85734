#include "realtime/handover.h"

#include <string.h>

G_STATIC_ASSERT(ATOMIC_INT_LOCK_FREE == 2 && ATOMIC_LONG_LOCK_FREE == 2);

enum { MOST_ROWS = 1 << 16, LEAST_ROWS = 1 << 8, MOST_NUMBERS = 1 << 21 };
enum { N_SLOTS = 3, FRESH = 4 /* beside the slot in `between` */ };

void ha_row_ring_init(HaRowRing *ring, gsize width) {
  gsize capacity = MOST_ROWS;
  while (capacity > LEAST_ROWS && capacity * width > MOST_NUMBERS)
    capacity /= 2;
  *ring = (HaRowRing){.rows = g_new(double, capacity *width), .width = width, .capacity = capacity};
  /* Touched now, so that the loop does not wait for fresh pages. */
  memset(ring->rows, 0, capacity * width * sizeof(double));
}

void ha_row_ring_clear(HaRowRing *ring) {
  g_clear_pointer(&ring->rows, g_free);
}

static double *row_at(const HaRowRing *ring, gsize count) {
  return ring->rows + (count & (ring->capacity - 1)) * ring->width;
}

bool ha_row_ring_put(HaRowRing *ring, const double *row) {
  const gsize n_put = atomic_load(&ring->n_put);
  if (n_put - atomic_load(&ring->n_taken) == ring->capacity)
    return false;
  memcpy(row_at(ring, n_put), row, ring->width * sizeof *row);
  atomic_store(&ring->n_put, n_put + 1);
  return true;
}

bool ha_row_ring_take(HaRowRing *ring, double *row) {
  const gsize n_taken = atomic_load(&ring->n_taken);
  if (n_taken == atomic_load(&ring->n_put))
    return false;
  memcpy(row, row_at(ring, n_taken), ring->width * sizeof *row);
  atomic_store(&ring->n_taken, n_taken + 1);
  return true;
}

void ha_mailbox_init(HaMailbox *mailbox, gsize size) {
  *mailbox =
      (HaMailbox){.slots = g_malloc0(N_SLOTS * size + 1), .size = size, .reading = 1, .between = 2};
}

void ha_mailbox_clear(HaMailbox *mailbox) {
  g_clear_pointer(&mailbox->slots, g_free);
}

void ha_mailbox_post(HaMailbox *mailbox, const void *value) {
  memcpy(mailbox->slots + mailbox->writing * mailbox->size, value, mailbox->size);
  mailbox->writing = atomic_exchange(&mailbox->between, mailbox->writing | FRESH) & ~FRESH;
}

bool ha_mailbox_has_news(HaMailbox *mailbox) {
  return atomic_load(&mailbox->between) & FRESH;
}

const void *ha_mailbox_read(HaMailbox *mailbox) {
  if (ha_mailbox_has_news(mailbox))
    mailbox->reading = atomic_exchange(&mailbox->between, mailbox->reading) & ~FRESH;
  return mailbox->slots + mailbox->reading * mailbox->size;
}
