#include "exchange/response-csv.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

/* A value that does not exist leaves its cell empty. */
static void append_cell(GString *text, double value, HaCsvStyle style) {
  char number[HA_NUMBER_SIZE] = "";
  if (isfinite(value))
    ha_number_format(number, value);
  char *point = strchr(number, '.');
  if (point)
    *point = style.decimal_mark;
  g_string_append_c(g_string_append(text, number), style.separator);
}

/* Names hold only letters, digits and dots, so none needs quoting. */
static void append_header(GString *text, const HaResponseTable *table) {
  static const char *const COLUMNS[] = {"magnitude", "gain [dB]", "phase [deg]", "real",
                                        "imaginary"};
  const HaLinearModel *model = table->model;
  g_string_append_printf(text, "omega [rad/s]%cfrequency [Hz]", table->style.separator);
  for (guint i = 0; i < model->n_outputs; i++)
    for (guint j = 0; j < model->n_inputs; j++)
      for (guint k = 0; k < G_N_ELEMENTS(COLUMNS); k++)
        g_string_append_printf(text, "%c%s/%s %s", table->style.separator, model->outputs[i].name,
                               model->inputs[j].name, COLUMNS[k]);
  g_string_append_c(text, '\n');
}

GBytes *ha_response_csv(const HaResponseTable *table) {
  GString *text = g_string_new(NULL);
  append_header(text, table);
  for (guint row = 0; row < table->frequencies->len; row++) {
    double omega = g_array_index(table->frequencies, double, row);
    append_cell(text, omega, table->style);
    append_cell(text, omega / (2 * G_PI), table->style);
    for (guint i = 0; i < table->model->n_outputs * table->model->n_inputs; i++) {
      HaResponse at = ha_response_at(table->transfers[i], omega);
      const double cells[] = {at.magnitude, at.decibels, at.phase, at.real, at.imaginary};
      for (guint k = 0; k < G_N_ELEMENTS(cells); k++)
        append_cell(text, cells[k], table->style);
    }
    text->str[text->len - 1] = '\n';
  }
  return g_string_free_to_bytes(text);
}
