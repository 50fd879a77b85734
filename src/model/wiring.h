/* Bonds on their way from the document to the flat graph. Private to src/model. */
#pragma once

#include "model/builder.h"

typedef struct {
  HaEntity *entity; /* an element or a component's port; NULL after a fault */
  guint number;     /* of an element's port, if that was named; else 0 */
} HaTerminal;

/* A bond of the document, in one scope. */
typedef struct HaScopedBond HaScopedBond;
struct HaScopedBond {
  HaSite site;
  const HaBondLine *line;
  HaTerminal from, to;
  HaScopedBond *next; /* what it goes on as, beyond a component's port */
};

/* Links from one element to another. */
typedef struct {
  const HaScopedBond *first, *last;
  guint from, to; /* elements */
  guint from_port, to_port;
  bool dropped;
} HaChain;

/* Gives an array of HaChain, and counts in `n_links`, by element, the links that touch it. */
GArray *ha_builder_trace_chains(HaBuilder *builder, guint *n_links);
void ha_link_concern(const HaScopedBond *link, HaDiagnostic *diagnostic);
void ha_link_offer_reversal(const HaScopedBond *link, HaDiagnostic *diagnostic);
