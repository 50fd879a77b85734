/* Modelica, both ways. */
#pragma once

#include "exchange/formats.h"

GBytes *ha_export_modelica(const HaExportRequest *request, HaDiagnostics *notes);

/* The text of a model file for the flat Modelica model at `path`. NULL if one of the notes, whose
 * lines are the Modelica file's, is an error. */
char *ha_import_modelica(const char *path, HaDiagnostics *notes);
/* The same, from valid UTF-8. */
char *ha_import_modelica_text(const char *text, HaDiagnostics *notes);

bool ha_is_modelica_path(const char *path);
