/* Runs a job, or any other work, on a worker thread. */
#pragma once

#include "draw/job.h"

/* Calls `done` on the main thread, unless `owner`, a GObject, has gone by then. */
void ha_errand_start(HaJob *job, gpointer owner, void (*done)(gpointer owner, HaJob *job));
/* The same for any `work`. `data` is released on the main thread, after `done`. */
void ha_errand_send(void (*work)(gpointer data), gpointer data, GDestroyNotify release,
                    gpointer owner, void (*done)(gpointer owner, gpointer data));
