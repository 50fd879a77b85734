/* Where a subcommand's result goes. An old file stays whole until the new one is. */
#pragma once

#include "base/draft-file.h"

typedef struct {
  FILE *stream;
  HaDraftFile *draft; /* owns the stream, if there is an old file to keep */
} HaOutput;

/* `path` NULL is standard output. */
bool ha_output_open(HaOutput *output, const char *path, GError **error);
/* Makes what was written the result. */
bool ha_output_commit(HaOutput *output, GError **error);
/* Drops a draft that was not committed. */
void ha_output_clear(HaOutput *output);

/* For a result that is of no use in part: a new file, too, appears whole or not at all. */
bool ha_output_write_whole(const char *path, GBytes *bytes, GError **error);
