/* A scene as a LaTeX document of one TikZ picture, with a named style for each kind of mark. */
#pragma once

#include "draw/scene.h"

/* `box` holds all of the scene. NULL if that is more than TeX can measure. With a place
 * for their `key`, bonds have the colours of their domains. */
GBytes *ha_tikz_write(const HaScene *scene, HaBox box, const HaPoint *key, GError **error);
