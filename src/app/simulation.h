/* Runs a session's model on a worker thread, and again after each change.
 *
 * Property "running". Signal "changed": the job on show, its rows or the state is new. */
#pragma once

#include "app/session.h"
#include "draw/job.h"

#define HA_TYPE_SIMULATION (ha_simulation_get_type())
G_DECLARE_FINAL_TYPE(HaSimulation, ha_simulation, HA, SIMULATION, GObject)

HaSimulation *ha_simulation_new(HaSession *session);
HaSession *ha_simulation_get_session(HaSimulation *self);

bool ha_simulation_can_start(HaSimulation *self);
void ha_simulation_start(HaSimulation *self);
/* Keeps the rows so far. */
void ha_simulation_stop(HaSimulation *self);

bool ha_simulation_is_running(HaSimulation *self);
/* Running for long enough to show progress and offer Stop, which would otherwise only flicker. */
bool ha_simulation_is_busy(HaSimulation *self);
double ha_simulation_get_progress(HaSimulation *self);

/* The latest job with something to show, or NULL. */
HaJob *ha_simulation_get_job(HaSimulation *self);
/* That job is of a model that has changed since, and no new curves are about to come. */
bool ha_simulation_is_stale(HaSimulation *self);
