/* A plant that waits for its controller does nothing in a trial run, which then shows neither its
 * sizes nor its speed. It is tried again with its inputs stepped. */
#pragma once

#include "exchange/formats.h"
#include "exchange/rehearsal.h"

/* Where states of `rehearsal` rest, takes their scales, the stiffness and the events from such a
 * run, and warns of the guess. Returns that run's listing; NULL if it was of no use or not needed.
 */
HaListing *ha_stir(const HaListing *listing, HaRehearsal *rehearsal, const HaExportRequest *request,
                   HaDiagnostics *notes);
