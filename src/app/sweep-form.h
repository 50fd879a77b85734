/* Says which cases a sweep has. Signal "changed", without arguments. */
#pragma once

#include "app/session.h"
#include "run/cases.h"

#define HA_TYPE_SWEEP_FORM (ha_sweep_form_get_type())
G_DECLARE_FINAL_TYPE(HaSweepForm, ha_sweep_form, HA, SWEEP_FORM, GtkBox)

HaSweepForm *ha_sweep_form_new(HaSession *session);
/* Offers what the session's study has. The first time that there is something, it is varied. */
void ha_sweep_form_follow_study(HaSweepForm *self);

/* What the form says, for another thread to read. */
typedef struct {
  GStrv names, values;
  char *table; /* the path of a file of cases, or NULL */
  guint64 samples, seed;
} HaSweepOrder;

HaSweepOrder ha_sweep_form_read(HaSweepForm *self);
void ha_sweep_order_clear(HaSweepOrder *order);
HaCases *ha_sweep_order_make_cases(const HaSweepOrder *order, const HaDocument *document,
                                   const HaGraph *graph, GError **error);
