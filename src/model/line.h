/* A statement with what only the reader and the edits need: its faults, and where its parts lie. */
#pragma once

#include "model/document.h"

enum { HA_FORMAT_VERSION = 1 };

typedef struct {
  guint start, end; /* empty where the part is absent */
} HaSpan;

typedef struct HaFault HaFault;
struct HaFault {
  HaSyntaxError error;
  HaFault *next;
};

typedef struct {
  HaStatement statement;
  const char *ending; /* its line break: empty if the file ended without one */
  guint n_breaks;     /* within its text */
  HaSpan code;        /* all but the indent and the final comment */
  HaSpan body;        /* the code between its first word and its description or position */
  HaSpan brackets;    /* round its arguments */
  HaSpan description;
  HaSpan position;
  HaSpan label;
  bool too_new; /* it states a version that is not known */
  bool unread;  /* it follows such a line, and counts as blank */
  HaFault *faults;
} HaLine;

static inline const HaLine *ha_line_of(const HaStatement *statement) {
  return (const HaLine *)statement;
}

static inline bool ha_span_is_empty(HaSpan span) {
  return span.start == span.end;
}

/* Where the statement that starts at `start` ends, before its line break. */
guint ha_line_find_end(const char *text, guint start);
/* One statement, as yet without ids, scope and ending. `tokens` is room to work in. */
HaLine *ha_line_parse(HaArena *arena, const char *text, gsize length, GArray *tokens);
/* The line break that starts at `at`, which is at one or at the end of the text. Static. */
const char *ha_line_break_at(const char *at);
/* What follows an unknown version is kept, and not judged by this one's rules. */
void ha_line_leave_unread(HaLine *line);
/* True for a word that opens a statement other than an instance. */
bool ha_line_is_keyword(const char *word);
