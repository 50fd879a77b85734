/* Tells an edit that only moves things from one that calls for a new study. */
#pragma once

#include "model/document.h"

/* True when the documents differ at most in positions on the canvas, and all that a diagnostic can
 * point at has the same id, line and column in both. */
bool ha_documents_study_alike(const HaDocument *a, const HaDocument *b);
