#include "cli/flags.h"

#include "base/i18n.h"
#include "base/number.h"
#include "run/run.h"

#include <math.h>

/* Beyond this, a double no longer counts in ones. */
static const double LARGEST_COUNT = 0x1p53;

GOptionEntry ha_text_option(const char *name, char **text, const char *value, const char *help) {
  return (GOptionEntry){name, 0, 0, G_OPTION_ARG_FILENAME, text, help, value};
}

GOptionEntry ha_list_option(const char *name, GStrv *list, const char *value, const char *help) {
  return (GOptionEntry){name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, list, help, value};
}

/* Settings. Each reader leaves the value alone if the flag was not given. */

static bool refuse(const char *flag, const char *text, const char *wanted) {
  ha_fail(HA_EXIT_BAD_CALL, _("%s takes %s, not “%s”.%s"), flag, wanted, text,
          strchr(text, ',') ? _(" Write a decimal point, not a decimal comma.") : "");
  return false;
}

static bool read_time(const char *flag, const char *text, double *value) {
  return !text || ha_number_parse(text, value) || refuse(flag, text, _("a number"));
}

static bool read_size(const char *flag, const char *text, double *value) {
  return !text || (ha_number_parse(text, value) && *value > 0) ||
         refuse(flag, text, _("a positive number"));
}

bool ha_read_count(const char *flag, const char *text, gint64 least, gint64 *count) {
  double value = 0;
  if (!text)
    return true;
  if (ha_number_parse(text, &value) && value >= (double)least && value <= LARGEST_COUNT &&
      value == floor(value)) {
    *count = (gint64)value;
    return true;
  }
  g_autofree char *wanted = g_strdup_printf(_("a whole number from %d up"), (int)least);
  return refuse(flag, text, wanted);
}

static bool read_either(const char *flag, const char *text, const char *usual, const char *other,
                        bool *is_other) {
  if (!text)
    return true;
  *is_other = g_str_equal(text, other);
  g_autofree char *wanted = g_strdup_printf(_("“%s” or “%s”"), usual, other);
  return *is_other || g_str_equal(text, usual) || refuse(flag, text, wanted);
}

static bool read_settings(const HaSettingFlags *flags, HaSettings *settings) {
  bool atol_is_auto = g_strcmp0(flags->atol, "auto") == 0;
  if (atol_is_auto)
    settings->atol = 0;
  if (flags->method)
    settings->method = g_intern_string(flags->method);
  if (flags->controller)
    settings->controller = g_intern_string(flags->controller);
  return ha_read_count("--points", flags->points, 0, &settings->points) &&
         read_either("--initial", flags->initial, "given", "steady", &settings->steady) &&
         read_either("--coupling", flags->coupling, "gauss-seidel", "jacobi", &settings->jacobi) &&
         read_either("--loops", flags->loops, "iterate", "delay", &settings->delays_loops) &&
         read_time("--start", flags->start, &settings->start) &&
         read_time("--stop", flags->stop, &settings->stop) &&
         read_size("--rtol", flags->rtol, &settings->rtol) &&
         (atol_is_auto || read_size("--atol", flags->atol, &settings->atol)) &&
         read_size("--step", flags->step, &settings->step) &&
         read_size("--min-step", flags->min_step, &settings->min_step) &&
         read_size("--max-step", flags->max_step, &settings->max_step);
}

static bool are_sound(const HaSettings *settings, bool blame_call) {
  HaIntegratorOptions options;
  g_autoptr(HaDiagnostics) faults = ha_diagnostics_new();
  bool sound = ha_run_options(settings, &options, faults);
  for (guint i = 0; blame_call && !sound && i < faults->len; i++)
    ha_fail(HA_EXIT_BAD_CALL, "%s", ((const HaDiagnostic *)faults->pdata[i])->message);
  return sound;
}

