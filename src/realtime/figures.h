/* A real-time run's figures in words, for the window and the command line alike. */
#pragma once

#include "realtime/realtime.h"

enum { HA_MOST_FIGURES = 16, HA_FIGURE_SIZE = 48 };

typedef struct {
  const char *label, *meaning; /* translated */
  char value[HA_FIGURE_SIZE];
  bool is_trouble;
} HaWordedFigure;

/* Returns how many there are. */
guint ha_figures_word(const HaRealtimeFigures *figures, HaWordedFigure words[HA_MOST_FIGURES]);
/* What became of the overruns and of rows that were dropped, or NULL if there were none. */
char *ha_figures_remark(const HaRealtimeFigures *figures);
