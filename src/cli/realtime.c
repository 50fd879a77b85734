/* halfarrow-cli realtime */
#include "realtime/realtime.h"
#include "base/i18n.h"
#include "base/number.h"
#include "cli/flags.h"
#include "cli/model.h"
#include "cli/output.h"
#include "realtime/figures.h"
#include "realtime/link-open.h"

#include <math.h>
#include <signal.h>
#include <stdatomic.h>

enum { MICROSECONDS_BETWEEN_WRITES = 20000 };

/* As given, or NULL. */
typedef struct {
  char *model, *output, *speed, *every, *udp, *own_port, *serial, *baud, *timeout;
  HaSettingFlags settings;
  HaStyleFlags marks;
  GStrv variables, changes, sent, taken;
  gboolean lock_step;
  /* As read from those. */
  HaCsvStyle style;
  double factor, patience;
  gint64 stride;
} Call;

static void clear_call(Call *call) {
  char *texts[] = {call->model,    call->output, call->speed, call->every,  call->udp,
                   call->own_port, call->serial, call->baud,  call->timeout};
  GStrv lists[] = {call->variables, call->changes, call->sent, call->taken};
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
    g_free(texts[i]);
  for (guint i = 0; i < G_N_ELEMENTS(lists); i++)
    g_strfreev(lists[i]);
  ha_setting_flags_clear(&call->settings);
  ha_style_flags_clear(&call->marks);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Call, clear_call)

static void teach(GString *help) {
  g_string_append(help, _("The run goes on until Ctrl+C, or until --stop if that is given. Its "
                          "figures then go\nto standard error.\n\nExamples:\n"));
  g_string_append(help,
                  "  halfarrow-cli realtime motor.bgraph --speed 0.5 --every 100\n"
                  "  halfarrow-motor-controller --udp 5005 &\n"
                  "  halfarrow-cli realtime motor.bgraph --udp 5005 --stop 3 -o loop.csv\n"
                  "  halfarrow-cli realtime motor.bgraph --serial /dev/ttyUSB0 --lock-step\n");
}

static HaExit parse_call(Call *call, char **arguments) {
  const GOptionEntry options[] = {
      ha_text_option("step", &call->settings.step, "H",
                     N_("The fixed step (default: the model’s, else 1 ms)")),
      ha_text_option("speed", &call->speed, "X",
                     N_("Times the clock’s speed, or max (default: 1; in lock-step, max)")),
      ha_text_option("method", &call->settings.method, N_("NAME"), N_("The method of integration")),
      HA_SPAN_OPTIONS(&call->settings),
      ha_model_set_option(&call->changes),
      ha_list_option("vars", &call->variables, "a,b",
                     N_("The columns (default: what is plotted, else the states)")),
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &call->output,
       N_("Write to a file instead of standard output"), N_("FILE")},
      ha_text_option("every", &call->every, "N", N_("Write only one row in so many")),
      HA_STYLE_OPTIONS(&call->marks),
      ha_text_option("udp", &call->udp, N_("[ADDRESS:]PORT"),
                     N_("Link to a controller there; without an address, on this computer")),
      ha_text_option("own-port", &call->own_port, N_("PORT"),
                     N_("The port to send from and be answered at (default: any)")),
      ha_text_option("serial", &call->serial, N_("DEVICE"), N_("Link through a serial device")),
      ha_text_option("baud", &call->baud, "N", N_("Its rate (default: 921600)")),
      {"lock-step", 0, 0, G_OPTION_ARG_NONE, &call->lock_step,
       N_("Wait for the controller’s answer in each step"), NULL},
      ha_list_option("send", &call->sent, "a,b", N_("The variables sent (default: the outputs)")),
      ha_list_option("receive", &call->taken, "a,b",
                     N_("The inputs received, or - for none (default: all)")),
      ha_text_option("timeout", &call->timeout, "T",
                     N_("Give up after so many seconds without an answer (default: 10)")),
      G_OPTION_ENTRY_NULL,
  };
  HaExit status = HA_EXIT_DONE;
  call->model = ha_command_parse(&ha_realtime_command, arguments, options, &status);
  if (g_strcmp0(call->output, "-") == 0)
    g_clear_pointer(&call->output, g_free);
  return status;
}

