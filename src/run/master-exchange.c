/* The exchange at a communication point. The model has come here with the FMUs' outputs held, and
 * the FMUs that are due now follow it: by Jacobi's scheme with the inputs from the start of their
 * step, and by Gauss and Seidel's with those that the model and the FMUs before them give here. */
#include "run/master-private.h"

#include <math.h>

/* Of a step: a last one that ends this close to the stop ends at it. */
static const double NEARLY = 1e-9;

typedef struct {
  HaMaster *master;
  HaTeam *team;
  double t;
  const double *x;
  bool stepped; /* in an earlier round of the iteration */
} Exchange;

static double time_after(const HaMaster *self, const HaMember *member, gint64 n_steps) {
  const double t = self->settings.start + (double)n_steps * member->step;
  const double stop = self->settings.stop, slack = NEARLY * member->step;
  if (t < stop - slack)
    return t;
  bool is_first_at_stop = t - member->step < stop - slack || n_steps == 1;
  return is_first_at_stop && (t <= stop + slack || member->block->file->varies_step) ? stop
                                                                                     : INFINITY;
}

static double due_time(const HaMaster *self, const HaTeam *team) {
  const HaMember *first = team->members->pdata[0];
  return time_after(self, first, first->n_steps + 1);
}

void ha_master_schedule(HaMaster *master) {
  master->relay.goal = INFINITY;
  for (guint i = 0; i < master->teams->len; i++)
    master->relay.goal =
        fmin(master->relay.goal, due_time(master, &g_array_index(master->teams, HaTeam, i)));
}

/* With the outputs that wait to be applied. */
static bool probe(const Exchange *it) {
  HaMaster *master = it->master;
  if (ha_changes_preview(master->changes, master->probe_frame, it->t, it->x))
    return true;
  ha_instance_explain(master->instance, master->diagnostics);
  return false;
}

static bool sample_inputs(const Exchange *it) {
  if (!probe(it))
    return false;
  for (guint k = 0; k < it->team->members->len; k++) {
    const HaMember *member = it->team->members->pdata[k];
    for (guint i = member->first_wire; i < member->end_wire; i++)
      if (!it->master->wires[i].looped)
        it->master->wires[i].value = ha_frame_result(it->master->probe_frame, (int)i);
  }
  return true;
}

static bool step_members(Exchange *it) {
  HaMaster *master = it->master;
  for (guint k = 0; k < it->team->members->len; k++) {
    const HaMember *member = it->team->members->pdata[k];
    const double from = master->settings.start + (double)member->n_steps * member->step;
    const double step = member->block->file->varies_step
                            ? time_after(master, member, member->n_steps + 1) - from
                            : member->step;
    if (it->team->agreement && !(it->stepped ? ha_guest_restore : ha_guest_save)(member->guest))
      return ha_master_blame(master, member, from);
    if (!ha_master_send(master, member, from))
      return false;
    if (!ha_guest_step(member->guest, from, step))
      return ha_master_blame(master, member, from);
    if (!ha_master_fetch(master, member, member->read->len, master->changes, it->t))
      return false;
  }
  it->stepped = true;
  return true;
}

static bool answer(const double *offered, double *answered, gpointer data) {
  Exchange *it = data;
  HaWire **looped = (HaWire **)it->team->looped->pdata;
  for (guint i = 0; i < it->team->looped->len; i++)
    looped[i]->value = offered[i];
  if (!step_members(it) || !probe(it))
    return false;
  for (guint i = 0; i < it->team->looped->len; i++)
    answered[i] = ha_frame_result(it->master->probe_frame, (int)(looped[i] - it->master->wires));
  return true;
}

/* The step is repeated until the inputs over it are those that the outputs at its end call for. */
static bool step_loop(Exchange *it) {
  HaTeam *team = it->team;
  for (guint i = 0; i < team->looped->len; i++)
    team->guess[i] = ((const HaWire *)team->looped->pdata[i])->value;
  HaAgreementResult result = ha_agreement_find(team->agreement, team->guess, answer, it);
  return result == HA_AGREED ||
         (result == HA_DISAGREED && ha_master_disagree(it->master, team->members, it->t));
}

static bool step_team(Exchange *it) {
  return (it->master->settings.jacobi || sample_inputs(it)) &&
         (it->team->agreement ? step_loop(it) : step_members(it));
}

static bool end_step(Exchange *it) {
  for (guint k = 0; k < it->team->members->len; k++)
    ((HaMember *)it->team->members->pdata[k])->n_steps++;
  return !it->master->settings.jacobi || sample_inputs(it);
}

static bool for_due_teams(HaMaster *self, double t, const double *x, bool (*act)(Exchange *)) {
  for (guint i = 0; i < self->teams->len; i++) {
    Exchange it = {self, &g_array_index(self->teams, HaTeam, i), t, x, false};
    if (due_time(self, it.team) <= t + ha_relay_slack(&self->relay, t) && !act(&it))
      return false;
  }
  return true;
}

/* The FMUs step before the model's own event, which must not act on the step that it ends. */
bool ha_master_exchange(void *context, double t, double *x) {
  HaMaster *self = context;
  bool is_models = t != self->relay.goal || ha_relay_has_event(&self->relay, t, x);
  if (!for_due_teams(self, t, x, step_team))
    return false;
  if ((is_models && !ha_relay_cross(&self->relay, t, x)) ||
      (ha_changes_pending(self->changes) && !ha_changes_cross(self->changes, t, x))) {
    ha_instance_explain(self->instance, self->diagnostics);
    return false;
  }
  if (!for_due_teams(self, t, x, end_step))
    return false;
  ha_master_schedule(self);
  return true;
}
