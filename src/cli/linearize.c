/* halfarrow-cli linearize */
#include "base/i18n.h"
#include "base/number.h"
#include "cli/flags.h"
#include "cli/linear-report.h"
#include "cli/model.h"
#include "cli/output.h"
#include "derive/nudged.h"
#include "exchange/linear-text.h"
#include "exchange/response-csv.h"

#include <math.h>

enum { MOST_STATES = 2000, MOST_TRANSFERS = 100, MOST_POINTS = 1000000 };
/* Of states cubed, over all the transfer functions: some seconds' work. */
static const double MOST_TRANSFER_WORK = 2e8;

typedef struct {
  char *model, *output, *at, *from, *to, *points; /* as given, or NULL */
  GStrv inputs, outputs, changes;
  gboolean json, response;
  HaStyleFlags marks;
  /* As read from those; 0 where they were not given. */
  HaLinearRequest request;
  HaBand band;
  gint64 n_points;
  HaCsvStyle style;
} Call;

static void clear_call(Call *call) {
  char *texts[] = {call->model, call->output, call->at, call->from, call->to, call->points};
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
    g_free(texts[i]);
  g_strfreev(call->inputs);
  g_strfreev(call->outputs);
  g_strfreev(call->changes);
  ha_style_flags_clear(&call->marks);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Call, clear_call)

static void teach(GString *help) {
  g_string_append(help, _("Examples:\n"));
  g_string_append(
      help, "  halfarrow-cli linearize cart.bgraph\n"
            "  halfarrow-cli linearize cart.bgraph --at steady --outputs mass.f --json\n"
            "  halfarrow-cli linearize cart.bgraph --response --from 0.1 --to 100 -o g.csv\n");
}

static HaExit parse_call(Call *call, char **arguments) {
  const GOptionEntry options[] = {
      ha_text_option(
          "at", &call->at, "T",
          N_("A time in seconds, or “steady” for the steady state (default: the start)")),
      {"inputs", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &call->inputs,
       N_("Inputs or sources (default: the inputs, else the sources)"), "u,v"},
      {"outputs", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &call->outputs,
       N_("Variables (default: the outputs, else what is plotted, else the states)"), "a,b"},
      ha_model_set_option(&call->changes),
      {"json", 0, 0, G_OPTION_ARG_NONE, &call->json, N_("Answer in JSON, for scripts"), NULL},
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &call->output,
       N_("Write to a file instead of standard output"), N_("FILE")},
      {"response", 0, 0, G_OPTION_ARG_NONE, &call->response,
       N_("Write the frequency response as CSV"), NULL},
      ha_text_option("from", &call->from, "W", N_("Its lowest frequency, in radians a second")),
      ha_text_option("to", &call->to, "W", N_("Its highest frequency, in radians a second")),
      ha_text_option("points", &call->points, "N",
                     N_("Its rows, evenly spaced (default: closer together at resonances)")),
      HA_STYLE_OPTIONS(&call->marks),
      G_OPTION_ENTRY_NULL,
  };
  HaExit status = HA_EXIT_DONE;
  call->model = ha_command_parse(&ha_linearize_command, arguments, options, &status);
  if (g_strcmp0(call->output, "-") == 0)
    g_clear_pointer(&call->output, g_free);
  return status;
}

static HaExit read_frequency(const char *flag, const char *text, double *omega) {
  return !text || (ha_number_parse(text, omega) && *omega > 0)
             ? HA_EXIT_DONE
             : ha_fail(HA_EXIT_BAD_CALL, _("%s takes a positive number, not “%s”."), flag, text);
}

