/* Says what is fitted to what, and shows each value that was found beside its name.
 *
 * Signals: "changed", and "file-chosen" (const char *path). */
#pragma once

#include "analysis/fit.h"
#include "app/session.h"

#define HA_TYPE_FIT_FORM (ha_fit_form_get_type())
G_DECLARE_FINAL_TYPE(HaFitForm, ha_fit_form, HA, FIT_FORM, GtkBox)

HaFitForm *ha_fit_form_new(HaSession *session);
/* Offers what the session's study has. */
void ha_fit_form_follow_study(HaFitForm *self);
/* `variables` has one for each column, empty where none is guessed. */
void ha_fit_form_set_file(HaFitForm *self, const char *path, char **columns, char **variables);
/* The fit must be of the form as it is. NULL shows none. */
void ha_fit_form_show_fit(HaFitForm *self, const HaFit *fit);

/* What the form says, for another thread to read. */
typedef struct {
  GStrv knobs;
  char *path; /* NULL for the data on the model's charts */
  GStrv columns, variables;
} HaFitOrder;

HaFitOrder ha_fit_form_read(HaFitForm *self);
void ha_fit_order_clear(HaFitOrder *order);
HaFit *ha_fit_order_make_fit(const HaFitOrder *order, const HaDocument *document,
                             const HaGraph *graph, GError **error);
