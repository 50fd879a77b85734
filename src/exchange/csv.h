/* Writes a run's rows as CSV, in digits that read back to the same doubles. */
#pragma once

#include "model/graph.h"

#include <gio/gio.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct {
  char separator, decimal_mark; /* never the same */
  bool units;                   /* in the header, as in: spring.q [m] */
} HaCsvStyle;

#define HA_CSV_PLAIN ((HaCsvStyle){.separator = ',', .decimal_mark = '.'})

/* Quoted if need be. What a spreadsheet would take for a formula gets an apostrophe before it. */
void ha_csv_append_text(GString *line, HaCsvStyle style, const char *text);
/* `text` has room for HA_NUMBER_SIZE bytes. Returns the length. */
gsize ha_csv_format_number(char *text, HaCsvStyle style, double value);

typedef struct HaCsvWriter HaCsvWriter;

/* The stream is borrowed. The header (time, then the NULL-terminated names) goes out with the first
 * row, so a run that never starts writes nothing. */
HaCsvWriter *ha_csv_writer_new(FILE *stream, const char *const *names);
void ha_csv_writer_free(HaCsvWriter *writer);
/* Before the first row; else it is plain. The graph is borrowed, and needed only for units. */
void ha_csv_writer_set_style(HaCsvWriter *writer, HaCsvStyle style, const HaGraph *graph);

/* Fits HaRunRequest.take_row, with the writer as its data. False once a write has failed. */
bool ha_csv_writer_take_row(const double *row, gpointer data);
/* Flushes the stream. False, with the system's reason as a G_IO_ERROR, if any write has failed. */
bool ha_csv_writer_finish(HaCsvWriter *writer, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaCsvWriter, ha_csv_writer_free)
