/* Memory for many small things that all end together. */
#pragma once

#include <glib.h>

typedef struct HaArena HaArena;

HaArena *ha_arena_new(void);
void ha_arena_free(HaArena *arena);

/* Zeroed, and aligned for doubles and pointers. */
void *ha_arena_alloc(HaArena *arena, gsize size) G_GNUC_MALLOC __attribute__((returns_nonnull));
void *ha_arena_copy(HaArena *arena, const void *data, gsize size);
char *ha_arena_strdup(HaArena *arena, const char *text);
char *ha_arena_strndup(HaArena *arena, const char *text, gsize length);
char *ha_arena_printf(HaArena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);

#define ha_arena_array(arena, Type, count) ((Type *)ha_arena_alloc(arena, sizeof(Type) * (count)))

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaArena, ha_arena_free)
