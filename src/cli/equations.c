/* halfarrow-cli equations */
#include "base/i18n.h"
#include "cli/model.h"
#include "cli/output.h"
#include "draw/formula-tex.h"

#include <string.h>

typedef enum { FORMAT_TEXT, FORMAT_LATEX, FORMAT_DOCUMENT } Format;

static const char *const VARIABLES[] = {"pq", "ef", NULL};
static const char *const FORMATS[] = {
    [FORMAT_TEXT] = "text", [FORMAT_LATEX] = "latex", [FORMAT_DOCUMENT] = "latex-document", NULL};

typedef struct {
  char *model, *output, *depth, *target, *variables, *inputs, *outputs, *format;
  GStrv changes;
} Call;

static void clear_call(Call *call) {
  char *texts[] = {call->model,     call->output, call->depth,   call->target,
                   call->variables, call->inputs, call->outputs, call->format};
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
    g_free(texts[i]);
  g_strfreev(call->changes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Call, clear_call)

static void teach(GString *help) {
  g_string_append(help, _("Depths:\n"
                          "  laws      Each element’s and junction’s, by bond number\n"
                          "  steps     The substitutions that lead to one derivative\n"
                          "  states    The state equations\n"
                          "  matrices  A, B, C and D of a linear model\n"
                          "\n"));
  g_string_append(help, _("Examples:\n"));
  g_string_append(help, "  halfarrow-cli equations cart.bgraph --variables ef\n"
                        "  halfarrow-cli equations cart.bgraph --of mass.p\n"
                        "  halfarrow-cli equations cart.bgraph --depth matrices --format latex\n");
}

/* Leaves `choice` alone if the option was not given. */
static bool choose(const char *option, const char *word, const char *const *words, guint *choice) {
  for (guint i = 0; word && words[i]; i++)
    if (g_str_equal(word, words[i])) {
      *choice = i;
      return true;
    }
  g_autofree char *list = g_strjoinv(", ", (char **)words);
  if (word)
    ha_fail(HA_EXIT_BAD_CALL, _("%s takes one of %s, and not “%s”."), option, list, word);
  return !word;
}

static bool suits(const char *option, bool given, bool fits, const char *depths) {
  if (given && !fits)
    ha_fail(HA_EXIT_BAD_CALL, _("%s goes only with “--depth %s”."), option, depths);
  return !given || fits;
}

/* An option that belongs to one depth chooses it. */
static bool read_wish(const Call *call, HaWorksheetWish *wish, guint *format) {
  bool has_ports = call->inputs || call->outputs;
  guint depth = call->target ? HA_DEPTH_STEPS : has_ports ? HA_DEPTH_MATRICES : HA_DEPTH_STATES;
  guint variables = 0;
  if (!choose("--depth", call->depth, ha_depth_names, &depth) ||
      !choose("--variables", call->variables, VARIABLES, &variables) ||
      !choose("--format", call->format, FORMATS, format))
    return false;
  *wish = (HaWorksheetWish){.depth = depth, .target = call->target, .efforts_and_flows = variables};
  return suits("--of", call->target, depth == HA_DEPTH_STEPS, "steps") &&
         suits(call->inputs ? "--inputs" : "--outputs", has_ports, depth == HA_DEPTH_MATRICES,
               "matrices") &&
         suits("--variables ef", variables, depth >= HA_DEPTH_STATES, "states|matrices");
}

static GStrv split_names(const char *list) {
  g_autofree char *valid = list ? g_utf8_make_valid(list, -1) : NULL;
  GStrv names = list ? g_strsplit(valid, ",", -1) : NULL;
  for (guint i = 0; names && names[i]; i++)
    g_strstrip(names[i]);
  return names;
}

static HaExit print(const Call *call, const HaWorksheet *sheet, Format format) {
  for (guint i = 0; sheet->refused && i < sheet->lines->len; i++) {
    if (i == 0)
      ha_fail(HA_EXIT_BAD_MODEL, "%s", ha_worksheet_line(sheet, i)->text);
    else
      ha_note("%s", ha_worksheet_line(sheet, i)->text);
  }
  if (sheet->refused)
    return HA_EXIT_BAD_MODEL;
  g_autofree char *text = format == FORMAT_TEXT
                              ? ha_worksheet_to_text(sheet)
                              : ha_worksheet_to_tex(sheet, format == FORMAT_DOCUMENT);
  if (!call->output)
    return ha_print(text);
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
  return ha_output_write_whole(call->output, bytes, &error) ? HA_EXIT_DONE
                                                            : ha_fail_to_write(call->output, error);
}

static HaExit write_equations(const Call *call, HaWorksheetWish wish, Format format) {
  g_auto(HaModel) model = {0};
  HaExit status = ha_model_open(&model, call->model, call->changes);
  if (status == HA_EXIT_DONE)
    status = ha_model_check_output(&model, call->output);
  if (status != HA_EXIT_DONE)
    return status;
  g_auto(GStrv) inputs = split_names(call->inputs);
  g_auto(GStrv) outputs = split_names(call->outputs);
  g_autofree char *target = wish.target ? g_utf8_make_valid(wish.target, -1) : NULL;
  wish.document = model.document;
  wish.target = target;
  wish.inputs = (const char *const *)inputs;
  wish.outputs = (const char *const *)outputs;
  g_autoptr(GError) error = NULL;
  g_autoptr(HaWorksheet) sheet = ha_worksheet_new(model.study, &wish, &error);
  return sheet ? print(call, sheet, format) : ha_fail(HA_EXIT_BAD_CALL, "%s", error->message);
}

static HaExit run(char **arguments) {
  g_auto(Call) call = {0};
  const GOptionEntry options[] = {
      {"depth", 0, 0, G_OPTION_ARG_FILENAME, &call.depth,
       N_("laws, steps, states (the default) or matrices"), N_("NAME")},
      {"of", 0, 0, G_OPTION_ARG_FILENAME, &call.target,
       N_("Show the steps to this state’s derivative, or to this variable"), N_("NAME")},
      {"variables", 0, 0, G_OPTION_ARG_FILENAME, &call.variables,
       N_("The states: pq (the default), or ef for efforts and flows"), N_("KIND")},
      {"inputs", 0, 0, G_OPTION_ARG_FILENAME, &call.inputs,
       N_("Of the matrices; else the “input”s, else the sources"), "u,v"},
      {"outputs", 0, 0, G_OPTION_ARG_FILENAME, &call.outputs,
       N_("Of the matrices; else the “output”s, else what is plotted, else the states"), "a,b"},
      {"format", 0, 0, G_OPTION_ARG_FILENAME, &call.format,
       N_("text (the default), latex or latex-document"), N_("NAME")},
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &call.output,
       N_("Write to this file, and not to standard output"), N_("FILE")},
      ha_model_set_option(&call.changes),
      G_OPTION_ENTRY_NULL,
  };
  HaExit status = HA_EXIT_DONE;
  call.model = ha_command_parse(&ha_equations_command, arguments, options, &status);
  if (!call.model)
    return status;
  HaWorksheetWish wish;
  guint format = FORMAT_TEXT;
  return read_wish(&call, &wish, &format) ? write_equations(&call, wish, format) : HA_EXIT_BAD_CALL;
}

const HaCommand ha_equations_command = {
    .name = "equations",
    .summary = N_("Write a model’s laws, derivation, state equations or matrices"),
    .teach = teach,
    .run = run,
};
