/* Strokes on a graph, with the counts that make each element's rule a constant-time question.
 * Private to src/causality. */
#pragma once

#include "causality/causality.h"

/* One end of a bond: twice the bond, plus one at the half-arrow. */
typedef guint HaEnd;

typedef struct {
  guint n_open;     /* bonds without a stroke */
  guint n_strong;   /* on a junction: bonds that bring its common variable */
  HaEnd strong_xor; /* of those ends, so it is the end itself when there is one */
} HaBondCount;

typedef struct {
  const HaGraph *graph;
  HaStroke *strokes;
  HaBondCount *tallies; /* by element */
} HaBoard;

void ha_board_init(HaBoard *board, const HaGraph *graph);
void ha_board_clear(HaBoard *board);
/* Places a stroke, or moves one to the other end. */
void ha_board_set(HaBoard *board, guint bond, HaStroke stroke);
/* Whether a junction or two-port, with all its strokes placed, breaks its rule. */
bool ha_board_is_broken(const HaBoard *board, guint element);
/* Whether a junction gets its common variable through this end. */
bool ha_board_is_strong(const HaBoard *board, HaEnd end);

/* The other end at a TF or GY; HA_NONE at any other element, or if that port has no bond. */
HaEnd ha_end_across(const HaGraph *graph, HaEnd end);
/* The stroke that gives a store's port integral causality. */
HaStroke ha_integral_stroke(const HaGraph *graph, HaEnd end);

static inline guint ha_end_bond(HaEnd end) {
  return end / 2;
}

static inline HaEnd ha_end_opposite(HaEnd end) {
  return end ^ 1U;
}

/* HA_NONE if the port has no bond. */
static inline HaEnd ha_port_end(const HaPort *port) {
  return port->bond == HA_NONE ? HA_NONE : 2 * port->bond + port->inward;
}

static inline guint ha_end_element(const HaGraph *graph, HaEnd end) {
  const HaBond *bond = &graph->bonds[ha_end_bond(end)];
  return end % 2 ? bond->to : bond->from;
}

static inline HaKind ha_end_kind(const HaGraph *graph, HaEnd end) {
  return graph->elements[ha_end_element(graph, end)].kind;
}

static inline HaStroke ha_stroke_for(HaEnd end, bool receives_effort) {
  return (end % 2 == 1) == receives_effort ? HA_STROKE_AT_TO : HA_STROKE_AT_FROM;
}

static inline HaStroke ha_stroke_flipped(HaStroke stroke) {
  return stroke == HA_STROKE_AT_TO ? HA_STROKE_AT_FROM : HA_STROKE_AT_TO;
}

static inline bool ha_receives_effort(const HaStroke *strokes, HaEnd end) {
  return strokes[ha_end_bond(end)] == ha_stroke_for(end, true);
}

static inline bool ha_kind_is_converter(HaKind kind) {
  return kind == HA_KIND_TF || kind == HA_KIND_GY;
}

static inline bool ha_kind_is_resistor(HaKind kind) {
  return kind == HA_KIND_R || kind == HA_KIND_RS;
}

static inline bool ha_kind_is_detector(HaKind kind) {
  return kind == HA_KIND_DE || kind == HA_KIND_DF;
}

static inline bool ha_kind_imposes(HaKind kind) {
  HaPreference preference = ha_kind_info(kind)->preference;
  return preference == HA_IMPOSES_EFFORT || preference == HA_IMPOSES_FLOW;
}

/* Of a source or detector. */
static inline bool ha_imposes_effort(HaKind kind) {
  return ha_kind_info(kind)->preference == HA_IMPOSES_EFFORT;
}
