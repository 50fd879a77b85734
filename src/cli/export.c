/* halfarrow-cli export */
#include "base/i18n.h"
#include "cli/model.h"
#include "cli/output.h"
#include "cli/report.h"
#include "draw/job-picture.h"
#include "exchange/formats.h"

typedef struct {
  char *model, *output, *paper;
  GStrv changes;
  gboolean charts, report;
  HaPictureFormat format;
  const HaExportFormat *model_format; /* NULL for a picture */
  GPtrArray *variants;                /* by format: what its option was given */
} Call;

static void clear_call(Call *call) {
  g_free(call->model);
  g_free(call->output);
  g_free(call->paper);
  g_strfreev(call->changes);
  g_clear_pointer(&call->variants, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Call, clear_call)

static void teach(GString *help) {
  g_string_append(help, _("Examples:\n"));
  g_string_append(help, "  halfarrow-cli export cart.bgraph -o cart.svg\n"
                        "  halfarrow-cli export cart.bgraph -o cart.tex\n"
                        "  halfarrow-cli export cart.bgraph --charts --set m=5 -o heavy.pdf\n"
                        "  halfarrow-cli export cart.bgraph --report -o cart.pdf\n");
  g_string_append(help, _("\nEndings that write the model itself:\n"));
  for (const HaExportFormat *format = ha_export_formats; format->extension; format++)
    g_string_append_printf(help, "  %-6s%s\n", format->extension, _(format->title));
}

static HaExit check_variants(const Call *call) {
  for (guint i = 0; i < call->variants->len; i++) {
    const HaExportFormat *format = &ha_export_formats[i];
    const char *value = call->variants->pdata[i];
    if (value && format != call->model_format)
      return ha_fail(HA_EXIT_BAD_CALL, _("--%s is only for a file that ends in %s."),
                     format->option, format->extension);
    if (value && !ha_export_format_has_variant(format, value))
      return ha_fail(HA_EXIT_BAD_CALL, _("--%s cannot be “%s”. See “halfarrow-cli export --help”."),
                     format->option, value);
  }
  return HA_EXIT_DONE;
}

static HaExit refuse_ending(const Call *call) {
  g_autoptr(GString) endings = g_string_new(NULL);
  for (const HaExportFormat *format = ha_export_formats; format->extension; format++)
    g_string_append_printf(endings, "%s%s", endings->len ? ", " : "", format->extension);
  return ha_fail(HA_EXIT_BAD_CALL,
                 _("“%s” must end in .svg, .pdf, .png or .tex for a picture, or in one of %s for "
                   "the model itself. For CSV, use “halfarrow-cli run”."),
                 call->output, endings->str);
}

static HaExit choose_format(Call *call) {
  if (!call->output)
    return ha_fail(HA_EXIT_BAD_CALL, _("A file to write is needed, as in “-o graph.svg”."));
  call->model_format = ha_export_format_of(call->output);
  if (!call->model_format && !ha_picture_format_of(call->output, &call->format))
    return refuse_ending(call);
  if (call->report && (call->charts || call->model_format || call->format != HA_PICTURE_PDF))
    return ha_fail(
        HA_EXIT_BAD_CALL,
        _("A report is a PDF, and holds the charts already: use “--report -o report.pdf”."));
  if (call->paper && !call->report)
    return ha_fail(HA_EXIT_BAD_CALL, _("--paper is only for a --report."));
  if (call->charts && call->model_format)
    return ha_fail(HA_EXIT_BAD_CALL, _("Charts can be SVG, PDF or PNG."));
  if (call->charts && call->format == HA_PICTURE_TIKZ)
    return ha_fail(HA_EXIT_BAD_CALL,
                   _("Only a graph can be written as TikZ. Charts can be SVG, PDF or PNG."));
  return check_variants(call);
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
  g_autoptr(HaPicture) picture = ha_job_picture(job, 0, job->charts->len);
  HaExit status = picture ? write_picture(call, picture) : HA_EXIT_BAD_MODEL;
  return status == HA_EXIT_DONE && job->outcome == HA_RUN_GAVE_UP ? HA_EXIT_GAVE_UP : status;
}

static HaExit export_model(const Call *call, const HaModel *model) {
  HaExportRequest request = {
      .document = model->document,
      .study = model->study,
      .variant = call->variants->pdata[call->model_format - ha_export_formats],
  };
  g_autoptr(HaDiagnostics) notes = ha_diagnostics_new();
  g_autoptr(GBytes) bytes = ha_export_model(call->model_format, request, call->output, notes);
  ha_report(notes, call->model);
  if (!bytes)
    return HA_EXIT_BAD_MODEL;
  g_autoptr(GError) error = NULL;
  return ha_output_write_whole(call->output, bytes, &error) ? HA_EXIT_DONE
                                                            : ha_fail_to_write(call->output, error);
}

static void add_format_options(Call *call, GArray *options) {
  call->variants = g_ptr_array_new_with_free_func(g_free);
  for (const HaExportFormat *format = ha_export_formats; format->extension; format++)
    g_ptr_array_add(call->variants, NULL);
  for (guint i = 0; i < call->variants->len; i++) {
    const HaExportFormat *format = &ha_export_formats[i];
    GOptionEntry option = {
        format->option,      0,          0, G_OPTION_ARG_FILENAME, &call->variants->pdata[i],
        format->option_help, N_("VALUE")};
    if (format->option)
      g_array_append_val(options, option);
  }
}

static HaExit run(char **arguments) {
  g_auto(Call) call = {0};
  const GOptionEntry common[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &call.output,
       N_("The file to write: .svg, .pdf, .png, .tex for TikZ, or an ending below"), N_("FILE")},
      {"charts", 0, 0, G_OPTION_ARG_NONE, &call.charts,
       N_("Run the model, and draw its charts instead of its graph"), NULL},
      {"report", 0, 0, G_OPTION_ARG_NONE, &call.report,
       N_("Write a PDF with graph, parameters, equations and charts"), NULL},
      {"paper", 0, 0, G_OPTION_ARG_FILENAME, &call.paper,
       N_("For a report: a4 or letter; else the locale’s"), N_("SIZE")},
      ha_model_set_option(&call.changes),
  };
  g_autoptr(GArray) options = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
  g_array_append_vals(options, common, G_N_ELEMENTS(common));
  add_format_options(&call, options);
  HaExit status = HA_EXIT_DONE;
  call.model = ha_command_parse(&ha_export_command, arguments,
                                &g_array_index(options, GOptionEntry, 0), &status);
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
  if (call.report)
    return ha_export_report(&model, call.model, call.output, call.paper);
  if (call.model_format)
    return export_model(&call, &model);
  return call.charts ? export_charts(&call, &model) : export_graph(&call, &model);
}

const HaCommand ha_export_command = {
    .name = "export",
    .summary = N_("Draw a model’s graph or charts, or write it for another tool"),
    .teach = teach,
    .run = run,
};
