#include "analysis/modes.h"

#include "base/i18n.h"

#include <complex.h>
#include <math.h>

static const double LEAST_SHARE = 0.01;
/* Shares that differ only by rounding stay in the file's order. */
static const double SAME_SHARE = 1e-9;

static int compare_shares(gconstpointer first, gconstpointer second) {
  double lead = ((const HaParticipant *)second)->share - ((const HaParticipant *)first)->share;
  return (lead > SAME_SHARE) - (lead < -SAME_SHARE);
}

static void find_participants(HaNaturalMode *mode, const HaLinearModel *model,
                              const double *shares) {
  GArray *found = g_array_new(FALSE, FALSE, sizeof(HaParticipant));
  g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < model->n_states; i++) {
    const HaLinearVariable *state = &model->states[i];
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, state->owner));
    if (!place) {
      g_array_append_val(found, ((HaParticipant){state, 0}));
      g_hash_table_insert(places, state->owner, GUINT_TO_POINTER(place = found->len));
    }
    g_array_index(found, HaParticipant, place - 1).share += shares[i];
  }
  g_array_sort(found, compare_shares);
  /* A mode that is spread thinly over many elements keeps them all. */
  double least = LEAST_SHARE * MIN(1, 10 * g_array_index(found, HaParticipant, 0).share);
  while (mode->n_participants < found->len &&
         g_array_index(found, HaParticipant, mode->n_participants).share >= least)
    mode->n_participants++;
  mode->participants = (HaParticipant *)g_array_free(found, FALSE);
}

static void sum_up(HaModes *self) {
  double slowest = INFINITY, fastest = 0;
  for (guint k = 0; k < self->count; k++) {
    double decay = -self->modes[k].real;
    HaModesFate fate = decay > 0 ? HA_MODES_DECAY : decay == 0 ? HA_MODES_PERSIST : HA_MODES_GROW;
    self->fate = MAX(self->fate, fate);
    slowest = decay > 0 ? MIN(slowest, decay) : slowest;
    fastest = MAX(fastest, decay);
  }
  self->stiffness = fastest > 0 ? fastest / slowest : NAN;
}

HaModes *ha_modes_new(const HaLinearModel *model, HaDiagnostics *diagnostics) {
  const gsize n = model->n_states;
  g_autoptr(HaModes) self = g_new0(HaModes, 1);
  self->eigenvalues = g_new0(HaComplex, n + 1);
  self->modes = g_new0(HaNaturalMode, n + 1);
  g_autofree double *shares = g_new0(double, n *n + 1);
  if (!ha_matrix_roots(n, model->a, self->eigenvalues, shares)) {
    ha_diagnostics_add(diagnostics, HA_SEVERITY_ERROR, (HaPosition){0}, "%s",
                       _("The eigenvalues could not be found. Look for a value that is far too "
                         "large or too small."));
    return NULL;
  }
  for (gsize k = 0; k < n; k++) {
    HaComplex value = self->eigenvalues[k];
    if (cimag(value) < 0)
      continue;
    HaNaturalMode *mode = &self->modes[self->count++];
    *mode = (HaNaturalMode){.real = creal(value),
                            .imaginary = cimag(value),
                            .frequency = cabs(value),
                            .damping = value == 0 ? NAN : (0 - creal(value)) / cabs(value)};
    find_participants(mode, model, shares + k * n);
  }
  sum_up(self);
  return g_steal_pointer(&self);
}

void ha_modes_free(HaModes *modes) {
  if (!modes)
    return;
  for (guint k = 0; k < modes->count; k++)
    g_free(modes->modes[k].participants);
  g_free(modes->modes);
  g_free(modes->eigenvalues);
  g_free(modes);
}
