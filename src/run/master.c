/* Sets a co-simulation up, and words its failures. */
#include "base/i18n.h"
#include "base/number.h"
#include "derive/dependence.h"
#include "run/master-private.h"
#include "run/trust.h"

#include <math.h>

enum { TIME_DIGITS = 6 };
static const double USUAL_STEPS = 1000, MOST_STEPS = 1e9;

static G_GNUC_PRINTF(4, 5) HaDiagnostic *report(HaMaster *self, const HaMember *member,
                                                HaSeverity severity, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  const HaOrigin *origin = &member->block->origin;
  HaDiagnostic *diagnostic =
      ha_diagnostics_add(self->diagnostics, severity, origin->position, "%s", message);
  ha_diagnostic_concern(diagnostic, origin->path, origin->top_id);
  return diagnostic;
}

bool ha_master_blame(HaMaster *master, const HaMember *member, double t) {
  char time[HA_NUMBER_SIZE];
  g_autofree char *why = ha_guest_explain(member->guest);
  /* Translators: ends with a sentence that gives the reason. */
  report(master, member, HA_SEVERITY_ERROR, _("The FMU “%s” stopped at t = %s. %s"),
         member->block->origin.path, ha_number_round(time, t, TIME_DIGITS), why);
  return false;
}

char *ha_master_quote(const GPtrArray *members) {
  g_autofree const char **names = g_new0(const char *, members->len + 1);
  for (guint i = 0; i < members->len; i++)
    names[i] = ((const HaMember *)members->pdata[i])->block->origin.path;
  return ha_quote_names(names, members->len);
}

bool ha_master_blame_loop(HaMaster *master, const GPtrArray *members, const char *message) {
  HaDiagnostic *fault = report(master, members->pdata[0], HA_SEVERITY_ERROR, "%s", message);
  for (guint i = 1; i < members->len; i++) {
    const HaOrigin *origin = &((const HaMember *)members->pdata[i])->block->origin;
    ha_diagnostic_concern(fault, origin->path, origin->top_id);
  }
  return false;
}

bool ha_master_disagree(HaMaster *master, const GPtrArray *members, double t) {
  char time[HA_NUMBER_SIZE];
  g_autofree char *names = ha_master_quote(members);
  g_autofree char *message = g_strdup_printf(
      _("No values were found at t = %s on which the loop through %s agrees with itself. Look for "
        "a "
        "loop gain of 1 or a jump within the loop, or put a lag such as a LowPass in it."),
      ha_number_round(time, t, TIME_DIGITS), names);
  return ha_master_blame_loop(master, members, message);
}

bool ha_master_send(HaMaster *master, const HaMember *member, double t) {
  for (guint i = member->first_wire; i < member->end_wire; i++)
    if (!ha_guest_set(member->guest, master->wires[i].link->port, master->wires[i].value))
      return ha_master_blame(master, member, t);
  return true;
}

bool ha_master_fetch(HaMaster *master, const HaMember *member, guint count, HaChanges *changes,
                     double t) {
  for (guint i = 0; i < count; i++) {
    const HaFmuLink *link = member->read->pdata[i];
    double value = 0;
    if (!ha_guest_get(member->guest, link->port, &value))
      return ha_master_blame(master, member, t);
    ha_changes_set(changes, (int)link->symbol->symbol->index, value);
  }
  return true;
}

static void find_wires(HaMaster *self) {
  GArray *wires = g_array_new(TRUE, TRUE, sizeof(HaWire));
  g_autoptr(GArray) variables = g_array_new(FALSE, FALSE, sizeof(HaVariable));
  for (HaMember *member = self->members; member < self->members + self->n_members; member++) {
    member->first_wire = wires->len;
    for (guint i = 0; i < member->block->n_links; i++) {
      const HaFmuLink *link = &member->block->links[i];
      if (link->port->kind != HA_PORT_INPUT || !link->given)
        continue;
      g_array_append_val(wires, ((HaWire){.member = member, .link = link}));
      g_array_append_val(variables, ((HaVariable){.symbol = link->symbol}));
    }
    member->end_wire = wires->len;
  }
  self->n_wires = wires->len;
  self->wires = (HaWire *)g_array_free(wires, FALSE);
  self->probe = ha_instance_new(self->study->system, self->values,
                                (const HaVariable *)variables->data, variables->len);
  self->probe_frame = ha_changes_new_frame(self->changes, ha_instance_program(self->probe));
}

static void add_read(HaMember *member, const bool *wanted, const bool *unless) {
  for (guint i = 0; i < member->block->n_links; i++) {
    const HaFmuLink *link = &member->block->links[i];
    guint slot = link->symbol->symbol->index;
    if (!link->given && wanted[slot] && !(unless && unless[slot]))
      g_ptr_array_add(member->read, (gpointer)link);
  }
}

