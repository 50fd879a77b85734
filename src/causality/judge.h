/* Judges strokes that are placed one by one, in any order. It has no answer sheet: a stroke is
 * right if the strokes so far can still be finished as well as before. */
#pragma once

#include "causality/causality.h"

typedef enum {
  HA_VERDICT_RIGHT,
  HA_VERDICT_CONFLICT, /* it breaks a rule, but so does every assignment of this graph */
  HA_VERDICT_NEEDLESS, /* legal, but it leaves one more store in derivative causality */
  HA_VERDICT_WRONG,    /* it breaks a rule, or leaves no way to finish without breaking one */
} HaVerdict;

typedef struct HaJudge HaJudge;

/* The graph must outlive the judge. `strokes` is any whole assignment: where several are as good,
 * hints lean to it. `dependent` is as for ha_causality_assign(). */
HaJudge *ha_judge_new(const HaGraph *graph, const HaStroke *strokes, const bool *dependent);
void ha_judge_free(HaJudge *judge);

/* For a bond that has no stroke. Gives the reason through `why`, unless that is NULL. */
HaVerdict ha_judge_weigh(const HaJudge *judge, guint bond, HaStroke stroke, char **why);
/* HA_STROKE_NONE takes one away. */
void ha_judge_place(HaJudge *judge, guint bond, HaStroke stroke);

/* By bond: those that were placed, and the best way to finish them. */
const HaStroke *ha_judge_placed(const HaJudge *judge);
const HaStroke *ha_judge_best(const HaJudge *judge);
/* The store that the stroke placed on this bond puts in derivative causality, or HA_NONE. */
guint ha_judge_derivative_store(const HaJudge *judge, guint bond);

/* Of the best way to finish. */
typedef struct {
  guint n_conflicts;
  guint n_derivative; /* ports of stores */
  guint n_needless;   /* of those, how many another assignment would spare */
} HaOutlook;

HaOutlook ha_judge_outlook(const HaJudge *judge);

/* What the sequential procedure would do next. */
typedef struct {
  guint bond, element;
  HaStroke stroke;
  char *nudge;  /* names the rule to use */
  char *answer; /* says what it gives */
} HaHint;

/* Among the bonds in `wanted`, or all if that is NULL. False if those all have their strokes. */
bool ha_judge_hint(const HaJudge *judge, const bool *wanted, HaHint *hint);
void ha_hint_clear(HaHint *hint);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaJudge, ha_judge_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HaHint, ha_hint_clear)
