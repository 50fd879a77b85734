/* A run's rows, kept for drawing. One thread appends while others read, with no lock: rows that
 * have been counted never change or move.
 *
 * The span is cut into HA_RESULTS_SLOTS slots, each far narrower than a pixel. A slot with more
 * than four rows keeps its first, its last, and each variable's extremes. So no spike is lost, and
 * however long the run, a variable takes at most 250 KiB. */
#pragma once

#include <glib.h>

enum { HA_RESULTS_SLOTS = 8000, HA_RESULTS_MOST_ROWS = 4 * HA_RESULTS_SLOTS };

typedef struct HaResults HaResults;

HaResults *ha_results_new(guint n_variables, double start, double stop);
/* Before the first row: the slots are to be of even ratios, from `first`, which is positive. */
void ha_results_slot_by_decades(HaResults *results, double first);
void ha_results_free(HaResults *results);

/* For the writer. A row is the time, which never goes back, then the variables. */
void ha_results_append(HaResults *results, const double *row);
/* For the writer, after its last row. */
void ha_results_finish(HaResults *results);

gsize ha_results_n_rows(const HaResults *results);
const double *ha_results_times(const HaResults *results);
const double *ha_results_values(const HaResults *results, guint variable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaResults, ha_results_free)
