/* Shared by the parts that write a model in Modelica. */
#pragma once

#include "exchange/identifiers.h"
#include "exchange/printer.h"
#include "exchange/rehearsal.h"

typedef struct {
  HaListing *listing;
  HaRehearsal *rehearsal;
  HaDiagnostics *notes;
  HaPool *pool;
  HaIdentifiers *identifiers;
  GHashTable *names;       /* by HaSymbol: how it is written */
  GHashTable *definitions; /* by symbol: its value, unless it is found in a loop */
  GHashTable *pasts;       /* by state: a symbol that is written pre(…) */
  GHashTable *starts;      /* by state */
  GHashTable *natives[2];  /* by node: without and with guards */
  GHashTable *blended;     /* symbols that may lie between true and false */
  const HaExpr **blends;   /* by switch: how far it is above zero, if it slides */
  GPtrArray *watched;      /* comparisons within `and` or `or` */
  GString *declarations, *equations;
} HaModelicaWriter;

/* modelica-export.c */
const char *ha_modelica_name(HaModelicaWriter *self, const HaExpr *symbol);
/* A new symbol that is written pre(…). */
const HaExpr *ha_modelica_past(HaModelicaWriter *self, const HaExpr *symbol);
/* `start` may be NULL. */
void ha_modelica_declare(HaModelicaWriter *self, const char *prefix, const HaExpr *symbol,
                         const HaExpr *start, const char *more_attributes);
void ha_modelica_equate(HaModelicaWriter *self, guint indent, const HaExpr *left,
                        const HaExpr *right);
/* These two take expressions that are already native. */
void ha_modelica_write_value(HaModelicaWriter *self, GString *text, const HaExpr *native);
void ha_modelica_write_condition(HaModelicaWriter *self, GString *text, const HaExpr *native);

/* modelica-native.c: one of the listing's expressions in the operations that Modelica has. */
const HaExpr *ha_modelica_native(HaModelicaWriter *self, const HaExpr *expr);
bool ha_modelica_is_blended(const HaModelicaWriter *self, const HaExpr *native);
/* Gives each switch that slides a steep ramp in the place of its jump. */
void ha_modelica_blend_switches(HaModelicaWriter *self);
void ha_modelica_write_blends(HaModelicaWriter *self);
/* A tool may watch only the whole of `a and b`, and step over a short pulse. So each part also gets
 * a variable of its own. */
void ha_modelica_write_watches(HaModelicaWriter *self);

/* modelica-events.c */
void ha_modelica_find_starts(HaModelicaWriter *self);
void ha_modelica_write_events(HaModelicaWriter *self);
