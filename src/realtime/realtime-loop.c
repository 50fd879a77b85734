/* All that runs between the first step and the last. None of it may allocate or take a lock. */
#include "realtime/realtime-private.h"

#include <math.h>

static const double LONGEST_NAP = 0.02; /* so that a pause or a stop is soon heard */
static const double NAP_FOR_ROOM = 0.001;
static const double RESEND_AFTER = 0.1;

static double now(const HaRealtime *self) {
  return self->clock.now(self->clock.data);
}

static void wait_until(const HaRealtime *self, double until, int fd) {
  self->clock.wait(self->clock.data, until, fd);
}

/* Always false, like every function here that has ended the run. */
static bool end_as(HaRealtime *self, HaEnding ending) {
  self->ending = ending;
  return false;
}

static bool goes_on(HaRealtime *self) {
  return !atomic_load(&self->stopping) || end_as(self, HA_ENDING_DONE);
}

bool ha_realtime_is_over_budget(void *self) {
  return ++((HaRealtime *)self)->rounds > HA_MOST_ROUNDS;
}

static bool succeeds(HaRealtime *self, HaLiveResult result) {
  if (result == HA_LIVE_DONE)
    return true;
  if (result == HA_LIVE_UNFINISHED || self->rounds > HA_MOST_ROUNDS)
    return end_as(self, HA_ENDING_TOO_MUCH_WORK);
  return end_as(self, result == HA_LIVE_FAULT ? HA_ENDING_FAULT : HA_ENDING_GAVE_UP);
}

/* Dividing by a whole rate gives 0.009 where multiplying gives 0.009000000000000001. */
static double time_after(const HaRealtime *self, int64_t steps) {
  const HaIntegratorOptions *options = &self->options;
  const double rate = round(1 / options->step), count = (double)steps;
  if (steps == self->n_steps)
    return options->stop;
  return options->start + (1 / rate == options->step ? count / rate : count * options->step);
}

static bool await_turn(HaRealtime *self) {
  while (goes_on(self)) {
    const double period = self->options.step / atomic_load(&self->speed), present = now(self);
    if (atomic_load(&self->paused)) {
      wait_until(self, present + LONGEST_NAP, -1);
      self->last_heard = now(self);
      ha_pacer_restart(&self->pacer, self->last_heard, period);
      continue;
    }
    if (period != self->pacer.period)
      ha_pacer_restart(&self->pacer, present, period);
    const double due = ha_pacer_due(&self->pacer);
    if (present >= due) {
      ha_pacer_begin(&self->pacer, present);
      return true;
    }
    wait_until(self, fmin(due, present + LONGEST_NAP), -1);
  }
  return false;
}

static void grant_wishes(HaRealtime *self) {
  if (!ha_mailbox_has_news(&self->wishes))
    return;
  const HaGraph *graph = self->study->graph;
  const double *values = ha_mailbox_read(&self->wishes), *inputs = values + graph->n_parameters;
  for (guint i = 0; i < graph->n_parameters; i++)
    if (graph->parameters[i].definition->op == HA_OP_NUMBER)
      ha_changes_set(self->changes, (int)graph->parameters[i].symbol->symbol->index, values[i]);
  for (guint i = 0; i < self->n_inputs; i++) {
    if (self->inputs[i].linked)
      continue;
    const bool is_free = isnan(inputs[i]);
    ha_changes_set(self->changes, self->inputs[i].slots.value, is_free ? 0 : inputs[i]);
    ha_changes_set(self->changes, self->inputs[i].slots.share, is_free);
  }
}

static bool evaluate(HaRealtime *self) {
  self->row[0] = self->time;
  return succeeds(self, ha_live_settle(self->live)) &&
         (ha_live_outputs(self->live, self->row + 1) || end_as(self, HA_ENDING_FAULT));
}

static void send_outputs(HaRealtime *self, HaLinkKind kind) {
  ha_link_send(self->link, kind, self->row[0], self->row + self->rows.width);
}

static HaLinkNews take_answers(HaRealtime *self) {
  const HaLinkNews news = ha_link_collect(self->link);
  if (news != HA_LINK_NEWS)
    return news;
  self->last_heard = now(self);
  for (int i = 0; i < self->link->n_inputs; i++)
    ha_changes_drive(self->changes, self->taken[i], self->link->inputs.values[i]);
  return news;
}

