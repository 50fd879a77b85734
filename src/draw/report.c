#include "draw/report-tables.h"

#include "base/i18n.h"
#include "draw/job-picture.h"
#include "exchange/summary.h"

#include <string.h>

enum { MOST_LINES = 300, MOST_NOTES = 30, MOST_COMPONENTS = 8, MOST_BONDS_DRAWN = 1000 };

typedef struct {
  HaPaper *paper;
  const HaDocument *document;
  const HaJob *job;
  HaStudy *study;
} Report;

/* The comments that stand before the first declaration. An empty line parts two paragraphs. */
static void write_description(const Report *it) {
  g_autoptr(GString) text = g_string_new(NULL);
  bool has_ended = false;
  for (guint i = 0; !has_ended; i++) {
    const HaStatement *statement =
        i < ha_document_n_statements(it->document) ? ha_document_statement(it->document, i) : NULL;
    has_ended = !statement || statement->kind > HA_STATEMENT_USE;
    const char *mark =
        !has_ended && statement->kind == HA_STATEMENT_BLANK ? strchr(statement->text, '#') : NULL;
    g_autofree char *line = g_strstrip(g_strdup(mark ? mark + strspn(mark, "#") : ""));
    if (*line) {
      g_string_append_printf(text, "%s%s", text->len ? " " : "", line);
    } else if (text->len) {
      ha_paper_paragraph(it->paper, text->str);
      g_string_truncate(text, 0);
    }
  }
}

static void draw_graph(const Report *it, HaId scope, const char *path, const char *caption) {
  g_autoptr(HaPicture) picture = ha_picture_of_graph((HaSceneSource){.document = it->document,
                                                                     .scope = scope,
                                                                     .scope_path = path,
                                                                     .study = it->study,
                                                                     .with_numbers = true});
  if (picture)
    ha_paper_figure(it->paper, picture, caption);
}

/* Only the file's own components have drawings. */
static void draw_components(const Report *it) {
  guint count = 0;
  for (guint i = 0; i < ha_document_n_statements(it->document) && count < MOST_COMPONENTS; i++) {
    const HaStatement *instance = ha_document_statement(it->document, i);
    const HaStatement *component =
        instance->kind == HA_STATEMENT_INSTANCE && instance->scope == HA_NO_ID
            ? ha_document_find_component(it->document, instance->type)
            : NULL;
    if (!component)
      continue;
    /* Translators: a caption. The second name is that of a component. */
    g_autofree char *caption =
        g_strdup_printf(_("Within “%s”, of the kind “%s”."), instance->name, instance->type);
    draw_graph(it, component->id, instance->name, caption);
    count++;
  }
}

static void write_model(const Report *it) {
  const HaGraph *graph = it->study->graph;
  ha_paper_section(it->paper, _("Model"));
  if (graph->n_bonds > MOST_BONDS_DRAWN) {
    ha_paper_paragraph(it->paper, _("The graph is too large to be drawn on a page."));
  } else {
    draw_graph(it, HA_NO_ID, NULL,
               graph->n_bonds ? _("The bond graph, with its causal strokes and bond numbers.")
                              : _("The model’s signals."));
    draw_components(it);
  }
  ha_report_parameters(it->paper, it->document, graph);
  ha_report_elements(it->paper, it->document, graph);
}

static void write_notes(const Report *it, const HaDiagnostics *notes) {
  for (guint i = 0; i < MIN(notes->len, MOST_NOTES); i++)
    ha_paper_paragraph(it->paper, ((const HaDiagnostic *)notes->pdata[i])->message);
  if (notes->len <= MOST_NOTES)
    return;
  guint rest = notes->len - MOST_NOTES;
  g_autofree char *text =
      g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u more remark is left out.",
                                  "%u more remarks are left out.", rest),
                      rest);
  ha_paper_paragraph(it->paper, text);
}

static void write_causality(const Report *it) {
  g_autofree char *headline = ha_summary_headline(it->study);
  g_autofree char *sentence = g_strconcat(headline, ".", NULL);
  ha_paper_section(it->paper, _("Causality"));
  ha_paper_lead_in(it->paper, sentence);
  ha_report_stores(it->paper, it->study);
  g_autoptr(HaDiagnostics) notes = ha_diagnostics_new();
  ha_diagnostics_add_copies(notes, it->study->causality->notes);
  ha_summary_add_loops(it->study->system, notes);
  write_notes(it, notes);
}

