/* What is drawn on a model's text: its syntax, its faults and the selected statements. */
#pragma once

#include "app/session.h"

#include <gtksourceview/gtksource.h>

/* Highlighted in the colours of the light or the dark style, whichever is in use. */
GtkSourceBuffer *ha_text_buffer_new(void);

/* The buffer must hold the document's text. */
void ha_text_find_position(GtkTextBuffer *buffer, HaPosition position, GtkTextIter *iter);
void ha_text_mark_selection(GtkTextBuffer *buffer, HaSession *session);
void ha_text_mark_faults(GtkTextBuffer *buffer, const HaDiagnostics *diagnostics);
/* The messages about the line of `iter`, one under the other; NULL if there are none. */
char *ha_text_explain_line(const HaDiagnostics *diagnostics, const GtkTextIter *iter);
