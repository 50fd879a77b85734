/* Sequential causality assignment: a stroke for each bond, and the reason for it. */
#pragma once

#include "model/graph.h"

/* The stroke sits at the end that receives the effort. */
typedef enum { HA_STROKE_NONE, HA_STROKE_AT_FROM, HA_STROKE_AT_TO } HaStroke;

typedef enum {
  HA_REASON_SOURCE,      /* a source or detector imposes it */
  HA_REASON_INTEGRAL,    /* a store is given integral causality */
  HA_REASON_DEPENDENT,   /* the equations show that this store cannot be a state */
  HA_REASON_PROPAGATED,  /* a junction or two-port passes on the stroke of bond `cause` */
  HA_REASON_FREE_CHOICE, /* nothing decided it: an algebraic loop */
  HA_REASON_PINNED,      /* the user put it there */
} HaReason;

typedef struct {
  guint bond;
  HaReason reason;
  guint element; /* whose rule this is */
  guint cause;   /* a bond, or HA_NONE */
} HaCausalStep;

typedef enum {
  HA_MARK_DERIVATIVE = 1 << 0,
  HA_MARK_FREE_CHOICE = 1 << 1,
  HA_MARK_CONFLICT = 1 << 2,
  HA_MARK_PINNED = 1 << 3, /* on bonds only */
} HaMark;

typedef struct {
  HaStroke *strokes;     /* by bond */
  guint8 *bond_marks;    /* HaMark flags, by bond; a conflict marks its whole path */
  guint8 *element_marks; /* the same, by element */
  guint n_steps;
  HaCausalStep *steps;       /* in the order made */
  HaDiagnostics *conflicts;  /* errors */
  HaDiagnostics *notes;      /* a sentence for each dependent store and free choice */
  HaDiagnostics *loose_pins; /* a warning for each pin that cannot hold, and was ignored */
} HaCausality;

/* Works on half-drawn graphs too. `dependent` is NULL, or says by bond which store ports the
 * equations found to be in derivative causality; the strokes then agree with it wherever the rules
 * allow, and since there are equations, nothing counts as a conflict. A pin holds if it costs
 * neither a conflict nor a state. */
HaCausality *ha_causality_assign(const HaGraph *graph, const bool *dependent);
void ha_causality_free(HaCausality *causality);

char *ha_causality_explain_step(const HaGraph *graph, const HaCausality *causality, guint step);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaCausality, ha_causality_free)
