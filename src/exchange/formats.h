/* The formats that a whole model can be written in: one table, for the window and the command
 * line alike. */
#pragma once

#include "derive/study.h"

#include <gio/gio.h>

typedef struct {
  const HaDocument *document;
  const HaStudy *study; /* of that document; it has a system */
  const char *name;     /* of the file to be written, without its folder and extension; UTF-8 */
  const char *variant;  /* the value of the format's option; NULL if it has none */
  GCancellable *cancellable; /* may be NULL */
} HaExportRequest;

typedef struct {
  const char *value; /* of the option */
  const char *title; /* marked with N_() */
} HaExportVariant;

typedef struct {
  const char *extension; /* with its dot */
  const char *title;     /* marked with N_() */
  /* Runs on any thread. Adds what the user should know to `notes`; NULL if one is an error. */
  GBytes *(*write)(const HaExportRequest *request, HaDiagnostics *notes);
  /* An option that chooses among variants, as in --fmi 3; the menu has an item for each. */
  const char *option;
  const char *option_help;         /* marked with N_() */
  const HaExportVariant *variants; /* the default first; the last has no value */
} HaExportFormat;

/* The last has no extension. */
extern const HaExportFormat ha_export_formats[];

/* By the ending of `path`, in any letter case; NULL if there is none such. */
const HaExportFormat *ha_export_format_of(const char *path);
bool ha_export_format_has_variant(const HaExportFormat *format, const char *value);

/* The contents for the file at `path`. Fills in the request's name, and its variant if NULL. */
GBytes *ha_export_model(const HaExportFormat *format, HaExportRequest request, const char *path,
                        HaDiagnostics *notes);
