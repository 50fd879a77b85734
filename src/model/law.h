/* The forms that the law of an R, C, I, IC or RS can take, and edits from one to another. */
#pragma once

#include "model/document.h"

enum { HA_LAW_MOST_PORTS = 12 };

typedef enum { HA_LAW_LINEAR, HA_LAW_EQUATIONS, HA_LAW_ENERGY } HaLawForm;

typedef struct {
  const char *letters;        /* the two variables that it relates: "ef", "eq" or "fp" */
  const HaArgument *equation; /* may be NULL */
} HaPortLaw;

typedef struct {
  HaKind kind;
  HaLawForm form;
  bool numbered; /* its variables are e1, q2 and so on */
  guint n_ports; /* that have a law, so 1 on an RS */
  HaPortLaw ports[HA_LAW_MOST_PORTS];
} HaLaw;

/* False for any other statement, and for a field with more ports than these edits handle. */
bool ha_law_read(const HaStatement *statement, HaLaw *law);
/* As in e or e2; and as in q0 or q2_0. */
char *ha_law_variable(const HaLaw *law, guint port, char letter);
char *ha_law_start_key(const HaLaw *law, guint port, char letter);

/* A law that is linear keeps its meaning in the new form; any other starts afresh. Ports that go
 * take their bonds and start values with them. */
void ha_edit_set_law(HaDocument *document, HaId id, HaLawForm form, guint n_ports);
/* Makes the port's law an equation that gives `letter`. */
void ha_edit_solve_law_for(HaDocument *document, HaId id, guint port, char letter);