static HaExit read_flags(Call *call) {
  HaLinearRequest *request = &call->request;
  request->point = !call->at                         ? HA_AT_START
                   : g_str_equal(call->at, "steady") ? HA_AT_STEADY
                                                     : HA_AT_TIME;
  if (request->point == HA_AT_TIME && !ha_number_parse(call->at, &request->time))
    return ha_fail(HA_EXIT_BAD_CALL, _("--at takes a time in seconds, or “steady”; not “%s”."),
                   call->at);
  if (call->json && call->response)
    return ha_fail(HA_EXIT_BAD_CALL, _("--response writes CSV, so it cannot go with --json."));
  if (!call->response &&
      (call->from || call->to || call->points || call->marks.separator || call->marks.decimal))
    return ha_fail(HA_EXIT_BAD_CALL,
                   _("--from, --to, --points, --separator and --decimal need --response."));
  if (read_frequency("--from", call->from, &call->band.low) ||
      read_frequency("--to", call->to, &call->band.high) ||
      !ha_read_count("--points", call->points, 1, &call->n_points) ||
      !ha_style_flags_read(&call->marks, &call->style))
    return HA_EXIT_BAD_CALL;
  if (call->n_points > MOST_POINTS)
    return ha_fail(HA_EXIT_BAD_CALL, _("--points can be at most %d."), MOST_POINTS);
  if (call->to && call->band.low > call->band.high)
    return ha_fail(HA_EXIT_BAD_CALL, _("--from must not be higher than --to."));
  return HA_EXIT_DONE;
}

static void refuse_input(const HaGraph *graph, const char *name) {
  g_auto(GStrv) all = ha_linear_all_inputs(graph);
  g_autofree char *choices =
      all[0] ? ha_quote_names((const char *const *)all, g_strv_length(all)) : NULL;
  if (choices)
    ha_fail(HA_EXIT_BAD_CALL, _("--inputs: “%s” is neither an input nor a source. Choose from %s."),
            name, choices);
  else
    ha_fail(HA_EXIT_BAD_CALL,
            _("--inputs: “%s” is neither an input nor a source, and the model has none."), name);
}

static GStrv read_inputs(char **given, const HaGraph *graph) {
  if (!given)
    return ha_linear_default_inputs(graph);
  g_auto(GStrv) names = ha_read_list("--inputs", given);
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  for (guint i = 0; names && names[i]; i++) {
    const HaExpr *symbol = ha_input_symbol(graph, names[i]);
    if (symbol && g_hash_table_add(seen, (gpointer)symbol))
      continue;
    if (symbol)
      ha_fail(HA_EXIT_BAD_CALL, _("--inputs names “%s” twice."), names[i]);
    else
      refuse_input(graph, names[i]);
    return NULL;
  }
  return g_steal_pointer(&names);
}

static GStrv read_outputs(char **given, const HaStudy *study) {
  if (!given)
    return ha_linear_default_outputs(study);
  g_auto(GStrv) names = ha_read_list("--outputs", given);
  for (guint i = 0; names && names[i]; i++)
    if (!ha_graph_find_variable(study->graph, names[i], &(HaVariable){0})) {
      g_autofree char *why = ha_graph_explain_unknown(study->graph, names[i]);
      ha_fail(HA_EXIT_BAD_CALL, "--outputs: %s", why);
      return NULL;
    }
  return g_steal_pointer(&names);
}

static HaExit write_result(const Call *call, GBytes *result) {
  g_autoptr(GBytes) bytes = result;
  g_autoptr(GError) error = NULL;
  return ha_output_write_whole(call->output, bytes, &error) ? HA_EXIT_DONE
                                                            : ha_fail_to_write(call->output, error);
}

/* NULL, with a note, if there are too many. */
static GPtrArray *find_transfers(const HaLinearModel *model) {
  const double count = (double)model->n_inputs * model->n_outputs;
  if (count > MOST_TRANSFERS ||
      (count > 1 && count * pow(model->n_states, 3) > MOST_TRANSFER_WORK)) {
    ha_note(_("There are too many transfer functions to find them all. Choose some with --inputs "
              "and --outputs."));
    return NULL;
  }
  GPtrArray *transfers = g_ptr_array_new_with_free_func((GDestroyNotify)ha_transfer_free);
  for (guint i = 0; i < model->n_outputs; i++)
    for (guint j = 0; j < model->n_inputs; j++) {
      HaTransfer *transfer = ha_transfer_new(model, j, i);
      g_ptr_array_add(transfers, transfer);
      if (!transfer->factors_hold)
        ha_note("%s / %s: %s", model->outputs[i].name, model->inputs[j].name,
                ha_transfer_doubt_text());
    }
  return transfers;
}

