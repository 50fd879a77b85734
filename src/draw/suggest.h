/* What is charted of a model that has no `plot` line. */
#pragma once

#include "derive/study.h"

/* Of char *, the most telling first. For a model of components, these are what its top level speaks
 * of and stores, and the components' read-outs. Empty if the states will serve. */
GPtrArray *ha_suggest_variables(const HaStudy *study);
