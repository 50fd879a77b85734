/* Limits that more than one part enforces. docs/limits.md lists them all. */
#pragma once

enum { HA_MOST_MODEL_MIB = 256 };

/* Rows, and steps of a length that the user sets. */
#define HA_MOST_POINTS 1e12
