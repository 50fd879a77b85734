/* Writing the `plot` lines that charts stand for. */
#pragma once

#include "draw/job.h"

/* Of char *; empty for NULL. */
GPtrArray *ha_plot_lines_names(const HaChart *chart);
/* With no names, adds nothing. */
HaId ha_plot_lines_add(HaDocument *document, const GPtrArray *names, GError **error);

/* Whether the job's charts are only suggested. They give way to the first `plot` line, so to change
 * one of them, all must be written. */
bool ha_plot_lines_are_implied(const HaJob *job);
/* Gives the line of one chart, or HA_NO_ID if there is no such chart. */
HaId ha_plot_lines_write_implied(HaDocument *document, const HaJob *job, guint chart,
                                 GError **error);
