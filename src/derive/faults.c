/* Saying why a model is not well posed, by the elements concerned and no others. The equations are
 * linearised and Laplace-transformed. Rows that add up to nothing are
 * laws that clash; columns that do are variables that nothing determines. */
#include "derive/system-private.h"

#include "base/i18n.h"
#include "derive/eliminate.h"
#include "derive/index.h"
#include "model/spelling.h"

enum { MOST_REPORTS = 10 };

static int compare_paths(gconstpointer first, gconstpointer second) {
  return ha_natural_compare(*(const char *const *)first, *(const char *const *)second);
}

static char *quote_sorted(GPtrArray *names) {
  g_ptr_array_sort(names, compare_paths);
  guint kept = 0;
  for (guint i = 0; i < names->len; i++)
    if (!kept || !g_str_equal(names->pdata[kept - 1], names->pdata[i]))
      names->pdata[kept++] = names->pdata[i];
  return ha_quote_names((const char *const *)names->pdata, kept);
}

char *ha_quote_origins(const HaOrigin *const *origins, guint count) {
  g_autoptr(GPtrArray) paths = g_ptr_array_new();
  for (guint i = 0; i < count; i++)
    g_ptr_array_add(paths, (gpointer)origins[i]->path);
  return quote_sorted(paths);
}

void ha_concern_origins(HaDiagnostic *diagnostic, const HaOrigin *const *origins, guint count) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < count; i++) {
    if (!g_hash_table_add(seen, (gpointer)origins[i]))
      continue;
    if (!diagnostic->position.line)
      diagnostic->position = origins[i]->position;
    ha_diagnostic_concern(diagnostic, origins[i]->path, origins[i]->id);
    if (origins[i]->top_id != origins[i]->id)
      ha_diagnostic_concern(diagnostic, NULL, origins[i]->top_id);
  }
}

static void report(HaDiagnostics *diagnostics, const GPtrArray *origins, char *message) {
  ha_concern_origins(
      ha_diagnostics_add(diagnostics, HA_SEVERITY_ERROR, (HaPosition){0}, "%s", message),
      (const HaOrigin *const *)origins->pdata, origins->len);
  g_free(message);
}

static HaElimination *eliminate(HaDae *dae, const GPtrArray *laws, bool transposed) {
  guint sizes[2] = {laws->len, dae->unknowns->len};
  HaElimination *elimination =
      ha_elimination_new(dae->pool, dae->prints, sizes[transposed], sizes[!transposed], false);
  const HaExpr *s = ha_symbol_new(dae->pool, (HaSymbol){.name = "s"});
  for (guint row = 0; row < laws->len; row++) {
    const HaEquation *equation = laws->pdata[row];
    for (guint k = 0; k < equation->n_partials; k++) {
      const HaSymbolInfo *info = ha_dae_info(dae, equation->partials[k].symbol);
      guint place[2] = {row, info->unknown};
      if (info->unknown != HA_NONE)
        ha_elimination_add(
            elimination, place[transposed], place[!transposed],
            ha_mul(dae->pool, equation->partials[k].slope, ha_raise(dae->pool, s, info->order)));
    }
  }
  ha_elimination_run(elimination, NULL, 0);
  return elimination;
}

typedef struct {
  HaDae *dae;
  const GPtrArray *laws; /* the equations as they were written */
  const HaCausality *causality;
  HaDiagnostics *diagnostics;
  GHashTable *blamed; /* the origins that a report has named */
  bool gave_conflicts;
  guint n_reports;
} Reporter;

static bool has_zero_slope(HaDae *dae, const HaEquation *equation) {
  for (guint k = 0; k < equation->n_partials; k++)
    if (!ha_print_of(dae->prints, equation->partials[k].slope))
      return true;
  return false;
}

static void report_clash(Reporter *it, const GArray *recipe) {
  g_autoptr(GPtrArray) origins = g_ptr_array_new();
  g_autoptr(GPtrArray) culprits = g_ptr_array_new();
  bool has_equation = false;
  bool all_sources = true;
  for (guint i = 0; i < recipe->len; i++) {
    const HaEquation *equation = it->laws->pdata[g_array_index(recipe, HaEntry, i).index];
    has_equation |= equation->kind == HA_LAW_EQUATION;
    all_sources &= equation->kind == HA_LAW_SOURCE || equation->kind == HA_LAW_WIRING;
    if (equation->kind != HA_LAW_WIRING || has_zero_slope(it->dae, equation))
      g_ptr_array_add(culprits, (gpointer)equation->origin);
    g_ptr_array_add(origins, (gpointer)equation->origin);
  }
  /* Junctions that repeat each other are better explained by what they leave undetermined. */
  if (!culprits->len)
    return;
  for (guint i = 0; i < origins->len; i++)
    g_hash_table_add(it->blamed, origins->pdata[i]);
  it->n_reports++;
  if (all_sources && it->causality->conflicts->len) {
    if (!it->gave_conflicts)
      ha_diagnostics_add_copies(it->diagnostics, it->causality->conflicts);
    it->gave_conflicts = true;
    return;
  }
  g_autofree char *names = ha_quote_origins((const HaOrigin **)culprits->pdata, culprits->len);
  g_ptr_array_extend(culprits, origins, NULL, NULL);
  report(it->diagnostics, culprits,
         has_equation
             ? g_strdup_printf(
                   _("Too much is asked by %s: one of these repeats or contradicts the others. "
                     "Remove it, or declare the unknown that it should determine with “var”."),
                   names)
             : g_strdup_printf(_("The same effort or flow is fixed twice, as in a short circuit, "
                                 "by %s. Look there for a value that is zero or a law that only "
                                 "jumps, or put a resistance in between."),
                               names));
}

