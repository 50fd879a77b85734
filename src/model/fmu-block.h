/* An FMU within a model: fmu plant("motor.fmu", step = 1 [ms], voltage = u). It reads as an
 * instance of a component, and its arguments become parameters and signals as a component's do. Its
 * other variables are signals that no equation defines, of the kind HA_STATEMENT_INSTANCE. */
#pragma once

#include "model/fmu-file.h"
#include "model/graph.h"

#define HA_FMU_KEYWORD "fmu"
#define HA_FMU_STEP "step"

/* The file that a statement names, or NULL if it is no FMU block. A component may still be called
 * `fmu`, since none takes a text. */
const char *ha_statement_fmu(const HaStatement *statement);
/* Adds a block for the file, with a free name like the file's. */
HaId ha_edit_add_fmu(HaDocument *document, HaId scope, const char *path, double x, double y,
                     GError **error);

typedef struct {
  const HaFmuPort *port;
  const HaExpr *symbol;
  bool given; /* by the model; else it is read from the FMU */
} HaFmuLink;

typedef struct {
  HaOrigin origin;
  HaFmuFile *file;
  const char *path;   /* of that file */
  const HaExpr *step; /* a parameter, or NULL if left open */
  guint n_links;      /* one for each port */
  const HaFmuLink *links;
} HaFmuBlock;

const HaFmuBlock *ha_graph_fmus(const HaGraph *graph, guint *count);
/* For all that needs a model's whole equations. True, with a report, if it has an FMU. */
bool ha_graph_refuse_fmus(const HaGraph *graph, HaDiagnostics *diagnostics);
