/* What is known of each symbol's dimension. Private to src/model. */
#pragma once

#include "model/measure.h"
#include "model/region.h"

/* A domain, or its pseudo form, with the dimensions of its effort and flow. */
typedef struct {
  HaDomain domain;
  bool pseudo;
  HaMeasure effort, flow;
} HaPairing;

enum { HA_MOST_PAIRINGS = 2 * HA_N_DOMAINS };

/* A slot holds one unknown dimension: each region has two, for its efforts and its flows, and
 * each parameter and signal one. */
typedef struct {
  HaBuilder *builder;
  HaRegions regions;
  HaMeasure *slots;
  HaMeasure second;
  HaPairing pairings[HA_MOST_PAIRINGS];
  guint n_pairings;
  bool regions_open; /* whether expressions may yet settle the regions' slots */
  GSList **watchers; /* by slot: the readings, as indices, that depend on it */
  GQueue queue;      /* readings to look at again */
  guint8 *visits;    /* by reading */
  bool *queued;
} HaInference;

/* A symbol has the dimension of its slot, times a second if it is stored. */
guint ha_inference_slot(const HaInference *inference, const HaExpr *symbol);
/* `data` is the inference. */
HaMeasure ha_inference_of_symbol(const HaExpr *symbol, gpointer data);
HaMeasurer ha_inference_measurer(HaInference *inference, const HaReading *reading, bool warns);
/* What the reading's expression should come to; it must have a symbol. */
HaMeasure ha_inference_expected(HaInference *inference, const HaReading *reading);

void ha_inference_check(HaInference *inference);
void ha_inference_label(HaInference *inference);
