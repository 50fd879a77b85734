/* halfarrow-cli run */
#include "run/run.h"
#include "base/i18n.h"
#include "cli/flags.h"
#include "cli/model.h"
#include "cli/output.h"
#include "exchange/csv.h"

/* As given, or NULL. */
typedef struct {
  char *model, *output;
  HaSettingFlags settings;
  HaStyleFlags marks;
  GStrv variables, changes;
  gboolean stats;
  HaCsvStyle style; /* as read from those */
} Call;

static void clear_call(Call *call) {
  g_free(call->model);
  g_free(call->output);
  ha_setting_flags_clear(&call->settings);
  ha_style_flags_clear(&call->marks);
  g_strfreev(call->variables);
  g_strfreev(call->changes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Call, clear_call)

static void teach(GString *help) {
  g_string_append(help, _("Examples:\n"));
  g_string_append(help, "  halfarrow-cli check cart.bgraph\n"
                        "  halfarrow-cli run cart.bgraph --stop 20 -o cart.csv\n"
                        "  halfarrow-cli run cart.bgraph --vars mass.f,damper.power --points 201\n"
                        "  halfarrow-cli run cart.bgraph --set m=5 --set spring.q0=0.1\n"
                        "  halfarrow-cli run cart.bgraph --method rk4 --step 0.01 --stats\n\n");
  g_string_append(help, _("Methods:\n"));
  for (int i = 0; i < ha_method_count(); i++)
    g_string_append_printf(help, "  %-16s%s\n", ha_method_at(i)->name, _(ha_method_at(i)->summary));
}

static HaExit parse_call(Call *call, char **arguments) {
  const GOptionEntry options[] = {
      {"vars", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &call->variables,
       N_("The columns (default: what is plotted, else the states)"), "a,b"},
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &call->output,
       N_("Write to a file instead of standard output"), N_("FILE")},
      ha_text_option("points", &call->settings.points, "N",
                     N_("Evenly spaced rows; 0 gives one for each step")),
      HA_STYLE_OPTIONS(&call->marks),
      HA_SPAN_OPTIONS(&call->settings),
      ha_model_set_option(&call->changes),
      HA_SOLVER_OPTIONS(&call->settings),
      {"stats", 0, 0, G_OPTION_ARG_NONE, &call->stats,
       N_("Report the solver’s work on standard error"), NULL},
      G_OPTION_ENTRY_NULL,
  };
  HaExit status = HA_EXIT_DONE;
  call->model = ha_command_parse(&ha_run_command, arguments, options, &status);
  if (g_strcmp0(call->output, "-") == 0)
    g_clear_pointer(&call->output, g_free);
  return status;
}

/* The file is opened by the first row, which a bad model never gives. */

typedef struct {
  const Call *call;
  const HaGraph *graph;
  const char *const *names;
  HaOutput output;
  HaCsvWriter *writer;
  GError *error;
  bool advised;
} Sink;

static bool take_row(const double *row, gpointer data) {
  Sink *sink = data;
  if (!sink->writer) {
    if (!ha_output_open(&sink->output, sink->call->output, &sink->error))
      return false;
    sink->writer = ha_csv_writer_new(sink->output.stream, sink->names);
    ha_csv_writer_set_style(sink->writer, sink->call->style, sink->graph);
  }
  return ha_csv_writer_take_row(row, sink->writer);
}

static void take_advice(const HaDiagnostics *advice, gpointer data) {
  Sink *sink = data;
  ha_report(advice, sink->call->model);
  sink->advised = true;
}

static HaExit close_sink(Sink *sink) {
  if (sink->writer && ha_csv_writer_finish(sink->writer, &sink->error))
    ha_output_commit(&sink->output, &sink->error);
  HaExit status = sink->error ? ha_fail_to_write(sink->call->output, sink->error) : HA_EXIT_DONE;
  g_clear_pointer(&sink->writer, ha_csv_writer_free);
  g_clear_error(&sink->error);
  ha_output_clear(&sink->output);
  return status;
}

/* A run repeats its early advice at the end. */
static void drop_advice(HaDiagnostics *diagnostics) {
  for (guint i = diagnostics->len; i-- > 0;)
    if (((const HaDiagnostic *)diagnostics->pdata[i])->severity < HA_SEVERITY_ERROR)
      g_ptr_array_remove_index(diagnostics, i);
}

static HaExit simulate(const Call *call, HaRunRequest request) {
  Sink sink = {.call = call, .graph = request.study->graph, .names = request.names};
  request.take_row = take_row;
  request.take_advice = take_advice;
  request.data = &sink;
  HaStats stats;
  g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
  HaRunOutcome outcome = ha_run(&request, NULL, &stats, diagnostics);
  HaExit status = close_sink(&sink);
  if (sink.advised)
    drop_advice(diagnostics);
  ha_report(diagnostics, call->model);
  if (outcome == HA_RUN_BAD_MODEL)
    return HA_EXIT_BAD_MODEL;
  if (call->stats) {
    g_autofree char *text = ha_run_describe_stats(&stats, true);
    fprintf(stderr, "%s\n", text);
  }
  return status == HA_EXIT_DONE && outcome == HA_RUN_GAVE_UP ? HA_EXIT_GAVE_UP : status;
}

static HaExit run_model(const Call *call, const HaModel *model) {
  if (ha_model_check_output(model, call->output) != HA_EXIT_DONE)
    return HA_EXIT_BAD_CALL;
  HaSettings settings = model->study->graph->settings;
  if (!ha_setting_flags_apply(&call->settings, &settings))
    return HA_EXIT_BAD_CALL;
  g_auto(GStrv) names = ha_read_variables(call->variables, model->study);
  if (!names)
    return HA_EXIT_BAD_CALL;
  if (!names[0])
    ha_note(_("The model has no states and plots nothing. Choose columns with --vars."));
  return simulate(call, (HaRunRequest){.study = model->study,
                                       .settings = settings,
                                       .names = (const char *const *)names});
}

static HaExit run(char **arguments) {
  g_auto(Call) call = {0};
  HaExit status = parse_call(&call, arguments);
  if (!call.model)
    return status;
  if (!ha_setting_flags_check(&call.settings) || !ha_style_flags_read(&call.marks, &call.style))
    return HA_EXIT_BAD_CALL;
  g_auto(HaModel) model = {0};
  status = ha_model_open(&model, call.model, call.changes);
  return status == HA_EXIT_DONE ? run_model(&call, &model) : status;
}

const HaCommand ha_run_command = {
    .name = "run",
    .summary = N_("Simulate a model, and write its variables as CSV"),
    .teach = teach,
    .run = run,
};
