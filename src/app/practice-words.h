/* How the practice panel puts things. */
#pragma once

#include "causality/practice.h"
#include "derive/study.h"

typedef struct {
  const char *title; /* marked with N_() */
  const char *icon;
  const char *style; /* a CSS class */
} HaTone;

extern const HaTone HA_TONE_INVITING, HA_TONE_HINT;
const HaTone *ha_tone_of_verdict(HaVerdict verdict);
const HaTone *ha_tone_of_end(const HaPractice *practice);

/* The judge's reason, and what it means for the student. */
char *ha_verdict_explain(HaVerdict verdict, const char *why);
/* For when every bond in view has its stroke. */
char *ha_practice_sum_up(const HaPractice *practice, const HaStudy *study);
