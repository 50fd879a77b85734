#include "analysis/energy.h"

#include "analysis/energy-ledger.h"
#include "base/i18n.h"
#include "base/number.h"

#include <math.h>

/* A frame is kept for the first row of each slot of time; a large model has fewer slots. */
enum { MOST_SLOTS = 4000, FEWEST_SLOTS = 125, MOST_NUMBERS = 4000000 };
static const double BOUNDARY_SLACK = 1e-6;
/* Of the largest account. */
static const double ROUNDING = 1e-9;

typedef struct {
  HaEnergy *energy;
  HaEnergyLedger *ledger;
  double start, slot_length;
  double slot;     /* of the last frame that is kept for good */
  bool only_first; /* the run is to end at its first row */
  bool last_open;  /* the last frame is kept only until another row comes */
} Recorder;

/* A frame is the time, the accounts, the powers and the energies. */
static guint frame_width(const HaEnergy *energy) {
  return 1 + HA_N_ACCOUNTS + energy->study->graph->n_bonds + energy->stores->len;
}

static double *frame_at(const HaEnergy *energy, guint index) {
  return &g_array_index(energy->frames, double, (gsize)index *frame_width(energy));
}

guint ha_energy_n_frames(const HaEnergy *energy) {
  return energy->frames->len / frame_width(energy);
}

HaEnergyFrame ha_energy_frame(const HaEnergy *energy, guint index) {
  g_assert(index < ha_energy_n_frames(energy));
  const double *frame = frame_at(energy, index), *powers = frame + 1 + HA_N_ACCOUNTS;
  return (HaEnergyFrame){frame[0], frame + 1, powers, powers + energy->study->graph->n_bonds};
}

guint ha_energy_nearest_frame(const HaEnergy *energy, double time) {
  guint low = 0, high = ha_energy_n_frames(energy) - 1;
  while (high - low > 1) {
    guint middle = low + (high - low) / 2;
    *(*frame_at(energy, middle) > time ? &high : &low) = middle;
  }
  return time - *frame_at(energy, low) <= *frame_at(energy, high) - time ? low : high;
}

/* Recording */

static bool take_stretch(const double *row, const HaTraceSource *source, gpointer data) {
  return ha_ledger_advance(((Recorder *)data)->ledger, row, source);
}

/* At an event, the values after it take the place of those before. */
static guint make_frame(Recorder *recorder, double time) {
  HaEnergy *energy = recorder->energy;
  guint count = ha_energy_n_frames(energy);
  if (count > 0 && *frame_at(energy, count - 1) == time)
    return count - 1;
  count += !recorder->last_open;
  g_array_set_size(energy->frames, count * frame_width(energy));
  double slot = floor((time - recorder->start) / recorder->slot_length + BOUNDARY_SLACK);
  recorder->last_open = slot == recorder->slot;
  recorder->slot = slot;
  return count - 1;
}

static void note_extremes(HaEnergy *energy, HaEnergyFrame frame) {
  for (HaAccount account = 0; account < HA_N_ACCOUNTS; account++)
    energy->peaks[account] = fmax(energy->peaks[account], fabs(frame.accounts[account]));
  for (guint bond = 0; bond < energy->study->graph->n_bonds; bond++)
    energy->peak_power = fmax(energy->peak_power, fabs(frame.powers[bond]));
  for (guint i = 0; i < energy->stores->len; i++) {
    HaStoreRange *range = &g_array_index(energy->stores, HaStoreRange, i);
    range->low = fmin(range->low, frame.energies[i]);
    range->high = fmax(range->high, frame.energies[i]);
  }
}

static bool take_row(const double *row, gpointer data) {
  Recorder *recorder = data;
  HaEnergy *energy = recorder->energy;
  guint index = make_frame(recorder, row[0]);
  double *frame = frame_at(energy, index), *powers = frame + 1 + HA_N_ACCOUNTS;
  frame[0] = row[0];
  ha_ledger_read(recorder->ledger, frame + 1, powers, powers + energy->study->graph->n_bonds);
  ha_results_append(energy->curves, frame);
  note_extremes(energy, ha_energy_frame(energy, index));
  return !recorder->only_first && !ha_ledger_is_lost(recorder->ledger);
}

