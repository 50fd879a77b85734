/* Text files as people save them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define HA_UTF8_BOM "\xEF\xBB\xBF"

/* Valid UTF-8 without a BOM or NULs, from UTF-8, UTF-16 or Latin-1 (as Windows extends it).
 * `had_bom` tells of a UTF-8 BOM, and may be NULL. */
char *ha_text_decode(const char *bytes, gsize length, bool *had_bom);
