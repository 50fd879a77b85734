/* Shared by the files that build, lay out and draw diagrams. */
#pragma once

#include "draw/chart-curves.h"
#include "draw/diagram.h"

/* A series as it is kept. */
typedef struct {
  char *name;
  bool listed, steps;
  HaPen pen;
  gsize count;
  double *xs, *ys, *upper_ys;
  GArray *stretches;    /* of HaRows: what lies between the gaps */
  bool ordered;         /* within each stretch, x never falls */
  HaExtremes *extremes; /* of the ys */
} HaCurveTrace;

typedef struct {
  char *label;
  double value;
  bool upright;
} HaGuide;

typedef struct {
  char *title, *unit;
  bool log;
  HaRange given;
  HaRange extent; /* of all that it must cover */
  bool minor;
} HaScale;

typedef struct {
  HaScale y;
  GArray *traces, *guides;
  guint n_coloured; /* series that have taken the next colour */
  HaDiagramPaint paint;
  gpointer paint_data;
  GDestroyNotify release;
} HaDiagramPanel;

struct HaDiagram {
  HaScale x;
  GArray *panels;
  bool equal_aspect;
  bool x_margin; /* markers or loops would be cut by the frame */
};

struct HaDiagramLayout {
  HaDiagram *diagram; /* owned */
  HaSheet sheet;
};

static inline const HaDiagramPanel *ha_diagram_panel(const HaDiagram *diagram, guint index) {
  return &g_array_index(diagram->panels, HaDiagramPanel, index);
}

/* One stretch; if it is in order, only as much of it as the span of x needs. */
HaSeries ha_trace_stretch(const HaCurveTrace *trace, guint stretch, HaRange span);
