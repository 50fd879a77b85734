#include "derive/runaway.h"

#include "base/i18n.h"

/* No model of a real thing comes near the first. A linear equation never reaches the second. */
enum { FREE_ORDER = 8, MOST_NODES = 50000 };

static bool runs_away(HaDae *dae, HaEquation *equation) {
  const guint before = ha_pool_n_nodes(dae->pool);
  const guint most = MAX(MOST_NODES, 4 * equation->times * equation->n_partials);
  for (guint order = 1; order <= equation->times; order++) {
    ha_dae_differentiate(dae, equation, order);
    if (ha_pool_n_nodes(dae->pool) - before > most)
      return true;
  }
  return false;
}

bool ha_report_runaway_derivatives(HaDae *dae, HaDiagnostics *diagnostics) {
  for (guint i = 0; i < dae->equations->len; i++) {
    HaEquation *equation = dae->equations->pdata[i];
    if (equation->times <= FREE_ORDER || !runs_away(dae, equation))
      continue;
    HaDiagnostic *fault = ha_diagnostics_add(
        diagnostics, HA_SEVERITY_ERROR, (HaPosition){0},
        _("“%s” would be differentiated %u times, and its formula grows beyond the limit. Use "
          "fewer derivatives of derivatives."),
        equation->origin->path, equation->times);
    ha_concern_origins(fault, &equation->origin, 1);
    return true;
  }
  return false;
}
