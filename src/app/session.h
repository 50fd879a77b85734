/* One open model, and all that the window's parts share: the document, the selection, and the
 * study that follows each edit from a worker thread. The parts talk only through it.
 *
 * Signals, all without arguments:
 *   document-changed   after an edit, undo or redo
 *   study-changed      a new study, or new parameter values for the same one
 *   selection-changed
 *   pointed-changed    something else is pointed at
 *   numbers-changed    a pane wants the bonds numbered, or no longer does
 *   layer-changed      what is laid over the canvas is new, or has changed
 *   layer-repainted    … in its painting alone
 *   scope-changed      a component was entered or left
 *   run-changed        the run's diagnostics were replaced
 *   edit-requested     the user asked to edit the selection: the inspector takes the focus
 * and  message (const char *text), for a toast. */
#pragma once

#include "derive/study.h"

#include <gtk/gtk.h>

#define HA_TYPE_SESSION (ha_session_get_type())
G_DECLARE_FINAL_TYPE(HaSession, ha_session, HA, SESSION, GObject)

/* Takes the document. */
HaSession *ha_session_new(HaDocument *document);

/* Edit it with model/edit.h, then call ha_session_edited(). */
HaDocument *ha_session_get_document(HaSession *self);
/* Studies the document again, unless only positions changed. */
void ha_session_edited(HaSession *self);
/* The same however little changed, as when a file that it reads has. */
void ha_session_study_again(HaSession *self);
/* For a slider: sets a free top-level parameter or element value to `text`, which is `value` in SI,
 * and keeps the equations if they still hold. */
void ha_session_slide(HaSession *self, const char *name, const char *text, double value,
                      guint gesture);
/* A number for ha_edit_begin() that no other gesture has. */
guint ha_session_new_gesture(HaSession *self);

/* The latest, which may lag behind the document; NULL before the first. */
HaStudy *ha_session_get_study(HaSession *self);
/* Whether a newer one is on its way; study-changed will tell. */
bool ha_session_is_studying(HaSession *self);
/* The parameter values to run that study with, by symbol. */
const double *ha_session_get_values(HaSession *self);

/* Statements and bonds. What is deleted leaves the selection by itself. */
const HaId *ha_session_get_selection(HaSession *self, guint *count);
void ha_session_select(HaSession *self, const HaId *ids, guint count);
/* Selects them, going first into their component if none is in the present scope. */
void ha_session_reveal(HaSession *self, const HaId *ids, guint count);

/* Statements and bonds that are pointed at for the moment, in any part; every part may light them.
 * For something within a component, give its `top_id` too. An edit clears them. */
const HaId *ha_session_get_pointed(HaSession *self, guint *count);
bool ha_session_is_pointed(HaSession *self, HaId id);
void ha_session_point(HaSession *self, const HaId *ids, guint count);

/* Whether a pane speaks of the bonds by their numbers, so that the canvas should show those. */
bool ha_session_wants_numbers(HaSession *self);
void ha_session_want_numbers(HaSession *self, bool wanted);

/* What is laid over the canvas (app/layer.h); never NULL. There is one at a time, and it is
 * borrowed. Set it again after changing it; dropping one that has been replaced does nothing. */
const struct HaLayer *ha_session_get_layer(HaSession *self);
void ha_session_set_layer(HaSession *self, const struct HaLayer *layer);
void ha_session_drop_layer(HaSession *self, const struct HaLayer *layer);
void ha_session_repaint_layer(HaSession *self);

/* The component definition being edited, or HA_NO_ID; and the path of the instance that it was
 * entered through (left.armature), or NULL. */
HaId ha_session_get_scope(HaSession *self);
const char *ha_session_get_scope_path(HaSession *self);
/* `instance` is its name in the present scope, or NULL. */
void ha_session_enter(HaSession *self, HaId component, const char *instance);
void ha_session_leave(HaSession *self);

/* What the latest run had to say; never NULL. Setting takes a reference. */
HaDiagnostics *ha_session_get_run_diagnostics(HaSession *self);
void ha_session_set_run_diagnostics(HaSession *self, HaDiagnostics *diagnostics);

void ha_session_request_edit(HaSession *self);
void ha_session_say(HaSession *self, const char *message);
