#include "analysis/energy-ledger.h"

#include "analysis/kronrod.h"

#include <math.h>
#include <string.h>

enum { N_NODES = HA_KRONROD_NODES, DEEPEST = 30 };
/* Rounding noise never settles, so halving is rationed: this much, and more with each stretch. */
enum { FIRST_HALVINGS = 4096, HALVINGS_A_STRETCH = 2 };
/* Between the two rules. The one that is used is better by many digits more. */
static const double AGREEMENT = 1e-10;
/* A jump by this share of q or p is as good as straight. */
static const double SLIGHT_JUMP = 1e-6;

typedef struct {
  double supplies, dissipates; /* how its work counts in those accounts: -1, 0 or 1 */
  double work, activity;
  double piece_work, piece_activity;
} Flow;

/* Columns are of a row; 0, the time's, stands for none. */
typedef struct {
  const HaElement *element;
  guint energy_column;
  guint stored_column; /* the first port's q or p, if the path is followed */
  bool quick;
  double energy;
  double path; /* the work along it, in the present stretch */
} Store;

struct HaEnergyLedger {
  const HaGraph *graph;
  double span;
  HaKronrod rule;
  GPtrArray *names;
  guint width; /* of a row */
  Flow *flows; /* by bond */
  GArray *stores;
  double *last, *nodes; /* rows; the time of the last is NAN at first */
  double first_stored, modulation, jumps;
  double activity, doubt; /* of all bonds */
  gint64 halvings_left;
  bool lost;
};

bool ha_bond_carries_energy(const HaBond *bond) {
  return !bond->pseudo || bond->domain == HA_DOMAIN_THERMAL;
}

/* The energy that a unit of displacement brings. On a thermal pseudo-bond that unit is a joule. */
static double potential(const HaEnergyLedger *ledger, guint bond, const double *row) {
  const HaBond *it = &ledger->graph->bonds[bond];
  return it->pseudo ? ha_bond_carries_energy(it) : row[1 + 2 * bond];
}

static double power(const HaEnergyLedger *ledger, guint bond, const double *row) {
  return potential(ledger, bond, row) * row[2 + 2 * bond];
}

/* A pseudo-bond's momentum is no energy of any kind. */
static bool holds_energy(const HaGraph *graph, const HaPort *port) {
  return port->stored && !(port->stores_momentum && graph->bonds[port->bond].pseudo);
}

/* The energy that a unit of a port's q or p brings. */
static double gradient(const HaEnergyLedger *ledger, const HaPort *port, const double *row) {
  if (!holds_energy(ledger->graph, port))
    return 0;
  return port->stores_momentum ? row[2 + 2 * port->bond] : potential(ledger, port->bond, row);
}

/* Setting up */

static bool has_pseudo_bond(const HaGraph *graph, const HaElement *element) {
  for (guint k = 0; k < element->n_ports; k++)
    if (graph->bonds[element->ports[k].bond].pseudo)
      return true;
  return false;
}

/* Junctions and two-ports do not conserve what pseudo-bonds carry, so they count as resistors do:
 * the heat that passes through a wall then cancels, and what leaves the model does not. */
static void classify_ports(HaEnergyLedger *ledger, const HaElement *element) {
  bool may_lose = element->kind == HA_KIND_R || has_pseudo_bond(ledger->graph, element);
  for (const HaPort *port = element->ports; port < element->ports + element->n_ports; port++) {
    double inward = port->inward ? 1 : -1;
    if (element->kind == HA_KIND_SE || element->kind == HA_KIND_SF)
      ledger->flows[port->bond].supplies -= inward;
    else if (may_lose && !holds_energy(ledger->graph, port))
      ledger->flows[port->bond].dissipates += inward;
  }
}

static guint add_column(HaEnergyLedger *ledger, char *name) {
  g_ptr_array_add(ledger->names, name);
  return ledger->names->len;
}

static void add_store(HaEnergyLedger *ledger, const HaElement *element, HaCounting counting,
                      const double *first_energies) {
  const char *path = element->origin.path;
  /* Only here is the energy sure to be a function of q and p whose slopes are the laws. */
  bool is_potential =
      !element->modulated &&
      (element->value ? element->value->constant : element->energy || element->n_ports == 1);
  Store store = {.element = element,
                 .quick = counting == HA_COUNT_QUICKLY && element->laws && is_potential};
  if (store.quick)
    store.energy = first_energies[ledger->stores->len];
  else if (!has_pseudo_bond(ledger->graph, element) &&
           (counting != HA_COUNT_BY_PATH || element->value))
    store.energy_column = add_column(ledger, g_strconcat(path, ".energy", NULL));
  if (!store.energy_column || !is_potential) {
    store.stored_column = ledger->names->len + 1;
    for (guint k = 0; k < element->n_ports; k++)
      add_column(ledger, g_strdup_printf("%s.%c%u", path,
                                         element->ports[k].stores_momentum ? 'p' : 'q', k + 1));
  }
  g_array_append_val(ledger->stores, store);
}