/* With no names in the wish, nothing can fail. */
static HaWorksheet *work_out(const Report *it, HaDepth depth, bool as_entries) {
  HaWorksheetWish wish = {
      .depth = depth, .document = it->document, .most = MOST_LINES, .as_entries = as_entries};
  return ha_worksheet_new(it->study, &wish, NULL);
}

static void write_depth(const Report *it, HaDepth depth, const char *heading) {
  g_autoptr(HaWorksheet) worksheet = work_out(it, depth, false);
  if (worksheet && depth == HA_DEPTH_MATRICES && !ha_paper_fits_worksheet(it->paper, worksheet)) {
    ha_worksheet_free(worksheet);
    worksheet = work_out(it, depth, true);
  }
  if (!worksheet || worksheet->refused)
    return;
  ha_paper_subsection(it->paper, heading);
  ha_paper_worksheet(it->paper, worksheet);
  if (worksheet->cut_short)
    ha_paper_paragraph(it->paper, _("The further lines are left out."));
}

static void write_equations(const Report *it) {
  ha_paper_section(it->paper, _("Equations"));
  write_depth(it, HA_DEPTH_LAWS, _("Laws in causal form"));
  write_depth(it, HA_DEPTH_STATES,
              ha_system_order(it->study->system) ? _("State equations") : _("Solution"));
  write_depth(it, HA_DEPTH_MATRICES, _("Linear model"));
}

static char *caption_chart(const HaChart *chart) {
  g_autofree const char **names = g_new(const char *, chart->n_curves);
  for (guint i = 0; i < chart->n_curves; i++)
    names[i] = chart->curves[i].name;
  g_autofree char *curves = ha_quote_names(names, chart->n_curves);
  return chart->against ? g_strdup_printf(_("%s against “%s”."), curves, chart->against->name)
                        : g_strdup_printf(_("%s against time."), curves);
}

/* A figure for each chart, so that a page may break between any two. */
static void write_results(const Report *it) {
  const HaJob *job = it->job;
  if (job->charts->len == 0 && job->diagnostics->len == 0)
    return;
  ha_paper_section(it->paper, _("Results"));
  if (job->outcome == HA_RUN_GAVE_UP)
    ha_paper_paragraph(it->paper, _("The run ended early, and the charts end with it."));
  write_notes(it, job->diagnostics);
  for (guint i = 0; i < job->charts->len; i++) {
    g_autoptr(HaPicture) picture = ha_job_picture(job, i, 1);
    g_autofree char *caption = caption_chart(&g_array_index(job->charts, HaChart, i));
    if (picture)
      ha_paper_figure(it->paper, picture, caption);
  }
  g_autofree char *rest =
      g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u more variable is not shown.",
                                  "%u more variables are not shown.", job->n_left_out),
                      job->n_left_out);
  if (job->n_left_out > 0)
    ha_paper_paragraph(it->paper, rest);
}

static char *write_byline(const HaDocument *document) {
  g_autoptr(GDateTime) now = g_date_time_new_now_local();
  g_autofree char *date = g_date_time_format(now, "%F");
  const char *path = ha_document_path(document);
  g_autofree char *file = path ? g_filename_display_basename(path) : NULL;
  return g_strdup_printf("%s%s%s · Halfarrow %s", file ? file : "", file ? " · " : "", date,
                         HA_VERSION);
}

GBytes *ha_report_encode(const HaReportSource *source, GError **error) {
  HaStudy *study = source->job->study;
  const char *title = study->graph->title;
  g_autofree char *byline = write_byline(source->document);
  g_autoptr(HaPaper) paper =
      ha_paper_new(source->size, title && *title ? title : source->name, byline);
  Report report = {paper, source->document, source->job, study};
  write_description(&report);
  write_notes(&report, study->diagnostics);
  write_model(&report);
  write_causality(&report);
  write_equations(&report);
  write_results(&report);
  ha_paper_section(paper, _("Solver"));
  ha_report_settings(paper, source->job);
  return ha_paper_finish(paper, error);
}
