/* halfarrow-cli export */
#include "base/i18n.h"
#include "cli/model.h"
#include "cli/output.h"
#include "draw/job.h"
#include "draw/picture.h"

typedef struct {
  char *model, *output;
  GStrv changes;
  gboolean charts;
  HaPictureFormat format;
} Call;

static void clear_call(Call *call) {
  g_free(call->model);
  g_free(call->output);
  g_strfreev(call->changes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Call, clear_call)

static void teach(GString *help) {
  g_string_append(help, _("Examples:\n"));
  g_string_append(help, "  halfarrow-cli export cart.bgraph -o cart.svg\n"
                        "  halfarrow-cli export cart.bgraph -o cart.tex\n"
                        "  halfarrow-cli export cart.bgraph --charts --set m=5 -o heavy.pdf\n");
}

static HaExit choose_format(Call *call) {
  if (!call->output)
    return ha_fail(HA_EXIT_BAD_CALL, _("A file to write is needed, as in “-o graph.svg”."));
  if (!ha_picture_format_of(call->output, &call->format))
    return ha_fail(HA_EXIT_BAD_CALL,
                   _("“%s” must end in .svg, .pdf, .png or .tex, which chooses the format. For "
                     "CSV, use “halfarrow-cli run”."),
                   call->output);
  if (call->charts && call->format == HA_PICTURE_TIKZ)
    return ha_fail(HA_EXIT_BAD_CALL,
                   _("Only a graph can be written as TikZ. Charts can be SVG, PDF or PNG."));
  return HA_EXIT_DONE;
}

static HaExit write_picture(const Call *call, const HaPicture *picture) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) bytes = ha_picture_encode(picture, call->format, &error);
  if (!bytes || !ha_output_write_whole(call->output, bytes, &error))
    return ha_fail_to_write(call->output, error);
  return HA_EXIT_DONE;
}

static HaExit export_graph(const Call *call, const HaModel *model) {
  g_autoptr(HaPicture) picture =
      ha_picture_of_graph((HaSceneSource){.document = model->document, .study = model->study});
  if (!picture)
    return ha_fail(HA_EXIT_BAD_MODEL, _("The model has nothing to draw. Try --charts."));
  return write_picture(call, picture);
}

/* It borrows from the job. NULL if the run never started. */
static HaPicture *picture_run(const HaJob *job) {
  gsize n_rows = ha_results_n_rows(job->results);
  if (n_rows == 0)
    return NULL;
  GArray *charts = g_array_copy(job->charts);
  for (guint i = 0; i < charts->len; i++) {
    HaChart *chart = &g_array_index(charts, HaChart, i);
    chart->range = ha_chart_measure(chart, n_rows);
  }
  const HaFigure figure = {
      .n_charts = charts->len,
      .charts = (const HaChart *)charts->data,
      .n_rows = n_rows,
      .times = ha_results_times(job->results),
      .span = job->span,
      .time_unit = ha_job_time_unit(job),
  };
  return ha_picture_of_charts(&figure, charts, (GDestroyNotify)g_array_unref);
}

static HaExit export_charts(const Call *call, const HaModel *model) {
  g_autoptr(HaJob) job = ha_job_new(model->study, model->study->graph->values);
  if (job->charts->len == 0)
    return ha_fail(HA_EXIT_BAD_MODEL,
                   _("The model has no states and plots nothing. Give it a “plot” line."));
  ha_job_run(job);
  ha_report(job->diagnostics, call->model);
  if (job->n_left_out > 0)
    ha_note(g_dngettext(GETTEXT_PACKAGE, "%u more variable is not shown.",
                        "%u more variables are not shown.", job->n_left_out),
            job->n_left_out);
  g_autoptr(HaPicture) picture = picture_run(job);
  HaExit status = picture ? write_picture(call, picture) : HA_EXIT_BAD_MODEL;
  return status == HA_EXIT_DONE && job->outcome == HA_RUN_GAVE_UP ? HA_EXIT_GAVE_UP : status;
}

static HaExit run(char **arguments) {
  g_auto(Call) call = {0};
  const GOptionEntry options[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &call.output,
       N_("The file to write: .svg, .pdf, .png, or .tex for TikZ"), N_("FILE")},
      {"charts", 0, 0, G_OPTION_ARG_NONE, &call.charts,
       N_("Run the model, and draw its charts instead of its graph"), NULL},
      ha_model_set_option(&call.changes),
      G_OPTION_ENTRY_NULL,
  };
  HaExit status = HA_EXIT_DONE;
  call.model = ha_command_parse(&ha_export_command, arguments, options, &status);
  if (!call.model)
    return status;
  g_auto(HaModel) model = {0};
  status = choose_format(&call);
  if (status == HA_EXIT_DONE)
    status = ha_model_open(&model, call.model, call.changes);
  if (status == HA_EXIT_DONE)
    status = ha_model_check_output(&model, call.output);
  if (status != HA_EXIT_DONE)
    return status;
  return call.charts ? export_charts(&call, &model) : export_graph(&call, &model);
}

const HaCommand ha_export_command = {
    .name = "export",
    .summary = N_("Draw a model’s graph or charts as SVG, PDF, PNG or TikZ"),
    .teach = teach,
    .run = run,
};
