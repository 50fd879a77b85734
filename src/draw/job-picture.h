/* A run that has ended, as a picture. */
#pragma once

#include "draw/job.h"
#include "draw/picture.h"

/* Of `count` of its charts, from `first` on. It borrows from the job. NULL if there are no rows. */
HaPicture *ha_job_picture(const HaJob *job, guint first, guint count);