static bool read_positive(const char *flag, const char *text, double *value) {
  if (!text || (ha_number_parse(text, value) && *value > 0))
    return true;
  ha_fail(HA_EXIT_BAD_CALL, _("%s takes a positive number, not “%s”."), flag, text);
  return false;
}

static const char *link_fault(const Call *call) {
  if (call->udp && call->serial)
    return _("There is one link. Give either --udp or --serial.");
  if (call->own_port && !call->udp)
    return _("--own-port goes with --udp.");
  if (call->baud && !call->serial)
    return _("--baud goes with --serial.");
  if (!call->udp && !call->serial &&
      (call->lock_step || call->sent || call->taken || call->timeout))
    return _("--lock-step, --send, --receive and --timeout need a link. Add --udp or --serial.");
  return NULL;
}

static bool read_call(Call *call) {
  const bool is_max = g_strcmp0(call->speed, "max") == 0;
  const char *fault = link_fault(call);
  call->factor = is_max || call->lock_step ? INFINITY : 1;
  call->patience = HA_USUAL_TIMEOUT;
  call->stride = 1;
  if (fault)
    ha_fail(HA_EXIT_BAD_CALL, "%s", fault);
  return !fault && ha_setting_flags_check(&call->settings) &&
         ha_style_flags_read(&call->marks, &call->style) &&
         ha_read_count("--every", call->every, 1, &call->stride) &&
         (is_max || read_positive("--speed", call->speed, &call->factor)) &&
         read_positive("--timeout", call->timeout, &call->patience);
}

static atomic_bool interrupted;

static void interrupt(int number) {
  atomic_store(&interrupted, true);
}

/* The first signal ends the run in good order, and a second ends the program. */
static void catch_interruptions(void) {
  static const int numbers[] = {SIGHUP, SIGINT, SIGTERM};
  const struct sigaction action = {.sa_handler = interrupt, .sa_flags = SA_RESETHAND | SA_RESTART};
  for (guint i = 0; i < G_N_ELEMENTS(numbers); i++) {
    struct sigaction before;
    if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
      sigaction(numbers[i], &action, NULL);
  }
}

static bool advise(const Call *call, HaRealtime *run) {
  g_autoptr(HaDiagnostics) advice = ha_diagnostics_new();
  const bool has_advice = ha_realtime_advise(run, advice);
  ha_report(advice, call->model);
  return has_advice;
}

/* Writes the rows as they come, until the run has ended. */
static void follow(const Call *call, HaRealtime *run, HaCsvWriter *writer, GError **error) {
  gint64 n_rows = 0;
  for (bool ended = false, advised = false; !ended;) {
    g_usleep(MICROSECONDS_BETWEEN_WRITES);
    ended = ha_realtime_figures(run).ended;
    advised = advised || advise(call, run);
    bool writes = !*error;
    for (const double *row; (row = ha_realtime_take_row(run));) {
      if (writes && n_rows++ % call->stride == 0)
        writes = ha_csv_writer_take_row(row, writer);
      if (!writes || atomic_load(&interrupted))
        ha_realtime_stop(run);
    }
    if (*error || !ha_csv_writer_finish(writer, error) || atomic_load(&interrupted))
      ha_realtime_stop(run);
  }
}

static void report_figures(const HaRealtimeFigures *figures) {
  HaWordedFigure words[HA_MOST_FIGURES];
  const guint count = ha_figures_word(figures, words);
  for (guint i = 0; i < count; i++)
    fprintf(stderr, "%s: %s\n", words[i].label, words[i].value);
  g_autofree char *remark = ha_figures_remark(figures);
  if (remark)
    ha_note("%s", remark);
}

static HaExit write_run(const Call *call, const HaRealtimeRequest *request, HaRealtime *run) {
  HaOutput output;
  g_autoptr(GError) error = NULL;
  if (!ha_output_open(&output, call->output, &error))
    return ha_fail_to_write(call->output, error);
  HaCsvWriter *writer = ha_csv_writer_new(output.stream, request->names);
  ha_csv_writer_set_style(writer, call->style, request->study->graph);
  catch_interruptions();
  ha_realtime_start(run);
  follow(call, run, writer, &error);
  if (!error)
    ha_output_commit(&output, &error);
  ha_csv_writer_free(writer);
  ha_output_clear(&output);

  const HaExit status = error ? ha_fail_to_write(call->output, error) : HA_EXIT_DONE;
  const HaRealtimeFigures figures = ha_realtime_figures(run);
  g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
  const bool succeeded = ha_realtime_explain(run, diagnostics);
  report_figures(&figures);
  ha_report(diagnostics, call->model);
  if (status == HA_EXIT_DONE && figures.dropped_rows > 0)
    return HA_EXIT_BAD_MODEL;
  return status == HA_EXIT_DONE && !succeeded ? HA_EXIT_GAVE_UP : status;
}

