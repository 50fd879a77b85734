#pragma once

#include "fmu/fmi2.h"
#include "fmu/fmi3.h"
#include "run/guest.h"

#include <locale.h>

struct HaGuest {
  HaFmuFile *file;
  HaScratchFolder *folder;
  void *library, *instance, *saved;
  GHashTable *functions; /* by name, as they are found */
  HaFmi2Callbacks callbacks;
  locale_t plain, outer; /* the FMU's, and the caller's during a call */
  HaFmiStatus worst;
  bool started;
  GMutex lock;           /* of the next two, as an FMU may log from threads of its own */
  char *error, *warning; /* the first of each that it logged */
  char *reason;          /* a failure that it did not report itself */
};

/* guest.c. NULL, with the reason set, if the FMU lacks it. */
void *ha_guest_find(HaGuest *guest, const char *name);
/* These go round each call, so that the FMU reads numbers with a decimal point. */
void ha_guest_enter(HaGuest *guest);
bool ha_guest_leave(HaGuest *guest, HaFmiStatus status);
/* Always false. */
bool ha_guest_fail(HaGuest *guest, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Calls the function `name`, which has the type of `like`, and says whether it succeeded. */
#define HA_GUEST_CALL_AS(guest, like, name, ...)                                                   \
  (ha_guest_find(guest, name) &&                                                                   \
   (ha_guest_enter(guest), ha_guest_leave(guest, ((__typeof__(like) *)ha_guest_find(guest, name))( \
                                                     (guest)->instance, ##__VA_ARGS__))))
#define HA_GUEST_CALL(guest, function, ...)                                                        \
  HA_GUEST_CALL_AS(guest, function, #function, ##__VA_ARGS__)
