/* The flat graph: components expanded, names resolved, numbers in SI. Elements, bonds, signals and
 * symbols are in the natural order of their paths (I2 before I10), never in the file's, which is
 * why no result can depend on the order of drawing. */
#pragma once

#include "expr/expr.h"
#include "model/document.h"

#define HA_NONE G_MAXUINT

typedef enum {
  HA_DOMAIN_NONE,
  HA_DOMAIN_TRANSLATIONAL,
  HA_DOMAIN_ROTATIONAL,
  HA_DOMAIN_ELECTRICAL,
  HA_DOMAIN_HYDRAULIC,
  HA_DOMAIN_THERMAL,
  HA_DOMAIN_CHEMICAL,
  HA_DOMAIN_MAGNETIC,
  HA_N_DOMAINS,
} HaDomain;

/* Where something was declared. */
typedef struct {
  const char *path; /* left.winding; for an equation or a `when`, its text */
  HaPosition position;
  HaId id;     /* its statement; HA_NO_ID if that is in another file */
  HaId top_id; /* the top-level statement that it is or lies within */
} HaOrigin;

/* A pin on one of the document's bonds that a bond is made of. */
typedef struct HaBondPin HaBondPin;
struct HaBondPin {
  HaPin end;
  HaId id; /* HA_NO_ID if it is in another file */
  HaPosition position;
  const HaBondPin *next;
};

typedef struct {
  guint from, to;           /* elements; a bond through component ports is one bond */
  guint from_port, to_port; /* indices into those elements' ports */
  const HaExpr *effort;     /* symbols */
  const HaExpr *flow;
  HaDomain domain;
  bool pseudo; /* its units show a flow of heat or mass, so effort times flow is no power */
  guint n_ids; /* the bonds of the document that it is made of */
  const HaId *ids;
  const HaBondPin *pins; /* a list; usually NULL */
} HaBond;

typedef struct {
  guint bond;  /* HA_NONE while unbonded */
  bool inward; /* the half-arrow points at the element */
  /* On a store: the symbol q (whose rate is the flow) or p (whose rate is the effort). */
  const HaExpr *stored;
  bool stores_momentum;
} HaPort;

typedef struct {
  const HaExpr *left, *right;
} HaEquality;

typedef struct {
  HaOrigin origin;
  HaKind kind;
  guint n_ports; /* port1 first; on a junction, one for each bond */
  HaPort *ports;
  /* One of these three, on a kind that takes a value. A value written as a plain number is the
   * symbol of a parameter named after the element. */
  const HaExpr *value;
  const HaEquality *laws; /* one a port */
  const HaExpr *energy;
  const HaExpr *energy_symbol; /* name.energy, on a store */
  bool modulated; /* uses a signal or another element's variable; or time, unless a source */
  guint n_starts;
  const HaEquality *starts; /* the stored symbol, or the bond's effort or flow = a constant */
} HaElement;

typedef struct {
  HaOrigin origin;
  const HaExpr *symbol;
  const HaExpr *definition; /* a number if the parameter is free; else in other parameters */
} HaParameter;

typedef struct {
  HaOrigin origin;
  HaStatementKind kind; /* input, signal, output, state or var; instance if an FMU gives it */
  const HaExpr *symbol;
  const HaExpr *definition; /* its value; of a state, its rate; of a var, NULL */
  const HaExpr *start;      /* constants, or NULL */
  const HaExpr *guess;
} HaSignal;

typedef struct {
  HaOrigin origin;
  HaEquality sides;
} HaUserEquation;

typedef struct {
  HaOrigin origin;
  const HaExpr *condition;
  guint n_resets;
  const HaEquality *resets; /* a state, a var, or a store's own variable = its new value */
} HaWhen;

typedef enum {
  HA_ROLE_TIME,
  HA_ROLE_PARAMETER, /* owner indexes the parameters */
  HA_ROLE_EFFORT,    /* … the bonds */
  HA_ROLE_FLOW,
  HA_ROLE_STORED, /* … the elements */
  HA_ROLE_ENERGY,
  HA_ROLE_SIGNAL, /* … the signals */
} HaRole;

/* What a symbol stands for. A bond's symbols are named after a one-port on it if there is one
 * (mass.f), else a two-port (gear.e1), else a junction. */
typedef struct {
  HaRole role;
  guint owner;
} HaMeaning;

/* The arguments of `simulate`. 0 stands for automatic in atol and the steps. */
typedef struct {
  double start, stop;
  gint64 points;
  const char *method;     /* interned, and not yet checked; "auto" by default */
  const char *controller; /* the same; NULL by default */
  double rtol, atol;
  double step, min_step, max_step;
  bool steady;       /* the run starts from the steady state */
  bool jacobi;       /* FMUs exchange values by Jacobi's scheme, not Gauss and Seidel's */
  bool delays_loops; /* a loop through FMUs is one step late, not iterated */
  HaPosition position;
} HaSettings;

/* A column of a data file, in SI. */
typedef struct {
  const char *column;
  const char *variable; /* that it is compared with */
  gsize n_rows;
  const double *xs; /* times, in order; or values of what the plot is against */
  const double *values;
} HaMeasured;

typedef struct {
  HaId id;
  guint n_names;
  const char *const *names;
  const char *against; /* NULL for time */
  bool log_x, log_y;
  guint n_measured;
  const HaMeasured *measured;
} HaPlot;

typedef struct {
  HaPool *pool; /* owned */
  const char *title;
  const HaExpr *time;
  guint n_elements, n_bonds, n_parameters, n_signals, n_equations, n_whens, n_plots, n_symbols;
  HaElement *elements;
  HaBond *bonds;
  HaParameter *parameters; /* each after those that it uses */
  HaSignal *signals;
  HaUserEquation *equations;
  HaWhen *whens;
  HaPlot *plots;       /* in the file's order */
  HaMeaning *meanings; /* by symbol */
  double *values;      /* by symbol: the parameters' values, all finite or infinite, never NaN */
  HaSettings settings;
  struct HaGraphIndex *index; /* private */
} HaGraph;

/* Always gives a graph, of whatever could be understood, and reports every fault, the document's
 * own included. Expressions may be missing (NULL) only if the diagnostics block. */
HaGraph *ha_graph_new(const HaDocument *document, HaDiagnostics *diagnostics);
void ha_graph_free(HaGraph *graph);

/* An index, or HA_NONE. */
guint ha_graph_find_element(const HaGraph *graph, const char *path);
guint ha_graph_find_parameter(const HaGraph *graph, const char *path);
/* Computes the parameters that are not free from those that are. */
void ha_graph_update_values(const HaGraph *graph, double *values);

/* Something that can be plotted: a symbol, or (for a power) the product of two. */
typedef struct {
  const HaExpr *symbol;
  const HaExpr *times;  /* usually NULL */
  const char *quantity; /* translated: force, voltage, or just effort */
  const char *unit;     /* SI; NULL if unknown */
} HaVariable;

/* These only read the graph, so any thread may call them. */
bool ha_graph_find_variable(const HaGraph *graph, const char *name, HaVariable *variable);
/* Why `name` is no variable, with the nearest one that is. */
char *ha_graph_explain_unknown(const HaGraph *graph, const char *name);
/* Every variable's name, element by element. */
GStrv ha_graph_list_variables(const HaGraph *graph);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaGraph, ha_graph_free)
