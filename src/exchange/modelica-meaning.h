/* What the names of a Modelica model stand for. */
#pragma once

#include "exchange/modelica-reader.h"

typedef struct {
  HaMoReader *reader;
  GHashTable *variables;   /* by name */
  GHashTable *identifiers; /* all that are taken */
} HaMoScope;

/* Names the variables, finds which are differentiated and which discrete, turns the initial
 * equations that give one a constant into start values, and reports what has no meaning here. */
HaMoScope ha_mo_resolve(HaMoReader *reader);
void ha_mo_scope_clear(HaMoScope *scope);

/* NULL for text, and for the time. */
HaMoVariable *ha_mo_variable_of(const HaMoScope *scope, const HaMoPiece *piece);
/* A new name that the model language allows. */
const char *ha_mo_new_identifier(HaMoScope *scope, const char *name);
/* The equation of `when` that gives a discrete variable its value, or NULL. */
const HaMoEquation *ha_mo_find_setter(const HaMoScope *scope, const HaMoWhen *when,
                                      const HaMoVariable *variable);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HaMoScope, ha_mo_scope_clear)
