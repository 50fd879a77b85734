/* halfarrow-cli check */
#include "base/i18n.h"
#include "cli/model.h"
#include "equations/worksheet.h"
#include "exchange/summary.h"
#include "model/fmu-block.h"
#include "run/run.h"

#include <json-glib/json-glib.h>

enum { MOST_FORMULAS = 200 };

static void teach(GString *help) {
  g_string_append(help, _("Examples:\n"));
  g_string_append(help, "  halfarrow-cli check cart.bgraph\n"
                        "  halfarrow-cli check cart.bgraph --json\n");
}

static bool refuse_row(const double *row, gpointer data) {
  return false;
}

/* Runs as far as the first row, which tries the settings and the start values but takes no step. */
static bool can_start(HaStudy *study, const char *path) {
  guint n_fmus = 0;
  ha_graph_fmus(study->graph, &n_fmus);
  if (n_fmus > 0) {
    ha_note(_("Checking runs no FMU, so the start has not been tried."));
    return true;
  }
  g_auto(GStrv) names = ha_run_default_names(study);
  HaRunRequest request = {.study = study,
                          .settings = study->graph->settings,
                          .names = (const char *const *)names,
                          .take_row = refuse_row};
  request.settings.points = MIN(request.settings.points, 0);
  g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
  HaRunOutcome outcome = ha_run(&request, NULL, NULL, diagnostics);
  ha_report(diagnostics, path);
  return outcome == HA_RUN_CANCELLED;
}

static void append_notes(GString *text, const HaStudy *study) {
  g_autoptr(HaDiagnostics) notes = ha_diagnostics_new();
  ha_diagnostics_add_copies(notes, study->causality->notes);
  ha_summary_add_loops(study->system, notes);
  if (notes->len)
    g_string_append_c(text, '\n');
  for (guint i = 0; i < notes->len; i++)
    g_string_append_printf(text, "%s\n", ((const HaDiagnostic *)notes->pdata[i])->message);
}

static char *describe(HaStudy *study) {
  g_autofree char *headline = ha_summary_headline(study);
  g_autofree char *states = g_strjoinv(", ", (char **)ha_system_state_names(study->system));
  GString *text = g_string_new(NULL);
  if (study->graph->title && *study->graph->title)
    g_string_append_printf(text, "%s\n", study->graph->title);
  g_string_append_printf(text, "%s\n", headline);
  if (*states)
    g_string_append_printf(text, _("States: %s\n"), states);
  append_notes(text, study);

  HaWorksheetWish wish = {.depth = HA_DEPTH_STATES, .most = MOST_FORMULAS};
  g_autoptr(HaWorksheet) worksheet = ha_worksheet_new(study, &wish, NULL);
  g_autofree char *equations = ha_worksheet_to_text(worksheet);
  if (!worksheet->refused)
    g_string_append_printf(text, "\n%s", equations);
  if (worksheet->cut_short)
    g_string_append_printf(text, _("Only the first %d equations are shown.\n"), MOST_FORMULAS);
  return g_string_free(text, FALSE);
}

static JsonArray *list_strings(const char *const *strings, guint count) {
  JsonArray *list = json_array_new();
  for (guint i = 0; i < count; i++)
    json_array_add_string_element(list, strings[i]);
  return list;
}

static JsonArray *list_loops(const HaSystem *system) {
  guint count = 0;
  const HaLoop *loops = ha_system_loops(system, &count);
  JsonArray *list = json_array_new();
  for (guint i = 0; i < count; i++) {
    JsonArray *names = json_array_new();
    for (guint k = 0; k < loops[i].n_origins; k++)
      json_array_add_string_element(names, loops[i].origins[k]->path);
    json_array_add_array_element(list, names);
  }
  return list;
}

static char *describe_as_json(const HaStudy *study) {
  const char *const *states = ha_system_state_names(study->system);
  g_autoptr(GPtrArray) dependent = ha_summary_dependent_stores(study);
  g_autoptr(JsonObject) object = json_object_new();
  json_object_set_int_member(object, "order", ha_system_order(study->system));
  json_object_set_array_member(object, "states",
                               list_strings(states, g_strv_length((char **)states)));
  json_object_set_array_member(object, "dependent",
                               list_strings((const char *const *)dependent->pdata, dependent->len));
  json_object_set_array_member(object, "algebraic_loops", list_loops(study->system));
  g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), object);
  g_autofree char *text = json_to_string(root, TRUE);
  return g_strconcat(text, "\n", NULL);
}

static HaExit check(char **arguments) {
  gboolean as_json = FALSE;
  g_auto(GStrv) changes = NULL;
  const GOptionEntry options[] = {
      {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Answer in JSON, for scripts"), NULL},
      ha_model_set_option(&changes),
      G_OPTION_ENTRY_NULL,
  };
  HaExit status = HA_EXIT_DONE;
  g_autofree char *path = ha_command_parse(&ha_check_command, arguments, options, &status);
  if (!path)
    return status;
  g_auto(HaModel) model = {0};
  status = ha_model_open(&model, path, changes);
  if (status != HA_EXIT_DONE)
    return status;
  if (!can_start(model.study, path))
    return HA_EXIT_BAD_MODEL;
  g_autofree char *text = as_json ? describe_as_json(model.study) : describe(model.study);
  return ha_print(text);
}

const HaCommand ha_check_command = {
    .name = "check",
    .summary = N_("Find a model’s faults, or show its order, loops and state equations"),
    .teach = teach,
    .run = check,
};
