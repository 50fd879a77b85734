/* The start. The model's start values may depend on the FMUs' outputs, and those on inputs that the
 * model computes, so values go round until all agree. */
#include "run/master-private.h"

#include <string.h>

/* Each time on a new instance, so that no trial leaves a trace. */
static bool answer(const double *offered, double *answered, gpointer data) {
  HaMaster *self = data;
  const double start = self->settings.start;
  g_autoptr(HaInstance) trial = ha_instance_new_like(self->probe, self->values);
  HaChanges *changes = ha_instance_couple(trial);
  for (guint i = 0; offered && i < self->n_wires; i++)
    self->wires[i].value = offered[i];
  for (const HaMember *it = self->members; it < self->members + self->n_members; it++)
    if ((offered && !ha_master_send(self, it, start)) ||
        !ha_master_fetch(self, it, it->n_used, changes, start))
      return false;
  ha_changes_write(changes);
  g_autofree double *x = g_new0(double, ha_instance_problem(trial)->n_states + 1);
  if (!ha_instance_start(trial, start, self->settings.stop, x, self->diagnostics))
    return false;
  if (ha_instance_outputs(trial, start, x, answered))
    return true;
  ha_instance_explain(trial, self->diagnostics);
  return false;
}

/* Without a loop, each round settles at least one more input. A loop is left to Newton's method
 * before its rounds can run away. */
static bool agree_on_inputs(HaMaster *self) {
  const gsize size = self->n_wires * sizeof(double);
  g_autofree double *offered = g_malloc0(size), *answered = g_malloc0(size);
  bool looped = false;
  for (guint i = 0; i < self->n_wires; i++)
    looped |= self->wires[i].looped;
  if (!answer(NULL, answered, self))
    return false;
  for (guint round = 0; round <= (looped ? 0 : self->n_members); round++) {
    memcpy(offered, answered, size);
    if (!answer(offered, answered, self))
      return false;
    if (memcmp(offered, answered, size) == 0)
      return true;
  }
  if (self->settings.delays_loops)
    return true;
  g_autoptr(HaAgreement) agreement = ha_agreement_new(self->n_wires, self->settings.rtol);
  HaAgreementResult result = ha_agreement_find(agreement, offered, answer, self);
  if (result != HA_DISAGREED)
    return result == HA_AGREED;
  g_autoptr(GPtrArray) suspects = g_ptr_array_new();
  for (guint i = 0; i < self->n_wires; i++)
    if ((self->wires[i].looped || !looped) &&
        !g_ptr_array_find(suspects, self->wires[i].member, NULL))
      g_ptr_array_add(suspects, self->wires[i].member);
  return ha_master_disagree(self, suspects, self->settings.start);
}

static bool begin(HaMaster *self, const HaMember *member) {
  for (guint i = 0; i < member->block->n_links; i++) {
    const HaFmuLink *link = &member->block->links[i];
    if (link->port->kind == HA_PORT_PARAMETER && link->given &&
        !ha_guest_set(member->guest, link->port, self->values[link->symbol->symbol->index]))
      return false;
  }
  return ha_guest_begin_start(member->guest, self->settings.start, self->settings.rtol);
}

bool ha_master_start(HaMaster *master) {
  const double start = master->settings.start;
  const HaMember *end = master->members + master->n_members;
  for (const HaMember *member = master->members; member < end; member++)
    if (!begin(master, member))
      return ha_master_blame(master, member, start);
  if (master->n_wires > 0 && !agree_on_inputs(master))
    return false;
  for (const HaMember *member = master->members; member < end; member++) {
    if (!ha_guest_end_start(member->guest))
      return ha_master_blame(master, member, start);
    if (!ha_master_fetch(master, member, member->read->len, master->changes, start))
      return false;
  }
  ha_changes_write(master->changes);
  return true;
}
