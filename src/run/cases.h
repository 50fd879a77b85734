/* The cases of a sweep: every combination of its lists, ranges and table, the first varying
 * slowest; and each of those so many times over, if some knobs are random. Any case is found from
 * its number alone. */
#pragma once

#include "model/data.h"
#include "run/rig.h"
#include "run/spread.h"

enum { HA_DEFAULT_SAMPLES = 100, HA_DEFAULT_SEED = 1 };

typedef struct HaCases HaCases;

HaCases *ha_cases_new(guint64 samples, guint64 seed);
void ha_cases_free(HaCases *cases);

/* `graph` is the document's, and `text` is as for ha_spread_parse(). After a failure of either, the
 * cases can only be freed. */
bool ha_cases_vary(HaCases *cases, const HaDocument *document, const HaGraph *graph,
                   const char *name, const char *text, GError **error);
/* A row a case, and a column a knob. */
bool ha_cases_add_table(HaCases *cases, const HaDocument *document, const HaGraph *graph,
                        const HaData *table, GError **error);

guint64 ha_cases_count(const HaCases *cases);
bool ha_cases_are_random(const HaCases *cases);
/* Of HaKnob. */
const GPtrArray *ha_cases_knobs(const HaCases *cases);
const HaSpread *ha_cases_spread(const HaCases *cases, guint knob);
/* Gives each knob's value in the case at `index`, from 0. Fits HaSweep.choose, with the cases as
 * its source. */
void ha_cases_choose(guint64 index, HaKnobValue *values, gconstpointer source);

HaRig *ha_cases_make_rig(const HaCases *cases, const HaDocument *document, const char *const *names,
                         HaAdjuster adjuster);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaCases, ha_cases_free)
