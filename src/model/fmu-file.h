/* An FMU as its archive describes it. Nothing here runs its code. It is constant and
 * reference-counted, so threads may share it. */
#pragma once

#include "base/arena.h"
#include "base/scratch-folder.h"

#include <stdbool.h>

typedef enum { HA_PORT_INPUT, HA_PORT_PARAMETER, HA_PORT_OUTPUT, HA_PORT_LOCAL } HaFmuPortKind;

/* Those of version 3. A real of version 2 is the first, and an integer is of 32 bits. */
typedef enum {
  HA_FMU_FLOAT64,
  HA_FMU_FLOAT32,
  HA_FMU_INT8,
  HA_FMU_UINT8,
  HA_FMU_INT16,
  HA_FMU_UINT16,
  HA_FMU_INT32,
  HA_FMU_UINT32,
  HA_FMU_INT64,
  HA_FMU_UINT64,
  HA_FMU_BOOLEAN,
  HA_FMU_N_TYPES,
} HaFmuType;

/* As in Float64. */
const char *ha_fmu_type_name(HaFmuType type);

/* A variable that holds one number. */
typedef struct {
  const char *name; /* as a model writes it, which may differ from the FMU's own */
  HaFmuPortKind kind;
  HaFmuType type;
  guint32 ref;
  const char *description; /* may be NULL */
  const char *unit;        /* SI; NULL if unknown */
  double factor, offset;   /* its value · factor + offset is in SI */
  double start;            /* in SI; NaN if not given */
  /* What it depends on without delay, by value reference; NULL if that may be any input. */
  const guint32 *sources;
  guint n_sources;
} HaFmuPort;

typedef struct {
  HaArena *arena;
  GBytes *bytes;
  char *hash; /* SHA-256 of those */
  int version;
  const char *identifier, *token;
  const char *title, *tool; /* may be NULL */
  bool has_binary;          /* for this computer */
  bool rolls_back, varies_step;
  double step; /* that it suggests, or 0 */
  guint n_ports;
  const HaFmuPort *ports; /* in the natural order of their names */
} HaFmuFile;

/* The last few are remembered for as long as their files do not change. The error is one or more
 * whole sentences that name the file. */
HaFmuFile *ha_fmu_file_load(const char *path, GError **error);
HaFmuFile *ha_fmu_file_ref(HaFmuFile *file);
void ha_fmu_file_unref(HaFmuFile *file);

/* NULL if there is none. */
const HaFmuPort *ha_fmu_file_find(const HaFmuFile *file, const char *name);
bool ha_fmu_port_follows(const HaFmuPort *port, const HaFmuPort *input);

/* What running it needs, from the very bytes that were hashed. */
HaScratchFolder *ha_fmu_file_unpack(const HaFmuFile *file, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HaFmuFile, ha_fmu_file_unref)
