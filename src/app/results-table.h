/* The plotted variables as a table, at even times over the view. */
#pragma once

#include "app/viewing.h"

#include <adwaita.h>

#define HA_TYPE_RESULTS_TABLE (ha_results_table_get_type())
G_DECLARE_FINAL_TYPE(HaResultsTable, ha_results_table, HA, RESULTS_TABLE, AdwBin)

GtkWidget *ha_results_table_new(HaViewing *viewing);
