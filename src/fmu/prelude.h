/* Comes before each source of solve/ and tape/ in an FMU, so that they take their memory from the
 * instance's ledger. */
#pragma once

#include "fmu/ledger.h"

#include <stdlib.h>

#define calloc(count, size) ha_ledger_take(count, size)
#define malloc(size) ha_ledger_take(size, 1)
#define free(memory) ((void)(memory))
