/* Runs a model given as text, for tests. In the text, a semicolon ends a line. */
#pragma once

#include "run/run.h"

typedef struct {
  HaStudy *study;
  HaRunOutcome outcome;
  HaStats stats;
  char *messages; /* of the study and the run, one a line */
  guint width;    /* the time, then the variables */
  GArray *values;
} Trial;

HaStudy *trial_study(const char *text);
/* `names` is separated by commas. `method` NULL keeps the model's own. */
Trial *trial_run(const char *text, const char *names, const char *method);
void trial_free(Trial *trial);

guint trial_n_rows(const Trial *trial);
const double *trial_row(const Trial *trial, guint row);

/* Asserts that the run ends well and that the variables end at these values: within `tolerance` of
 * each value's size, or of 1 where the value is zero. */
void trial_expect_end(const char *text, const char *names, const double *expected,
                      double tolerance);
/* Asserts this outcome, with a message that holds each of the words, which are separated by |. */
void trial_expect_fault(const char *text, HaRunOutcome outcome, const char *words);

#define EXPECT_END(text, names, tolerance, ...)                                                    \
  trial_expect_end(text, names, (const double[]){__VA_ARGS__}, tolerance)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trial, trial_free)
