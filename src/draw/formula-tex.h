/* Equations as LaTeX, in the notation that they are typeset in. */
#pragma once

#include "equations/worksheet.h"

/* For mathematics mode, with the amsmath package. `graph` may be NULL. `may_break` lets a long sum
 * run on over the rows of an align environment. */
void ha_tex_append_expression(GString *tex, const HaGraph *graph, const HaExpr *expr,
                              bool may_break);

/* Displays and sentences to paste into a document that uses amsmath; or a whole such document. */
char *ha_worksheet_to_tex(const HaWorksheet *sheet, bool whole_document);
