#include "base/arena.h"

#include <string.h>
#include <sys/mman.h>

enum { FIRST_CHUNK = 512, HUGE_PAGE = 2 << 20, LARGEST_CHUNK = 4 * HUGE_PAGE, ALIGNMENT = 8 };

struct HaArena {
  GSList *chunks;
  char *next;
  gsize left;
  gsize chunk_size;
};

HaArena *ha_arena_new(void) {
  HaArena *arena = g_new0(HaArena, 1);
  arena->chunk_size = FIRST_CHUNK;
  return arena;
}

void ha_arena_free(HaArena *arena) {
  if (!arena)
    return;
  g_slist_free_full(arena->chunks, g_free);
  g_free(arena);
}

/* Faults on small pages take a sixth of the time that a very large model needs. */
static void prefer_huge_pages(char *memory, gsize size) {
  const gsize lead = -(guintptr)memory % HUGE_PAGE;
  if (size >= lead + HUGE_PAGE)
    madvise(memory + lead, (size - lead) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
}

void *ha_arena_alloc(HaArena *arena, gsize size) {
  size = MAX((size + ALIGNMENT - 1) / ALIGNMENT, 1) * ALIGNMENT;
  if (size > arena->left) {
    arena->left = MAX(size, arena->chunk_size);
    arena->next = g_malloc0(arena->left);
    prefer_huge_pages(arena->next, arena->left);
    arena->chunks = g_slist_prepend(arena->chunks, arena->next);
    arena->chunk_size = MIN(2 * arena->chunk_size, LARGEST_CHUNK);
  }
  void *memory = arena->next;
  arena->next += size;
  arena->left -= size;
  return memory;
}

void *ha_arena_copy(HaArena *arena, const void *data, gsize size) {
  void *copy = ha_arena_alloc(arena, size);
  return size ? memcpy(copy, data, size) : copy;
}

char *ha_arena_strdup(HaArena *arena, const char *text) {
  return text ? ha_arena_copy(arena, text, strlen(text) + 1) : NULL;
}

char *ha_arena_strndup(HaArena *arena, const char *text, gsize length) {
  return memcpy(ha_arena_alloc(arena, length + 1), text, length);
}

char *ha_arena_printf(HaArena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return ha_arena_strdup(arena, text);
}
