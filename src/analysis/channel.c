#include "analysis/channel.h"

#include "solve/linear.h"

#include <complex.h>
#include <math.h>

enum { REFINEMENTS = 2 };

/* s − A in its own sparse form, which keeps every digit of a response far down its roll-off. */
struct HaResolvent {
  HaPattern pattern;
  GArray *rows;
  int *column_start;
  HaLinear *linear;
  HaComplex *values, *solution, *correction;
  long double _Complex *residual;
};

/* Marks the states that `seeds` lead to, along the entries of A or against them. */
static bool *find_reached(const HaLinearModel *model, const double *seeds, gsize stride,
                          bool backwards) {
  const gsize n = model->n_states;
  bool *reached = g_new0(bool, n + 1);
  g_autofree gsize *queue = g_new(gsize, n + 1);
  gsize length = 0;
  for (gsize i = 0; i < n; i++)
    if ((reached[i] = seeds[i * stride] != 0))
      queue[length++] = i;
  for (gsize next = 0; next < length; next++)
    for (gsize i = 0; i < n; i++)
      if (!reached[i] && model->a[backwards ? queue[next] * n + i : i * n + queue[next]] != 0)
        reached[queue[length++] = i] = true;
  return reached;
}

static GArray *states_on_the_way(const HaLinearModel *model, guint input, guint output) {
  g_autofree bool *moved = find_reached(model, model->b + input, model->n_inputs, false);
  g_autofree bool *seen = find_reached(model, model->c + (gsize)output * model->n_states, 1, true);
  GArray *states = g_array_new(FALSE, FALSE, sizeof(gsize));
  for (gsize i = 0; i < model->n_states; i++)
    if (moved[i] && seen[i])
      g_array_append_val(states, i);
  return states;
}

static double feedthrough(const HaLinearModel *model, guint input, guint output, gsize order) {
  return model->d[(order * model->n_outputs + output) * model->n_inputs + input];
}

static struct HaResolvent *new_resolvent(const HaChannel *self) {
  const int n = (int)self->n;
  struct HaResolvent *it = g_new0(struct HaResolvent, 1);
  it->rows = g_array_new(FALSE, FALSE, sizeof(int));
  it->column_start = g_new0(int, n + 1);
  for (int j = 0; j < n; j++) {
    for (int i = 0; i < n; i++)
      if (i == j || *ha_channel_entry(self, i, j) != 0)
        g_array_append_val(it->rows, i);
    it->column_start[j + 1] = (int)it->rows->len;
  }
  it->pattern = (HaPattern){n, it->column_start, (const int *)it->rows->data};
  it->linear = ha_linear_new_complex(&it->pattern);
  if (!it->linear)
    g_error("out of memory");
  it->values = g_new(HaComplex, it->rows->len);
  it->solution = g_new(HaComplex, n);
  it->correction = g_new(HaComplex, n);
  it->residual = g_new(long double _Complex, n);
  return it;
}

HaChannel *ha_channel_new(const HaLinearModel *model, guint input, guint output) {
  g_autoptr(GArray) kept = states_on_the_way(model, input, output);
  const gsize *states = (const gsize *)kept->data, own = kept->len;
  HaChannel *self = g_new0(HaChannel, 1);
  for (guint order = 1; order < model->n_d; order++)
    if (feedthrough(model, input, output, order) != 0)
      self->excess = order;
  const gsize n = self->n = own + self->excess;
  self->system = g_new0(double, (n + 1) * (n + 1));
  /* Column `own` is the input itself, and each one after it the rate of the one before. */
  for (gsize i = 0; i < own; i++) {
    for (gsize j = 0; j < own; j++)
      *ha_channel_entry(self, i, j) = model->a[states[i] * model->n_states + states[j]];
    *ha_channel_entry(self, i, own) = model->b[states[i] * model->n_inputs + input];
    *ha_channel_entry(self, n, i) = model->c[(gsize)output * model->n_states + states[i]];
  }
  for (gsize j = own; j <= n; j++) {
    *ha_channel_entry(self, n, j) = feedthrough(model, input, output, j - own);
    if (j < n)
      *ha_channel_entry(self, j, j + 1) = 1;
  }
  ha_matrix_balance(n + 1, self->system);
  self->resolvent = n ? new_resolvent(self) : NULL;
  return self;
}

void ha_channel_free(HaChannel *channel) {
  if (!channel)
    return;
  struct HaResolvent *it = channel->resolvent;
  if (it) {
    ha_linear_free(it->linear);
    g_array_unref(it->rows);
    void *arrays[] = {it->column_start, it->values, it->solution, it->correction, it->residual, it};
    for (guint i = 0; i < G_N_ELEMENTS(arrays); i++)
      g_free(arrays[i]);
  }
  g_free(channel->system);
  g_free(channel);
}

static void improve_solution(const HaChannel *self, HaComplex s) {
  struct HaResolvent *it = self->resolvent;
  for (guint i = 0; i < self->n; i++)
    it->residual[i] =
        *ha_channel_entry(self, i, self->n) - (long double _Complex)s * it->solution[i];
  for (guint j = 0; j < self->n; j++)
    for (int k = it->column_start[j]; k < it->column_start[j + 1]; k++) {
      int i = it->pattern.rows[k];
      it->residual[i] += (long double)*ha_channel_entry(self, i, j) * it->solution[j];
    }
  for (guint i = 0; i < self->n; i++)
    it->correction[i] = (HaComplex)it->residual[i];
  ha_linear_solve(it->linear, (double *)it->correction);
  for (guint i = 0; i < self->n; i++)
    it->solution[i] += it->correction[i];
}

static bool solve(const HaChannel *self, HaComplex s) {
  struct HaResolvent *it = self->resolvent;
  for (int j = 0; j < (int)self->n; j++) {
    it->solution[j] = 0;
    for (int k = it->column_start[j]; k < it->column_start[j + 1]; k++) {
      int i = it->pattern.rows[k];
      it->values[k] = (i == j ? s : 0) - *ha_channel_entry(self, i, j);
    }
  }
  if (!ha_linear_factor(it->linear, (const double *)it->values))
    return false;
  for (int round = 0; round <= REFINEMENTS; round++)
    improve_solution(self, s);
  return true;
}

HaComplex ha_channel_value(const HaChannel *channel, HaComplex s, double *size) {
  const guint n = channel->n;
  *size = fabs(*ha_channel_entry(channel, n, n));
  if (n && !solve(channel, s))
    return ha_complex(NAN, NAN);
  long double _Complex value = *ha_channel_entry(channel, n, n);
  for (guint j = 0; j < n; j++) {
    long double _Complex term =
        (long double)*ha_channel_entry(channel, n, j) * channel->resolvent->solution[j];
    value += term;
    *size += (double)cabsl(term);
  }
  for (guint k = 0; k < channel->excess; k++) {
    value *= s;
    *size *= cabs(s);
  }
  return (HaComplex)value;
}
