/* The values that one knob takes in a sweep, as they are written:
 *
 *   1, 2, 5 [kg]    linspace(1, 5, 9)    geomspace(1, 100, 3)
 *   uniform(1, 5)   loguniform(1, 100)   normal(2, 0.1)   normal(2, 5 %)
 *
 * With semicolons between the values, their commas are decimal. */
#pragma once

#include "run/knob.h"

typedef enum {
  HA_SPREAD_LIST,
  HA_SPREAD_LINEAR,
  HA_SPREAD_GEOMETRIC,
  /* The rest are random. */
  HA_SPREAD_UNIFORM,
  HA_SPREAD_LOG_UNIFORM,
  HA_SPREAD_NORMAL,
  HA_N_SPREADS,
} HaSpreadKind;

typedef struct {
  HaSpreadKind kind;
  guint64 count; /* 1 if it is random */
  double a, b;   /* the ends; or the mean and the standard deviation */
  GArray *list;  /* of HaKnobValue, with interned texts; NULL for the other kinds */
} HaSpread;

/* What is written before its brackets; NULL for a list. */
const char *ha_spread_kind_name(HaSpreadKind kind);

static inline bool ha_spread_kind_is_random(HaSpreadKind kind) {
  return kind >= HA_SPREAD_UNIFORM;
}

bool ha_spread_parse(HaSpread *spread, const char *text, const HaKnob *knob,
                     const HaDocument *document, GError **error);
void ha_spread_clear(HaSpread *spread);

/* The value at `index`, or if it is random, the one that `key` draws. */
HaKnobValue ha_spread_value(const HaSpread *spread, guint64 index, guint64 key);
/* Makes one key of two, so that keys which differ at all draw unrelated values. */
guint64 ha_spread_mix(guint64 key, guint64 more);
