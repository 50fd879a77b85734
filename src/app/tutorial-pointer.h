/* The ring that shows where a step of the tutorial is to be done. */
#pragma once

#include "app/canvas.h"
#include "app/tutorial-steps.h"

/* The parts of a window; none is owned. */
typedef struct {
  HaCanvas *canvas;
  GtkWidget *palette, *inspector, *plots, *sliders;
} HaTutorialStage;

/* Where to act next, in the coordinates of `window`. False if there is no such place in view. */
bool ha_tutorial_locate(const HaTutorialStep *step, const HaTutorialStage *stage, GtkWidget *window,
                        graphene_rect_t *place);
void ha_tutorial_draw_ring(GtkSnapshot *snapshot, GtkWidget *window, const graphene_rect_t *place);
