/* What the program has to say about a model: where, about which elements, and a way out. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Names a statement or a bond of a document for as long as it exists, through undo and redo. */
typedef guint32 HaId;
enum { HA_NO_ID = 0 };

/* Lines and columns count from 1, columns in characters; 0 is unknown. */
typedef struct {
  const char *file; /* interned; NULL for the document itself */
  int line;
  int column;
} HaPosition;

typedef enum {
  HA_SEVERITY_NOTE,
  HA_SEVERITY_WARNING,
  HA_SEVERITY_UNFINISHED, /* a half-drawn graph: an error to a script, a calm hint in the window */
  HA_SEVERITY_ERROR,
} HaSeverity;

typedef enum {
  HA_FIX_NONE,
  HA_FIX_REVERSE_BOND,  /* target is a bond */
  HA_FIX_REPLACE_TEXT,  /* in statement target, old_text becomes new_text */
  HA_FIX_ADD_PARAMETER, /* declare new_text beside statement target */
  HA_FIX_USE_METHOD,    /* new_text names the method */
  HA_FIX_USE_STEP,      /* new_text is the step */
  HA_FIX_UNPIN,         /* target is a bond */
  HA_FIX_ALLOW_FMUS,    /* no edit: the user is asked */
} HaFixKind;

typedef struct {
  HaFixKind kind;
  HaId target;
  char *label; /* for a button */
  char *old_text;
  char *new_text;
} HaFix;

typedef struct {
  HaSeverity severity;
  HaPosition position;
  char *message;    /* plain text, never markup; names stand in “curly quotes” */
  GPtrArray *paths; /* of char *: the elements or signals concerned, as in left.winding */
  GArray *ids;      /* of HaId: the statements and bonds to highlight */
  HaFix fix;
} HaDiagnostic;

/* A GPtrArray that owns its HaDiagnostic items. */
typedef GPtrArray HaDiagnostics;

HaDiagnostics *ha_diagnostics_new(void);
HaDiagnostic *ha_diagnostics_add(HaDiagnostics *list, HaSeverity severity, HaPosition position,
                                 const char *format, ...) G_GNUC_PRINTF(4, 5);
void ha_diagnostics_add_copies(HaDiagnostics *list, const HaDiagnostics *others);
/* True when something in the list keeps the model from running. */
bool ha_diagnostics_block(const HaDiagnostics *list);
void ha_diagnostics_sort(HaDiagnostics *list);

/* Either of `path` and `id` may be left out, as NULL or HA_NO_ID. */
void ha_diagnostic_concern(HaDiagnostic *diagnostic, const char *path, HaId id);
void ha_diagnostic_offer(HaDiagnostic *diagnostic, HaFixKind kind, HaId target, const char *label,
                         const char *old_text, const char *new_text);
/* As `file:line:column: error: message`. */
char *ha_diagnostic_format(const HaDiagnostic *diagnostic, const char *document_file);

/* “a”, “b” and “c”; a long list ends with a count of the rest. */
char *ha_quote_names(const char *const *names, guint count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaDiagnostics, g_ptr_array_unref)
