/* What the stages that build a flat graph share. Private to src/model. */
#pragma once

#include "model/graph.h"
#include "model/library.h"

enum { HA_SHOWN_DIGITS = 6 };

/* The top level, or one instance of a component. */
typedef struct HaScope HaScope;

/* A statement, as read in one scope. */
typedef struct {
  const HaScope *scope;
  const HaStatement *statement;
} HaSite;

struct HaScope {
  const char *prefix;           /* "left." */
  const HaComponent *component; /* NULL at the top level */
  const HaDocument *document;
  HaSite instance; /* where it was declared */
  HaId top_id;
  const GPtrArray *bonds;     /* statements */
  const GPtrArray *relations; /* equations and whens, in the order of their text */
};

typedef enum {
  HA_ENTITY_ELEMENT,
  HA_ENTITY_PARAMETER,
  HA_ENTITY_SIGNAL,
  HA_ENTITY_PORT,
  HA_ENTITY_INSTANCE,
} HaEntityKind;

/* Whatever has a path. */
typedef struct {
  HaEntityKind kind;
  const char *path;
  guint index;          /* in the graph's array of its kind; of a port, its bond or HA_NONE */
  const HaExpr *symbol; /* of a parameter, a signal, or an element's plain value */
  bool excused;         /* it has a fault that is reported, so what follows from that is not */
  bool numbered;        /* an element whose variables are e1, f1, … */
  bool plain;           /* an element whose value is a plain number, and so a parameter */

  /* The rest holds only while the graph is being built. */
  guint serial;  /* among the builder's entities */
  bool miswired; /* an element with a bond too many */
  HaSite site;
  const HaArgument *value;  /* of a parameter, a signal or an element, to be read at `site` */
  const HaScope *inside;    /* of an instance, or NULL; of a component's parameter, its scope */
  const HaArgument *formal; /* of a component's parameter */
} HaEntity;

struct HaGraphIndex {
  HaArena *arena;
  GHashTable *entities;     /* by path */
  GPtrArray *ports;         /* entities, in order */
  GArray *fmus;             /* of HaFmuBlock */
  const char **units;       /* by symbol, each NULL if unknown */
  const char **power_units; /* by bond */
  const char **quantities;  /* by symbol, untranslated */
};

typedef struct {
  HaGraph *graph;
  HaArena *arena;   /* the graph's */
  HaArena *scratch; /* ends with the builder */
  HaDiagnostics *diagnostics;
  const HaDocument *document;
  HaLibrary *library;
  GPtrArray *scopes;     /* in the order of their paths, the top level first */
  GPtrArray *entities;   /* in the order of their paths */
  GPtrArray *elements;   /* entities, by index */
  GPtrArray *parameters; /* entities, each after those that it uses */
  GPtrArray *lists;      /* what the scopes' arrays belong to */
  GHashTable *unread;    /* the words of statements that could not be read */
  GHashTable *reported;  /* so that each fault is told once */
  HaDiagnostics *discarded;
  const HaStatement *last_faulty;
  guint n_errors_there;
  GHashTable *units;  /* text → HaUnit, for each that was lowered */
  GHashTable *data;   /* path → HaData, or NULL if unreadable */
  GArray *readings;   /* of HaReading, for the check of units */
  guint n_searches;   /* for near names, which cost a pass over all names each */
  bool has_own_units; /* outside the built-in library */
} HaBuilder;

/* An expression to be read, and what it is for. */
typedef struct {
  HaSite site;
  const HaEntity *owner; /* NULL in an equation, a `when` or a setting */
  const char *path;      /* of the owner, or the text that stands for it */
  bool is_target;        /* of a reset */
  bool modulated;        /* set by reading */
} HaContext;

/* The stages, in order. */
void ha_builder_flatten(HaBuilder *builder);
void ha_builder_order_parameters(HaBuilder *builder);
void ha_builder_shape_elements(HaBuilder *builder);
void ha_builder_wire(HaBuilder *builder);
void ha_builder_make_symbols(HaBuilder *builder);
void ha_builder_define_parameters(HaBuilder *builder);
void ha_builder_define_elements(HaBuilder *builder);
void ha_builder_define_signals(HaBuilder *builder);
void ha_builder_define_relations(HaBuilder *builder);
void ha_builder_read_settings(HaBuilder *builder);
void ha_builder_read_plots(HaBuilder *builder);
void ha_builder_read_measured(HaBuilder *builder, HaSite site, HaPlot *plot);
void ha_builder_infer_units(HaBuilder *builder);
void ha_builder_link_fmus(HaBuilder *builder);
/* Part of flattening: adds the entities within an FMU block. */
void ha_builder_open_fmu(HaBuilder *builder, HaEntity *block);

/* Reporting. The diagnostic concerns `path`, which may be NULL, and the site's statement. */
HaDiagnostic *ha_builder_report(HaBuilder *builder, HaSeverity severity, HaSite site, guint offset,
                                const char *path, const char *format, ...) G_GNUC_PRINTF(6, 7);
