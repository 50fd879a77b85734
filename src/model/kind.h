/* The kinds of element: one row each, from which reader, palette and inspector follow. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
  HA_KIND_SE,
  HA_KIND_SF,
  HA_KIND_R,
  HA_KIND_C,
  HA_KIND_I,
  HA_KIND_TF,
  HA_KIND_GY,
  HA_KIND_ZERO,
  HA_KIND_ONE,
  HA_KIND_IC,
  HA_KIND_RS,
  HA_KIND_DE,
  HA_KIND_DF,
  HA_N_KINDS,
} HaKind;

typedef enum {
  HA_PORTS_ONE_EITHER_WAY,
  HA_PORTS_ONE_IN,
  HA_PORTS_ONE_IN_OR_FIELD, /* R, C, I */
  HA_PORTS_FIELD,
  HA_PORTS_IN_AND_OUT,
  HA_PORTS_ANY,
} HaPorts;

typedef enum {
  HA_PREFERS_NOTHING,
  HA_IMPOSES_EFFORT,
  HA_IMPOSES_FLOW,
  HA_PREFERS_GIVING_EFFORT,
  HA_PREFERS_GIVING_FLOW,
} HaPreference;

/* Titles and summaries are marked with N_(): pass them through _(). */
typedef struct {
  const char *keyword; /* also the glyph */
  const char *title;
  const char *summary;     /* a line for a tooltip */
  const char *law;         /* as in: e = r·f */
  const char *value_title; /* NULL if it takes no value */
  const char *name_stem;   /* a new element is this and a number */
  char key;                /* adds one on the canvas; 0 for none */
  HaPorts ports;
  HaPreference preference;
} HaKindInfo;

const HaKindInfo *ha_kind_info(HaKind kind);
/* The kind that `word` declares, in any case and with or without an M; or HA_N_KINDS. */
HaKind ha_kind_named(const char *word, gsize length);

static inline bool ha_kind_is_junction(HaKind kind) {
  return kind == HA_KIND_ZERO || kind == HA_KIND_ONE;
}

static inline bool ha_kind_is_store(HaKind kind) {
  return kind == HA_KIND_C || kind == HA_KIND_I || kind == HA_KIND_IC;
}
