/* halfarrow-cli sweep */
#include "base/i18n.h"
#include "base/number.h"
#include "cli/flags.h"
#include "cli/model.h"
#include "cli/output.h"
#include "cli/sweep-progress.h"
#include "exchange/sources.h"
#include "exchange/sweep-csv.h"
#include "run/bands.h"
#include "run/cases.h"

/* As given, or NULL. */
typedef struct {
  char *model, *output, *table, *samples, *seed, *shard, *threads;
  GStrv varied, variables, changes, measures, bands;
  gboolean curves, progress;
  HaSettingFlags settings;
  HaStyleFlags marks;
} Call;

/* As read from that. */
typedef struct {
  gint64 samples, seed, threads;
  guint64 shard, n_shards;
  GArray *metrics, *percents;
  HaCsvStyle style;
} Wishes;

static void clear_call(Call *call) {
  char *texts[] = {call->model, call->output, call->table,  call->samples,
                   call->seed,  call->shard,  call->threads};
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
    g_free(texts[i]);
  GStrv lists[] = {call->varied, call->variables, call->changes, call->measures, call->bands};
  for (guint i = 0; i < G_N_ELEMENTS(lists); i++)
    g_strfreev(lists[i]);
  ha_setting_flags_clear(&call->settings);
  ha_style_flags_clear(&call->marks);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Call, clear_call)

static void teach(GString *help) {
  g_string_append(
      help, _("Values:\n"
              "  1,2,5 [kg]            a list; a unit at the end is that of all\n"
              "  linspace(1,5,9)       nine from 1 to 5, evenly spaced\n"
              "  geomspace(1,100,9)    the same on a logarithmic scale\n"
              "  uniform(1,5)          random, as are the next two\n"
              "  loguniform(1,100)\n"
              "  normal(2,0.1)         the mean and standard deviation, or normal(2,5%)\n\n"));
  g_string_append(help, _("Examples:\n"));
  g_string_append(help,
                  "  halfarrow-cli sweep cart.bgraph --vary 'm=linspace(1,5,9)' --vary damper=1,2\n"
                  "  halfarrow-cli sweep cart.bgraph --vary m=1,2,5 --curves --vars spring.q\n"
                  "  halfarrow-cli sweep cart.bgraph --vary 'm=normal(2,5%)' --bands 5,50,95\n"
                  "  halfarrow-cli sweep cart.bgraph --cases cases.csv --shard 2/8\n");
}

static HaExit parse_call(Call *call, char **arguments) {
  const GOptionEntry options[] = {
      ha_list_option("vary", &call->varied, N_("NAME=VALUES"),
                     N_("Vary what --set can change; several make a grid")),
      ha_text_option("cases", &call->table, N_("FILE"),
                     N_("Take a case from each row of a CSV file")),
      ha_text_option("samples", &call->samples, "N", N_("How many random cases (default: 100)")),
      ha_text_option("seed", &call->seed, "N", N_("Which random cases (default: 1)")),
      ha_list_option("vars", &call->variables, "a,b",
                     N_("The variables (default: what is plotted, else the states)")),
      ha_list_option("measures", &call->measures, "a,b",
                     N_("Of final, peak, min, max, mean, rms and settling")),
      {"curves", 0, 0, G_OPTION_ARG_NONE, &call->curves,
       N_("Write every case’s curves instead of measures"), NULL},
      ha_list_option("bands", &call->bands, "5,50,95",
                     N_("Write these percentiles against time instead")),
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &call->output,
       N_("Write to a file instead of standard output"), N_("FILE")},
      ha_text_option("shard", &call->shard, "K/N",
                     N_("Run only part K of N; the parts in order are the whole")),
      ha_text_option("threads", &call->threads, "N",
                     N_("How many cases run at once (default: one a core)")),
      {"progress", 0, 0, G_OPTION_ARG_NONE, &call->progress,
       N_("Report progress on standard error, even if it is no terminal"), NULL},
      ha_text_option("points", &call->settings.points, "N",
                     N_("The number of times in curves and bands")),
      HA_STYLE_OPTIONS(&call->marks),
      HA_SPAN_OPTIONS(&call->settings),
      ha_model_set_option(&call->changes),
      HA_SOLVER_OPTIONS(&call->settings),
      G_OPTION_ENTRY_NULL,
  };
  HaExit status = HA_EXIT_DONE;
  call->model = ha_command_parse(&ha_sweep_command, arguments, options, &status);
  if (g_strcmp0(call->output, "-") == 0)
    g_clear_pointer(&call->output, g_free);
  return status;
}

/* Reports a fault of the call, and is false. */
#define refuse(...) (ha_fail(HA_EXIT_BAD_CALL, __VA_ARGS__), false)

