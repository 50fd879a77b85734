/* The options that the subcommands which simulate have in common. Each reader reports its fault. */
#pragma once

#include "cli/command.h"
#include "derive/study.h"
#include "exchange/csv.h"
#include "run/rig.h"

/* An option that keeps its value as text. */
GOptionEntry ha_text_option(const char *name, char **text, const char *value, const char *help);
/* The same for one that may be repeated. */
GOptionEntry ha_list_option(const char *name, GStrv *list, const char *value, const char *help);
/* Leaves the value alone if `text` is NULL. */
bool ha_read_count(const char *flag, const char *text, gint64 least, gint64 *count);

/* As given, or NULL. */
typedef struct {
  char *points, *start, *stop, *method, *controller, *step, *min_step, *max_step, *rtol, *atol;
  char *initial, *coupling, *loops;
} HaSettingFlags;

/* All but --points, --start, --stop and --initial. */
#define HA_SOLVER_OPTIONS(flags)                                                                   \
  ha_text_option("method", &(flags)->method, N_("NAME"), N_("The method of integration")),         \
      ha_text_option("rtol", &(flags)->rtol, "X", N_("The relative tolerance")),                   \
      ha_text_option("atol", &(flags)->atol, "X", N_("The absolute tolerance, or auto")),          \
      ha_text_option("step", &(flags)->step, "H", N_("Run at this fixed step")),                   \
      ha_text_option("min-step", &(flags)->min_step, "H",                                          \
                     N_("The shortest step of an adaptive method")),                               \
      ha_text_option("max-step", &(flags)->max_step, "H",                                          \
                     N_("The longest step of an adaptive method")),                                \
      ha_text_option("controller", &(flags)->controller, N_("NAME"),                               \
                     N_("The step controller: i, pi, pid or gustafsson")),                         \
      ha_text_option("coupling", &(flags)->coupling, N_("NAME"),                                   \
                     N_("How FMUs exchange values: gauss-seidel or jacobi")),                      \
      ha_text_option("loops", &(flags)->loops, N_("NAME"),                                         \
                     N_("What becomes of a loop through FMUs: iterate or delay"))
#define HA_SPAN_OPTIONS(flags)                                                                     \
  ha_text_option("start", &(flags)->start, "T", N_("The start time, in seconds")),                 \
      ha_text_option("stop", &(flags)->stop, "T", N_("The stop time, in seconds")),                \
      ha_text_option("initial", &(flags)->initial, N_("NAME"),                                     \
                     N_("Start from the given values, or from the steady state: given or steady"))

/* False for what is wrong with them whatever the model says. */
bool ha_setting_flags_check(const HaSettingFlags *flags);
/* Once they are checked: changes those of the settings that were given. */
void ha_setting_flags_override(const HaSettingFlags *flags, HaSettings *settings);
/* The same, but false if that spoils settings that were sound. */
bool ha_setting_flags_apply(const HaSettingFlags *flags, HaSettings *settings);
/* Overrides the settings of each case. It borrows the flags. */
HaAdjuster ha_setting_flags_adjuster(const HaSettingFlags *flags);
void ha_setting_flags_clear(HaSettingFlags *flags);

typedef struct {
  char *separator, *decimal;
  gboolean units;
} HaStyleFlags;

#define HA_STYLE_OPTIONS(flags)                                                                    \
  {"units", 0, 0, G_OPTION_ARG_NONE, &(flags)->units, N_("Put units in the header"), NULL},        \
      ha_text_option("separator", &(flags)->separator, N_("NAME"),                                 \
                     N_("Between columns: comma, semicolon or tab")),                              \
      ha_text_option("decimal", &(flags)->decimal, N_("NAME"),                                     \
                     N_("The decimal mark: point, or comma (with semicolons)"))

bool ha_style_flags_read(const HaStyleFlags *flags, HaCsvStyle *style);
void ha_style_flags_clear(HaStyleFlags *flags);

/* From a repeatable option that takes names with commas between them. NULL if one is empty. */
GStrv ha_read_list(const char *flag, char **given);
/* From --vars; if that is NULL, the default ones. NULL if one is unknown. */
GStrv ha_read_variables(char **given, const HaStudy *study);
