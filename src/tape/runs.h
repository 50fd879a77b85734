/* Runs of like instructions whose registers lie side by side, done in vector lanes. They give the
 * same bits as the interpreter, which does whatever lies between them. */
#pragma once

#include "tape/frame.h"

typedef struct HaRuns HaRuns;

/* False if memory runs out. `runs` stays NULL if the program has none. */
bool ha_runs_find(const HaProgram *program, HaRuns **runs);
void ha_runs_free(HaRuns *runs);

/* Takes the coefficients from the registers, after the prologue. */
void ha_runs_load(HaRuns *runs, const HaFrame *frame);
/* All that follows the prologue. */
void ha_runs_evaluate(const HaRuns *runs, HaFrame *frame);
/* False if any is not finite. */
bool ha_runs_results(const HaRuns *runs, const HaFrame *frame, double *values);
