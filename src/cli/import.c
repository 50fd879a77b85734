/* halfarrow-cli import */
#include "base/i18n.h"
#include "cli/command.h"
#include "cli/output.h"
#include "exchange/modelica.h"
#include "exchange/sources.h"

static void teach(GString *help) {
  g_string_append(help, _("MODEL is a Modelica file with one flat model of equations.\n\n"));
  g_string_append(help, _("Examples:\n"));
  g_string_append(help, "  halfarrow-cli import SpringDamper.mo -o spring.bgraph\n");
}

static HaExit write_text(const char *output, const char *text) {
  if (!output)
    return ha_print(text);
  g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
  g_autoptr(GError) error = NULL;
  return ha_output_write_whole(output, bytes, &error) ? HA_EXIT_DONE
                                                      : ha_fail_to_write(output, error);
}

static HaExit run(char **arguments) {
  g_autofree char *output = NULL;
  const GOptionEntry options[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
       N_("The model file to write, in place of standard output"), N_("FILE")},
      G_OPTION_ENTRY_NULL,
  };
  HaExit status = HA_EXIT_DONE;
  g_autofree char *path = ha_command_parse(&ha_import_command, arguments, options, &status);
  if (!path)
    return status;
  if (output && (ha_is_modelica_path(output) || ha_is_same_file(output, path)))
    return ha_fail(HA_EXIT_BAD_CALL,
                   _("“%s” is a Modelica file. Give -o a name that ends in .bgraph."), output);
  g_autoptr(HaDiagnostics) notes = ha_diagnostics_new();
  g_autofree char *text = ha_import_modelica(path, notes);
  ha_report(notes, path);
  return text ? write_text(output, text) : HA_EXIT_BAD_MODEL;
}

const HaCommand ha_import_command = {
    .name = "import",
    .summary = N_("Turn a flat Modelica model into a model file"),
    .teach = teach,
    .run = run,
};
