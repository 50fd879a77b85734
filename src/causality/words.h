/* The words of a bond's domain, translated. Private to src/causality. */
#pragma once

#include "causality/board.h"

/* Voltage or current, force or velocity; effort or flow where the domain is unknown. */
const char *ha_variable_word(const HaGraph *graph, guint bond, bool effort);
/* What can take up the difference between two efforts, or two flows: “a resistor or an inductor”.
 */
const char *ha_buffer_words(const HaGraph *graph, guint bond, bool efforts);
