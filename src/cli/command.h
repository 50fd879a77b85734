/* What the subcommands share: their table, the reading of arguments, and messages. All text is
 * UTF-8, whatever the locale. */
#pragma once

#include "base/diagnostic.h"

typedef enum {
  HA_EXIT_DONE = 0,
  HA_EXIT_BAD_MODEL = 1, /* or a file */
  HA_EXIT_BAD_CALL = 2,
  HA_EXIT_GAVE_UP = 3,
} HaExit;

typedef struct {
  const char *name;
  const char *summary; /* marked with N_() */
  /* Adds what follows the options in its help. */
  void (*teach)(GString *help);
  /* `arguments` starts with the subcommand's name. */
  HaExit (*run)(char **arguments);
} HaCommand;

extern const HaCommand ha_run_command, ha_check_command, ha_equations_command, ha_energy_command,
    ha_linearize_command, ha_export_command, ha_import_command, ha_sweep_command, ha_fit_command,
    ha_realtime_command;

/* Reads the options, and returns the model's path. NULL if the command is already over, with
 * `status` set: its help was asked for, or the call is at fault. Options that take a value should
 * be of the FILENAME kinds, which leave their bytes alone. */
char *ha_command_parse(const HaCommand *command, char **arguments, const GOptionEntry *options,
                       HaExit *status);
void ha_command_teach_exit_codes(GString *help);

/* Writes to standard output, and reports it if that fails. */
HaExit ha_print(const char *text);
/* For a reader that has stopped listening, as `head` does, this is a quiet success. */
HaExit ha_fail_to_write(const char *path, const GError *error);
/* Reports a fault that has no place in the model, and returns `status`. */
HaExit ha_fail(HaExit status, const char *format, ...) G_GNUC_PRINTF(2, 3);
void ha_note(const char *format, ...) G_GNUC_PRINTF(1, 2);
void ha_report(const HaDiagnostics *diagnostics, const char *path);
