/* Shared by realtime-window.c (the run) and realtime-settings.c (the form). */
#pragma once

#include "app/realtime-chart.h"
#include "app/realtime-figures.h"
#include "app/realtime-sliders.h"
#include "app/realtime-window.h"
#include "realtime/realtime.h"

struct _HaRealtimeWindow {
  AdwWindow parent_instance;

  /* Owned. */
  HaSession *session;
  HaDocument *studied;
  HaStudy *study;        /* of that, with inputs that can be driven; NULL before the first */
  GCancellable *working; /* while a worker makes a study or finds the start */
  HaRealtime *run;       /* NULL unless it is running or paused */
  HaRealtimeChart *chart;
  HaDiagnostics *findings; /* about this run, or the last, or why there is none */
  char *remark;            /* on its overruns */
  bool paused, advised;
  bool starts_when_studied;
  double time, speed;
  guint timer;

  /* From the template. */
  AdwWindowTitle *title;
  AdwToastOverlay *toasts;
  AdwButtonContent *start_content;
  GtkWidget *start_button, *notice, *fixed_settings, *link_settings;
  GtkLabel *notice_label;
  GtkStack *display, *pages;
  HaDiagramView *view;
  HaRealtimeFigureList *figures;
  HaRealtimeSliders *sliders;
  GtkDropDown *method, *link_kind;
  GtkEditable *step, *speed_entry, *span, *address, *own_port, *device, *baud, *sent, *taken,
      *timeout;
  GtkWidget *udp_settings, *serial_settings, *frame_settings;
  GtkCheckButton *lock_step;
};

/* All that a start needs, and owns what its request points at. */
typedef struct {
  HaRealtimeRequest request;
  HaLinkRequest link; /* its descriptor is -1 once a run has taken it */
  GStrv names, sent, taken;
  double *values;
  HaDiagnostics *diagnostics;
} HaRealtimeOrder;

void ha_realtime_order_free(HaRealtimeOrder *order);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaRealtimeOrder, ha_realtime_order_free)

void ha_realtime_settings_init(HaRealtimeWindow *self);
/* An empty field stands for what the study suggests, which it then shows. */
void ha_realtime_settings_suggest(HaRealtimeWindow *self);
/* These two may change during a run. False, with the field marked, if one is at fault. */
bool ha_realtime_settings_read_pace(HaRealtimeWindow *self, double *speed, double *span,
                                    GError **error);
/* Opens the link, if there is one. */
HaRealtimeOrder *ha_realtime_settings_order(HaRealtimeWindow *self, double speed, GError **error);
