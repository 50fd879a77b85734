/* A listing as the statements of a procedure, with the slopes that its loops and switches need. */
#pragma once

#include "derive/listing.h"

/* How much one evaluation finds. Each holds the one before. */
typedef enum { HA_DEPTH_RATES, HA_DEPTH_RESULTS, HA_DEPTH_DRIFTS, HA_N_CODE_DEPTHS } HaCodeDepth;

typedef enum {
  HA_LINE_ASSIGN, /* symbol = value */
  HA_LINE_LOAD,   /* symbol = array[index] */
  HA_LINE_STORE,  /* array[index] = value */
  HA_LINE_OUTPUT, /* the output `index` = value */
  HA_LINE_LOOP,   /* of `index` unknowns; then their guesses are stored */
  HA_LINE_REPEAT, /* the lines up to the end run until the loop is solved */
  HA_LINE_END,
} HaLineKind;

typedef struct {
  HaLineKind kind;
  const HaExpr *symbol, *value;
  const char *owner; /* of the array: "self", "loop", or NULL */
  const char *array;
  guint index;
  bool linear;         /* of a loop */
  const HaExpr *about; /* for a comment; may be NULL */
  HaCodeDepth depth;
} HaCodeLine;

/* Both give an array of HaCodeLine, in which nothing is assigned that is not used. */
GArray *ha_lines_of_run(HaListing *listing);
GArray *ha_lines_of_restart(HaListing *listing, const HaListedRestart *restart);

/* code-tidy.c: drops the lines that no store needs, sorts the others by the depth at which they
 * are first needed, and names the parts of expressions that are too big to write out. */
GArray *ha_lines_tidy(HaListing *listing, const GArray *lines);
