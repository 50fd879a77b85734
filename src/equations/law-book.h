/* Each element's laws, turned the way that its causal strokes ask. They are written when first
 * asked for. Private to src/equations. */
#pragma once

#include "equations/vocabulary.h"

typedef struct {
  HaEquality sides;     /* as it is shown */
  const HaExpr *output; /* what the strokes say that it gives; NULL if they do not */
  const HaExpr *value;  /* of the output; NULL if that has no closed form */
  const HaOrigin *origin;
  const char *label;
} HaCausalLaw;

typedef struct HaLawBook HaLawBook;

HaLawBook *ha_law_book_new(HaWorksheet *sheet, HaVocabulary *words);
void ha_law_book_free(HaLawBook *book);

/* There is a chapter for each element, then for each signal, then for each of the user's
 * equations. */
guint ha_law_book_n_chapters(const HaLawBook *book);
/* Of HaCausalLaw. */
const GPtrArray *ha_law_book_chapter(HaLawBook *book, guint chapter);
/* The law that gives a symbol, or NULL. */
const HaCausalLaw *ha_law_book_find(HaLawBook *book, const HaExpr *symbol);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaLawBook, ha_law_book_free)
