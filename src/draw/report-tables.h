/* The tables of a report. Private to src/draw. */
#pragma once

#include "draw/report.h"

/* Each writes nothing if it would have no rows. */
void ha_report_parameters(HaPaper *paper, const HaDocument *document, const HaGraph *graph);
void ha_report_elements(HaPaper *paper, const HaDocument *document, const HaGraph *graph);
void ha_report_stores(HaPaper *paper, const HaStudy *study);
void ha_report_settings(HaPaper *paper, const HaJob *job);
