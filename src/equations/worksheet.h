/* A model's equations as a textbook sets them out: a list of lines, ready to be typeset or written
 * as text. A worksheet has a pool of its own, and any thread may make one or read one. */
#pragma once

#include "base/arena.h"
#include "derive/study.h"

typedef enum {
  HA_DEPTH_LAWS,     /* of each element and junction, by bond number, in causal form */
  HA_DEPTH_STEPS,    /* the substitutions that lead to one derivative */
  HA_DEPTH_STATES,   /* the state equations */
  HA_DEPTH_MATRICES, /* A, B, C and D */
  HA_N_DEPTHS,
} HaDepth;

/* As the command line has them; NULL ends the list. */
extern const char *const ha_depth_names[];

typedef struct {
  HaDepth depth;
  const HaDocument *document; /* the study's, which numbers the bonds */
  guint most;                 /* lines, roughly; 0 for no limit */
  /* For the steps: a state, whose derivative is meant, or another variable. NULL for the first of
   * ha_worksheet_targets(). */
  const char *target;
  bool efforts_and_flows; /* as the states, in place of q and p */
  /* For the matrices. Each ends with NULL, or is NULL for the usual choice. */
  const char *const *inputs, *const *outputs;
  bool as_entries; /* list what is not zero, however small the matrices */
} HaWorksheetWish;

typedef enum {
  HA_WORK_REMARK,   /* text */
  HA_WORK_EQUATION, /* sides */
  HA_WORK_FORM,     /* text: letters that stand for matrices, and signs, with spaces between */
  HA_WORK_MATRIX,   /* text is its letter */
} HaWorkKind;

/* In a form, this follows a letter that has a dot. */
#define HA_FORM_DOT '\''

typedef struct {
  HaWorkKind kind;
  const char *text;
  bool beside; /* it shares a row with the line before, if there is room */

  HaEquality sides;
  bool continues;         /* its left side is that of the line before, and is not written again */
  const HaOrigin *origin; /* whose law it is, or uses; may be NULL, as may the next three */
  const char *label;      /* stands before a law, as in: I mass */
  const char *reason;     /* stands after a step */
  HaEquality law;         /* that a step puts in */

  guint n_rows, n_columns;
  const HaExpr *const *entries; /* row by row */
} HaWorkLine;

/* What a symbol belongs to, or an element that uses a parameter. */
typedef struct {
  const HaOrigin *origin;
  guint n_parameters; /* that such a user has in all; else 0 */
} HaOwner;

/* What one of a worksheet's symbols stands for. */
typedef struct {
  HaVariable variable; /* its symbol is NULL for what the graph has no name for */
  guint dots;
  guint bond; /* or HA_NONE */
  guint n_owners;
  const HaOwner *owners;
} HaSense;

typedef struct {
  HaStudy *study;
  HaPool *pool;
  HaArena *arena;
  GArray *lines;  /* of HaWorkLine */
  GArray *senses; /* of HaSense, by symbol */
  bool cut_short; /* there are more lines than were wished for */
  bool refused;   /* there is nothing of the kind to show, and a remark says why */
} HaWorksheet;

#define HA_WORKSHEET_ERROR ha_worksheet_error_quark()
GQuark ha_worksheet_error_quark(void);

/* The study must have a system. Fails only on a name in the wish that will not do. */
HaWorksheet *ha_worksheet_new(HaStudy *study, const HaWorksheetWish *wish, GError **error);
void ha_worksheet_free(HaWorksheet *sheet);

static inline const HaWorkLine *ha_worksheet_line(const HaWorksheet *sheet, guint index) {
  return &g_array_index(sheet->lines, HaWorkLine, index);
}

static inline const HaSense *ha_worksheet_sense(const HaWorksheet *sheet, guint symbol) {
  return &g_array_index(sheet->senses, HaSense, symbol);
}

/* The HaOrigins of what a term with these symbols comes from; some perhaps twice. Of the elements
 * that share a parameter, those count that the term holds most of: m g is the weight, but p / m is
 * not. */
GPtrArray *ha_worksheet_term_origins(const HaWorksheet *sheet, const guint *symbols, guint count);
/* Whether a line is one of those that stand side by side, so that its equals sign is in no column.
 */
bool ha_worksheet_shares_row(const HaWorksheet *sheet, guint index);

/* What steps are offered for: the states, which `n_states` counts, then what else is plotted. */
GStrv ha_worksheet_targets(const HaStudy *study, guint *n_states);

/* In the model language. */
char *ha_worksheet_to_text(const HaWorksheet *sheet);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaWorksheet, ha_worksheet_free)
