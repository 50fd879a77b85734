/* halfarrow-cli run */
#include "run/run.h"
#include "base/i18n.h"
#include "base/number.h"
#include "cli/model.h"
#include "cli/output.h"
#include "exchange/csv.h"

#include <math.h>

/* Beyond this, a double no longer counts in ones. */
static const double MOST_POINTS = 0x1p53;

/* As given, or NULL. */
typedef struct {
  char *model, *output;
  char *points, *start, *stop, *method, *controller, *step, *min_step, *max_step, *rtol, *atol;
  char *separator, *decimal;
  GStrv variables, changes;
  gboolean stats, units;
  HaCsvStyle style; /* as read from those */
} Call;

static void clear_call(Call *call) {
  char *texts[] = {call->model,  call->output,     call->points,    call->start,    call->stop,
                   call->method, call->controller, call->step,      call->min_step, call->max_step,
                   call->rtol,   call->atol,       call->separator, call->decimal};
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
    g_free(texts[i]);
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

static GOptionEntry option(const char *name, char **text, const char *value, const char *help) {
  return (GOptionEntry){name, 0, 0, G_OPTION_ARG_FILENAME, text, help, value};
}

static HaExit parse_call(Call *call, char **arguments) {
  const GOptionEntry options[] = {
      {"vars", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &call->variables,
       N_("The columns (default: what is plotted, else the states)"), "a,b"},
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &call->output,
       N_("Write to a file instead of standard output"), N_("FILE")},
      option("points", &call->points, "N", N_("Evenly spaced rows; 0 gives one for each step")),
      {"units", 0, 0, G_OPTION_ARG_NONE, &call->units, N_("Put units in the header"), NULL},
      option("separator", &call->separator, N_("NAME"),
             N_("Between columns: comma, semicolon or tab")),
      option("decimal", &call->decimal, N_("NAME"),
             N_("The decimal mark: point, or comma (with semicolons)")),
      option("start", &call->start, "T", N_("The start time, in seconds")),
      option("stop", &call->stop, "T", N_("The stop time, in seconds")),
      ha_model_set_option(&call->changes),
      option("method", &call->method, N_("NAME"), N_("One of the methods below")),
      option("rtol", &call->rtol, "X", N_("The relative tolerance")),
      option("atol", &call->atol, "X", N_("The absolute tolerance, or auto")),
      option("step", &call->step, "H", N_("Run at this fixed step")),
      option("min-step", &call->min_step, "H", N_("The shortest step of an adaptive method")),
      option("max-step", &call->max_step, "H", N_("The longest step of an adaptive method")),
      option("controller", &call->controller, N_("NAME"),
             N_("The step controller: i, pi, pid or gustafsson")),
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

/* Settings. Each reader leaves the value alone if the flag was not given. */

static bool refuse(const char *flag, const char *text, const char *wanted) {
  ha_fail(HA_EXIT_BAD_CALL, _("%s takes %s, not “%s”.%s"), flag, wanted, text,
          strchr(text, ',') ? _(" Write a decimal point, not a decimal comma.") : "");
  return false;
}

static bool read_time(const char *flag, const char *text, double *value) {
  return !text || ha_number_parse(text, value) || refuse(flag, text, _("a number"));
}

static bool read_size(const char *flag, const char *text, double *value) {
  return !text || (ha_number_parse(text, value) && *value > 0) ||
         refuse(flag, text, _("a positive number"));
}

static bool read_points(const char *text, gint64 *points) {
  double value = 0;
  if (!text)
    return true;
  if (!ha_number_parse(text, &value) || value < 0 || value > MOST_POINTS || value != floor(value))
    return refuse("--points", text, _("a whole number from 0 up"));
  *points = (gint64)value;
  return true;
}

static bool read_settings(const Call *call, HaSettings *settings) {
  bool atol_is_auto = g_strcmp0(call->atol, "auto") == 0;
  if (atol_is_auto)
    settings->atol = 0;
  if (call->method)
    settings->method = g_intern_string(call->method);
  if (call->controller)
    settings->controller = g_intern_string(call->controller);
  return read_points(call->points, &settings->points) &&
         read_time("--start", call->start, &settings->start) &&
         read_time("--stop", call->stop, &settings->stop) &&
         read_size("--rtol", call->rtol, &settings->rtol) &&
         (atol_is_auto || read_size("--atol", call->atol, &settings->atol)) &&
         read_size("--step", call->step, &settings->step) &&
         read_size("--min-step", call->min_step, &settings->min_step) &&
         read_size("--max-step", call->max_step, &settings->max_step);
}

static bool are_sound(const HaSettings *settings, bool blame_call) {
  HaIntegratorOptions options;
  g_autoptr(HaDiagnostics) faults = ha_diagnostics_new();
  bool sound = ha_run_options(settings, &options, faults);
  for (guint i = 0; blame_call && !sound && i < faults->len; i++)
    ha_fail(HA_EXIT_BAD_CALL, "%s", ((const HaDiagnostic *)faults->pdata[i])->message);
  return sound;
}

/* What is wrong with the flags whatever the model says. */
static bool flags_are_sound(const Call *call) {
  HaSettings alone = {.rtol = 0.5};
  if (!read_settings(call, &alone))
    return false;
  if (!call->start || !call->stop) {
    alone.start = 0;
    alone.stop = G_MINDOUBLE;
  }
  return are_sound(&alone, true);
}

/* A mark is given by its name or as itself. `marks` has a character for each name. */
static bool read_mark(const char *flag, const char *text, const char *const *names,
                      const char *marks, char *mark) {
  for (guint i = 0; text && names[i]; i++)
    if (g_str_equal(text, names[i]) || (text[0] == marks[i] && !text[1])) {
      *mark = marks[i];
      return true;
    }
  if (text) {
    g_autofree char *all = g_strjoinv(", ", (char **)names);
    ha_fail(HA_EXIT_BAD_CALL, _("%s takes one of %s; not “%s”."), flag, all, text);
  }
  return !text;
}

static bool read_style(Call *call) {
  HaCsvStyle *style = &call->style;
  *style = HA_CSV_PLAIN;
  style->units = call->units;
  if (!read_mark("--decimal", call->decimal, (const char *[]){"point", "comma", NULL}, ".,",
                 &style->decimal_mark))
    return false;
  if (style->decimal_mark == style->separator)
    style->separator = ';';
  if (!read_mark("--separator", call->separator,
                 (const char *[]){"comma", "semicolon", "tab", NULL}, ",;\t", &style->separator))
    return false;
  if (style->decimal_mark == style->separator)
    ha_fail(HA_EXIT_BAD_CALL, _("A comma cannot be both the decimal mark and the separator. Use "
                                "“--separator semicolon”."));
  return style->decimal_mark != style->separator;
}

/* NULL if one is unknown. */
static GStrv read_names(const Call *call, const HaStudy *study) {
  if (!call->variables)
    return ha_run_default_names(study);
  g_autofree char *given = g_strjoinv(",", call->variables);
  g_autofree char *all = g_utf8_make_valid(given, -1);
  g_auto(GStrv) names = g_strsplit(all, ",", -1);
  bool known = names[0] || refuse("--vars", "", _("names with commas between them"));
  for (guint i = 0; names[i]; i++) {
    HaVariable variable;
    if (ha_graph_find_variable(study->graph, g_strstrip(names[i]), &variable))
      continue;
    if (!*names[i]) {
      ha_fail(HA_EXIT_BAD_CALL, _("--vars has an empty name in “%s”."), all);
      return NULL;
    }
    g_autofree char *why = ha_graph_explain_unknown(study->graph, names[i]);
    ha_fail(HA_EXIT_BAD_CALL, "--vars: %s", why);
    known = false;
  }
  return known ? g_steal_pointer(&names) : NULL;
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
  bool were_sound = are_sound(&settings, false);
  read_settings(call, &settings);
  if (were_sound && !are_sound(&settings, true))
    return HA_EXIT_BAD_CALL;
  g_auto(GStrv) names = read_names(call, model->study);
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
  if (!flags_are_sound(&call) || !read_style(&call))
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
