/* The bar that leads a newcomer from an empty canvas to a plot, by watching the model. */
#pragma once

#include "app/tutorial-pointer.h"

#define HA_TYPE_TUTORIAL (ha_tutorial_get_type())
G_DECLARE_FINAL_TYPE(HaTutorial, ha_tutorial, HA, TUTORIAL, AdwBin)

/* It must be removed before the parts of the stage are. */
GtkWidget *ha_tutorial_new(const HaTutorialStage *stage);
/* Where it points, in the coordinates of its window; false for nowhere. */
bool ha_tutorial_get_place(HaTutorial *self, graphene_rect_t *place);

/* True only the first time that this user's Halfarrow asks. */
bool ha_tutorial_claim_first_run(void);
