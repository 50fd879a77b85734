/* The arrays that one object owns, released together. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  struct HaChunk *chunks;
  bool failed; /* some request could not be met, so that the owner checks only once */
} HaBlock;

/* Zeroed, or NULL if memory runs out. */
void *ha_block_take(HaBlock *block, size_t count, size_t size);
/* The same, from the start of a cache line, which vector loads should not straddle. */
double *ha_block_doubles(HaBlock *block, size_t count);
void ha_block_release(HaBlock *block);