static bool link_holds(HaRealtime *self) {
  return !self->link->error || end_as(self, HA_ENDING_BROKEN_LINK);
}

static bool has_patience(HaRealtime *self) {
  return now(self) - self->last_heard < self->timeout || end_as(self, HA_ENDING_SILENCE);
}

/* A paced run takes what has come since the last step. With no inputs it expects nothing. */
static bool collect_answers(HaRealtime *self) {
  if (self->link->n_inputs == 0)
    return link_holds(self);
  take_answers(self);
  ha_link_close_account(self->link);
  return link_holds(self) && has_patience(self);
}

static void publish(HaRealtime *self) {
  HaRealtimeFigures figures = {
      .time = self->time,
      .period = self->pacer.period,
      .timing = self->pacer.timing,
      .dropped_rows = self->dropped_rows,
      .has_link = self->link != NULL,
      .link = self->link ? self->link->counts : (HaLinkCounts){0},
      .stability = ha_integrator_stability(ha_live_integrator(self->live)),
      .ended = self->ending != HA_ENDING_NONE,
  };
  ha_mailbox_post(&self->figures, &figures);
}

/* In lock-step every earlier frame has its answer, so any news is the answer to this one. */
static bool await_answer(HaRealtime *self) {
  const double asked = self->last_heard = now(self);
  double resend_at = asked + RESEND_AFTER;
  for (HaLinkNews news; (news = take_answers(self)) != HA_LINK_NEWS;) {
    if (!link_holds(self) || !goes_on(self) || !has_patience(self))
      return false;
    const double present = now(self);
    if (present >= resend_at) {
      ha_link_resend(self->link);
      resend_at = present + RESEND_AFTER;
      publish(self);
    }
    if (news == HA_LINK_SILENT)
      wait_until(self, fmin(resend_at, present + LONGEST_NAP), self->link->cable.fd);
  }
  self->waited += now(self) - asked;
  return true;
}

static bool exchange(HaRealtime *self) {
  send_outputs(self, HA_LINK_OUTPUTS);
  return !self->lock_step || (await_answer(self) && evaluate(self));
}

static bool record(HaRealtime *self) {
  while (!ha_row_ring_put(&self->rows, self->row)) {
    if (self->pacer.period > 0) {
      self->dropped_rows++;
      break;
    }
    if (!goes_on(self))
      return false;
    const double present = now(self);
    wait_until(self, present + NAP_FOR_ROOM, -1);
    self->waited += now(self) - present;
  }
  return true;
}

static bool step(HaRealtime *self) {
  const int64_t steps = self->pacer.timing.steps;
  self->waited = 0;
  self->rounds = 0;
  grant_wishes(self);
  if (self->link && !self->lock_step && !collect_answers(self))
    return false;
  if (steps == self->n_steps)
    return end_as(self, HA_ENDING_DONE);
  if (!evaluate(self) || (self->link && !exchange(self)) || !record(self))
    return false;
  const double goal = time_after(self, steps + 1);
  if (!succeeds(self, ha_live_advance(self->live, goal, HA_MOST_PARTS)))
    return false;
  self->time = goal;
  ha_pacer_end(&self->pacer, now(self), self->waited);
  return true;
}

static void finish(HaRealtime *self) {
  if (self->ending == HA_ENDING_DONE && evaluate(self))
    record(self);
  if (!self->link)
    return;
  if (self->ending == HA_ENDING_SILENCE)
    ha_link_close_account(self->link);
  /* After a fault the row may have no value, so the last outputs that had one go again. */
  if (self->ending != HA_ENDING_DONE)
    for (int i = 0; i < self->link->outputs.count; i++)
      self->row[self->rows.width + i] = self->link->outputs.values[i];
  if (!self->link->error)
    send_outputs(self, HA_LINK_LAST_OUTPUTS);
}

void ha_realtime_run(HaRealtime *self) {
  ha_backend_set_bounded(&self->bounded);
  self->last_heard = now(self);
  ha_pacer_restart(&self->pacer, self->last_heard, self->options.step / atomic_load(&self->speed));
  while (await_turn(self) && step(self))
    publish(self);
  finish(self);
  ha_backend_set_bounded(NULL);
  publish(self);
}
