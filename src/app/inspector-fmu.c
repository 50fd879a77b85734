/* The page of an FMU block. What the FMU offers is known from the latest study, so the file is
 * never read here. */
#include "app/inspector-private.h"
#include "base/number.h"
#include "model/fmu-block.h"
#include "run/trust.h"

#include <math.h>

enum { SHOWN_DIGITS = 6 };

static const HaFmuBlock *find_block(const HaInspector *self, HaId id) {
  const HaStudy *study = ha_session_get_study(self->session);
  guint count = 0;
  const HaFmuBlock *blocks = study ? ha_graph_fmus(study->graph, &count) : NULL;
  for (guint i = 0; i < count; i++)
    if (blocks[i].origin.id == id)
      return &blocks[i];
  return NULL;
}

static char *describe_value(double value, const char *unit) {
  char text[HA_NUMBER_SIZE];
  ha_number_round(text, value, SHOWN_DIGITS);
  return unit ? g_strdup_printf("%s [%s]", text, unit) : g_strdup(text);
}

static HaInspectorField *add_option(HaInspector *self, HaId id, const char *key, const char *title,
                                    const char *placeholder) {
  g_autofree char *prefix = g_strconcat(key, " =", NULL);
  return ha_form_field(self->form, (HaSlot){.kind = HA_SLOT_OPTION, .id = id, .key = key},
                       (HaFieldLabels){title, prefix, placeholder});
}

static void plot_output(HaInspector *self, const HaFormCommand *command, guint choice) {
  const HaFmuBlock *block = find_block(self, command->id);
  if (!block || command->number >= block->file->n_ports)
    return;
  g_autofree char *text =
      g_strdup_printf("plot %s.%s", block->origin.path, block->file->ports[command->number].name);
  if (ha_edit_add_statement(self->document, HA_NO_ID, text, NULL))
    ha_session_edited(self->session);
}

static void add_port(HaInspector *self, const HaStatement *statement, const HaFmuFile *file,
                     const HaFmuPort *port) {
  if (port->kind == HA_PORT_OUTPUT) {
    g_autofree char *path = g_strjoin(".", statement->name, port->name, NULL);
    g_autofree char *title =
        port->unit ? g_strdup_printf("%s [%s]", path, port->unit) : g_strdup(path);
    ha_form_link(self->form, title, port->description, "halfarrow-plots-symbolic",
                 (HaFormCommand){plot_output, statement->id, port - file->ports});
    return;
  }
  g_autofree char *start = isnan(port->start) ? NULL : describe_value(port->start, port->unit);
  HaInspectorField *field = add_option(self, statement->id, port->name, port->description, start);
  if (!self->main_field)
    self->main_field = field;
}

/* One that is set always shows, however many there are. */
static void add_ports(HaInspector *self, const HaStatement *statement, const HaFmuFile *file,
                      HaFmuPortKind kind, const char *title, const char *hint) {
  guint count = 0, hidden = 0;
  for (const HaFmuPort *port = file->ports; port < file->ports + file->n_ports; port++) {
    if (port->kind != kind)
      continue;
    if (count++ == 0)
      ha_form_titled_group(self->form, title, NULL, (HaFormCommand){0});
    if (count <= self->rows_a_list || ha_statement_argument(statement, port->name))
      add_port(self, statement, file, port);
    else
      hidden++;
  }
  g_autofree char *more =
      g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u more", "%u more", hidden), hidden);
  if (hidden > 0)
    ha_form_link(self->form, _("Show More"), more, "go-down-symbolic",
                 (HaFormCommand){.run = ha_inspector_show_more});
  if (count > 0 && hint)
    ha_form_hint(self->form, hint);
}

static void choose_setting(HaInspector *self, const HaFormCommand *command, guint choice) {
  static const char *const SETTINGS[][2] = {{"coupling", "jacobi"}, {"loops", "delay"}};
  const char *const *setting = SETTINGS[command->number];
  g_autoptr(GError) error = NULL;
  if (ha_edit_set_setting(self->document, setting[0], choice ? setting[1] : NULL, &error))
    ha_session_edited(self->session);
  else
    ha_session_say(self->session, error->message);
}

static bool has_setting(const HaInspector *self, const char *key, const char *word) {
  const HaStatement *simulate =
      ha_document_find_kind(self->document, HA_NO_ID, HA_STATEMENT_SIMULATE);
  const HaArgument *argument = simulate ? ha_statement_argument(simulate, key) : NULL;
  return argument && strstr(argument->text, word);
}

static void add_exchange(HaInspector *self, const HaFmuBlock *block) {
  g_autofree char *step = block->file->step > 0 ? describe_value(block->file->step, "s") : NULL;
  ha_form_titled_group(self->form, _("Exchange"), NULL, (HaFormCommand){0});
  add_option(self, block->origin.id, HA_FMU_STEP, _("Communication step"),
             step ? step : _("a thousandth of the run"));
  ha_form_choice(
      self->form, _("Scheme"), NULL, (const char *[]){_("Gauss–Seidel"), _("Jacobi"), NULL},
      has_setting(self, "coupling", "jacobi"), (HaFormCommand){choose_setting, HA_NO_ID, 0});
  ha_form_choice(self->form, _("Loops"), NULL, (const char *[]){_("Iterate"), _("Delay"), NULL},
                 has_setting(self, "loops", "delay"), (HaFormCommand){choose_setting, HA_NO_ID, 1});
  ha_form_hint(self->form, _("Values are held between exchanges, so shorten the step until the "
                             "curves stop changing. The two choices are for the whole model."));
}

static void withdraw(HaInspector *self, const HaFormCommand *command, guint choice) {
  const HaFmuBlock *block = find_block(self, command->id);
  g_autoptr(GError) error = NULL;
  if (block && !ha_trust_set(block->file, false, &error))
    ha_session_say(self->session, error->message);
  ha_session_study_again(self->session);
}

static void describe_block(HaInspector *self, const HaStatement *statement,
                           const HaFmuBlock *block) {
  const HaFmuFile *file = block->file;
  if (file->title)
    ha_form_hint(self->form, file->title);
  add_ports(self, statement, file, HA_PORT_INPUT, _("Inputs"),
            _("Any formula, as for a signal. An empty entry leaves the FMU its own value."));
  add_ports(self, statement, file, HA_PORT_OUTPUT, _("Outputs"),
            _("Use one in any formula, or click to plot it."));
  add_exchange(self, block);
  add_ports(self, statement, file, HA_PORT_PARAMETER, _("Parameters"), NULL);
  ha_form_group(self->form, "trust");
  if (ha_trust_allows(file))
    ha_form_link(self->form, _("Stop Allowing It to Run"), NULL, "action-unavailable-symbolic",
                 (HaFormCommand){withdraw, statement->id, 0});
}

void ha_inspector_describe_fmu(HaInspector *self, const HaStatement *statement) {
  const HaFmuBlock *block = find_block(self, statement->id);
  g_autofree char *version = block ? g_strdup_printf("FMI %d.0", block->file->version) : NULL;
  g_autofree char *origin = block ? g_strjoin(" · ", version, block->file->tool, NULL) : NULL;
  ha_inspector_set_heading(self, _("FMU"), origin);
  ha_inspector_describe_identity(self, statement);
  ha_form_group(self->form, "file");
  ha_form_field(self->form, (HaSlot){.kind = HA_SLOT_VALUE, .id = statement->id},
                (HaFieldLabels){.title = _("File")});
  ha_inspector_list_faults(self, statement->id);
  if (block)
    describe_block(self, statement, block);
}
