/* Edits that rework a drawing. Each is one step to undo, and a refused one changes nothing and says
 * why. A selection is ids of one scope; those that are of no use to an edit are passed over. */
#pragma once

#include "model/edit.h"

/* The selection as a model of its own: with the bonds within it, and the parameters, signals,
 * equations and components that it needs. NULL if it holds no declaration. */
char *ha_fragment_write(const HaDocument *document, const HaId *ids, guint count);
/* Adds any model text, faulty or not, with its middle at (x, y). Names that are taken are changed.
 * Components, parameters, and signals without a position are shared if they exist alike. Gives the
 * new declarations, of HaId. */
GArray *ha_edit_paste(HaDocument *document, HaId scope, const char *text, double x, double y,
                      GError **error);
/* The same with a selection, whose copy lies (dx, dy) from it. */
GArray *ha_edit_duplicate(HaDocument *document, const HaId *ids, guint count, double dx, double dy,
                          GError **error);

/* Leads the bond through `element`: a junction, or a two-port without bonds. */
bool ha_edit_insert_on_bond(HaDocument *document, HaId bond, HaId element, GError **error);
/* Gives the bond other ends, written as for ha_edit_add_bond(). It keeps its id. */
bool ha_edit_reconnect_bond(HaDocument *document, HaId bond, const char *from, const char *to,
                            GError **error);
/* Keeps the name, the bonds, the domain and, where the kind takes one, the value. Turns bonds as
 * the kind needs them, and takes variables that it lacks out of the plots. */
bool ha_edit_change_kind(HaDocument *document, HaId id, HaKind kind, GError **error);

/* These four leave every result as it was. */

/* Removes junctions that only pass power on, and merges like neighbours: among the selection, or
 * with `count` 0 in all the scope. Gives the number of junctions that went. */
guint ha_edit_simplify(HaDocument *document, HaId scope, const HaId *ids, guint count);
/* Takes away a junction that a source holds at zero, or that can be the reference of a floating
 * network, and simplifies round it. It stays for any element that is bonded straight to it. */
bool ha_edit_ground(HaDocument *document, HaId junction, GError **error);
/* Gives the instance of a new component that holds the selection. */
HaId ha_edit_group(HaDocument *document, const HaId *ids, guint count, GError **error);
/* Gives the new declarations, of HaId. A definition in the file goes with its last instance. */
GArray *ha_edit_ungroup(HaDocument *document, HaId instance, GError **error);

/* Writes a component, with those that it needs, to the personal library; atomically. Unless
 * `replace` is set, another of that name there is G_FILE_ERROR_EXIST. */
bool ha_personal_save(const HaDocument *document, const char *type, bool replace, GError **error);
/* Copies a component from there into the document, and gives the name that it has here. */
char *ha_edit_adopt_personal(HaDocument *document, const char *type, GError **error);