#define ha_builder_error(builder, ...) ha_builder_report(builder, HA_SEVERITY_ERROR, __VA_ARGS__)
#define ha_context_error(builder, context, offset, ...)                                            \
  ha_builder_error(builder, (context)->site, offset, (context)->owner ? (context)->path : NULL,    \
                   __VA_ARGS__)
/* Part of the context's statement, as it was written. */
char *ha_context_text(const HaContext *context, const HaSyntax *syntax);
HaOrigin ha_builder_origin(HaSite site, guint offset, const char *path);
/* `id`, unless the site lies in another file. */
HaId ha_site_own_id(HaSite site, HaId id);
HaPosition ha_site_position(HaSite site, guint offset);
void ha_site_concern(HaSite site, HaDiagnostic *diagnostic, const char *path);
/* Offers to put `text` in the place of `length` bytes of the statement. */
void ha_site_offer_text(HaSite site, HaDiagnostic *diagnostic, const char *label, guint start,
                        gsize length, const char *text);
/* Ends the message with "Did you mean …?", and offers `right` for the `wrong` at `start`. Ends it
 * with `advice` instead if `right` is NULL. */
void ha_site_suggest(HaSite site, HaDiagnostic *diagnostic, guint start, const char *wrong,
                     const char *right, const char *advice);
/* Reports an argument that the statement does not take; `keys` ends with NULL. */
void ha_builder_refuse_argument(HaBuilder *builder, HaSite site, const HaArgument *argument,
                                const char *name, const char *const *keys);
/* Reports each key that the statement has twice, and says if there was none. */
bool ha_builder_check_repeats(HaBuilder *builder, HaSite site, const char *name);

/* Names. */
typedef enum {
  HA_LOOKUP_UNKNOWN,
  HA_LOOKUP_FOUND,
  HA_LOOKUP_PENDING, /* it would be a variable but for a missing bond or another reported fault */
} HaLookup;

/* One of e, f, p and q, and a port's number or 0. */
typedef struct {
  char letter;
  guint number;
} HaOwnName;

/* Reads such a name at the head of `text`, and gives what follows; NULL if there is none. */
const char *ha_own_name_read(const char *text, HaOwnName *name);
bool ha_own_name_parse(const char *text, HaOwnName *name);
HaLookup ha_graph_own_variable(const HaGraph *graph, guint element, HaOwnName name,
                               const HaExpr **symbol);
/* `owner` is set to the entity that the path names or that the variable belongs to, or NULL. */
HaLookup ha_graph_look_up(const HaGraph *graph, const char *path, HaVariable *variable,
                          const HaEntity **owner);
/* Why a name within `prefix` is no variable, and through `nearest` one that is, or NULL. Unless
 * `search` is set, only the variables of the same element are considered. */
char *ha_graph_explain_name(const HaGraph *graph, const char *prefix, const char *name, bool search,
                            char **nearest);

HaEntity *ha_builder_find(const HaBuilder *builder, const HaScope *scope, const char *name);
/* A name as an expression in this context means it. */
HaLookup ha_builder_resolve(const HaBuilder *builder, const HaContext *context, const char *name,
                            HaVariable *variable, const HaEntity **owner);
void ha_builder_report_unknown(HaBuilder *builder, const HaContext *context, const char *name,
                               guint start);
/* Whether a statement that could not be read holds the first word of `name`. */
bool ha_builder_is_unread(const HaBuilder *builder, const char *name);
/* False once so many near names were sought that more would be slow. */
bool ha_builder_may_search(HaBuilder *builder);

/* Lowering. Each gives NULL after a fault, which is then reported. */
const HaExpr *ha_builder_lower(HaBuilder *builder, HaContext *context, const HaSyntax *syntax);
/* The argument must be constant and finite. */
const HaExpr *ha_builder_lower_constant(HaBuilder *builder, HaContext *context,
                                        const HaArgument *argument);
const HaExpr *ha_builder_lower_table(HaBuilder *builder, const HaContext *context,
                                     const HaSyntax *call, const HaExpr *const *args);
const HaExpr *ha_builder_lower_data(HaBuilder *builder, const HaContext *context,
                                    const HaSyntax *call, const HaExpr *x);

/* HA_OP_POWER for sqrt, and HA_N_OPS for data and for what is no function. */
HaOp ha_function_named(const char *name);
bool ha_function_takes(HaOp op, guint count);
/* Its arguments, as in: x, lo, hi */
const char *ha_function_usage(HaOp op);

typedef void (*HaNameVisitor)(const HaSyntax *name, gpointer data);
void ha_syntax_visit_names(const HaSyntax *syntax, HaNameVisitor visit, gpointer data);

/* A record that an expression has the dimension of `symbol` / `divisor`, or of `other`. */
typedef struct {
  HaContext context;
  const HaSyntax *syntax;
  const HaSyntax *other;
  const HaExpr *symbol, *divisor; /* either may be NULL */
} HaReading;

static inline void ha_builder_note(HaBuilder *builder, HaReading reading) {
  g_array_append_val(builder->readings, reading);
}

/* Notes the value of a parameter or signal, and the default that an argument stands in for. */
void ha_builder_note_value(HaBuilder *builder, const HaEntity *entity);
