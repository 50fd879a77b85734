/* Shows one page of the manual, and scrolls to its headings and words. */
#pragma once

#include <adwaita.h>

#define HA_MANUAL_RESOURCES "/org/halfarrow/Halfarrow/manual/"

#define HA_TYPE_MANUAL_PAGE (ha_manual_page_get_type())
G_DECLARE_FINAL_TYPE(HaManualPage, ha_manual_page, HA, MANUAL_PAGE, AdwBin)

/* Emits "link" with the target of a link to a place in the manual, such as "results.md#export". */

/* `name` is that of a file of docs/, without its ending. */
void ha_manual_page_load(HaManualPage *self, const char *name);
void ha_manual_page_show_heading(HaManualPage *self, const char *anchor);
/* Marks the first paragraph or cell that holds `words`, or the one after the marked one. */
void ha_manual_page_find(HaManualPage *self, const char *words, gboolean next);

/* Whatever the case of either. */
gboolean ha_manual_text_holds(const char *text, const char *words);
