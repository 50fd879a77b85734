/* Any text, as LaTeX that prints it with nothing but the standard fonts. */
#pragma once

#include <glib.h>

/* A character that those fonts lack becomes \unknown{character}{its code in hexadecimal}, which the
 * document must define. `text` must be valid UTF-8. */
void ha_tex_append_text(GString *tex, const char *text);
