/* A worksheet while it is being written. Private to src/equations. */
#pragma once

#include "derive/formulas.h"
#include "equations/law-book.h"

typedef struct {
  HaWorksheet *sheet;
  const HaWorksheetWish *wish;
  guint most;
  const HaGraph *graph;
  HaSystem *system;
  HaPool *pool; /* the worksheet's */
  HaVocabulary *words;
  HaLawBook *book;
} HaWriting;

void ha_write_line(HaWriting *it, HaWorkLine line);
void ha_write_remark(HaWriting *it, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Takes the system's formulas, and returns them in the worksheet's pool. */
GArray *ha_import_formulas(HaWriting *it, GArray *formulas);
/* Those from `first` on, with each kind together after its lead-in, such as “where”. `follows` says
 * that something stands before them. */
void ha_write_formulas(HaWriting *it, GArray *formulas, guint first, bool follows);
/* Sets the error, and returns false, if there is no variable of that name. */
bool ha_look_up_variable(const HaWriting *it, const char *name, HaVariable *variable,
                         GError **error);

bool ha_write_steps(HaWriting *it, GError **error);
bool ha_write_matrices(HaWriting *it, GError **error);
