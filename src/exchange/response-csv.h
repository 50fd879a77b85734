/* Frequency responses as CSV. */
#pragma once

#include "analysis/response.h"
#include "exchange/csv.h"

typedef struct {
  const HaLinearModel *model;
  /* Every output's from every input, the inputs running fastest. */
  const HaTransfer *const *transfers;
  const GArray *frequencies;
  HaCsvStyle style; /* the header always has its units */
} HaResponseTable;

/* A row a frequency: omega and frequency, then five columns for each transfer function. */
GBytes *ha_response_csv(const HaResponseTable *table);
