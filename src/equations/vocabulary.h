/* The symbols of a worksheet, and the way from the graph's and the system's to them. Private to
 * src/equations. */
#pragma once

#include "equations/worksheet.h"

typedef struct HaVocabulary HaVocabulary;

/* With a document, efforts and flows go by the numbers of their bonds; else by their names. */
HaVocabulary *ha_vocabulary_new(HaWorksheet *sheet, const HaDocument *numbering);
/* Says in the worksheet's senses what each symbol belongs to. */
void ha_vocabulary_finish(HaVocabulary *words);

/* One of the graph's or the system's expressions, in the worksheet's pool. */
const HaExpr *ha_vocabulary_import(HaVocabulary *words, const HaExpr *expr);
/* A symbol for a variable under the very name that it was asked for by. It may be a power. */
const HaExpr *ha_vocabulary_variable(HaVocabulary *words, const char *name, HaVariable variable);
/* Names the effort or flow at an element's port after that element, unless it has a name here
 * already. The graph may have named it after the other end. */
void ha_vocabulary_prefer(HaVocabulary *words, const HaElement *element, guint port,
                          const HaExpr *symbol);
/* A symbol that stands for nothing in the model. */
const HaExpr *ha_vocabulary_coin(HaVocabulary *words, HaSymbol symbol);
HaSense ha_vocabulary_sense(const HaVocabulary *words, const HaExpr *symbol);
bool ha_vocabulary_is_time(const HaVocabulary *words, const HaExpr *symbol);

/* The time derivative of an expression; of a symbol, the symbol with one more dot. */
const HaExpr *ha_vocabulary_rate(HaVocabulary *words, const HaExpr *expr);
/* The symbol with one dot fewer, or NULL. */
const HaExpr *ha_vocabulary_undot(const HaVocabulary *words, const HaExpr *symbol);
/* With each der() of an expression worked out. */
const HaExpr *ha_vocabulary_work_out(HaVocabulary *words, const HaExpr *expr);
/* NULL if there is no closed form, or if it would divide by parameters that come to zero. */
const HaExpr *ha_vocabulary_solve(HaVocabulary *words, const HaExpr *residual, const HaExpr *x);
