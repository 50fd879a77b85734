#include "base/i18n.h"
#include "cli/command.h"

#include <signal.h>
#include <stdio.h>

static const HaCommand *const commands[] = {
    &ha_run_command,       &ha_check_command, &ha_equations_command, &ha_energy_command,
    &ha_linearize_command, &ha_sweep_command, &ha_fit_command,       &ha_realtime_command,
    &ha_export_command,    &ha_import_command};

static char *describe_program(void) {
  GString *help = g_string_new(_("Usage: halfarrow-cli COMMAND MODEL [OPTION…]\n"
                                 "\n"
                                 "Simulates bond graphs, drawn in Halfarrow or written as text.\n"
                                 "\n"
                                 "Commands:\n"));
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
    g_string_append_printf(help, "  %-11s%s\n", commands[i]->name, _(commands[i]->summary));
  g_string_append(help, _("\n"
                          "“halfarrow-cli COMMAND --help” lists a command’s options, and\n"
                          "“halfarrow-cli --version” prints the version.\n"
                          "\n"
                          "A whole model, to save as cart.bgraph:\n"));
  g_string_append(help, "  param m = 2 [kg]\n"
                        "  Se push(10 * step(t - 1))\n"
                        "  1  v\n"
                        "  I  mass(m)\n"
                        "  C  spring(1 / 50)\n"
                        "  R  damper(1.5)\n"
                        "  push -> v -> mass, spring, damper\n"
                        "\n");
  ha_run_command.teach(help);
  ha_command_teach_exit_codes(g_string_append_c(help, '\n'));
  return g_string_free(help, FALSE);
}

static HaExit dispatch(char **arguments) {
  const char *word = arguments[0];
  g_autofree char *help = describe_program();
  if (!word) {
    fputs(help, stderr);
    return HA_EXIT_BAD_CALL;
  }
  if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, word))
    return ha_print(help);
  if (g_str_equal(word, "--version"))
    return ha_print("halfarrow-cli " HA_VERSION "\n");
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
    if (g_str_equal(word, commands[i]->name))
      return commands[i]->run(arguments);
  if (g_str_has_suffix(word, ".bgraph"))
    return ha_fail(HA_EXIT_BAD_CALL, _("A command comes first, as in “halfarrow-cli run %s”."),
                   word);
  return ha_fail(HA_EXIT_BAD_CALL, _("There is no command “%s”. See “halfarrow-cli --help”."),
                 word);
}

int main(int argc, char **argv) {
  ha_use_locale();
  g_set_prgname("halfarrow-cli");
  /* A closed pipe and a file size limit are then ordinary write errors. */
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  return dispatch(argv + MIN(argc, 1));
}
