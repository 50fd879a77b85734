/* Where a subcommand's result goes. An old file stays whole until the new one is. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct {
  FILE *stream;
  const char *path; /* borrowed; NULL for standard output */
  char *draft;      /* the file being written, if that is not `path` itself */
} HaOutput;

bool ha_output_open(HaOutput *output, const char *path, GError **error);
/* Makes what was written the result. */
bool ha_output_commit(HaOutput *output, GError **error);
/* Drops a draft that was not committed. */
void ha_output_clear(HaOutput *output);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HaOutput, ha_output_clear)