static int compare_activities(gconstpointer first, gconstpointer second) {
  const HaActivity *a = first, *b = second;
  return (a->activity < b->activity) - (a->activity > b->activity);
}

static void rank(HaEnergy *energy, const HaEnergyLedger *ledger) {
  const HaGraph *graph = energy->study->graph;
  double total = 0, tail = 0;
  for (guint i = 0; i < graph->n_elements; i++) {
    const HaElement *element = &graph->elements[i];
    bool heats = element->kind == HA_KIND_RS;
    if (!heats && element->kind != HA_KIND_R && !ha_kind_is_store(element->kind))
      continue;
    HaActivity entry = {.element = i};
    bool counts = false;
    for (guint k = 0; k < (heats ? 1 : element->n_ports); k++) {
      entry.activity += ha_ledger_activity(ledger, element->ports[k].bond);
      counts |= ha_bond_carries_energy(&graph->bonds[element->ports[k].bond]);
    }
    total += entry.activity;
    if (counts)
      g_array_append_val(energy->ranking, entry);
  }
  g_array_sort(energy->ranking, compare_activities);
  for (guint i = energy->ranking->len; i-- > 0 && total > 0;) {
    HaActivity *entry = &g_array_index(energy->ranking, HaActivity, i);
    entry->share = entry->activity / total;
    tail += entry->share;
    entry->minor = tail < HA_MINOR_SHARE;
  }
}

static void add_note(HaEnergy *energy, const char *text) {
  ha_diagnostics_add(energy->diagnostics, HA_SEVERITY_NOTE, (HaPosition){0}, "%s", text);
}

static void add_notes(HaEnergy *energy, const HaEnergyLedger *ledger) {
  const HaGraph *graph = energy->study->graph;
  bool has_heat = false, has_mass = false;
  for (const HaBond *bond = graph->bonds; bond < graph->bonds + graph->n_bonds; bond++) {
    has_heat |= bond->pseudo && ha_bond_carries_energy(bond);
    has_mass |= !ha_bond_carries_energy(bond);
  }
  if (has_heat)
    add_note(energy, _("On thermal pseudo-bonds the power is the flow of heat, and a resistor "
                       "dissipates only the heat that it leads out of the model."));
  if (has_mass)
    add_note(energy, _("Pseudo-bonds that carry mass have no power, and are left out."));
  double doubt = ha_ledger_doubt(ledger);
  if (doubt > ROUNDING * ha_energy_scale(energy) &&
      doubt > energy->peaks[HA_ACCOUNT_RESIDUAL] / 10) {
    char number[HA_NUMBER_SIZE];
    g_autofree char *text = g_strdup_printf(
        _("The powers are too rough to be integrated closely, so up to %s J of the residual may "
          "not be the solver’s."),
        ha_number_round(number, doubt, 1));
    add_note(energy, text);
  }
}

static HaEnergy *new_empty(HaStudy *study, HaSettings settings) {
  HaEnergy *energy = g_new(HaEnergy, 1);
  *energy = (HaEnergy){.study = ha_study_ref(study),
                       .diagnostics = ha_diagnostics_new(),
                       .curves = ha_results_new(HA_N_ACCOUNTS, settings.start, settings.stop),
                       .stores = g_array_new(FALSE, FALSE, sizeof(HaStoreRange)),
                       .ranking = g_array_new(FALSE, FALSE, sizeof(HaActivity)),
                       .frames = g_array_new(FALSE, FALSE, sizeof(double))};
  for (guint i = 0; i < study->graph->n_elements; i++)
    if (ha_kind_is_store(study->graph->elements[i].kind))
      g_array_append_val(energy->stores, ((HaStoreRange){i, INFINITY, -INFINITY}));
  return energy;
}

typedef struct {
  HaCounting counting;
  const double *first_energies;
  bool only_first;
} Attempt;

