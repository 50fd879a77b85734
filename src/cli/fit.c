/* halfarrow-cli fit */
#include "analysis/fit.h"
#include "base/i18n.h"
#include "cli/flags.h"
#include "cli/model.h"
#include "cli/output.h"
#include "draw/picture.h"
#include "draw/study-diagrams.h"
#include "exchange/sources.h"

#include <json-glib/json-glib.h>
#include <math.h>

/* As given, or NULL. */
typedef struct {
  char *model, *data, *chart, *save;
  GStrv parameters, columns, changes;
  gboolean json;
  HaSettingFlags settings;
  HaPictureFormat format; /* of the chart */
} Call;

static void clear_call(Call *call) {
  g_free(call->model);
  g_free(call->data);
  g_free(call->chart);
  g_free(call->save);
  g_strfreev(call->parameters);
  g_strfreev(call->columns);
  g_strfreev(call->changes);
  ha_setting_flags_clear(&call->settings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Call, clear_call)

static void teach(GString *help) {
  g_string_append(help, _("Examples:\n"));
  g_string_append(
      help,
      "  halfarrow-cli fit cart.bgraph --data run.csv --params m,damper\n"
      "  halfarrow-cli fit cart.bgraph --data run.csv --params m --column spring.q=travel\n"
      "  halfarrow-cli fit cart.bgraph --data run.csv --params m --set m=5 --chart fit.svg\n");
}

static HaExit parse_call(Call *call, char **arguments) {
  const GOptionEntry options[] = {
      ha_list_option("params", &call->parameters, "a,b",
                     N_("What to fit: anything that --set can change")),
      ha_text_option("data", &call->data, N_("FILE"),
                     N_("The measurements (default: those on the model’s charts)")),
      ha_list_option("column", &call->columns, N_("VARIABLE=COLUMN"),
                     N_("Compare these (default: the columns named after variables)")),
      {"json", 0, 0, G_OPTION_ARG_NONE, &call->json, N_("Write the result as JSON, in SI"), NULL},
      ha_text_option("chart", &call->chart, N_("FILE"),
                     N_("Draw the fit over the data, as SVG, PDF or PNG")),
      ha_text_option("save", &call->save, N_("FILE"), N_("Save the model with the fitted values")),
      ha_model_set_option(&call->changes),
      HA_SPAN_OPTIONS(&call->settings),
      HA_SOLVER_OPTIONS(&call->settings),
      G_OPTION_ENTRY_NULL,
  };
  HaExit status = HA_EXIT_DONE;
  call->model = ha_command_parse(&ha_fit_command, arguments, options, &status);
  return status;
}

static HaExit check_call(Call *call) {
  if (!call->parameters)
    return ha_fail(HA_EXIT_BAD_CALL, _("Say what to fit, as in “--params m,k”."));
  if (call->columns && !call->data)
    return ha_fail(HA_EXIT_BAD_CALL, _("--column needs a file. Name it with --data."));
  if (call->chart &&
      (!ha_picture_format_of(call->chart, &call->format) || call->format == HA_PICTURE_TIKZ))
    return ha_fail(HA_EXIT_BAD_CALL, _("Charts can be SVG, PDF or PNG."));
  return ha_setting_flags_check(&call->settings) ? HA_EXIT_DONE : HA_EXIT_BAD_CALL;
}

/* The model's own file may take the fitted values, but no other file of the fit may be replaced. */
static HaExit check_outputs(const Call *call, const HaModel *model) {
  const char *outputs[] = {
      call->chart, call->save && !ha_is_same_file(call->save, call->model) ? call->save : NULL};
  for (guint i = 0; i < G_N_ELEMENTS(outputs); i++)
    if (outputs[i] && (ha_is_source_of(model->document, outputs[i]) ||
                       (call->data && ha_is_same_file(outputs[i], call->data))))
      return ha_fail(HA_EXIT_BAD_CALL,
                     _("“%s” is read by this fit, and would be overwritten. Choose another name."),
                     outputs[i]);
  return HA_EXIT_DONE;
}

static HaExit fail(const GError *error) {
  bool call_at_fault = error->domain == HA_DOCUMENT_ERROR ||
                       g_error_matches(error, HA_FIT_ERROR, HA_FIT_ERROR_REQUEST) ||
                       g_error_matches(error, HA_DATA_ERROR, HA_DATA_ERROR_NO_COLUMN);
  return ha_fail(call_at_fault ? HA_EXIT_BAD_CALL : HA_EXIT_BAD_MODEL, "%s", error->message);
}

static HaExit add_given_columns(const Call *call, const HaGraph *graph, const HaData *data,
                                HaFit *fit) {
  for (char **given = call->columns; *given; given++) {
    g_autofree char *text = g_utf8_make_valid(*given, -1);
    g_auto(GStrv) parts = g_strsplit(*text ? text : " ", "=", 2);
    g_autoptr(GError) error = NULL;
    if (!ha_fit_add_column(fit, graph, data, g_strstrip(parts[parts[1] != NULL]),
                           g_strstrip(parts[0]), &error))
      return fail(error);
  }
  return HA_EXIT_DONE;
}

static HaExit add_guessed_columns(const HaStudy *study, const HaData *data, HaFit *fit) {
  g_auto(GStrv) columns = ha_fit_list_columns(study->graph, data);
  g_autoptr(GPtrArray) unused = g_ptr_array_new();
  for (guint i = 0; columns[i]; i++) {
    g_autofree char *variable = ha_fit_guess_variable(study, columns, i);
    g_autoptr(GError) error = NULL;
    if (!variable)
      g_ptr_array_add(unused, columns[i]);
    else if (!ha_fit_add_column(fit, study->graph, data, columns[i], variable, &error))
      return fail(error);
  }
  g_autofree char *list = ha_quote_names((const char *const *)unused->pdata, unused->len);
  if (!fit->columns->len)
    return ha_fail(HA_EXIT_BAD_CALL,
                   _("No column is named after a variable; there are %s. Pair one with a variable, "
                     "as in “--column spring.q=travel”."),
                   list);
  if (unused->len)
    ha_note(_("Left out, as named after no variable: %s."), list);
  return HA_EXIT_DONE;
}

static HaExit gather(const Call *call, const HaModel *model, HaFit *fit) {
  const HaGraph *graph = model->study->graph;
  g_autoptr(GError) error = NULL;
  g_auto(GStrv) names = ha_read_list("--params", call->parameters);
  if (!names)
    return HA_EXIT_BAD_CALL;
  for (char **name = names; *name; name++)
    if (!ha_fit_add_knob(fit, model->document, graph, *name, &error))
      return fail(error);
  if (!call->data) {
    ha_fit_add_overlays(fit, graph);
    return fit->columns->len
               ? HA_EXIT_DONE
               : ha_fail(HA_EXIT_BAD_CALL, _("Name the measurements, as in “--data run.csv”."));
  }
  g_autoptr(HaData) data = ha_data_load(call->data, &error);
  if (!data)
    return fail(error);
  return call->columns ? add_given_columns(call, graph, data, fit)
                       : add_guessed_columns(model->study, data, fit);
}

static char *describe(const HaFit *fit) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < fit->knobs->len; i++) {
    const HaKnob *knob = fit->knobs->pdata[i];
    g_autofree char *value = ha_fit_describe_value(fit, i);
    g_string_append_printf(text, "%s = %s\n", knob->name, value);
  }
  g_string_append_c(text, '\n');
  for (guint i = 0; i < fit->columns->len; i++) {
    g_autofree char *sentence = ha_fit_describe_column(fit, i);
    g_string_append_printf(text, "%s\n", sentence);
  }
  return g_string_free(text, FALSE);
}

