#include "solve/block.h"

#include <stdint.h>
#include <stdlib.h>

struct HaChunk {
  struct HaChunk *next;
  max_align_t data[];
};

void *ha_block_take(HaBlock *block, size_t count, size_t size) {
  struct HaChunk *chunk = NULL;
  if (count <= (SIZE_MAX - sizeof *chunk) / size)
    chunk = calloc(1, sizeof *chunk + count * size);
  if (!chunk) {
    block->failed = true;
    return NULL;
  }
  chunk->next = block->chunks;
  block->chunks = chunk;
  return chunk->data;
}

double *ha_block_doubles(HaBlock *block, size_t count) {
  enum { LINE = 64, SLACK = LINE / sizeof(double) };
  char *memory = ha_block_take(block, count + SLACK, sizeof(double));
  return memory ? (double *)(memory + -(uintptr_t)memory % LINE) : NULL;
}

void ha_block_release(HaBlock *block) {
  while (block->chunks) {
    struct HaChunk *next = block->chunks->next;
    free(block->chunks);
    block->chunks = next;
  }
}
