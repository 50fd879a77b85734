#include "cli/command.h"

#include "base/i18n.h"
#include "run/trust.h"

#include <errno.h>
#include <gio/gio.h>
#include <stdio.h>

HaExit ha_fail(HaExit status, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  fprintf(stderr, "%s: error: %s\n", g_get_prgname(), message);
  return status;
}

void ha_note(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  fprintf(stderr, "%s: note: %s\n", g_get_prgname(), message);
}

HaExit ha_fail_to_write(const char *path, const GError *error) {
  if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE))
    return HA_EXIT_DONE;
  if (!path)
    return ha_fail(HA_EXIT_BAD_MODEL, _("The output cannot be written: %s"), error->message);
  return ha_fail(HA_EXIT_BAD_MODEL, _("“%s” cannot be written: %s"), path, error->message);
}

HaExit ha_print(const char *text) {
  if (fputs(text, stdout) != EOF && fflush(stdout) == 0)
    return HA_EXIT_DONE;
  int code = errno;
  g_autoptr(GError) error =
      g_error_new_literal(G_IO_ERROR, g_io_error_from_errno(code), g_strerror(code));
  return ha_fail_to_write(NULL, error);
}

void ha_report(const HaDiagnostics *diagnostics, const char *path) {
  for (guint i = 0; i < diagnostics->len; i++) {
    g_autofree char *line = ha_diagnostic_format(diagnostics->pdata[i], path);
    fprintf(stderr, "%s\n", line);
  }
}

void ha_command_teach_exit_codes(GString *help) {
  g_string_append(help, _("Exit status:\n"
                          "  0  Done\n"
                          "  1  The model or a file is at fault\n"
                          "  2  The call is at fault\n"
                          "  3  The solver gave up; the rows so far are kept\n"));
}

static HaExit print_help(const HaCommand *command, GOptionContext *context) {
  g_autofree char *options = g_option_context_get_help(context, TRUE, NULL);
  g_autoptr(GString) help = g_string_new(NULL);
  g_string_printf(help, _("Usage: %s %s MODEL [OPTION…]\n"), g_get_prgname(), command->name);
  /* GLib's own usage line has no place for a subcommand. */
  g_string_append(help, strstr(options, "\n\n") + 1);
  command->teach(help);
  ha_command_teach_exit_codes(g_string_append_c(help, '\n'));
  return ha_print(help->str);
}

static HaExit refuse(const HaCommand *command, const char *why) {
  return ha_fail(HA_EXIT_BAD_CALL, _("%s. See “%s %s --help”."), why, g_get_prgname(),
                 command->name);
}

static gboolean allow_fmus(const char *name, const char *value, gpointer data, GError **error) {
  ha_trust_all();
  return TRUE;
}

char *ha_command_parse(const HaCommand *command, char **arguments, const GOptionEntry *options,
                       HaExit *status) {
  gboolean wants_help = FALSE;
  g_auto(GStrv) paths = NULL;
  const GOptionEntry common[] = {
      {"allow-fmus", 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, allow_fmus,
       N_("Run the model’s FMUs, which are programs that you must trust"), NULL},
      {"help", 'h', 0, G_OPTION_ARG_NONE, &wants_help, N_("Show this help"), NULL},
      {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &paths, NULL, NULL},
      G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GOptionContext) context = g_option_context_new(NULL);
  g_option_context_set_help_enabled(context, FALSE);
  g_option_context_set_summary(context, _(command->summary));
  g_option_context_add_main_entries(context, options, GETTEXT_PACKAGE);
  g_option_context_add_main_entries(context, common, GETTEXT_PACKAGE);

  g_auto(GStrv) rest = g_strdupv(arguments);
  g_autoptr(GError) error = NULL;
  if (!g_option_context_parse_strv(context, &rest, &error))
    *status = refuse(command, error->message);
  else if (wants_help)
    *status = print_help(command, context);
  else if (!paths)
    *status = refuse(command, _("A model file is needed"));
  else if (paths[1])
    *status = ha_fail(HA_EXIT_BAD_CALL, _("Only one model can be given, but “%s” follows “%s”."),
                      paths[1], paths[0]);
  else
    return g_strdup(paths[0]);
  return NULL;
}
