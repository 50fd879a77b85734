/* Runs a job on a worker thread. */
#pragma once

#include "draw/job.h"

/* Calls `done` on the main thread, unless `owner`, a GObject, has gone by then. */
void ha_errand_start(HaJob *job, gpointer owner, void (*done)(gpointer owner, HaJob *job));
