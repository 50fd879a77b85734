/* Where a statement names things, and its text with other names there. Private to src/model. */
#pragma once

#include "model/splice.h"

typedef enum {
  HA_MENTION_TYPE,
  HA_MENTION_DECLARATION,
  HA_MENTION_BOND_END, /* without its port */
  HA_MENTION_RESET,
  HA_MENTION_VALUE,
} HaMentionRole;

typedef struct {
  const HaStatement *statement;
  HaMentionRole role;
  guint start;
  char *head;       /* the path's first word */
  char *path;       /* mass.f */
  const char *rest; /* what follows the head: .f, or nothing */
} HaMention;

/* Of HaMention, in order. An element's own numbered variables are left out. In a statement with a
 * fault, every word that could be a name counts. */
GArray *ha_mentions_in(const HaStatement *statement);

static inline bool ha_mention_is_use(const HaMention *mention) {
  return mention->role == HA_MENTION_RESET || mention->role == HA_MENTION_VALUE;
}

typedef struct {
  double x, y;
} HaOffset;

/* Gives what is to stand for the whole path, or NULL to leave it. */
typedef char *(*HaRewording)(const HaMention *mention, gpointer data);
/* The statement's text, reworded, and with its position moved by `shift`. */
char *ha_reword(const HaStatement *statement, HaRewording rewording, gpointer data, HaOffset shift);
/* Rewords, all over the document, each use of something in `scope`. A path from outside is offered
 * from the word on that lies in the scope. Needs an open transaction if anything changes. */
void ha_reword_uses(HaDocument *document, HaId scope, HaRewording rewording, gpointer data);
/* The part of `path`, written in `from`, that lies in `scope`; or NULL. */
const char *ha_path_within(const HaDocument *document, HaId from, const char *path, HaId scope);

/* The path of a bond's `variable` (e, f or power) by way of what is at one end of it, which is
 * called `name`. NULL if it cannot be reached that way. */
char *ha_variable_at_end(const HaStatement *statement, const char *name, const char *port,
                         bool inward, const char *variable);

/* Hands out names that are free in a scope, and differ from each other. */
typedef struct HaNamer HaNamer;
/* `document` may be NULL, for a scope that is yet to be made. */
HaNamer *ha_namer_new(const HaDocument *document, HaId scope);
void ha_namer_free(HaNamer *namer);
void ha_namer_avoid(HaNamer *namer, const char *name);
/* Both give a name that lasts as long as the namer: `wish` if it is free, and one like it if not;
 */
const char *ha_namer_take(HaNamer *namer, const char *wish);
/* and one like it in any case. */
const char *ha_namer_vary(HaNamer *namer, const char *wish);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaNamer, ha_namer_free)
