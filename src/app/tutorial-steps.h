/* What a newcomer should do next to build a cart on a spring. It follows from the model alone, so
 * order, names, mistakes and undo need no memory. */
#pragma once

#include "derive/study.h"

enum { HA_TUTORIAL_N_STEPS = 8 };

typedef enum {
  HA_TASK_ADD,     /* an element of `kind`, on the junction */
  HA_TASK_BOND,    /* the subject to the junction */
  HA_TASK_REVERSE, /* the subject, a bond */
  HA_TASK_REMOVE,  /* the subject, an element or a bond */
  HA_TASK_MEND,    /* a fault that keeps the model from running */
  HA_TASK_SET_VALUE,
  HA_TASK_PLOT,
  HA_TASK_SLIDE,
  HA_TASK_NONE, /* all is done */
} HaTask;

typedef struct {
  HaTask task;
  HaKind kind;
  HaId subject, junction; /* HA_NO_ID for none */
  guint n_done;
  bool is_drawn;                   /* the graph is whole, and only values and plots are left */
  const char *title, *explanation; /* translated */
  char *instruction;
} HaTutorialStep;

/* `study` is that of the document as it is, or NULL if that is not ready. */
HaTutorialStep *ha_tutorial_step_new(const HaDocument *document, const HaStudy *study);
void ha_tutorial_step_free(HaTutorialStep *step);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaTutorialStep, ha_tutorial_step_free)