static HaExit write_response(const Call *call, const HaLinearModel *model) {
  if (!model->n_inputs || !model->n_outputs)
    return ha_fail(HA_EXIT_BAD_MODEL, _("A frequency response needs an input and an output. Add a "
                                        "source, and choose a variable with --outputs."));
  g_autoptr(GPtrArray) found = find_transfers(model);
  if (!found)
    return HA_EXIT_BAD_CALL;
  const HaTransfer *const *transfers = (const HaTransfer *const *)found->pdata;
  HaBand band = ha_response_band(transfers, found->len);
  /* An end that is given keeps the other at least a decade away. */
  band = (HaBand){call->from ? call->band.low
                  : call->to ? MIN(band.low, call->band.high / 10)
                             : band.low,
                  call->to ? call->band.high : MAX(band.high, call->band.low * 10)};
  g_autoptr(GArray) frequencies =
      ha_response_frequencies(transfers, found->len, band, (guint)call->n_points);
  return write_result(
      call, ha_response_csv(&(HaResponseTable){model, transfers, frequencies, call->style}));
}

static HaExit write_report(const Call *call, const HaLinearModel *model) {
  g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
  ha_linear_add_caveats(model, diagnostics);
  g_autoptr(HaModes) modes = ha_modes_new(model, diagnostics);
  ha_report(diagnostics, call->model);
  if (!modes)
    return HA_EXIT_GAVE_UP;
  g_autoptr(GPtrArray) transfers = find_transfers(model);
  HaLinearReport report = {model, modes,
                           transfers ? (const HaTransfer *const *)transfers->pdata : NULL};
  return write_result(call, g_string_free_to_bytes(call->json ? ha_linear_report_json(&report)
                                                              : ha_linear_report_text(&report)));
}

static HaExit analyse(const Call *call, const HaModel *model) {
  HaLinearRequest request = call->request;
  if (request.point == HA_AT_TIME && request.time < model->study->graph->settings.start)
    return ha_fail(HA_EXIT_BAD_CALL, _("--at %s is before the model’s start time."), call->at);
  g_auto(GStrv) inputs = read_inputs(call->inputs, model->study->graph);
  g_auto(GStrv) outputs = read_outputs(call->outputs, model->study);
  if (!inputs || !outputs || ha_model_check_output(model, call->output) != HA_EXIT_DONE)
    return HA_EXIT_BAD_CALL;
  request.document = model->document;
  request.inputs = (const char *const *)inputs;
  request.outputs = (const char *const *)outputs;
  request.most_states = MOST_STATES;
  g_autoptr(HaLinearModel) linear = NULL;
  g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
  HaLinearOutcome outcome = ha_linearise(&request, NULL, &linear, diagnostics);
  ha_report(diagnostics, call->model);
  if (outcome != HA_LINEAR_DONE)
    return outcome == HA_LINEAR_GAVE_UP ? HA_EXIT_GAVE_UP : HA_EXIT_BAD_MODEL;
  return call->response ? write_response(call, linear) : write_report(call, linear);
}

static HaExit linearize(char **arguments) {
  g_auto(Call) call = {0};
  HaExit status = parse_call(&call, arguments);
  if (!call.model || (status = read_flags(&call)) != HA_EXIT_DONE)
    return status;
  g_auto(HaModel) model = {0};
  status = ha_model_open(&model, call.model, call.changes);
  return status == HA_EXIT_DONE ? analyse(&call, &model) : status;
}

const HaCommand ha_linearize_command = {
    .name = "linearize",
    .summary = N_("Find A, B, C and D, modes, transfer functions and frequency responses"),
    .teach = teach,
    .run = linearize,
};
