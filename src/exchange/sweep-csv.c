#include "exchange/sweep-csv.h"

#include "base/i18n.h"
#include "base/number.h"
#include "run/bands.h"

#include <errno.h>
#include <math.h>

typedef struct {
  const HaSweep *sweep;
  const HaSweepCsv *csv;
  const GPtrArray *knobs;
  const char *const *names;
  guint n_names;
  FILE *stream;
  GString *line; /* each cell with a separator after it */
  HaBands *bands;
  int failure; /* errno of the first write that failed */
} Writer;

static void add_text(Writer *writer, const char *text) {
  ha_csv_append_text(writer->line, writer->csv->style, text);
  g_string_append_c(writer->line, writer->csv->style.separator);
}

/* What has no value is left empty. */
static void add_numbers(Writer *writer, const double *numbers, gsize count) {
  for (gsize i = 0; i < count; i++) {
    char text[HA_NUMBER_SIZE];
    if (!isnan(numbers[i]))
      g_string_append_len(writer->line, text,
                          (gssize)ha_csv_format_number(text, writer->csv->style, numbers[i]));
    g_string_append_c(writer->line, writer->csv->style.separator);
  }
}

static void add_count(Writer *writer, guint64 count) {
  g_string_append_printf(writer->line, "%" G_GUINT64_FORMAT "%c", count,
                         writer->csv->style.separator);
}

/* As in spring.q:peak [m]. `detail` and `unit` may be NULL. */
static void add_heading(Writer *writer, const char *name, const char *detail, const char *unit) {
  g_autoptr(GString) text = g_string_new(name);
  if (detail)
    g_string_append_printf(text, ":%s", detail);
  if (writer->csv->style.units && unit && *unit)
    g_string_append_printf(text, " [%s]", unit);
  add_text(writer, text->str);
}

/* Keeps the first cells for the next line. */
static void end_line(Writer *writer, gsize kept) {
  GString *line = writer->line;
  line->str[line->len - 1] = '\n';
  if (!writer->failure && fwrite(line->str, 1, line->len, writer->stream) != line->len)
    writer->failure = errno ? errno : EIO;
  g_string_truncate(line, kept);
}

static void add_variable_headings(Writer *writer, const char *name) {
  const HaSweepCsv *csv = writer->csv;
  HaVariable variable = {0};
  ha_graph_find_variable(csv->graph, name, &variable);
  if (csv->table == HA_SWEEP_CURVES)
    add_heading(writer, name, NULL, variable.unit);
  for (guint i = 0; csv->table == HA_SWEEP_MEASURES && i < writer->sweep->n_metrics; i++) {
    HaMetric metric = writer->sweep->metrics[i];
    add_heading(writer, name, ha_metric_name(metric),
                metric == HA_METRIC_SETTLING ? "s" : variable.unit);
  }
  for (guint i = 0; csv->table == HA_SWEEP_BANDS && i < csv->n_percents; i++) {
    char detail[1 + HA_NUMBER_SIZE] = "p";
    ha_number_format(detail + 1, csv->percents[i]);
    add_heading(writer, name, detail, variable.unit);
  }
}

static void put_header(Writer *writer) {
  HaSweepTable table = writer->csv->table;
  if (table != HA_SWEEP_BANDS) {
    add_text(writer, "case");
    for (guint i = 0; i < writer->knobs->len; i++) {
      const HaKnob *knob = writer->knobs->pdata[i];
      add_heading(writer, knob->name, NULL, knob->si_unit);
    }
  }
  if (table != HA_SWEEP_MEASURES)
    add_heading(writer, "time", NULL, "s");
  for (guint i = 0; i < writer->n_names; i++)
    add_variable_headings(writer, writer->names[i]);
  add_text(writer, table == HA_SWEEP_BANDS ? "cases" : "status");
  if (table == HA_SWEEP_MEASURES)
    add_text(writer, "message");
  end_line(writer, 0);
}