/* NULL if the ledger got lost. */
static HaEnergy *record(HaRunRequest request, Attempt attempt, GCancellable *cancellable) {
  g_autoptr(HaEnergy) energy = new_empty(request.study, request.settings);
  double span = request.settings.stop - request.settings.start;
  g_autoptr(HaEnergyLedger) ledger =
      ha_ledger_new(request.study->graph, span, attempt.counting, attempt.first_energies);
  guint n_slots = MOST_SLOTS;
  while (n_slots > FEWEST_SLOTS && n_slots > MOST_NUMBERS / frame_width(energy))
    n_slots /= 2;
  Recorder recorder = {.energy = energy,
                       .ledger = ledger,
                       .start = request.settings.start,
                       .slot_length = span / n_slots,
                       .slot = -1,
                       .only_first = attempt.only_first};
  request.names = ha_ledger_names(ledger);
  request.data = &recorder;
  energy->outcome = ha_run(&request, cancellable, NULL, energy->diagnostics);
  ha_results_finish(energy->curves);
  rank(energy, ledger);
  add_notes(energy, ledger);
  return ha_ledger_is_lost(ledger) ? NULL : g_steal_pointer(&energy);
}

static HaEnergy *record_with_laws(HaRunRequest request, GCancellable *cancellable) {
  g_autoptr(HaEnergy) start = record(request, (Attempt){.only_first = true}, cancellable);
  if (ha_energy_n_frames(start) == 0)
    return g_steal_pointer(&start);
  Attempt quick = {.counting = HA_COUNT_QUICKLY,
                   .first_energies = ha_energy_frame(start, 0).energies};
  HaEnergy *energy = record(request, quick, cancellable);
  return energy ? energy : record(request, (Attempt){0}, cancellable);
}

static double time_reached(const HaEnergy *energy) {
  guint count = ha_energy_n_frames(energy);
  return count ? *frame_at(energy, count - 1) : -INFINITY;
}

static bool has_store_with_law(const HaGraph *graph) {
  for (guint i = 0; i < graph->n_elements; i++)
    if (ha_kind_is_store(graph->elements[i].kind) && !graph->elements[i].value)
      return true;
  return false;
}

/* A law need not have a finite integral from zero: that of a gas, e = k / q, has none. */
HaEnergy *ha_energy_new(HaStudy *study, HaSettings settings, const double *values,
                        GCancellable *cancellable) {
  HaRunRequest request = {.study = study,
                          .settings = settings,
                          .values = values,
                          .trace = true,
                          .take_row = take_row,
                          .take_stretch = take_stretch};
  if (!has_store_with_law(study->graph))
    return record(request, (Attempt){0}, cancellable);
  g_autoptr(HaEnergy) first = record_with_laws(request, cancellable);
  if (first->outcome == HA_RUN_DONE || first->outcome == HA_RUN_CANCELLED)
    return g_steal_pointer(&first);
  g_autoptr(HaEnergy) second =
      record(request, (Attempt){.counting = HA_COUNT_BY_PATH}, cancellable);
  if (second->outcome != HA_RUN_CANCELLED && time_reached(second) <= time_reached(first))
    return g_steal_pointer(&first);
  add_note(second, _("A store’s law gives it no finite energy, so the energy of each store that "
                     "has a law is counted from the start of the run."));
  return g_steal_pointer(&second);
}

void ha_energy_free(HaEnergy *energy) {
  ha_study_unref(energy->study);
  g_ptr_array_unref(energy->diagnostics);
  ha_results_free(energy->curves);
  g_array_unref(energy->stores);
  g_array_unref(energy->ranking);
  g_array_unref(energy->frames);
  g_free(energy);
}

double ha_energy_scale(const HaEnergy *energy) {
  double scale = 0;
  for (HaAccount account = 0; account < HA_ACCOUNT_RESIDUAL; account++)
    scale = fmax(scale, energy->peaks[account]);
  return scale;
}

bool ha_energy_uses(const HaEnergy *energy, HaAccount account) {
  return (account != HA_ACCOUNT_MODULATION && account != HA_ACCOUNT_JUMPS) ||
         energy->peaks[account] > ROUNDING * ha_energy_scale(energy);
}

const char *ha_account_title(HaAccount account) {
  static const char *const TITLES[HA_N_ACCOUNTS] = {
      [HA_ACCOUNT_SUPPLIED] = N_("Supplied"),     [HA_ACCOUNT_STORED] = N_("Stored"),
      [HA_ACCOUNT_DISSIPATED] = N_("Dissipated"), [HA_ACCOUNT_MODULATION] = N_("By modulation"),
      [HA_ACCOUNT_JUMPS] = N_("In jumps"),        [HA_ACCOUNT_RESIDUAL] = N_("Residual"),
  };
  return _(TITLES[account]);
}
