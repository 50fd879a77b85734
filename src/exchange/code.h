/* What the exports to C, Python and Octave share. Each is a template in data/export, which holds
 * the solver, filled in with the model's equations. In a template, @NAME@ is a field, and the lines
 * between "@if NAME" and "@end" count only if that field is set, or that function is called. */
#pragma once

#include "exchange/code-lines.h"
#include "exchange/formats.h"
#include "exchange/identifiers.h"
#include "exchange/printer.h"
#include "exchange/rehearsal.h"
#include "solve/tableau.h"

/* The forms that every template defines functions for. */
#define HA_CODE_FORMS                                                                              \
  [HA_OP_AND] = "pick($1, $2, 0)", [HA_OP_OR] = "pick($1, 1, $2)", [HA_OP_NOT] = "pick($1, 0, 1)", \
  [HA_OP_TABLE] = "table_value($2, $3, $1)", [HA_OP_TABLE_SLOPE] = "table_slope($2, $3)"
#define HA_CODE_TABLE_PLACE "table_place($2, $1)"

typedef struct {
  const char *template_name;
  HaNotation notation;
  /* As for ha_identifiers_new(): what nothing may be called, what no variable may, and what the
   * model may not. */
  const char *keywords, *reserved, *reserved_for_model;
  const char *member;                    /* after self or loop */
  const char *parameter, *input, *table; /* before their names */
  const char *output;                    /* before its name; NULL if the outputs are an array */
  const char *brackets;                  /* around an index */
  guint first_index;
  const char *comment, *comment_end;
  const char *declaration; /* of a variable; NULL if there is none */
  const char *terminator;
  const char *line_joint, *list_joint; /* end a line that goes on */
  guint indent;
  /* In these, # stands for a number or a depth, and ? for `yes` or `no`. */
  const char *yes, *no;
  const char *loop, *repeat, *advance, *stop_at_depth, *occasion;
  const char *block_end; /* NULL if there is none */
} HaLanguage;

typedef struct {
  const HaLanguage *language;
  HaListing *listing;
  HaListing *stirred; /* what to try steps on instead; may be NULL */
  HaRehearsal *rehearsal;
  HaIdentifiers *variables, *members;
  GHashTable *names;       /* by HaSymbol */
  GPtrArray *output_names; /* identifiers */
  GHashTable *fields, *called;
  const char *name; /* the model's identifier */
  guint largest_loop;
} HaCode;

/* Sets the fields that all templates have. NULL, with the reason noted, if it cannot be written. */
HaCode *ha_code_new(const HaLanguage *language, const HaExportRequest *request,
                    HaDiagnostics *notes);
void ha_code_free(HaCode *code);

/* An empty field to append to. */
GString *ha_code_field(HaCode *code, const char *name);
void ha_code_set_number(HaCode *code, const char *name, double value);
/* Separated by commas, and wrapped. */
void ha_code_write_numbers(const HaCode *code, GString *text, const double *values, guint count);
/* The fields METHOD_STAGES, _NODES, _MATRIX (row after row), _WEIGHTS and _ERRORS. */
void ha_code_set_tableau(HaCode *code, const char *method, const HaTableau *tableau);
/* The points of a table: x1, y1, x2, … */
void ha_code_write_table(const HaCode *code, GString *text, guint index);

const char *ha_code_name(HaCode *code, const HaExpr *symbol);
/* A comment, after a space, with the name (unless it is `identifier`), description and unit;
 * nothing if there are none. */
void ha_code_remark(const HaCode *code, GString *text, const HaListed *listed,
                    const char *identifier);

GBytes *ha_code_fill_template(const HaCode *code);

/* code-statements.c */
void ha_code_write_lines(HaCode *code, GString *text, const GArray *lines, guint level,
                         bool in_stages);
void ha_code_write_restart(HaCode *code, GString *text, guint occasion, const char *title,
                           const HaListedRestart *restart);
/* Fit to stand in a comment. */
char *ha_code_comment_text(const char *text);

GBytes *ha_export_c(const HaExportRequest *request, HaDiagnostics *notes);
GBytes *ha_export_python(const HaExportRequest *request, HaDiagnostics *notes);
GBytes *ha_export_octave(const HaExportRequest *request, HaDiagnostics *notes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaCode, ha_code_free)
