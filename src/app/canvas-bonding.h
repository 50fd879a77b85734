/* Which bonds can join two nodes: the ports that are free, and the way each must point. */
#pragma once

#include "draw/scene.h"

typedef struct {
  char *from, *to; /* as ha_edit_add_bond() takes them */
  bool reversed;   /* it points from the second node to the first */
} HaBondChoice;

/* An array of HaBondChoice. If it is empty, `refusal` (which may be NULL) gets the reason. */
GPtrArray *ha_bond_choices(const HaDocument *document, const HaScene *scene, const HaNode *first,
                           const HaNode *second, char **refusal);
bool ha_bond_has_room(const HaDocument *document, const HaScene *scene, const HaNode *node);
/* Why the bond must point as it does, or NULL if it may be reversed. */
char *ha_bond_refuse_reversal(const HaScene *scene, const HaLink *bond);