bool ha_setting_flags_check(const HaSettingFlags *flags) {
  HaSettings alone = {.rtol = 0.5};
  if (!read_settings(flags, &alone))
    return false;
  if (!flags->start || !flags->stop) {
    alone.start = 0;
    alone.stop = G_MINDOUBLE;
  }
  return are_sound(&alone, true);
}

void ha_setting_flags_override(const HaSettingFlags *flags, HaSettings *settings) {
  read_settings(flags, settings);
}

bool ha_setting_flags_apply(const HaSettingFlags *flags, HaSettings *settings) {
  bool were_sound = are_sound(settings, false);
  ha_setting_flags_override(flags, settings);
  return !were_sound || are_sound(settings, true);
}

static void adjust(HaSettings *settings, gconstpointer flags) {
  read_settings(flags, settings);
}

HaAdjuster ha_setting_flags_adjuster(const HaSettingFlags *flags) {
  return (HaAdjuster){adjust, flags};
}

void ha_setting_flags_clear(HaSettingFlags *flags) {
  char *texts[] = {flags->points,     flags->start, flags->stop,     flags->method,
                   flags->controller, flags->step,  flags->min_step, flags->max_step,
                   flags->rtol,       flags->atol,  flags->initial,  flags->coupling,
                   flags->loops};
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
    g_free(texts[i]);
}

/* A mark is given by its name or as itself. `marks` has a character for each name. */
static bool read_mark(const char *flag, const char *text, const char *const *names,
                      const char *marks, char *mark) {
  for (guint i = 0; text && names[i]; i++)
    if (g_str_equal(text, names[i]) || (text[0] == marks[i] && !text[1])) {
      *mark = marks[i];
      return true;
    }
  if (text) {
    g_autofree char *all = g_strjoinv(", ", (char **)names);
    ha_fail(HA_EXIT_BAD_CALL, _("%s takes one of %s; not “%s”."), flag, all, text);
  }
  return !text;
}

bool ha_style_flags_read(const HaStyleFlags *flags, HaCsvStyle *style) {
  *style = HA_CSV_PLAIN;
  style->units = flags->units;
  if (!read_mark("--decimal", flags->decimal, (const char *[]){"point", "comma", NULL}, ".,",
                 &style->decimal_mark))
    return false;
  if (style->decimal_mark == style->separator)
    style->separator = ';';
  if (!read_mark("--separator", flags->separator,
                 (const char *[]){"comma", "semicolon", "tab", NULL}, ",;\t", &style->separator))
    return false;
  if (style->decimal_mark == style->separator)
    ha_fail(HA_EXIT_BAD_CALL, _("A comma cannot be both the decimal mark and the separator. Use "
                                "“--separator semicolon”."));
  return style->decimal_mark != style->separator;
}

void ha_style_flags_clear(HaStyleFlags *flags) {
  g_free(flags->separator);
  g_free(flags->decimal);
}

GStrv ha_read_list(const char *flag, char **given) {
  g_autofree char *joined = g_strjoinv(",", given);
  g_autofree char *all = g_utf8_make_valid(joined, -1);
  g_auto(GStrv) names = g_strsplit(all, ",", -1);
  if (!names[0]) {
    refuse(flag, "", _("names with commas between them"));
    return NULL;
  }
  for (char **name = names; *name; name++)
    if (!*g_strstrip(*name)) {
      ha_fail(HA_EXIT_BAD_CALL, _("%s has an empty name in “%s”."), flag, all);
      return NULL;
    }
  return g_steal_pointer(&names);
}

GStrv ha_read_variables(char **given, const HaStudy *study) {
  if (!given)
    return ha_run_default_names(study);
  g_auto(GStrv) names = ha_read_list("--vars", given);
  bool known = true;
  for (guint i = 0; names && names[i]; i++) {
    if (ha_graph_find_variable(study->graph, names[i], &(HaVariable){0}))
      continue;
    g_autofree char *why = ha_graph_explain_unknown(study->graph, names[i]);
    ha_fail(HA_EXIT_BAD_CALL, "--vars: %s", why);
    known = false;
  }
  return known ? g_steal_pointer(&names) : NULL;
}
