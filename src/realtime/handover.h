/* Two ways for one thread to hand data to one other, where neither ever waits or allocates. */
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>

/* Rows of numbers, each of which arrives, in order. */
typedef struct {
  double *rows;
  gsize width, capacity; /* the second is a power of two */
  atomic_size_t n_put, n_taken;
} HaRowRing;

void ha_row_ring_init(HaRowRing *ring, gsize width);
void ha_row_ring_clear(HaRowRing *ring);
/* False if it is full. */
bool ha_row_ring_put(HaRowRing *ring, const double *row);
/* False if it is empty. */
bool ha_row_ring_take(HaRowRing *ring, double *row);

/* A value of which only the latest matters: a triple buffer. */
typedef struct {
  char *slots;
  gsize size;
  int writing, reading; /* each belongs to its thread */
  atomic_int between;
} HaMailbox;

/* It holds zeros at first. */
void ha_mailbox_init(HaMailbox *mailbox, gsize size);
void ha_mailbox_clear(HaMailbox *mailbox);
void ha_mailbox_post(HaMailbox *mailbox, const void *value);
/* Whether something has been posted since the last read. */
bool ha_mailbox_has_news(HaMailbox *mailbox);
/* The latest, which stays as it is until the next read. */
const void *ha_mailbox_read(HaMailbox *mailbox);
