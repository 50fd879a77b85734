/* What the edits are made of: new text for a line, read again and put in the old one's place. */
#pragma once

#include "model/document-private.h"

/* `text` with `replacement` in each of `spans`, which are in order and lie between tokens or dots.
 * What was aligned with spaces further along the line keeps its column. */
char *ha_splice_text(const char *text, const HaSpan *spans, guint count, const char *replacement);

HaLine *ha_splice_parse(HaDocument *document, const char *text);
/* NULL, with an error, unless `text` is exactly one statement without a fault. */
HaLine *ha_splice_parse_sound(HaDocument *document, const char *text, GError **error);

/* These need an open transaction. A replacement takes over the old line's ids. */
void ha_splice_replace(HaDocument *document, const HaLine *old, HaLine *line);
void ha_splice_replace_at(HaDocument *document, guint index, HaLine *line);
void ha_splice_remove(HaDocument *document, const HaLine *line);
HaId ha_splice_insert(HaDocument *document, guint index, HaId scope, HaLine *line);
/* The final comment of `line`, if it has one, as a line of its own. */
void ha_splice_insert_comment_of(HaDocument *document, guint index, const HaLine *line);
/* Its place in the order of a tidy file; 0 for a comment or an unreadable line. */
guint ha_splice_paragraph(const HaStatement *statement);
/* Among the statements of its kind, and indented like them. */
HaId ha_splice_insert_among_like(HaDocument *document, HaId scope, const HaLine *line);
/* Replaces one span, in a transaction of its own. Fails if that would make another kind of
 * statement, or bring a fault into a sound one. */
bool ha_splice_span(HaDocument *document, const HaLine *line, HaSpan span, const char *replacement,
                    const char *label, GError **error);
/* The same for a value, whose inner comments move to lines of their own above the statement. */
bool ha_splice_value(HaDocument *document, const HaLine *line, HaSpan span, const char *replacement,
                     const char *label, GError **error);
/* Versions, components and their ends bear on how other statements are read. Call this when one
 * may have come or gone. */
void ha_splice_follow_structure(HaDocument *document);

/* The statement that an edit is for; NULL, with an error, if it is gone. */
const HaStatement *ha_edit_target(const HaDocument *document, HaId id, GError **error);
/* The same, and NULL if it has a fault. */
const HaStatement *ha_edit_sound_target(const HaDocument *document, HaId id, GError **error);
/* As ha_edit_replace_statement(), but a statement with several faults may keep some. */
bool ha_edit_rewrite(HaDocument *document, const HaStatement *statement, const char *text,
                     GError **error);

/* As in: label (20, -30) */
char *ha_format_pair(const char *word, double x, double y);

char *ha_line_indent(const HaLine *line);
/* The arguments must be sound. */
void ha_splice_remove_argument(HaDocument *document, const HaLine *line, guint index);
/* Takes an argument off a `plot` line if it names a variable. True if the whole line went, since
 * that was its last variable or the one that it is against. */
bool ha_splice_unplot(HaDocument *document, const HaLine *line, guint index);
/* Removes every bond of the statement at `index` for which `goes` is true. */
typedef bool (*HaBondTest)(const HaBondLine *bond, HaId scope, gconstpointer data);
void ha_splice_remove_bonds(HaDocument *document, guint index, HaBondTest goes, gconstpointer data);

/* What is written after a bond to pin it so, with its leading space. */
const char *ha_pin_words(HaPin pin);
/* Gives the statement these bonds, of HaBondLine, on further lines if need be. */
void ha_splice_set_bonds(HaDocument *document, const HaLine *line, const GArray *list);
/* Offers each bond of the scope to `change`, which may alter its ends, or give false to remove it.
 */
typedef bool (*HaBondChange)(HaBondLine *bond, gpointer data);
void ha_splice_change_bonds(HaDocument *document, HaId scope, HaBondChange change, gpointer data,
                            bool keep_comments);
/* Adds the text of as few statements as hold the bonds, with the arrow that `like` has. */
void ha_write_bonds(GPtrArray *texts, const HaLine *like, const GArray *list);
bool ha_same_end(const HaBondEnd *a, const HaBondEnd *b);

/* What a new IC stores. */
#define HA_FIRST_ENERGY "p1^2 / 2 + q2^2 / 2"
char *ha_format_position(double x, double y);
/* What an instance gives for the parameter `key`, which comes at `place`; or NULL. */
const HaArgument *ha_argument_for(const HaStatement *instance, const char *key, guint place);

bool ha_is_taken(const HaDocument *document, HaId scope, const char *name);
/* As in e1 or q2. */
bool ha_is_port_variable(const char *name);
bool ha_is_own_variable(const HaStatement *statement, const char *name);
HaId ha_scope_of_values(const HaStatement *statement);
/* Of HaSyntax: the names in a statement's values, in order. */
GPtrArray *ha_names_in_values(const HaStatement *statement);

/* A declaration, by where it is visible and what it is called. */
typedef struct {
  const HaDocument *document;
  HaId scope;
  const char *name;
} HaReferent;

/* True if `path`, written in `scope`, names the referent or passes through it; `offset` then gets
 * the place of that word in the path. */
bool ha_referent_is_in_path(const HaReferent *referent, HaId scope, const char *path,
                            guint *offset);
/* The same for a bond's end, with the place in its statement. */
bool ha_referent_is_bond_end(const HaReferent *referent, HaId scope, const HaBondEnd *end,
                             guint *offset);
/* True if the statement makes an instance of the file's own component `component`. */
bool ha_is_instance_of(const HaDocument *document, const HaStatement *statement, HaId component);
/* True if another statement declares the same name, so that uses may mean that one. */
bool ha_is_declared_twice(const HaDocument *document, const HaStatement *statement);
/* Fails unless `name` could be declared in `scope`, or for a component. */
bool ha_check_new_name(const HaDocument *document, HaId scope, bool for_component, const char *name,
                       GError **error);
