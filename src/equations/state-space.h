/* A linear model in symbols. Private to src/equations. */
#pragma once

#include "equations/writing.h"

/* The arrays hold expressions of the worksheet. */
typedef struct {
  GPtrArray *states, *inputs, *outputs; /* symbols; a derivative of an input is one more input */
  /* For each state's rate and then each output, a table of its slopes by state or input. What
   * depends on neither stands under NULL, and zeros are left out. */
  GPtrArray *rows;
} HaStateSpace;

void ha_write_state_space(HaWriting *writing, const HaStateSpace *space);