static void tell_layout(const HaLinkRequest *link) {
  g_autofree char *sent = g_strjoinv(", ", (char **)link->sent);
  g_autofree char *taken = g_strjoinv(", ", (char **)link->taken);
  ha_note(_("Frames carry [%s] to the controller, and [%s] back."), sent, taken);
}

static HaExit carry_out(const Call *call, const HaRealtimeRequest *request) {
  g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
  g_autoptr(HaRealtime) run = ha_realtime_new(request, NULL, diagnostics);
  ha_report(diagnostics, call->model);
  if (!run)
    return HA_EXIT_BAD_MODEL;
  if (request->link)
    tell_layout(request->link);
  return write_run(call, request, run);
}

static GStrv read_taken(char **given, const HaStudy *study) {
  if (!given)
    return ha_realtime_inputs(study);
  return g_str_equal(given[0], "-") && !given[1] ? g_new0(char *, 1)
                                                 : ha_read_list("--receive", given);
}

static HaExit carry_out_linked(const Call *call, HaRealtimeRequest request) {
  g_auto(GStrv) sent =
      call->sent ? ha_read_list("--send", call->sent) : ha_realtime_outputs(request.study);
  g_auto(GStrv) taken = read_taken(call->taken, request.study);
  if (!sent || !taken)
    return HA_EXIT_BAD_CALL;
  HaLinkRequest link = {.sent = (const char *const *)sent,
                        .taken = (const char *const *)taken,
                        .lock_step = call->lock_step,
                        .timeout = call->patience};
  g_autoptr(GError) error = NULL;
  link.fd = call->udp ? ha_link_open_udp(call->udp, call->own_port, &error)
                      : ha_link_open_serial(call->serial, call->baud, &link.baud, &error);
  if (link.fd < 0)
    return ha_fail(error->code == G_IO_ERROR_INVALID_ARGUMENT ? HA_EXIT_BAD_CALL
                                                              : HA_EXIT_BAD_MODEL,
                   "%s", error->message);
  request.link = &link;
  return carry_out(call, &request);
}

static HaExit run_model(const Call *call, const HaModel *model) {
  if (ha_model_check_output(model, call->output) != HA_EXIT_DONE)
    return HA_EXIT_BAD_CALL;
  g_autoptr(HaStudy) study = ha_realtime_study(model->document);
  if (!study->system) {
    ha_report(study->diagnostics, call->model);
    return HA_EXIT_BAD_MODEL;
  }
  HaRealtimeRequest request = {.study = study,
                               .settings = study->graph->settings,
                               .ends = call->settings.stop != NULL,
                               .speed = call->factor};
  /* The usual step follows from the model's own span, wherever this run starts and stops. */
  const double span = request.settings.stop - request.settings.start;
  request.settings.step = ha_realtime_usual_step(&request.settings);
  if (!request.ends && call->settings.start &&
      ha_number_parse(call->settings.start, &request.settings.start))
    request.settings.stop = request.settings.start + span;
  if (!ha_setting_flags_apply(&call->settings, &request.settings))
    return HA_EXIT_BAD_CALL;
  g_auto(GStrv) names = ha_read_variables(call->variables, study);
  if (!names)
    return HA_EXIT_BAD_CALL;
  request.names = (const char *const *)names;
  return call->udp || call->serial ? carry_out_linked(call, request) : carry_out(call, &request);
}

static HaExit run(char **arguments) {
  g_auto(Call) call = {0};
  HaExit status = parse_call(&call, arguments);
  if (!call.model)
    return status;
  if (!read_call(&call))
    return HA_EXIT_BAD_CALL;
  g_auto(HaModel) model = {0};
  status = ha_model_open(&model, call.model, call.changes);
  return status == HA_EXIT_DONE ? run_model(&call, &model) : status;
}

const HaCommand ha_realtime_command = {
    .name = "realtime",
    .summary = N_("Run a model in step with the clock, or with a controller"),
    .teach = teach,
    .run = run,
};
