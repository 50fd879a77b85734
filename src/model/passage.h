/* Several statements at a time: gathered as texts, put in, and taken out. Private to src/model. */
#pragma once

#include "model/mentions.h"

/* Of HaStatement: the selection's declarations and notes, components aside, each once and in the
 * file's order. */
GPtrArray *ha_declarations_among(const HaDocument *document, const HaId *ids, guint count);
/* The middle of those that have a position, on the editor's grid. False if none has. */
bool ha_middle_of(const GPtrArray *statements, HaOffset *middle);
/* How far they must go for their middle to come to (x, y). */
HaOffset ha_shift_to(const GPtrArray *statements, double x, double y);
/* A statement's words and signs, without spacing, comments, description and position; and without
 * the name of the component that it defines or uses. */
char *ha_statement_gist(const HaStatement *statement);
bool ha_say_the_same(const HaStatement *a, const HaStatement *b);

/* A parameter in a component's head, as a `param`; without a default it is 1. */
char *ha_parameter_as_statement(const HaArgument *parameter);

static inline bool ha_statement_is_signal(const HaStatement *statement) {
  return statement->kind >= HA_STATEMENT_INPUT && statement->kind <= HA_STATEMENT_VAR;
}

static inline bool ha_statement_is_relation(const HaStatement *statement) {
  return statement->kind == HA_STATEMENT_EQUATION || statement->kind == HA_STATEMENT_WHEN;
}

/* Adds to the GPtrArray that a table from ha_lists_new() holds under `name`. */
GHashTable *ha_lists_new(void);
void ha_lists_add(GHashTable *lists, const char *name, gconstpointer item);
/* Such lists of statements: an equation belongs with the vars in it, and a rule with what it
 * resets. */
GHashTable *ha_relations_by_owner(const HaDocument *document, HaId scope);

/* These need an open transaction. */

/* Each statement goes among its like, and a comment with the statement after it. Gives the new
 * declarations, of HaId. */
GArray *ha_passage_insert(HaDocument *document, HaId scope, const GPtrArray *texts);
/* The last of `body` is the `end`. */
void ha_passage_insert_component(HaDocument *document, const char *head, const GPtrArray *body);
/* Removes the statements whose ids are in the set. */
void ha_passage_remove(HaDocument *document, GHashTable *ids, bool keep_comments);

/* Sets HA_DOCUMENT_ERROR_UNFIT, and gives false. */
bool ha_refuse(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