static JsonNode *number_node(double value) {
  return isfinite(value) ? json_node_init_double(json_node_alloc(), value)
                         : json_node_new(JSON_NODE_NULL);
}

static JsonObject *knob_to_json(const HaFit *fit, guint index) {
  const HaKnob *knob = fit->knobs->pdata[index];
  JsonObject *object = json_object_new();
  json_object_set_string_member(object, "name", knob->name);
  json_object_set_member(object, "value", number_node(fit->values[index]));
  json_object_set_member(object, "error", number_node(fit->errors[index]));
  json_object_set_member(object, "start", number_node(knob->value));
  json_object_set_string_member(object, "unit", knob->si_unit);
  JsonArray *correlations = json_array_new();
  for (guint k = 0; k < fit->knobs->len; k++)
    json_array_add_element(correlations,
                           number_node(fit->correlations[index * fit->knobs->len + k]));
  json_object_set_array_member(object, "correlations", correlations);
  return object;
}

static JsonObject *column_to_json(const HaFitColumn *column) {
  JsonObject *object = json_object_new();
  json_object_set_string_member(object, "variable", column->variable);
  json_object_set_string_member(object, "column", column->column);
  json_object_set_int_member(object, "points", column->times->len);
  json_object_set_member(object, "rms", number_node(column->rms));
  return object;
}