static bool read_shard(const char *text, Wishes *wishes) {
  if (!text)
    return true;
  g_auto(GStrv) parts = g_strsplit(text, "/", -1);
  return (g_strv_length(parts) == 2 &&
          g_ascii_string_to_unsigned(parts[1], 10, 1, G_MAXINT32, &wishes->n_shards, NULL) &&
          g_ascii_string_to_unsigned(parts[0], 10, 1, wishes->n_shards, &wishes->shard, NULL)) ||
         refuse(_("--shard takes K/N with K from 1 to N, as in “2/8”; not “%s”."), text);
}

static bool read_metrics(char **given, GArray *metrics) {
  g_auto(GStrv) names =
      ha_read_list("--measures", given ? given : (char *[]){"final,peak,rms,settling", NULL});
  for (char **name = names; name && *name; name++) {
    HaMetric metric = 0;
    while (metric < HA_N_METRICS && g_ascii_strcasecmp(*name, ha_metric_name(metric)) != 0)
      metric++;
    if (metric == HA_N_METRICS)
      return refuse(_("There is no measure “%s”. The measures are: %s."), *name,
                    "final, peak, min, max, mean, rms, settling");
    g_array_append_val(metrics, metric);
  }
  return names != NULL;
}

static bool read_percents(char **given, GArray *percents) {
  g_auto(GStrv) texts = given ? ha_read_list("--bands", given) : NULL;
  for (char **text = texts; text && *text; text++) {
    double percent = 0;
    if (!ha_number_parse(*text, &percent) || percent < 0 || percent > 100)
      return refuse(_("--bands takes percentiles from 0 to 100, as in “5,50,95”; not “%s”."),
                    *text);
    g_array_append_val(percents, percent);
  }
  return texts || !given;
}

static bool read_wishes(const Call *call, Wishes *wishes) {
  if (!call->varied && !call->table)
    return refuse(_("Say what to vary, as in “--vary m=1,2,5”, or give --cases."));
  if ((call->measures != NULL) + (call->bands != NULL) + call->curves > 1)
    return refuse(_("Choose one of --measures, --curves and --bands."));
  if (call->bands && call->shard)
    return refuse(
        _("Bands need all the cases, so they cannot be split. Use --curves with --shard."));
  return ha_setting_flags_check(&call->settings) &&
         ha_style_flags_read(&call->marks, &wishes->style) &&
         ha_read_count("--samples", call->samples, 1, &wishes->samples) &&
         ha_read_count("--seed", call->seed, 0, &wishes->seed) &&
         ha_read_count("--threads", call->threads, 1, &wishes->threads) &&
         read_shard(call->shard, wishes) && read_metrics(call->measures, wishes->metrics) &&
         read_percents(call->bands, wishes->percents);
}

static bool vary(HaCases *cases, const HaModel *model, const char *given) {
  g_autofree char *text = g_utf8_make_valid(given, -1);
  g_auto(GStrv) parts = g_strsplit(text, "=", 2);
  g_autoptr(GError) error = NULL;
  if (g_strv_length(parts) != 2)
    return refuse(_("--vary %s: Write a name and its values, as in “--vary m=1,2,5”."), text);
  return ha_cases_vary(cases, model->document, model->study->graph, g_strstrip(parts[0]), parts[1],
                       &error) ||
         refuse("--vary %s: %s", text, error->message);
}

static HaExit gather_cases(const Call *call, const HaModel *model, HaCases *cases) {
  g_autoptr(GError) error = NULL;
  g_autoptr(HaData) table = call->table ? ha_data_load(call->table, &error) : NULL;
  if (table)
    ha_cases_add_table(cases, model->document, model->study->graph, table, &error);
  if (error)
    return ha_fail(HA_EXIT_BAD_MODEL, "--cases: %s", error->message);
  for (char **given = call->varied; given && *given; given++)
    if (!vary(cases, model, *given))
      return HA_EXIT_BAD_CALL;
  if ((call->samples || call->seed) && !ha_cases_are_random(cases))
    return ha_fail(HA_EXIT_BAD_CALL,
                   _("--samples and --seed are for random values, such as “uniform(1,5)”."));
  return HA_EXIT_DONE;
}

static bool bands_fit(const HaSettings *settings, guint64 n_cases, guint n_variables) {
  guint64 most = ha_bands_most_times(n_cases, n_variables);
  if (settings->points == 0)
    return refuse(_("Bands need the same times in every case. Give --points a number above 0."));
  return (guint64)settings->points <= most ||
         refuse(_("These bands would take more than 1 GiB. Take fewer cases or variables, or at "
                  "most %u for --points."),
                (guint)most);
}

