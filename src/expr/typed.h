/* Formulas as they are typed into a field, which may be with the decimal mark of the locale. */
#pragma once

/* The formula as a file would hold it, and of the same length. Where the decimal mark is a comma,
 * one between two digits becomes a point, unless it could part a function's arguments. */
char *ha_formula_from_typed(const char *typed);
