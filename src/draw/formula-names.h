/* The conventions of notation that typesetting and LaTeX share. */
#pragma once

#include "expr/presentation.h"
#include "model/graph.h"

enum { HA_DIGITS_SHOWN = 6, HA_MOST_SHAPES = 2000 };

/* The length of what stands on the line: R of R1, R_1 and Ra. `index` is the rest, and may be
 * empty. */
gsize ha_name_split(const char *name, const char **index);
/* Whether a name stands on the line as more than one letter. */
bool ha_name_is_word(const char *name);
/* A dot would be lost over a word. */
bool ha_takes_dots(const HaSymbol *symbol, guint dots);
/* An element's plain value is named after the element. Where that is a word, it reads better as the
 * subscript of its kind's letter: p / I_wheel, not p / wheel. NULL otherwise, or without a graph.
 */
const char *ha_letter_of_value(const HaGraph *graph, const HaSymbol *symbol);

const char *ha_function_name(HaOp op);
bool ha_shape_is_trigonometric(const HaShape *shape);
/* Whether a call may be written as sin θ, if it ends its product or another function follows. */
bool ha_call_needs_no_brackets(const HaShape *call);
/* Whether it begins with the name of a function. */
bool ha_shape_is_named_function(const HaShape *shape);

typedef enum { HA_JOINT_NONE, HA_JOINT_HAIR, HA_JOINT_GAP, HA_JOINT_DOT } HaJoint;

/* What stands between two factors. Letters stand side by side, but a word needs a dot to show where
 * it ends. */
HaJoint ha_joint_between(const HaGraph *graph, const HaShape *left, const HaShape *right);
