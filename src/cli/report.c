#include "cli/report.h"

#include "base/i18n.h"
#include "cli/output.h"
#include "draw/report.h"

#include <string.h>

static bool choose_paper(const char *name, HaPaperSize *size) {
  bool is_letter = name && g_ascii_strcasecmp(name, "letter") == 0;
  *size = !name ? ha_paper_size_of_locale() : is_letter ? HA_PAPER_LETTER : HA_PAPER_A4;
  return !name || is_letter || g_ascii_strcasecmp(name, "a4") == 0;
}

HaExit ha_export_report(const HaModel *model, const char *path, const char *output,
                        const char *paper) {
  HaReportSource source = {.document = model->document};
  if (!choose_paper(paper, &source.size))
    return ha_fail(HA_EXIT_BAD_CALL, _("--paper takes a4 or letter, and not “%s”."), paper);
  g_autoptr(HaJob) job = ha_job_new(model->study, model->study->graph->values);
  ha_job_run(job);
  ha_report(job->diagnostics, path);
  if (job->outcome == HA_RUN_BAD_MODEL)
    return HA_EXIT_BAD_MODEL;
  g_autofree char *name = g_filename_display_basename(path);
  if (g_str_has_suffix(name, ".bgraph"))
    *strrchr(name, '.') = '\0';
  source.job = job;
  source.name = name;
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) bytes = ha_report_encode(&source, &error);
  if (!bytes || !ha_output_write_whole(output, bytes, &error))
    return ha_fail_to_write(output, error);
  return job->outcome == HA_RUN_GAVE_UP ? HA_EXIT_GAVE_UP : HA_EXIT_DONE;
}