static const char *advice_for(guint kinds, bool only_efforts) {
  if (kinds & 1U << HA_UNKNOWN_VAR)
    return _("Each “var” needs an equation that can be solved for it: add one.");
  if (kinds & 1U << HA_UNKNOWN_SIGNAL)
    return _("A signal that is defined by itself needs an integrator or a store in between.");
  if (only_efforts)
    return _("They float, like a circuit with no ground: hold one of them at zero with an Se, or "
             "remove that junction.");
  return _("Any value would do, as for a current round a loop of bare wire: add a resistance or a "
           "store there, or remove a bond.");
}

static void report_undetermined(Reporter *it, const GArray *recipe) {
  g_autoptr(GPtrArray) origins = g_ptr_array_new();
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  g_autoptr(GPtrArray) bond_names = g_ptr_array_new();
  guint kinds = 0;
  bool only_efforts = true;
  for (guint i = 0; i < recipe->len; i++) {
    const HaUnknown *unknown = ha_dae_unknown(it->dae, g_array_index(recipe, HaEntry, i).index);
    if (g_hash_table_contains(it->blamed, unknown->origin))
      return;
    kinds |= 1U << unknown->kind;
    only_efforts &= unknown->symbol->symbol->letter[0] == 'e';
    g_ptr_array_add(origins, (gpointer)unknown->origin);
    g_ptr_array_add(unknown->kind == HA_UNKNOWN_BOND ? bond_names : names,
                    (gpointer)unknown->symbol->symbol->name);
  }
  g_autofree char *quoted = quote_sorted(names->len ? names : bond_names);
  it->n_reports++;
  report(it->diagnostics, origins,
         g_strdup_printf(_("Nothing determines %s. %s"), quoted,
                         advice_for(kinds, only_efforts && names->len)));
}

static void report_each(Reporter *it, bool transposed,
                        void (*report_one)(Reporter *, const GArray *)) {
  g_autoptr(HaElimination) elimination = eliminate(it->dae, it->laws, transposed);
  guint n_rows = transposed ? it->dae->unknowns->len : it->laws->len;
  for (guint row = 0; row < n_rows && it->n_reports < MOST_REPORTS; row++) {
    if (ha_elimination_used_row(elimination, row))
      continue;
    g_autoptr(GArray) recipe = ha_elimination_recipe(elimination, row);
    report_one(it, recipe);
  }
}

void ha_report_ill_posed(HaDae *dae, const GPtrArray *laws, const HaCausality *causality,
                         HaDiagnostics *diagnostics) {
  g_autoptr(GHashTable) blamed = g_hash_table_new(NULL, NULL);
  Reporter reporter = {dae, laws, causality, diagnostics, blamed, false, 0};
  report_each(&reporter, false, report_clash);
  report_each(&reporter, true, report_undetermined);
  if (!reporter.n_reports)
    ha_diagnostics_add(diagnostics, HA_SEVERITY_ERROR, (HaPosition){0}, "%s",
                       _("The equations could not be brought into a form that can be integrated: "
                         "their nonlinear terms cancel in a way that hides a constraint. State "
                         "that constraint as an equation of its own."));
}

static bool only_decides(const HaDae *dae, const HaEdge *edge) {
  return edge->partial->decides && ha_dae_is_highest(dae, edge->partial->symbol);
}

static bool leads_or_decides(guint row, const HaEdge *edge, gconstpointer dae) {
  return ha_index_is_leading(row, edge, dae) || only_decides(dae, edge);
}

/* Dry friction beside a spring: the spring would jump, by an impulse that the law forbids. */
bool ha_report_jumping_constraints(const HaDae *dae, const HaMatching *matching,
                                   HaDiagnostics *diagnostics) {
  g_autoptr(GPtrArray) origins = g_ptr_array_new();
  g_auto(HaBlocks) blocks = ha_matching_sort(matching, leads_or_decides, dae);
  for (guint row = 0; row < matching->n_rows; row++) {
    const HaEquation *equation = dae->equations->pdata[row];
    for (guint k = matching->starts[row]; equation->times && k < matching->starts[row + 1]; k++) {
      const HaEdge *edge = ha_matching_edge(matching, k);
      if (only_decides(dae, edge) &&
          blocks.block_of[matching->row_of[edge->column]] == blocks.block_of[row])
        g_ptr_array_add(origins, (gpointer)equation->origin);
    }
  }
  if (!origins->len)
    return false;
  g_autofree char *names = ha_quote_origins((const HaOrigin **)origins->pdata, origins->len);
  report(
      diagnostics, origins,
      g_strdup_printf(_("The law of %s only jumps, so it cannot be solved for the variable that "
                        "makes it jump. Give it a slope, as in “F * sign(f) + b * f”, or add the "
                        "mass or capacitance that sets that variable."),
                      names));
  return true;
}
