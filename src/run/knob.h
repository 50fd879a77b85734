/* Something that a sweep or a fit changes: whatever ha_edit_set_value() takes. */
#pragma once

#include "expr/unit.h"
#include "model/graph.h"

typedef struct {
  char *name;
  char *written_unit; /* that the file gives it, and so a bare number has; may be NULL */
  HaUnit unit;        /* that one, or else SI */
  char *si_unit;      /* NULL if unknown */
  char *formula;      /* that a number would replace; NULL if it is one already */
  double value;       /* at present, in SI; NAN if it changes during a run */
} HaKnob;

/* `graph` is the document's. */
HaKnob *ha_knob_new(const HaDocument *document, const HaGraph *graph, const char *name,
                    GError **error);
void ha_knob_free(HaKnob *knob);
/* The same, but added to `knobs`, where no other may have its name. */
const HaKnob *ha_knob_add(GPtrArray *knobs, const HaDocument *document, const HaGraph *graph,
                          const char *name, GError **error);
bool ha_knob_exists(const HaDocument *document, const char *name);
/* Names to choose from: the parameters, then the values of elements and components, then start
 * values. */
GStrv ha_knob_list(const HaDocument *document, const HaGraph *graph);

/* Refuses a unit of another dimension than the file's. */
bool ha_knob_check_unit(const HaKnob *knob, const HaUnit *unit, GError **error);
/* Refuses arithmetic on bare numbers, which is in SI, where the file's unit is another. */
bool ha_knob_check_formula(const HaKnob *knob, const char *text, const HaSyntax *syntax,
                           GError **error);
/* Both checks, for what is about to be given to ha_edit_set_value(). Other faults pass. */
bool ha_knob_check_text(const HaDocument *document, const char *name, const char *text,
                        GError **error);
/* From SI to the written unit. */
double ha_knob_as_written(const HaKnob *knob, double value);
/* That unit's name, or else the SI one's; may be NULL. */
const char *ha_knob_shown_unit(const HaKnob *knob);

typedef struct {
  double number;    /* in SI; NAN beside a text */
  const char *text; /* an expression, or NULL */
} HaKnobValue;

bool ha_knob_set(const HaKnob *knob, HaDocument *document, HaKnobValue value, GError **error);
/* As in: m = 2 kg, k = 50 N/m. `left_out` is one of the knobs, or HA_NONE. */
char *ha_knob_describe_values(const GPtrArray *knobs, const HaKnobValue *values, guint left_out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaKnob, ha_knob_free)
