/* Reversible edits. Each changes as few lines as it can, and a failed one changes nothing. */
#pragma once

#include "model/document.h"

/* Edits between these two are undone as one; they nest. A transaction joins the one before it
 * when both have the same non-zero `gesture`, as the moves of one drag do. */
void ha_edit_begin(HaDocument *document, const char *label, guint gesture);
void ha_edit_end(HaDocument *document);
/* Takes back the last transaction, with no redo, if it was this gesture's. */
bool ha_edit_abandon(HaDocument *document, guint gesture);

/* The label of what would be undone or redone, or NULL. */
const char *ha_edit_undo_label(const HaDocument *document);
const char *ha_edit_redo_label(const HaDocument *document);
bool ha_edit_undo(HaDocument *document);
bool ha_edit_redo(HaDocument *document);
bool ha_edit_is_modified(const HaDocument *document);
/* Until it is saved, whatever is undone: for text that did not come from its file. */
void ha_edit_mark_modified(HaDocument *document);

/* With a free name, and the value 1. */
HaId ha_edit_add_element(HaDocument *document, HaId scope, HaKind kind, double x, double y);
/* Any one statement, from its text, put beside its like. A component gets its `end`. */
HaId ha_edit_add_statement(HaDocument *document, HaId scope, const char *text, GError **error);
/* `stem` with the lowest number that makes it unused. */
char *ha_edit_free_name(const HaDocument *document, HaId scope, const char *stem);
/* Such as t, pi or if, which nothing may be called. */
bool ha_name_is_reserved(const char *name);
/* A statement with the bonds on it, a component with its body, or a bond. */
void ha_edit_delete(HaDocument *document, HaId id);
void ha_edit_delete_all(HaDocument *document, const HaId *ids, guint count);
void ha_edit_move(HaDocument *document, HaId id, double x, double y);
/* Of an element or port that has a position, and from there. Zero has it placed automatically. */
void ha_edit_move_label(HaDocument *document, HaId id, double x, double y);
/* Gives a bond a corner, so far from the middle between its ends. Zero takes it away. */
void ha_edit_bend_bond(HaDocument *document, HaId bond, double x, double y);
HaId ha_edit_add_note(HaDocument *document, HaId scope, const char *text, double x, double y);
/* The first name in an argument's value, or with `argument` NULL in any, that is not declared and
 * could be; or NULL. */
const char *ha_edit_find_undeclared(const HaDocument *document, const HaStatement *statement,
                                    const HaArgument *argument);
/* Rewrites every bond, expression and plot that uses the name. */
bool ha_edit_rename(HaDocument *document, HaId id, const char *name, GError **error);

/* `key` NULL is the unnamed value; `text` NULL removes the argument. On a component this declares
 * a parameter, which has no default if `text` is empty. */
bool ha_edit_set_argument(HaDocument *document, HaId id, const char *key, const char *text,
                          GError **error);
/* The same for a store's start value, which replaces the other way to give it: e0 replaces q0. */
bool ha_edit_set_start(HaDocument *document, HaId id, const char *key, const char *text,
                       GError **error);
void ha_edit_set_description(HaDocument *document, HaId id, const char *description);
/* An empty title removes the statement. */
void ha_edit_set_title(HaDocument *document, const char *title);
/* Of a parameter in a component's head. */
bool ha_edit_rename_parameter(HaDocument *document, HaId component, const char *key,
                              const char *name, GError **error);
void ha_edit_describe_parameter(HaDocument *document, HaId component, const char *key,
                                const char *description);
/* What follows the first word of an equation, a `when` or a `plot`, on one line and without
 * description or comment; setting it keeps those two. */
char *ha_statement_body(const HaStatement *statement);
bool ha_edit_set_body(HaDocument *document, HaId id, const char *text, GError **error);
/* All of its text, comment included. */
bool ha_edit_replace_statement(HaDocument *document, HaId id, const char *text, GError **error);
/* An argument of `simulate`, which is added if need be. */
bool ha_edit_set_setting(HaDocument *document, const char *key, const char *text, GError **error);
/* A parameter, an element's value or a start value (spring.q0). A bare number keeps the unit that
 * the old one was written in. */
bool ha_edit_set_value(HaDocument *document, const char *name, const char *text, GError **error);

/* Ends are written as in the file (mass, motor.shaft). The bond points as given. */
HaId ha_edit_add_bond(HaDocument *document, HaId scope, const char *from, const char *to);
void ha_edit_reverse_bond(HaDocument *document, HaId bond);
void ha_edit_pin_stroke(HaDocument *document, HaId bond, HaPin pin);
/* Moves one end to another port of the same element; NULL names none. */
void ha_edit_set_bond_port(HaDocument *document, HaId bond, bool at_head, const char *port);

bool ha_edit_apply_fix(HaDocument *document, const HaFix *fix, GError **error);
