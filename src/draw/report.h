/* A model's report, to hand in: graph, parameters, causality, equations, charts and solver. */
#pragma once

#include "draw/job.h"
#include "draw/paper.h"

typedef struct {
  const HaDocument *document;
  /* A run of that document's study, which has ended: done, or given up. */
  const HaJob *job;
  const char *name; /* stands for the title, if the model has none */
  HaPaperSize size;
} HaReportSource;

/* A PDF. Any thread may call it. */
GBytes *ha_report_encode(const HaReportSource *source, GError **error);
