/* A model as its file has it: statements in order, with their comments and spelling. Whatever
 * cannot be understood is kept, reported, and written back as it was. */
#pragma once

#include "base/diagnostic.h"
#include "expr/syntax.h"
#include "model/kind.h"

typedef enum {
  HA_STATEMENT_BLANK, /* an empty line or a comment */
  HA_STATEMENT_UNREADABLE,
  HA_STATEMENT_VERSION,
  HA_STATEMENT_TITLE, /* description */
  HA_STATEMENT_USE,   /* use "parts.bgraph": description is the file whose components it brings */
  HA_STATEMENT_PARAM, /* name = the unnamed argument; so too input, signal and output */
  HA_STATEMENT_INPUT,
  HA_STATEMENT_SIGNAL,
  HA_STATEMENT_OUTPUT,
  HA_STATEMENT_STATE,
  HA_STATEMENT_VAR,
  HA_STATEMENT_EQUATION, /* two unnamed arguments: the sides */
  HA_STATEMENT_WHEN,     /* the unnamed condition, then an argument a reset, keyed by its target */
  HA_STATEMENT_ELEMENT,
  HA_STATEMENT_INSTANCE,  /* of the component `type` */
  HA_STATEMENT_COMPONENT, /* arguments are its parameters; one without a default has no value */
  HA_STATEMENT_PORT,
  HA_STATEMENT_END,
  HA_STATEMENT_BONDS,
  HA_STATEMENT_NOTE, /* on the drawing: description is its text */
  HA_STATEMENT_SIMULATE,
  HA_STATEMENT_PLOT, /* an unnamed argument a variable, then keyed options */
} HaStatementKind;

/* The others are drawn with their name inside them. */
static inline bool ha_statement_kind_has_label(HaStatementKind kind) {
  return kind == HA_STATEMENT_ELEMENT || kind == HA_STATEMENT_PORT;
}

typedef struct {
  const char *key;       /* NULL if unnamed */
  const char *text;      /* the value as written */
  const HaSyntax *value; /* its offsets count in the statement's text */
  guint start;           /* of the whole argument, in the statement's text */
  guint end;
  guint text_start;
  const char *description; /* of a component's parameter: Ra = 1 "Armature resistance" */
} HaArgument;

typedef struct {
  const char *name;
  const char *port; /* NULL unless written name.port */
  guint start;
} HaBondEnd;

/* The end of a bond at which the user wants its causal stroke. */
typedef enum { HA_PIN_NONE, HA_PIN_TAIL, HA_PIN_HEAD } HaPin;

typedef struct {
  HaId id;
  HaBondEnd from, to;    /* the half-arrow points at `to` */
  double bend_x, bend_y; /* its corner, from the middle between its ends; zero for none */
  HaPin pin;
} HaBondLine;

/* Never changes, and lasts as long as its document: an edit puts a new statement with the same id
 * in its place. A faulty one holds only the arguments that could be read. */
typedef struct {
  HaId id;
  HaId scope; /* the component statement that holds it, or HA_NO_ID at the top level */
  HaStatementKind kind;
  HaKind element;
  const char *text; /* all its lines, comment included */
  const char *name; /* NULL unless it declares one */
  guint name_start;
  const char *type;
  const char *description;
  bool faulty; /* its kind and name are known, but the rest has a fault that is already reported */
  bool placed;
  double x, y;
  double label_x, label_y; /* the middle of its label, from there; zero to have it placed */
  guint n_arguments;
  const HaArgument *arguments;
  guint n_bonds;
  const HaBondLine *bonds;
} HaStatement;

static inline bool ha_statement_takes_position(const HaStatement *statement) {
  return statement->name || statement->kind == HA_STATEMENT_NOTE;
}

typedef struct HaDocument HaDocument;

#define HA_DOCUMENT_ERROR (ha_document_error_quark())
GQuark ha_document_error_quark(void);
typedef enum {
  HA_DOCUMENT_ERROR_SYNTAX,
  HA_DOCUMENT_ERROR_NAME,  /* taken, reserved or unknown */
  HA_DOCUMENT_ERROR_UNFIT, /* the edit does not suit what it was asked of */
} HaDocumentError;

HaDocument *ha_document_new(void);
/* Never fails. `path` is where used files and data are looked for; it may be NULL. */
HaDocument *ha_document_read(const char *bytes, gsize length, const char *path);
HaDocument *ha_document_load(const char *path, GError **error);
/* A cheap copy without the history, which another thread may read. */
HaDocument *ha_document_snapshot(const HaDocument *document);
void ha_document_free(HaDocument *document);

char *ha_document_write(const HaDocument *document);
/* Atomic: on failure the old file is whole. On success the document is unmodified, at `path`. */
bool ha_document_save(HaDocument *document, const char *path, GError **error);
const char *ha_document_path(const HaDocument *document);

guint ha_document_n_statements(const HaDocument *document);
const HaStatement *ha_document_statement(const HaDocument *document, guint index);
/* Each of these returns NULL if there is none. */
const HaStatement *ha_document_get(const HaDocument *document, HaId id);
const HaBondLine *ha_document_get_bond(const HaDocument *document, HaId id,
                                       const HaStatement **statement);
/* Components have a namespace of their own. Of two with one name, these give the first. */
const HaStatement *ha_document_find(const HaDocument *document, HaId scope, const char *name);
const HaStatement *ha_document_find_component(const HaDocument *document, const char *name);
/* The first statement of a kind in a scope. */
const HaStatement *ha_document_find_kind(const HaDocument *document, HaId scope,
                                         HaStatementKind kind);
/* `key` NULL gives the first unnamed argument. */
const HaArgument *ha_statement_argument(const HaStatement *statement, const char *key);

HaPosition ha_document_position(const HaDocument *document, const HaStatement *statement,
                                guint offset);
/* Adds every fault of spelling and grammar. */
void ha_document_report(const HaDocument *document, HaDiagnostics *diagnostics);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaDocument, ha_document_free)