static void begin_case(Writer *writer, const HaCase *it) {
  add_count(writer, it->index + 1);
  for (guint i = 0; i < writer->knobs->len; i++)
    if (it->values[i].text)
      add_text(writer, it->values[i].text);
    else
      add_numbers(writer, &it->values[i].number, 1);
}

static const char *status_of(const HaCase *it) {
  return it->failed ? "failed" : it->message ? "warning" : "ok";
}

static void put_measures(Writer *writer, const HaCase *it) {
  begin_case(writer, it);
  add_numbers(writer, it->measures, (gsize)writer->n_names * writer->sweep->n_metrics);
  add_text(writer, status_of(it));
  add_text(writer, it->message ? it->message : "");
  end_line(writer, 0);
}

/* A case that never started still gets a row, with no numbers. */
static void put_curves(Writer *writer, const HaCase *it) {
  begin_case(writer, it);
  gsize head = writer->line->len, width = writer->n_names + 1;
  for (gsize at = 0; at < MAX(it->rows->len, 1); at += width) {
    for (gsize i = 0; i < width; i++)
      add_numbers(writer, it->rows->len ? &g_array_index(it->rows, double, at + i) : &(double){NAN},
                  1);
    add_text(writer, status_of(it));
    end_line(writer, head);
  }
  g_string_truncate(writer->line, 0);
}

static void put_bands(Writer *writer) {
  gsize n_times = 0;
  const double *times = ha_bands_times(writer->bands, &n_times);
  for (gsize time = 0; time < n_times && !writer->failure; time++) {
    add_numbers(writer, &times[time], 1);
    for (guint i = 0; i < writer->n_names; i++)
      for (guint k = 0; k < writer->csv->n_percents; k++)
        add_numbers(
            writer,
            &(double){ha_bands_percentile(writer->bands, i, time, writer->csv->percents[k])}, 1);
    add_count(writer, ha_bands_n_cases(writer->bands, time));
    end_line(writer, 0);
  }
}

static bool take_case(const HaCase *it, gpointer data) {
  Writer *writer = data;
  if (writer->bands)
    ha_bands_add(writer->bands, it);
  else if (writer->csv->table == HA_SWEEP_CURVES)
    put_curves(writer, it);
  else
    put_measures(writer, it);
  return !writer->failure && (!writer->sweep->take || writer->sweep->take(it, writer->sweep->data));
}

bool ha_sweep_write_csv(const HaSweep *sweep, const HaSweepCsv *csv, FILE *stream,
                        GCancellable *cancellable, GError **error) {
  g_autoptr(GString) line = g_string_new(NULL);
  g_autoptr(HaBands) bands = NULL;
  const char *const *names = ha_rig_names(sweep->rig);
  Writer writer = {
      sweep,  csv,         ha_rig_knobs(sweep->rig), names, g_strv_length((char **)names),
      stream, .line = line};
  HaSweep own = *sweep;
  own.take = take_case;
  own.data = &writer;
  own.even_rows = csv->table == HA_SWEEP_CURVES;
  own.n_metrics = csv->table == HA_SWEEP_MEASURES ? sweep->n_metrics : 0;
  if (csv->table == HA_SWEEP_BANDS) {
    const HaSettings *settings = &csv->settings;
    writer.bands = bands = ha_bands_new(sweep->count, writer.n_names, settings->start,
                                        settings->stop, settings->points);
    writer.failure = bands ? 0 : ENOMEM;
    own.times = bands ? ha_bands_times(bands, &own.n_times) : NULL;
  }
  if (!csv->headless)
    put_header(&writer);
  bool whole = !writer.failure && ha_sweep_run(&own, cancellable);
  if (whole && bands)
    put_bands(&writer);
  if (!writer.failure && fflush(stream) != 0)
    writer.failure = errno;
  if (writer.failure)
    g_set_error_literal(error, G_IO_ERROR, g_io_error_from_errno(writer.failure),
                        g_strerror(writer.failure));
  else if (!whole)
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _("The sweep was stopped."));
  return whole && !writer.failure;
}