HaEnergyLedger *ha_ledger_new(const HaGraph *graph, double span, HaCounting counting,
                              const double *first_energies) {
  HaEnergyLedger *ledger = g_new(HaEnergyLedger, 1);
  *ledger = (HaEnergyLedger){.graph = graph,
                             .span = span,
                             .names = g_ptr_array_new_with_free_func(g_free),
                             .flows = g_new0(Flow, graph->n_bonds + 1),
                             .stores = g_array_new(FALSE, FALSE, sizeof(Store)),
                             .halvings_left = FIRST_HALVINGS};
  ha_kronrod_init(&ledger->rule);
  for (const HaBond *bond = graph->bonds; bond < graph->bonds + graph->n_bonds; bond++)
    for (const char *letter = "ef"; *letter; letter++)
      add_column(ledger, g_strdup_printf("%s.%c%u", graph->elements[bond->to].origin.path, *letter,
                                         bond->to_port + 1));
  for (guint i = 0; i < graph->n_elements; i++) {
    classify_ports(ledger, &graph->elements[i]);
    if (ha_kind_is_store(graph->elements[i].kind))
      add_store(ledger, &graph->elements[i], counting, first_energies);
  }
  ledger->width = add_column(ledger, NULL);
  ledger->last = g_new0(double, ledger->width);
  ledger->nodes = g_new0(double, (gsize)N_NODES * ledger->width);
  ledger->last[0] = NAN;
  return ledger;
}

void ha_ledger_free(HaEnergyLedger *ledger) {
  g_ptr_array_unref(ledger->names);
  g_array_unref(ledger->stores);
  g_free(ledger->flows);
  g_free(ledger->last);
  g_free(ledger->nodes);
  g_free(ledger);
}

const char *const *ha_ledger_names(const HaEnergyLedger *ledger) {
  return (const char *const *)ledger->names->pdata;
}

/* Integrating */

static double *node_row(const HaEnergyLedger *ledger, int node) {
  return ledger->nodes + (gsize)node * ledger->width;
}

static Store *store_at(const HaEnergyLedger *ledger, guint index) {
  return &g_array_index(ledger->stores, Store, index);
}

/* Returns how far the two rules disagree, and through `activity` the sum of all bonds'. */
static double integrate_powers(HaEnergyLedger *ledger, double half, double *activity) {
  const HaKronrod *rule = &ledger->rule;
  double disagreement = 0;
  *activity = 0;
  for (guint bond = 0; bond < ledger->graph->n_bonds; bond++) {
    double fine = 0, coarse = 0, magnitude = 0;
    for (int i = 0; i < N_NODES; i++) {
      double value = half * power(ledger, bond, node_row(ledger, i));
      fine += rule->weights[i] * value;
      coarse += rule->gauss_weights[i] * value;
      magnitude += rule->weights[i] * fabs(value);
    }
    ledger->flows[bond].piece_work = fine;
    ledger->flows[bond].piece_activity = magnitude;
    disagreement += fabs(fine - coarse);
    *activity += magnitude;
  }
  return disagreement;
}

/* Over the q or p that the solver gave, not over the flow or effort: the difference between the two
 * is the solver's error, which must not pass for modulation. */
static double integrate_path(const HaEnergyLedger *ledger, const HaPort *port, guint column) {
  const HaKronrod *rule = &ledger->rule;
  double work = 0;
  for (int i = 0; i < N_NODES; i++) {
    double slope = 0;
    for (int k = 0; k < N_NODES; k++)
      slope += rule->slopes[i][k] * (node_row(ledger, k)[column] - node_row(ledger, i)[column]);
    work += rule->weights[i] * gradient(ledger, port, node_row(ledger, i)) * slope;
  }
  return work;
}

static void accept_piece(HaEnergyLedger *ledger) {
  for (Flow *flow = ledger->flows; flow < ledger->flows + ledger->graph->n_bonds; flow++) {
    flow->work += flow->piece_work;
    flow->activity += flow->piece_activity;
  }
  for (guint i = 0; i < ledger->stores->len; i++) {
    Store *store = store_at(ledger, i);
    for (guint k = 0; store->stored_column && k < store->element->n_ports; k++)
      store->path += integrate_path(ledger, &store->element->ports[k], store->stored_column + k);
  }
}

