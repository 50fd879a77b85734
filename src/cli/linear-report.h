/* What halfarrow-cli linearize writes. */
#pragma once

#include "analysis/modes.h"
#include "analysis/transfer.h"

typedef struct {
  const HaLinearModel *model;
  const HaModes *modes;
  /* Every output's from every input, the inputs running fastest; NULL if there are too many. */
  const HaTransfer *const *transfers;
} HaLinearReport;

GString *ha_linear_report_text(const HaLinearReport *report);
GString *ha_linear_report_json(const HaLinearReport *report);
