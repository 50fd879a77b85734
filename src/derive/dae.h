/* The model as acausal equations in unknowns and their derivatives. */
#pragma once

#include "base/arena.h"
#include "derive/fingerprint.h"
#include "expr/calculus.h"

/* From the least to the most suitable as a state. */
typedef enum {
  HA_UNKNOWN_AUXILIARY, /* what der() is applied to, if that is not a variable */
  HA_UNKNOWN_SIGNAL,
  HA_UNKNOWN_BOND,
  HA_UNKNOWN_JUNCTION,
  HA_UNKNOWN_VAR,
  HA_UNKNOWN_STORED,
  HA_UNKNOWN_INTEGRATOR,
} HaUnknownKind;

typedef struct {
  HaUnknownKind kind;
  const HaExpr *symbol;
  const HaOrigin *origin;
  guint bond;         /* of a store's port, else HA_NONE */
  bool imposed;       /* an effort or flow that a source or a store gives */
  const HaExpr *rest; /* its value before the model is switched on; NULL for 0 */
  guint least_order;  /* of the derivatives that rules use */
  guint highest;      /* the order of its highest derivative, once the index is reduced */
} HaUnknown;

typedef enum {
  HA_LAW_OTHER,
  HA_LAW_WIRING, /* a junction, or a two-port that is not modulated */
  HA_LAW_SOURCE,
  HA_LAW_RESISTOR,
  HA_LAW_EQUATION, /* one that the user wrote as such */
} HaLawKind;

typedef struct HaEquation HaEquation;
struct HaEquation {
  const HaExpr *residual;
  HaLawKind kind;
  guint n_partials;
  const HaPartial *partials;
  const HaOrigin *origin;
  const HaExpr *effort, *flow; /* of a resistor's port */
  guint times;                 /* how often index reduction differentiates it */
  HaEquation *derivative;      /* once made */
};

/* A value that a variable is to take, at the start or by a reset. */
typedef struct {
  const HaExpr *symbol;
  const HaExpr *value;
  const HaExpr *holder; /* the stored variable that gives way to it */
  const HaOrigin *origin;
} HaGiven;

typedef struct {
  guint unknown; /* HA_NONE for the time, parameters and helpers */
  guint order;
  const HaExpr *meaning; /* what one of the graph's symbols stands for here */
  const HaExpr *derivative;
  const HaExpr *before; /* the symbol of its value before an event */
  const HaExpr *after;  /* the other way round */
} HaSymbolInfo;

typedef struct {
  HaGraph *graph;
  HaPool *pool;
  HaArena *arena;
  HaPrints *prints;
  GArray *unknowns;
  GPtrArray *equations;
  GArray *symbols;         /* of HaSymbolInfo */
  GHashTable *auxiliaries; /* by what they stand for */
  bool opens_inputs;
  const HaExpr **inputs; /* by signal: the symbol of the value that drives it, or NULL */
} HaDae;

HaDae *ha_dae_new(HaGraph *graph);
void ha_dae_free(HaDae *dae);

static inline HaUnknown *ha_dae_unknown(const HaDae *dae, guint index) {
  return &g_array_index(dae->unknowns, HaUnknown, index);
}

/* Both pointers last until the next symbol or unknown is made. */
HaSymbolInfo *ha_dae_info(const HaDae *dae, const HaExpr *symbol);
/* NULL if the symbol is neither an unknown nor a derivative of one. */
HaUnknown *ha_dae_unknown_of(const HaDae *dae, const HaExpr *symbol);
bool ha_dae_is_highest(const HaDae *dae, const HaExpr *symbol);
guint ha_dae_highest_order(const HaDae *dae);

void ha_dae_add_unknown(HaDae *dae, HaUnknown unknown);
HaEquation *ha_equation_new(HaDae *dae, const HaExpr *residual, const HaOrigin *origin);
/* The slope of an equation with respect to a symbol, or NULL if it does not hold it. */
const HaPartial *ha_equation_partial(const HaEquation *equation, const HaExpr *symbol);

const HaExpr *ha_dae_derivative(HaDae *dae, const HaExpr *symbol, guint order);
const HaExpr *ha_dae_before(HaDae *dae, const HaExpr *symbol);
HaEquation *ha_dae_differentiate(HaDae *dae, HaEquation *equation, guint times);
/* Every equation with all the derivatives of it that index reduction asks for. */
GPtrArray *ha_dae_all_equations(HaDae *dae);
/* Every unknown with all its derivatives. */
GPtrArray *ha_dae_all_symbols(HaDae *dae);

/* One of the graph's expressions in terms of the unknowns. */
const HaExpr *ha_dae_resolve(HaDae *dae, const HaExpr *expr);

/* laws.c: writes the unknowns and equations of the graph. */
void ha_dae_write_laws(HaDae *dae);
/* A start value or reset. An effort or flow becomes the store's own variable where its law
 * allows. */
HaGiven ha_dae_given(HaDae *dae, HaEquality equality, const HaOrigin *origin);

/* drive.c: a signal's definition, with room for a value from outside to take its place. */
const HaExpr *ha_dae_open_input(HaDae *dae, guint index);

/* stores.c */
HaEquality ha_store_law(HaDae *dae, const HaElement *store, guint port);
const HaExpr *ha_store_energy(HaDae *dae, const HaElement *store);
/* The effort of a port that stores q; the flow of one that stores p. */
const HaExpr *ha_store_output(const HaGraph *graph, const HaPort *port);
