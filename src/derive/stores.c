/* A store's law and its energy, each from whichever of them was written. */
#include "derive/dae.h"

#include "expr/expand.h"
#include "expr/invert.h"
#include "expr/walk.h"

#include <math.h>

enum { MOST_TERMS = 64 };

const HaExpr *ha_store_output(const HaGraph *graph, const HaPort *port) {
  const HaBond *bond = &graph->bonds[port->bond];
  return port->stores_momentum ? bond->flow : bond->effort;
}

/* A store of size zero holds nothing, whatever its effort or flow. */
static bool is_empty(HaDae *dae, const HaElement *store) {
  return ha_prints_is_zero(dae->prints, store->value);
}

HaEquality ha_store_law(HaDae *dae, const HaElement *store, guint port) {
  const HaExpr *stored = store->ports[port].stored;
  const HaExpr *output = ha_store_output(dae->graph, &store->ports[port]);
  if (store->laws)
    return store->laws[port];
  if (store->energy)
    return (HaEquality){output, ha_expr_partial(dae->pool, store->energy, stored)};
  if (is_empty(dae, store))
    return (HaEquality){stored, ha_number(dae->pool, 0)};
  return (HaEquality){output, ha_div(dae->pool, stored, store->value)};
}

/* Over `s` from 0 to 1: term by term where those are powers of s, else left to the tape. */
static const HaExpr *integrate(HaPool *pool, const HaExpr *integrand, const HaExpr *s) {
  const HaExpr *expanded = ha_expr_expand(pool, integrand, MOST_TERMS);
  g_autoptr(GPtrArray) terms = g_ptr_array_new();
  for (guint i = 0; expanded && i < ha_expr_n_terms(expanded); i++) {
    const HaExpr *term = ha_expr_term(expanded, i);
    double power = 0;
    for (guint k = 0; k < ha_expr_n_factors(term); k++) {
      const HaExpr *base = NULL;
      double exponent = ha_expr_exponent(ha_expr_factor(term, k), &base);
      power += base == s ? exponent : 0;
    }
    const HaExpr *rest = ha_mul(pool, term, ha_raise(pool, s, -power));
    if (power < 0 || ha_expr_contains(rest, s))
      expanded = NULL;
    g_ptr_array_add(terms, (gpointer)ha_scale(pool, 1 / (power + 1), rest));
  }
  return expanded ? ha_sum(pool, terms) : ha_binary(pool, HA_OP_INTEGRAL, integrand, s);
}

static const HaExpr *variable_of(HaDae *dae, const HaElement *store, guint port, bool stored) {
  return stored ? store->ports[port].stored : ha_store_output(dae->graph, &store->ports[port]);
}

/* The work done along the straight line from the origin: over the stored variables for the energy,
 * over the efforts and flows for the co-energy. NULL if the laws cannot be put that way round. */
static const HaExpr *work_along_line(HaDae *dae, const HaElement *store, bool over_stored) {
  HaPool *pool = dae->pool;
  const HaExpr *s = ha_symbol_new(pool, (HaSymbol){.name = "s"});
  g_autoptr(GPtrArray) terms = g_ptr_array_new();
  for (guint k = 0; k < store->n_ports; k++) {
    const HaExpr *residual = ha_sub(pool, store->laws[k].left, store->laws[k].right);
    const HaExpr *force = ha_expr_solve(pool, residual, variable_of(dae, store, k, !over_stored));
    for (guint j = 0; force && j < store->n_ports; j++) {
      const HaExpr *x = variable_of(dae, store, j, over_stored);
      force = ha_expr_contains(force, variable_of(dae, store, j, !over_stored))
                  ? NULL
                  : ha_expr_replace(pool, force, x, ha_mul(pool, s, x));
    }
    if (!force)
      return NULL;
    g_ptr_array_add(terms, (gpointer)ha_mul(pool, force, variable_of(dae, store, k, over_stored)));
  }
  return integrate(pool, ha_sum(pool, terms), s);
}

static const HaExpr *energy_of_laws(HaDae *dae, const HaElement *store) {
  const HaExpr *energy = work_along_line(dae, store, true);
  const HaExpr *coenergy = energy ? NULL : work_along_line(dae, store, false);
  if (!coenergy)
    return energy ? energy : ha_number(dae->pool, NAN);
  energy = ha_neg(dae->pool, coenergy);
  for (guint k = 0; k < store->n_ports; k++)
    energy = ha_add(
        dae->pool, energy,
        ha_mul(dae->pool, variable_of(dae, store, k, true), variable_of(dae, store, k, false)));
  return energy;
}

const HaExpr *ha_store_energy(HaDae *dae, const HaElement *store) {
  if (store->laws || store->energy)
    return ha_dae_resolve(dae, store->laws ? energy_of_laws(dae, store) : store->energy);
  const HaExpr *product =
      ha_mul(dae->pool, variable_of(dae, store, 0, true), variable_of(dae, store, 0, false));
  return ha_dae_resolve(dae, ha_scale(dae->pool, 0.5, product));
}
