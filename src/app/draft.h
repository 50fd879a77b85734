/* A copy of unsaved work in the user's state folder. Its holder keeps a lock on it, which the
 * system lifts when the process ends; so a draft that can be locked was left by a crash. */
#pragma once

#include "model/document.h"

typedef struct HaDraft HaDraft;

/* Nothing is on the disk before the first write. */
HaDraft *ha_draft_new(void);
/* Lets go of it, and leaves it to be claimed. */
void ha_draft_free(HaDraft *draft);
/* Removes it from the disk, and frees it. */
void ha_draft_discard(HaDraft *draft);

/* Writes on another thread. `fingerprint` is that of the file which the work began from, or NULL.
 */
void ha_draft_begin_write(HaDraft *draft, const HaDocument *document, const char *name,
                          const char *fingerprint);
bool ha_draft_is_writing(HaDraft *draft);
/* Waits for the write, if there is one. After a failure, the draft before it is whole. */
bool ha_draft_end_write(HaDraft *draft, GError **error);

/* Locks and reads every draft that has no holder; the newest comes first. */
GList *ha_draft_claim_abandoned(void);
/* These are for a draft that was claimed. The document counts as modified; a copy has no file. */
HaDocument *ha_draft_read(const HaDraft *draft, bool as_copy);
const char *ha_draft_model_path(const HaDraft *draft);
const char *ha_draft_name(const HaDraft *draft);
const char *ha_draft_fingerprint(const HaDraft *draft);
GDateTime *ha_draft_time(const HaDraft *draft);
