/* All that follows from a document short of running it: graph, causality and equations, as far as
 * its faults allow. Constant and reference-counted, so threads may share it. */
#pragma once

#include "derive/system.h"

typedef struct {
  HaGraph *graph;
  HaCausality *causality; /* agrees with the system */
  HaSystem *system;       /* NULL if the diagnostics block, or the model is empty */
  HaDiagnostics
      *diagnostics; /* faults and warnings in the file's order; notes are the causality's */
} HaStudy;

HaStudy *ha_study_new(const HaDocument *document);
HaStudy *ha_study_ref(HaStudy *study);
void ha_study_unref(HaStudy *study);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaStudy, ha_study_unref)
