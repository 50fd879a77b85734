#include "cli/model.h"

#include "base/i18n.h"
#include "exchange/modelica.h"
#include "exchange/sources.h"
#include "model/edit.h"
#include "run/knob.h"

GOptionEntry ha_model_set_option(GStrv *changes) {
  return (GOptionEntry){
      .long_name = "set",
      .arg = G_OPTION_ARG_FILENAME_ARRAY,
      .arg_data = changes,
      .description = N_("Change a parameter, an element’s value or a start value"),
      .arg_description = N_("NAME=VALUE"),
  };
}

static HaDiagnostics *find_faults(const HaDocument *document) {
  HaDiagnostics *diagnostics = ha_diagnostics_new();
  ha_graph_free(ha_graph_new(document, diagnostics));
  return diagnostics;
}

static void warn_of_unit(const HaDocument *document, const char *path, const char *name,
                         const char *text) {
  g_autoptr(GError) doubt = NULL;
  if (ha_knob_check_text(document, name, text, &doubt))
    return;
  g_autoptr(HaDiagnostics) warnings = ha_diagnostics_new();
  ha_diagnostics_add(warnings, HA_SEVERITY_WARNING, (HaPosition){0}, "--set %s: %s", name,
                     doubt->message);
  ha_report(warnings, path);
}

static bool apply_change(HaDocument *document, const char *path, const char *change,
                         GError **error) {
  g_auto(GStrv) parts = g_strsplit(change, "=", 2);
  if (g_utf8_validate(change, -1, NULL) && g_strv_length(parts) == 2 && *g_strstrip(parts[0]) &&
      *g_strstrip(parts[1])) {
    warn_of_unit(document, path, parts[0], parts[1]);
    return ha_edit_set_value(document, parts[0], parts[1], error);
  }
  g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                      _("Write a name and a value, as in “--set m=2”."));
  return false;
}

/* Whatever goes wrong in a model that could be read before is the call's fault. */
static HaExit apply_changes(HaDocument *document, const char *path, char **changes) {
  g_autoptr(HaDiagnostics) before = find_faults(document);
  bool was_sound = !ha_diagnostics_block(before);
  for (; *changes; changes++) {
    g_autoptr(GError) error = NULL;
    if (apply_change(document, path, *changes, &error))
      continue;
    if (!was_sound)
      ha_report(before, path);
    return ha_fail(was_sound ? HA_EXIT_BAD_CALL : HA_EXIT_BAD_MODEL, "--set %s: %s", *changes,
                   error->message);
  }
  g_autoptr(HaDiagnostics) after = find_faults(document);
  if (!was_sound || !ha_diagnostics_block(after))
    return HA_EXIT_DONE;
  for (guint i = 0; i < after->len; i++) {
    const HaDiagnostic *fault = after->pdata[i];
    if (fault->severity >= HA_SEVERITY_UNFINISHED)
      ha_fail(HA_EXIT_BAD_CALL, "--set: %s", fault->message);
  }
  return HA_EXIT_BAD_CALL;
}

HaExit ha_model_open(HaModel *model, const char *path, char **changes) {
  if (ha_is_modelica_path(path))
    return ha_fail(
        HA_EXIT_BAD_MODEL,
        _("“%s” is a Modelica file. First use “halfarrow-cli import %s -o model.bgraph”."), path,
        path);
  g_autoptr(GError) error = NULL;
  model->document = ha_document_load(path, &error);
  if (!model->document)
    return ha_fail(HA_EXIT_BAD_MODEL, "%s", error->message);
  HaExit status = changes ? apply_changes(model->document, path, changes) : HA_EXIT_DONE;
  if (status != HA_EXIT_DONE)
    return status;
  model->study = ha_study_new(model->document);
  g_autoptr(HaDiagnostics) diagnostics = ha_diagnostics_new();
  ha_diagnostics_add_copies(diagnostics, model->study->diagnostics);
  if (!model->study->system && !ha_diagnostics_block(diagnostics))
    ha_diagnostics_add(diagnostics, HA_SEVERITY_ERROR, (HaPosition){0},
                       _("The model has no elements or equations. “halfarrow-cli --help” shows a "
                         "small one."));
  ha_report(diagnostics, path);
  return model->study->system ? HA_EXIT_DONE : HA_EXIT_BAD_MODEL;
}

HaExit ha_model_check_output(const HaModel *model, const char *output) {
  if (!output || !ha_is_source_of(model->document, output))
    return HA_EXIT_DONE;
  return ha_fail(HA_EXIT_BAD_CALL,
                 _("“%s” is part of the model, and would be overwritten. Give -o another name."),
                 output);
}

void ha_model_clear(HaModel *model) {
  g_clear_pointer(&model->study, ha_study_unref);
  g_clear_pointer(&model->document, ha_document_free);
}
