/* A Co-Simulation FMU that is running, of either version. This is the only place where an FMU's
 * code is loaded. Values are in SI. */
#pragma once

#include "model/fmu-file.h"

typedef struct HaGuest HaGuest;

/* Fails unless the user has allowed the file. Each guest has its own copy of the binary, so even an
 * FMU with global variables can run many times at once. */
HaGuest *ha_guest_new(HaFmuFile *file, const char *name, GError **error);
void ha_guest_free(HaGuest *guest);

/* Parameters are set before the first, and inputs and outputs agreed on between the two. */
bool ha_guest_begin_start(HaGuest *guest, double start, double tolerance);
bool ha_guest_end_start(HaGuest *guest);

bool ha_guest_set(HaGuest *guest, const HaFmuPort *port, double value);
bool ha_guest_get(HaGuest *guest, const HaFmuPort *port, double *value);
bool ha_guest_step(HaGuest *guest, double t, double step);
/* Only if the file rolls back. One state is kept. */
bool ha_guest_save(HaGuest *guest);
bool ha_guest_restore(HaGuest *guest);

/* Why a call failed, as a sentence or two, with the FMU's own words if it had any. */
char *ha_guest_explain(const HaGuest *guest);
/* The first warning that it logged, or NULL. */
const char *ha_guest_warning(const HaGuest *guest);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaGuest, ha_guest_free)
