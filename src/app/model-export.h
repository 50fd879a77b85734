/* Writes the model in one of exchange/formats.h, on a worker thread. */
#pragma once

#include "app/session.h"

/* An item for each format and variant, which activates `action` with a string. */
void ha_model_export_fill_menu(GMenu *menu, const char *action);
/* Asks for a file, and writes what such a string stands for. */
void ha_model_export(GtkWindow *window, HaSession *session, const char *target);
/* The first messages that are at least that grave, as paragraphs. */
char *ha_model_export_join_notes(const HaDiagnostics *notes, HaSeverity least);
