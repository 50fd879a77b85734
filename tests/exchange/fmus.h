/* Makes and runs FMUs for tests, in a folder that is also the user's. In a model's text, a
 * semicolon ends a line. */
#pragma once

#include "exchange/fmu.h"
#include "run/run.h"

/* In place of g_test_init() and g_test_run(). */
void fmus_init(int *argc, char ***argv);
int fmus_run_tests(void);

char *fmus_example(const char *name);
/* Writes NAME.fmu, and gives what the export had to say. */
char *fmus_export_noting(const char *name, const char *text, const char *version);
void fmus_export(const char *name, const char *text, const char *version);

typedef struct {
  const char *path, *contents;
  const char *link; /* its target, if it is one */
} FmusEntry;

/* Copies FROM.fmu to TO.fmu, with `old` replaced in its description unless NULL, and one more entry
 * unless NULL. */
void fmus_alter(const char *from, const char *to, const char *old, const char *replacement,
                const FmusEntry *extra);

typedef struct {
  HaRunOutcome outcome;
  char *messages; /* of the study and the run, one a line */
  guint width;
  GArray *values;
} FmusRun;

/* `names` is separated by commas. */
FmusRun *fmus_run(const char *text, const char *names);
void fmus_run_free(FmusRun *run);
/* Of a run that ended well: a variable in the last row, counted from 0. */
double fmus_last(const FmusRun *run, guint variable);
/* The largest difference between two runs that ended well, as a share of each variable's peak. */
double fmus_difference(const FmusRun *run, const FmusRun *reference);
void fmus_assert_says(const char *messages, const char *words);
void fmus_assert_refused(const char *text, const char *words);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FmusRun, fmus_run_free)
