/* One diagnostic as a row for a GtkListBox: icon, text, line, and a button for its fix. */
#pragma once

#include "app/session.h"

#define HA_TYPE_DIAGNOSTIC_ROW (ha_diagnostic_row_get_type())
G_DECLARE_FINAL_TYPE(HaDiagnosticRow, ha_diagnostic_row, HA, DIAGNOSTIC_ROW, GtkListBoxRow)

/* Copies the diagnostic. */
GtkWidget *ha_diagnostic_row_new(HaSession *session, const HaDiagnostic *diagnostic);
/* Selects the elements that it concerns. */
void ha_diagnostic_row_reveal(HaDiagnosticRow *self);
/* For a narrow list: leaves out the line number. */
void ha_diagnostic_row_hide_place(HaDiagnosticRow *self);
/* For a wide bar: leaves out the line number, and sets the button beside the text. */
void ha_diagnostic_row_make_bar(HaDiagnosticRow *self);
