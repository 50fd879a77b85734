/* KLU allocates whenever it chooses new pivots, and LAPACK may take locks. A thread that must do
 * neither has the LAPACK and KLU back end factorise by plain dense elimination instead. */
#pragma once

enum { HA_LARGEST_BOUNDED = 400 };

typedef struct {
  int largest_refused; /* of the sparse systems that were too large, and went to KLU; else 0 */
} HaBounded;

/* For the calling thread, until it is called with NULL. It must hold both where a system is made
 * and where it is used. */
void ha_backend_set_bounded(HaBounded *bounded);
