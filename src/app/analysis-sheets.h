/* The analysis views that are only text and figures. Each function makes a new widget. */
#pragma once

#include "analysis/region.h"
#include "analysis/transfer.h"

#include <gtk/gtk.h>

/* The values of the states, inputs and outputs at the point. */
GtkWidget *ha_point_sheet_new(const HaLinearModel *model);
GtkWidget *ha_transfer_sheet_new(const HaTransfer *transfer, const char *name);
/* tableau-sheet.c: a method's coefficients. */
GtkWidget *ha_tableau_sheet_new(const HaMethodInfo *method);

/* Plain text, set from the start of its cell. `style` is a CSS class, or NULL. */
GtkWidget *ha_sheet_label_new(const char *text, const char *style);
