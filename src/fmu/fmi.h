/* What versions 2.0 and 3.0 of the Functional Mock-up Interface have in common. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { HA_FMI_OK, HA_FMI_WARNING, HA_FMI_DISCARD, HA_FMI_ERROR, HA_FMI_FATAL } HaFmiStatus;

#define HA_FMI_EXPORT __attribute__((visibility("default")))
#define HA_FMI_CALL HA_FMI_EXPORT HaFmiStatus
