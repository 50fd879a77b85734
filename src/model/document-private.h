/* The inside of a document, for the reader, the history and the edits. */
#pragma once

#include "model/line.h"

/* Statements only pile up here, so a snapshot shares them by holding the store. */
typedef struct HaStore HaStore;
struct HaStore {
  HaArena *arena;
  HaStore *parent;
};

typedef struct HaHistory HaHistory;
typedef struct HaPlaces HaPlaces;
typedef struct HaNames HaNames;

struct HaDocument {
  HaStore *store;
  GPtrArray *lines; /* of HaLine, borrowed from the store */
  HaId last_id;
  char *path;
  bool has_bom;
  const char *newline; /* for new lines; static */
  /* Built when first asked for, by whichever thread asks. */
  HaPlaces *places;
  HaNames *names;
  HaHistory *history;
};

static inline const HaLine *ha_document_line(const HaDocument *document, guint index) {
  return document->lines->pdata[index];
}

/* Only the last line can do without a line break. */
static inline const char *ha_document_ending(const HaDocument *document, const HaLine *line,
                                             bool is_last) {
  return *line->ending || is_last ? line->ending : document->newline;
}

HaDocument *ha_document_new_empty(const char *path);
/* The index of a statement that the document holds. */
guint ha_document_index(const HaDocument *document, HaId id);
/* Puts `after` in the place of `before`; either may be NULL, to insert or to remove. */
void ha_document_exchange(HaDocument *document, guint index, const HaLine *before,
                          const HaLine *after);
/* Gives new ids to a fresh line and its bonds, where they have none. */
void ha_document_identify(HaDocument *document, HaLine *line);
/* The scope of the next statement, given the components that are `open` (of HaId); updates them. */
HaId ha_document_follow_scope(GArray *open, const HaStatement *statement);

HaHistory *ha_history_new(void);
void ha_history_free(HaHistory *history);
void ha_history_mark_saved(HaHistory *history);
/* ha_document_exchange(), as part of the open transaction. */
void ha_history_exchange(HaDocument *document, guint index, const HaLine *before,
                         const HaLine *after);
