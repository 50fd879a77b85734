#include "cli/linear-report.h"

#include <complex.h>
#include <json-glib/json-glib.h>
#include <math.h>

/* JSON has no infinity and no NaN. */
static JsonNode *number(double value) {
  return isfinite(value) ? json_node_init_double(json_node_alloc(), value)
                         : json_node_new(JSON_NODE_NULL);
}

static JsonArray *list_numbers(const double *values, gsize count) {
  JsonArray *list = json_array_new();
  for (gsize k = 0; k < count; k++)
    json_array_add_element(list, number(values[k]));
  return list;
}

static JsonArray *list_rows(const double *matrix, gsize n_rows, gsize n_columns) {
  JsonArray *list = json_array_new();
  for (gsize i = 0; i < n_rows; i++)
    json_array_add_array_element(list, list_numbers(matrix + i * n_columns, n_columns));
  return list;
}

static JsonArray *list_roots(const HaComplex *roots, guint count) {
  return list_rows((const double *)roots, count, 2);
}

static void add_variables(JsonObject *object, const char *key, const char *values_key,
                          const HaLinearVariable *variables, guint count) {
  JsonArray *names = json_array_new(), *values = json_array_new();
  for (guint i = 0; i < count; i++) {
    json_array_add_string_element(names, variables[i].name);
    json_array_add_element(values, number(variables[i].value));
  }
  json_object_set_array_member(object, key, names);
  json_object_set_array_member(object, values_key, values);
}

static void add_matrices(JsonObject *object, const HaLinearModel *model) {
  const gsize n = model->n_states, m = model->n_inputs, p = model->n_outputs;
  json_object_set_array_member(object, "A", list_rows(model->a, n, n));
  json_object_set_array_member(object, "B", list_rows(model->b, n, m));
  json_object_set_array_member(object, "C", list_rows(model->c, p, n));
  for (guint k = 0; k < model->n_d; k++) {
    g_autofree char *key = k ? g_strdup_printf("D%u", k) : g_strdup("D");
    json_object_set_array_member(object, key, list_rows(model->d + k * p * m, p, m));
  }
  for (guint k = 0; k < model->n_shifts; k++) {
    g_autofree char *key = g_strdup_printf("S%u", k);
    json_object_set_array_member(object, key, list_rows(model->shifts + k * n * m, n, m));
  }
}

static JsonObject *describe_mode(const HaNaturalMode *mode) {
  JsonObject *object = json_object_new(), *shares = json_object_new();
  for (guint i = 0; i < mode->n_participants; i++)
    json_object_set_double_member(shares, mode->participants[i].state->owner,
                                  mode->participants[i].share);
  json_object_set_array_member(object, "eigenvalue",
                               list_numbers((double[]){mode->real, mode->imaginary}, 2));
  json_object_set_member(object, "omega", number(mode->frequency));
  json_object_set_member(object, "damping", number(mode->damping));
  json_object_set_object_member(object, "participation", shares);
  return object;
}

static JsonObject *describe_transfer(const HaTransfer *transfer, const char *input,
                                     const char *output) {
  JsonObject *object = json_object_new();
  json_object_set_string_member(object, "input", input);
  json_object_set_string_member(object, "output", output);
  if (!transfer->factors_hold)
    return object;
  g_autofree double *above =
      ha_polynomial_of_roots(transfer->gain, transfer->zeros, transfer->n_zeros);
  g_autofree double *below = ha_polynomial_of_roots(1, transfer->poles, transfer->n_poles);
  json_object_set_array_member(object, "poles", list_roots(transfer->poles, transfer->n_poles));
  json_object_set_array_member(object, "zeros", list_roots(transfer->zeros, transfer->n_zeros));
  json_object_set_array_member(object, "numerator", list_numbers(above, transfer->n_zeros + 1));
  json_object_set_array_member(object, "denominator", list_numbers(below, transfer->n_poles + 1));
  json_object_set_member(object, "static_gain", number(transfer->static_gain));
  return object;
}

GString *ha_linear_report_json(const HaLinearReport *report) {
  const HaLinearModel *model = report->model;
  g_autoptr(JsonObject) object = json_object_new();
  json_object_set_member(object, "time", number(model->time));
  json_object_set_boolean_member(object, "steady", model->steady);
  add_variables(object, "states", "state_values", model->states, model->n_states);
  add_variables(object, "inputs", "input_values", model->inputs, model->n_inputs);
  add_variables(object, "outputs", "output_values", model->outputs, model->n_outputs);
  add_matrices(object, model);
  json_object_set_array_member(object, "eigenvalues",
                               list_roots(report->modes->eigenvalues, model->n_states));
  json_object_set_member(object, "stiffness_ratio", number(report->modes->stiffness));
  JsonArray *modes = json_array_new(), *transfers = json_array_new();
  for (guint k = 0; k < report->modes->count; k++)
    json_array_add_object_element(modes, describe_mode(&report->modes->modes[k]));
  json_object_set_array_member(object, "modes", modes);
  for (guint k = 0; report->transfers && k < model->n_outputs * model->n_inputs; k++)
    json_array_add_object_element(
        transfers, describe_transfer(report->transfers[k], model->inputs[k % model->n_inputs].name,
                                     model->outputs[k / model->n_inputs].name));
  json_object_set_array_member(object, "transfer_functions", transfers);
  g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), object);
  g_autofree char *text = json_to_string(root, TRUE);
  return g_string_append_c(g_string_new(text), '\n');
}
