#include "app/sweep-chores.h"

#include "app/study-controls.h"
#include "base/draft-file.h"

static bool run_sweep(gpointer data, GCancellable *cancellable, GError **error) {
  HaSweepRun *run = data;
  g_autoptr(HaStudy) study = ha_study_to_run(run->document, error);
  g_autoptr(HaCases) cases =
      study ? ha_sweep_order_make_cases(&run->order, run->document, study->graph, error) : NULL;
  if (!cases)
    return false;
  if (!ha_graph_find_variable(study->graph, run->variable, &(HaVariable){0})) {
    g_autofree char *why = ha_graph_explain_unknown(study->graph, run->variable);
    g_set_error_literal(error, HA_DOCUMENT_ERROR, HA_DOCUMENT_ERROR_NAME, why);
    return false;
  }
  run->n_cases = ha_cases_count(cases);
  if (run->n_cases > run->most_cases)
    return true;
  HaSweepRecord *record = ha_sweep_record_new(g_steal_pointer(&cases), study->graph, run->variable);
  g_atomic_pointer_set(&run->record, record);
  return ha_sweep_record_run(record, run->document, cancellable, error);
}

static double progress_of_run(gpointer data) {
  HaSweepRecord *record = g_atomic_pointer_get(&((HaSweepRun *)data)->record);
  return record ? (double)g_atomic_int_get(&record->n_done) / record->count : 0;
}

static void free_run(gpointer data) {
  HaSweepRun *run = data;
  ha_document_free(run->document);
  ha_sweep_order_clear(&run->order);
  g_free(run->variable);
  g_clear_pointer(&run->record, ha_sweep_record_unref);
  g_free(run);
}

HaChore ha_sweep_chore_run(HaSweepRun run) {
  return (HaChore){.work = run_sweep,
                   .progress = progress_of_run,
                   .data = g_memdup2(&run, sizeof run),
                   .release = free_run};
}

static bool count_case(const HaCase *taken, gpointer data) {
  g_atomic_int_inc(&((HaSweepExport *)data)->n_done);
  return true;
}

static bool write_table(gpointer data, GCancellable *cancellable, GError **error) {
  HaSweepExport *export = data;
  const HaSweepRecord *record = export->record;
  HaSweep sweep = {.rig = record->rig,
                   .count = record->count,
                   .choose = ha_cases_choose,
                   .source = record->cases,
                   .metrics = ha_all_metrics,
                   .n_metrics = HA_N_METRICS,
                   .take = count_case,
                   .data = export};
  HaSweepCsv csv = {.table = export->table,
                    .style = HA_CSV_PLAIN,
                    .graph = export->study->graph,
                    .percents = ha_record_percents,
                    .n_percents = HA_RECORD_N_PERCENTS,
                    .settings = record->settings};
  csv.style.units = true;
  g_autoptr(HaDraftFile) draft = ha_draft_file_new(export->path, error);
  return draft &&
         ha_sweep_write_csv(&sweep, &csv, ha_draft_file_stream(draft), cancellable, error) &&
         ha_draft_file_close(draft, error) && ha_draft_file_commit(draft, error);
}

static double progress_of_export(gpointer data) {
  HaSweepExport *export = data;
  return (double)g_atomic_int_get(&export->n_done) / export->record->count;
}

static void free_export(gpointer data) {
  HaSweepExport *export = data;
  ha_sweep_record_unref(export->record);
  ha_study_unref(export->study);
  g_free(export->path);
  g_free(export->name);
  g_free(export);
}

HaChore ha_sweep_chore_export(HaSweepExport export) {
  return (HaChore){.work = write_table,
                   .progress = progress_of_export,
                   .data = g_memdup2(&export, sizeof export),
                   .release = free_export};
}
