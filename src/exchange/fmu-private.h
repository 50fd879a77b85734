/* What the files that write an FMU share. */
#pragma once

#include "base/arena.h"
#include "exchange/fmu.h"
#include "fmu/model.h"

/* A variable as the model description tells of it. */
typedef struct {
  const char *unit, *description; /* either may be NULL */
  double start;                   /* of a parameter or an input */
  bool constant;                  /* a parameter that the equations were derived for */
  int result;                     /* of `outputs` if it is an output, else -1 */
  guint state;                    /* of a rate: the variable that it is the rate of */
} HaFmuFacts;

typedef struct {
  const HaExportRequest *request;
  int version;
  HaArena *arena;
  HaStudy *study; /* with inputs that can be driven */
  const char *identifier;
  HaFmuModel model;
  const HaFmuFacts *facts; /* by variable */
  HaPattern dependence;    /* of `outputs`, on the inputs and then the states */
} HaFmuExport;

/* fmu-contents.c: fills in the model, but for its token. False if a note is an error. */
bool ha_fmu_gather(HaFmuExport *export, HaDiagnostics *notes);

/* fmu-tuning.c: by parameter, whether the tape holds only for the value that it has. */
bool *ha_fmu_find_constants(const HaFmuExport *export);

/* fmu-source.c */
void ha_fmu_write_tape(GString *out, const HaTape *tape);
char *ha_fmu_write_source(const HaFmuModel *model);

/* fmu-description.c. `sources` are the files to compile, and end with NULL. */
char *ha_fmu_describe_model(const HaFmuExport *export, const char *const *sources);
char *ha_fmu_describe_build(const HaFmuExport *export, const char *const *sources);

/* fmu-binary.c: compiles `source` and links it with the runtime. `files` holds the headers, as
 * GBytes by their paths in the archive. */
GBytes *ha_fmu_link(const HaFmuExport *export, GTree *files, GBytes *runtime, GError **error);