static HaExit write_table(const Call *call, HaSweep sweep, const HaSweepCsv *csv) {
  g_autoptr(GError) error = NULL;
  HaOutput output = {0};
  HaSweepProgress progress = ha_sweep_progress_make(&sweep, call->progress, !call->output);
  sweep.take = ha_sweep_progress_take;
  sweep.data = &progress;
  if (ha_output_open(&output, call->output, &error) &&
      ha_sweep_write_csv(&sweep, csv, output.stream, NULL, &error))
    ha_output_commit(&output, &error);
  ha_output_clear(&output);
  HaExit status = ha_sweep_progress_end(&progress);
  return error ? ha_fail_to_write(call->output, error) : status;
}

/* Settings that no case can mend are reported once. */
static HaExit find_settings(const Call *call, const HaModel *model, HaSettings *settings) {
  *settings = model->study->graph->settings;
  if (!ha_setting_flags_apply(&call->settings, settings))
    return HA_EXIT_BAD_CALL;
  g_autoptr(HaDiagnostics) faults = ha_diagnostics_new();
  bool sound = ha_run_options(settings, &(HaIntegratorOptions){0}, faults);
  ha_report(faults, call->model);
  return sound ? HA_EXIT_DONE : HA_EXIT_BAD_MODEL;
}

static HaExit sweep_model(const Call *call, const Wishes *wishes, const HaModel *model) {
  if (call->output && call->table && ha_is_same_file(call->output, call->table))
    return ha_fail(HA_EXIT_BAD_CALL,
                   _("“%s” holds the cases, and would be overwritten. Give -o another name."),
                   call->output);
  HaSweepCsv csv = {
      .table = call->bands    ? HA_SWEEP_BANDS
               : call->curves ? HA_SWEEP_CURVES
                              : HA_SWEEP_MEASURES,
      .style = wishes->style,
      .graph = model->study->graph,
      .headless = wishes->shard > 1,
      .percents = (const double *)wishes->percents->data,
      .n_percents = wishes->percents->len,
  };
  g_autoptr(HaCases) cases = ha_cases_new(wishes->samples, wishes->seed);
  HaExit status = ha_model_check_output(model, call->output);
  if (status == HA_EXIT_DONE)
    status = find_settings(call, model, &csv.settings);
  if (status == HA_EXIT_DONE)
    status = gather_cases(call, model, cases);
  if (status != HA_EXIT_DONE)
    return status;
  g_auto(GStrv) names = ha_read_variables(call->variables, model->study);
  if (!names ||
      (call->bands && !bands_fit(&csv.settings, ha_cases_count(cases), g_strv_length(names))))
    return HA_EXIT_BAD_CALL;
  if (!names[0])
    return ha_fail(HA_EXIT_BAD_CALL,
                   _("The model has no states and plots nothing. Choose columns with --vars."));

  g_autoptr(HaRig) rig = ha_cases_make_rig(cases, model->document, (const char *const *)names,
                                           ha_setting_flags_adjuster(&call->settings));
  HaSweep sweep = {
      .rig = rig,
      .count = ha_cases_count(cases),
      .choose = ha_cases_choose,
      .source = cases,
      .metrics = (const HaMetric *)wishes->metrics->data,
      .n_metrics = wishes->metrics->len,
      .n_threads = MIN(wishes->threads, G_MAXUINT),
  };
  ha_sweep_take_shard(&sweep, wishes->shard - 1, wishes->n_shards);
  return write_table(call, sweep, &csv);
}

static HaExit run(char **arguments) {
  g_auto(Call) call = {0};
  HaExit status = parse_call(&call, arguments);
  if (!call.model)
    return status;
  g_autoptr(GArray) metrics = g_array_new(FALSE, FALSE, sizeof(HaMetric));
  g_autoptr(GArray) percents = g_array_new(FALSE, FALSE, sizeof(double));
  Wishes wishes = {.samples = HA_DEFAULT_SAMPLES,
                   .seed = HA_DEFAULT_SEED,
                   .shard = 1,
                   .n_shards = 1,
                   .metrics = metrics,
                   .percents = percents};
  if (!read_wishes(&call, &wishes))
    return HA_EXIT_BAD_CALL;
  g_auto(HaModel) model = {0};
  status = ha_model_open(&model, call.model, call.changes);
  return status == HA_EXIT_DONE ? sweep_model(&call, &wishes, &model) : status;
}

const HaCommand ha_sweep_command = {
    .name = "sweep",
    .summary = N_("Simulate many cases, and write their measures, curves or bands as CSV"),
    .teach = teach,
    .run = run,
};