static bool integrate_stretch(HaEnergyLedger *ledger, double end, const HaTraceSource *source) {
  double ends[DEEPEST] = {end}; /* a stack */
  double from = ledger->last[0];
  ledger->halvings_left += HALVINGS_A_STRETCH;
  for (int top = 0; top >= 0;) {
    double half = (ends[top] - from) / 2, middle = from + half, activity;
    for (int i = 0; i < N_NODES; i++)
      if (!source->evaluate(MAX(middle + ledger->rule.nodes[i] * half, from), node_row(ledger, i),
                            source->data))
        return false;
    double disagreement = integrate_powers(ledger, half, &activity);
    double allowed = AGREEMENT * MAX(activity, ledger->activity * 2 * half / ledger->span);
    if (disagreement > allowed && top + 1 < DEEPEST && ledger->halvings_left > 0 && middle > from) {
      ledger->halvings_left--;
      ends[++top] = middle;
      continue;
    }
    accept_piece(ledger);
    ledger->activity += activity;
    ledger->doubt += disagreement > allowed ? disagreement : 0;
    from = ends[top--];
  }
  return true;
}

/* What a store whose energy is counted along its path holds at first: its heat, or else nothing. */
static double first_energy(const HaEnergyLedger *ledger, const Store *store, const double *row) {
  double energy = 0;
  for (guint k = 0; k < store->element->n_ports; k++) {
    const HaPort *port = &store->element->ports[k];
    if (ledger->graph->bonds[port->bond].pseudo)
      energy += gradient(ledger, port, row) * row[store->stored_column + k];
  }
  return energy;
}

/* The path of a jump is not known, so it is taken to be straight. */
static double work_of_jump(const HaEnergyLedger *ledger, const Store *store, const double *row) {
  double work = 0;
  for (guint k = 0; k < store->element->n_ports; k++) {
    const HaPort *port = &store->element->ports[k];
    guint column = store->stored_column + k;
    work += (gradient(ledger, port, ledger->last) + gradient(ledger, port, row)) / 2 *
            (row[column] - ledger->last[column]);
  }
  return work;
}

static void update_store(HaEnergyLedger *ledger, Store *store, const double *row) {
  double before = store->energy;
  bool starts = isnan(ledger->last[0]), jumps = row[0] == ledger->last[0];
  if (store->energy_column)
    store->energy = row[store->energy_column];
  else if (starts)
    store->energy = store->quick ? store->energy : first_energy(ledger, store, row);
  else
    store->energy += jumps ? work_of_jump(ledger, store, row) : store->path;

  if (starts)
    ledger->first_stored += store->energy;
  else if (jumps)
    ledger->jumps += store->energy - before;
  else if (store->energy_column && store->stored_column)
    ledger->modulation += store->energy - before - store->path;
  store->path = 0;
  double stored = row[store->stored_column];
  ledger->lost |= store->quick && jumps &&
                  fabs(stored - ledger->last[store->stored_column]) > SLIGHT_JUMP * fabs(stored);
}

bool ha_ledger_advance(HaEnergyLedger *ledger, const double *row, const HaTraceSource *source) {
  if (row[0] > ledger->last[0] && !integrate_stretch(ledger, row[0], source))
    return false;
  for (guint i = 0; i < ledger->stores->len; i++)
    update_store(ledger, store_at(ledger, i), row);
  memcpy(ledger->last, row, ledger->width * sizeof(double));
  return true;
}

void ha_ledger_read(const HaEnergyLedger *ledger, double *accounts, double *powers,
                    double *energies) {
  double supplied = 0, stored = 0, dissipated = 0;
  for (guint bond = 0; bond < ledger->graph->n_bonds; bond++) {
    const Flow *flow = &ledger->flows[bond];
    powers[bond] = power(ledger, bond, ledger->last);
    supplied += flow->supplies * flow->work;
    dissipated += flow->dissipates * flow->work;
  }
  for (guint i = 0; i < ledger->stores->len; i++) {
    energies[i] = store_at(ledger, i)->energy;
    stored += energies[i];
  }
  accounts[HA_ACCOUNT_SUPPLIED] = supplied;
  accounts[HA_ACCOUNT_STORED] = stored;
  accounts[HA_ACCOUNT_DISSIPATED] = dissipated;
  accounts[HA_ACCOUNT_MODULATION] = ledger->modulation;
  accounts[HA_ACCOUNT_JUMPS] = ledger->jumps;
  accounts[HA_ACCOUNT_RESIDUAL] =
      stored - ledger->first_stored - (supplied - dissipated + ledger->modulation + ledger->jumps);
}

bool ha_ledger_is_lost(const HaEnergyLedger *ledger) {
  return ledger->lost;
}

double ha_ledger_activity(const HaEnergyLedger *ledger, guint bond) {
  return ledger->flows[bond].activity;
}

double ha_ledger_doubt(const HaEnergyLedger *ledger) {
  return ledger->doubt;
}