static void find_read(HaMaster *self) {
  const HaTape *tape = ha_system_tape(self->study->system);
  g_autofree bool *used = g_new0(bool, tape->n_slots);
  g_autofree bool *shown = g_new0(bool, tape->n_slots);
  ha_tape_mark_loads(tape, used);
  ha_program_mark_loads(ha_instance_program(self->probe), used);
  ha_program_mark_loads(ha_instance_program(self->instance), shown);
  for (HaMember *member = self->members; member < self->members + self->n_members; member++) {
    add_read(member, used, NULL);
    member->n_used = member->read->len;
    add_read(member, shown, used);
  }
}

static bool check_member(HaMaster *self, HaMember *member) {
  const HaFmuBlock *block = member->block;
  const double span = self->settings.stop - self->settings.start;
  member->step = block->step             ? self->values[block->step->symbol->index]
                 : block->file->step > 0 ? block->file->step
                                         : span / USUAL_STEPS;
  g_autofree char *file_name = g_filename_display_basename(block->path);
  if (!ha_trust_allows(block->file))
    ha_diagnostic_offer(
        report(
            self, member, HA_SEVERITY_ERROR,
            _("The FMU “%s” has not been allowed to run. It is a program, and can do anything that "
              "you can. If you trust “%s”, allow it; on the command line, with --allow-fmus."),
            block->origin.path, file_name),
        HA_FIX_ALLOW_FMUS, HA_NO_ID, _("Allow…"), NULL, NULL);
  else if (!(member->step * MOST_STEPS >= span) || !isfinite(member->step))
    report(self, member, HA_SEVERITY_ERROR,
           _("The “step” of “%s” must be a time above zero, and at least a billionth of the run."),
           block->origin.path);
  else
    return true;
  return false;
}

static bool load_member(HaMaster *self, HaMember *member) {
  const HaFmuBlock *block = member->block;
  g_autoptr(GError) error = NULL;
  member->guest = ha_guest_new(block->file, block->origin.path, &error);
  if (!member->guest)
    /* Translators: ends with a sentence that gives the reason. */
    report(self, member, HA_SEVERITY_ERROR, _("The FMU “%s” cannot be started. %s"),
           block->origin.path, error->message);
  return member->guest != NULL;
}

/* No code is loaded until all that can be refused without it has been. */
static bool set_up(HaMaster *self) {
  if (self->settings.steady)
    return !ha_graph_refuse_fmus(self->study->graph, self->diagnostics);
  bool sound = true;
  for (guint i = 0; i < self->n_members; i++)
    sound &= check_member(self, &self->members[i]);
  find_wires(self);
  find_read(self);
  if (!self->probe_frame ||
      !ha_relay_init(&self->relay, ha_instance_problem(self->instance), ha_master_exchange))
    g_error("out of memory");
  self->relay.start = self->settings.start;
  sound = sound && ha_master_form_teams(self);
  for (guint i = 0; sound && i < self->n_members; i++)
    sound = load_member(self, &self->members[i]);
  return sound && ha_master_start(self);
}

static void clear_team(gpointer data) {
  HaTeam *team = data;
  g_ptr_array_unref(team->members);
  g_ptr_array_unref(team->looped);
  ha_agreement_free(team->agreement);
  g_free(team->guess);
}

HaMaster *ha_master_new(HaStudy *study, const HaSettings *settings, const double *values,
                        HaInstance *instance, HaDiagnostics *diagnostics) {
  HaMaster *self = g_new(HaMaster, 1);
  *self = (HaMaster){.study = study,
                     .settings = *settings,
                     .values = values ? values : study->graph->values,
                     .instance = instance,
                     .changes = ha_instance_couple(instance),
                     .diagnostics = diagnostics,
                     .teams = g_array_new(FALSE, FALSE, sizeof(HaTeam))};
  g_array_set_clear_func(self->teams, clear_team);
  const HaFmuBlock *blocks = ha_graph_fmus(study->graph, &self->n_members);
  self->members = g_new(HaMember, self->n_members);
  for (guint i = 0; i < self->n_members; i++)
    self->members[i] = (HaMember){.block = &blocks[i], .read = g_ptr_array_new()};
  if (!set_up(self)) {
    ha_master_free(self);
    return NULL;
  }
  ha_master_schedule(self);
  return self;
}

void ha_master_free(HaMaster *master) {
  for (HaMember *member = master->members; member < master->members + master->n_members; member++) {
    if (member->guest && ha_guest_warning(member->guest))
      report(master, member, HA_SEVERITY_WARNING, _("The FMU “%s” warns: “%s”"),
             member->block->origin.path, ha_guest_warning(member->guest));
    ha_guest_free(member->guest);
    g_ptr_array_unref(member->read);
  }
  g_array_unref(master->teams);
  ha_frame_free(master->probe_frame);
  ha_instance_free(master->probe);
  ha_relay_clear(&master->relay);
  g_free(master->wires);
  g_free(master->members);
  g_free(master);
}

const HaProblem *ha_master_problem(const HaMaster *master) {
  return &master->relay.problem;
}