static char *to_json(const HaFit *fit) {
  JsonArray *knobs = json_array_new(), *columns = json_array_new(), *warnings = json_array_new();
  for (guint i = 0; i < fit->knobs->len; i++)
    json_array_add_object_element(knobs, knob_to_json(fit, i));
  for (guint i = 0; i < fit->columns->len; i++)
    json_array_add_object_element(columns, column_to_json(fit->columns->pdata[i]));
  for (guint i = 0; i < fit->warnings->len; i++)
    json_array_add_string_element(warnings, fit->warnings->pdata[i]);
  g_autoptr(JsonObject) object = json_object_new();
  json_object_set_boolean_member(object, "converged", fit->converged);
  json_object_set_array_member(object, "parameters", knobs);
  json_object_set_array_member(object, "columns", columns);
  json_object_set_array_member(object, "warnings", warnings);
  g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), object);
  g_autofree char *text = json_to_string(root, TRUE);
  return g_strconcat(text, "\n", NULL);
}

static HaExit write_chart(const Call *call, const HaFit *fit) {
  g_autoptr(GError) error = NULL;
  g_autoptr(HaDiagram) diagram = ha_diagram_of_fit(fit);
  g_autoptr(HaPicture) picture = ha_picture_of_diagram(diagram, NULL);
  g_autoptr(GBytes) bytes = ha_picture_encode(picture, call->format, &error);
  bool written = bytes && ha_output_write_whole(call->chart, bytes, &error);
  return written ? HA_EXIT_DONE : ha_fail_to_write(call->chart, error);
}

static HaExit save_model(const Call *call, const HaFit *fit, HaDocument *document) {
  g_autoptr(GError) error = NULL;
  if (!fit->converged)
    return ha_fail(HA_EXIT_GAVE_UP, _("“%s” is not written, since the fit is unfinished."),
                   call->save);
  bool saved =
      ha_fit_apply(fit, document, &error) && ha_document_save(document, call->save, &error);
  return saved ? HA_EXIT_DONE : ha_fail_to_write(call->save, error);
}

static HaExit report(const Call *call, const HaFit *fit, HaDocument *document) {
  g_autoptr(HaDiagnostics) warnings = ha_diagnostics_new();
  for (guint i = 0; i < fit->warnings->len; i++)
    ha_diagnostics_add(warnings, HA_SEVERITY_WARNING, (HaPosition){0}, "%s",
                       (const char *)fit->warnings->pdata[i]);
  ha_report(warnings, call->model);
  g_autofree char *text = call->json ? to_json(fit) : describe(fit);
  HaExit status = ha_print(text);
  if (status == HA_EXIT_DONE && call->chart)
    status = write_chart(call, fit);
  if (status == HA_EXIT_DONE && call->save)
    status = save_model(call, fit, document);
  return status == HA_EXIT_DONE && !fit->converged ? HA_EXIT_GAVE_UP : status;
}

static HaExit fit_model(const Call *call, const HaModel *model) {
  HaSettings settings = model->study->graph->settings;
  if (check_outputs(call, model) != HA_EXIT_DONE ||
      !ha_setting_flags_apply(&call->settings, &settings))
    return HA_EXIT_BAD_CALL;
  g_autoptr(HaFit) fit = ha_fit_new();
  HaExit status = gather(call, model, fit);
  if (status != HA_EXIT_DONE)
    return status;
  g_autoptr(GError) error = NULL;
  if (!ha_fit_solve(fit, model->document, model->study->graph,
                    ha_setting_flags_adjuster(&call->settings), NULL, &error))
    return fail(error);
  return report(call, fit, model->document);
}

static HaExit run(char **arguments) {
  g_auto(Call) call = {0};
  HaExit status = parse_call(&call, arguments);
  if (!call.model)
    return status;
  g_auto(HaModel) model = {0};
  status = check_call(&call);
  if (status == HA_EXIT_DONE)
    status = ha_model_open(&model, call.model, call.changes);
  return status == HA_EXIT_DONE ? fit_model(&call, &model) : status;
}

const HaCommand ha_fit_command = {
    .name = "fit",
    .summary = N_("Fit parameters to measurements by least squares"),
    .teach = teach,
    .run = run,
};
