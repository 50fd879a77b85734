/* halfarrow-cli energy */
#include "analysis/energy.h"
#include "base/i18n.h"
#include "base/number.h"
#include "cli/flags.h"
#include "cli/model.h"

#include <json-glib/json-glib.h>

enum { DIGITS = 6, ROUGH_DIGITS = 3, NUMBER_WIDTH = 13, PERCENT = 100 };

static const char *const KEYS[HA_N_ACCOUNTS] = {
    [HA_ACCOUNT_SUPPLIED] = "supplied",     [HA_ACCOUNT_STORED] = "stored",
    [HA_ACCOUNT_DISSIPATED] = "dissipated", [HA_ACCOUNT_MODULATION] = "modulation",
    [HA_ACCOUNT_JUMPS] = "jumps",           [HA_ACCOUNT_RESIDUAL] = "residual",
};

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HaSettingFlags, ha_setting_flags_clear)

static void teach(GString *help) {
  g_string_append(help, _("Examples:\n"));
  g_string_append(help, "  halfarrow-cli energy cart.bgraph\n"
                        "  halfarrow-cli energy cart.bgraph --method euler --step 0.01 --json\n");
}

static const HaActivity *ranked(const HaEnergy *energy, guint place, const char **name) {
  const HaActivity *entry = &g_array_index(energy->ranking, HaActivity, place);
  *name = energy->study->graph->elements[entry->element].origin.path;
  return entry;
}

static void add_line(GString *text, double joules, int digits, const char *what) {
  char number[HA_NUMBER_SIZE];
  g_string_append_printf(text, "%*s J  %s\n", NUMBER_WIDTH, ha_number_round(number, joules, digits),
                         what);
}

static char *describe(const HaEnergy *energy, HaEnergyFrame first, HaEnergyFrame last) {
  char from[HA_NUMBER_SIZE], to[HA_NUMBER_SIZE];
  GString *text = g_string_new(NULL);
  g_string_printf(text, _("Energy from t = %s to %s\n"), ha_number_round(from, first.time, DIGITS),
                  ha_number_round(to, last.time, DIGITS));
  add_line(text, first.accounts[HA_ACCOUNT_STORED], DIGITS, _("Stored at the start"));
  for (HaAccount account = 0; account < HA_N_ACCOUNTS; account++)
    if (ha_energy_uses(energy, account))
      add_line(text, last.accounts[account], account == HA_ACCOUNT_RESIDUAL ? ROUGH_DIGITS : DIGITS,
               ha_account_title(account));
  if (energy->ranking->len)
    g_string_append(text, _("\nActivity, the integral of |power|\n"));
  for (guint i = 0; i < energy->ranking->len; i++) {
    const char *name;
    const HaActivity *entry = ranked(energy, i, &name);
    char share[HA_NUMBER_SIZE];
    g_ascii_formatd(share, sizeof share, "%5.1f", PERCENT * entry->share);
    g_autofree char *what = g_strdup_printf("%s %%  %s", share, name);
    add_line(text, entry->activity, ROUGH_DIGITS + 1, what);
  }
  return g_string_free(text, FALSE);
}

static char *describe_as_json(const HaEnergy *energy, HaEnergyFrame first, HaEnergyFrame last) {
  g_autoptr(JsonObject) object = json_object_new();
  json_object_set_double_member(object, "start", first.time);
  json_object_set_double_member(object, "stop", last.time);
  json_object_set_double_member(object, "stored_at_start", first.accounts[HA_ACCOUNT_STORED]);
  for (HaAccount account = 0; account < HA_N_ACCOUNTS; account++)
    json_object_set_double_member(object, KEYS[account], last.accounts[account]);
  json_object_set_double_member(object, "largest_residual", energy->peaks[HA_ACCOUNT_RESIDUAL]);
  JsonArray *ranking = json_array_new();
  for (guint i = 0; i < energy->ranking->len; i++) {
    const char *name;
    const HaActivity *entry = ranked(energy, i, &name);
    JsonObject *member = json_object_new();
    json_object_set_string_member(member, "element", name);
    json_object_set_double_member(member, "activity", entry->activity);
    json_object_set_double_member(member, "share", entry->share);
    json_array_add_object_element(ranking, member);
  }
  json_object_set_array_member(object, "ranking", ranking);
  g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), object);
  g_autofree char *text = json_to_string(root, TRUE);
  return g_strconcat(text, "\n", NULL);
}

static HaExit answer(const HaEnergy *energy, bool as_json) {
  guint n_frames = ha_energy_n_frames(energy);
  if (n_frames == 0)
    return energy->outcome == HA_RUN_GAVE_UP ? HA_EXIT_GAVE_UP : HA_EXIT_BAD_MODEL;
  g_autofree char *text = (as_json ? describe_as_json : describe)(
      energy, ha_energy_frame(energy, 0), ha_energy_frame(energy, n_frames - 1));
  HaExit status = ha_print(text);
  return status == HA_EXIT_DONE && energy->outcome != HA_RUN_DONE ? HA_EXIT_GAVE_UP : status;
}

static HaExit run(char **arguments) {
  gboolean as_json = FALSE;
  g_auto(GStrv) changes = NULL;
  g_auto(HaSettingFlags) flags = {0};
  const GOptionEntry options[] = {
      {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Answer in JSON, for scripts"), NULL},
      HA_SPAN_OPTIONS(&flags),
      ha_model_set_option(&changes),
      HA_SOLVER_OPTIONS(&flags),
      G_OPTION_ENTRY_NULL,
  };
  HaExit status = HA_EXIT_DONE;
  g_autofree char *path = ha_command_parse(&ha_energy_command, arguments, options, &status);
  if (!path)
    return status;
  if (!ha_setting_flags_check(&flags))
    return HA_EXIT_BAD_CALL;
  g_auto(HaModel) model = {0};
  status = ha_model_open(&model, path, changes);
  if (status != HA_EXIT_DONE)
    return status;
  if (model.study->graph->n_bonds == 0)
    return ha_fail(HA_EXIT_BAD_MODEL, _("The model has no bonds, so it has no power to count."));
  HaSettings settings = model.study->graph->settings;
  if (!ha_setting_flags_apply(&flags, &settings))
    return HA_EXIT_BAD_CALL;
  g_autoptr(HaEnergy) energy = ha_energy_new(model.study, settings, NULL, NULL);
  ha_report(energy->diagnostics, path);
  return answer(energy, as_json);
}

const HaCommand ha_energy_command = {
    .name = "energy",
    .summary = N_("Show where a run’s energy goes, and rank the elements by activity"),
    .teach = teach,
    .run = run,
};
