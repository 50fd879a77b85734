/* A document as one text, for an editor that shows all of it. The text has no byte order mark. */
#pragma once

#include "model/document.h"

/* Makes the document's text exactly `text`, which is valid UTF-8, whatever faults it has. Only the
 * statements that differ are exchanged, and one that was moved or edited in place keeps its id. */
void ha_edit_set_text(HaDocument *document, const char *text);

/* Counted in characters, in the text as the changes before this one have left it. */
typedef struct {
  guint offset, n_removed;
  char *inserted;
} HaTextChange;

/* Of HaTextChange: what turns the text of `before`, an earlier snapshot or NULL for no text, into
 * that of `after`. No change parts a CR from its LF. */
GArray *ha_text_changes(const HaDocument *before, const HaDocument *after);

/* The statement that holds this line, counted from 1; NULL beyond the last. */
const HaStatement *ha_document_statement_on_line(const HaDocument *document, int line);
