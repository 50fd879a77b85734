/* One instance of the exported model, as both versions of the interface see it. A call that fails
 * has told the importer's logger why. */
#pragma once

#include "fmu/fmi2.h"
#include "fmu/fmi3.h"
#include "fmu/ledger.h"
#include "fmu/model.h"
#include "solve/relay.h"
#include "tape/live.h"

typedef enum {
  HA_PHASE_INSTANTIATED = 1 << 0,
  HA_PHASE_INITIALISING = 1 << 1,
  HA_PHASE_EVENT = 1 << 2,
  HA_PHASE_CONTINUOUS = 1 << 3,
  HA_PHASE_STEPPING = 1 << 4,
  HA_PHASE_TERMINATED = 1 << 5,
  HA_PHASE_FAILED = 1 << 6,
  HA_PHASES_BEFORE_START = HA_PHASE_INSTANTIATED | HA_PHASE_INITIALISING,
  HA_PHASES_RUNNING = HA_PHASE_EVENT | HA_PHASE_CONTINUOUS | HA_PHASE_STEPPING,
} HaFmuPhase;

/* All that changes. It lies in the ledger, as does all that it points at. */
typedef struct {
  HaFmuPhase phase;
  HaIntegratorOptions options;
  double *given;      /* by variable: what was set before the start, else NaN */
  HaLedgerEntry *end; /* of what outlasts a new start */

  bool started; /* with the values given so far; the rest holds only then */
  HaMachine *machine;
  HaChanges *changes;
  HaFrame *locals;
  double *outputs, *rates, *indicators;
  double *margins;                         /* by indicator */
  bool has_outputs, has_locals, has_rates; /* at the present point */

  HaLive *live; /* in Co-Simulation; the rest is for Model Exchange */
  HaRelay relay;
  double t, *x, *before;
  double (*settled)[2]; /* by input: its two slots at the last event */
} HaFmuState;

typedef struct {
  HaFmi2Logger *logger2; /* either or both are NULL */
  HaFmi3Logger *logger3;
  void *environment;
} HaFmuLog;

typedef struct {
  HaFmuLog log;
  bool steps_itself; /* Co-Simulation */
  HaLedger ledger;
  HaFmuState *state;
  char name[];
} HaFmu;

/* instance.c */
HaFmu *ha_fmu_new(const char *name, const char *token, bool steps_itself, HaFmuLog log);
void ha_fmu_free(HaFmu *fmu);
HaFmiStatus ha_fmu_reset(HaFmu *fmu);
/* NaN leaves the tolerance or the stop time as the model has it. */
HaFmiStatus ha_fmu_set_experiment(HaFmu *fmu, double tolerance, double start, double stop);
/* Goes from one of the `phases` to the `next`. */
HaFmiStatus ha_fmu_enter(HaFmu *fmu, HaFmuPhase phases, HaFmuPhase next);
HaFmiStatus ha_fmu_finish_initialising(HaFmu *fmu);
/* Lets the values that were set take effect. */
HaFmiStatus ha_fmu_catch_up(HaFmu *fmu);
void ha_fmu_forget_results(HaFmu *fmu);
HaFmiStatus ha_fmu_step(HaFmu *fmu, double t, double step);
double ha_fmu_time(const HaFmu *fmu);
const double *ha_fmu_states(const HaFmu *fmu);
HaFmiStatus ha_fmu_save(HaFmu *fmu, void **saved);
HaFmiStatus ha_fmu_restore(HaFmu *fmu, const void *saved);
HaFmiStatus ha_fmu_discard_saved(void **saved);

/* values.c */
HaFmiStatus ha_fmu_get(HaFmu *fmu, const uint32_t *refs, size_t count, double *values);
HaFmiStatus ha_fmu_set(HaFmu *fmu, const uint32_t *refs, size_t count, const double *values);
void ha_fmu_change(HaFmu *fmu, const HaFmuVariable *variable, double value);
/* False, with the machine's fault set, if they have no value. */
bool ha_fmu_find_rates(HaFmu *fmu);
const double *ha_fmu_find_indicators(HaFmu *fmu);

/* exchange.c: Model Exchange. */
bool ha_fmu_begin_exchange(HaFmu *fmu);
bool ha_fmu_cross_instant(HaFmu *fmu);
HaFmiStatus ha_fmu_enter_event(HaFmu *fmu);
HaFmiStatus ha_fmu_update(HaFmu *fmu, double *next_time);
HaFmiStatus ha_fmu_complete_step(HaFmu *fmu, bool *has_event);
HaFmiStatus ha_fmu_set_time(HaFmu *fmu, double t);
HaFmiStatus ha_fmu_set_states(HaFmu *fmu, const double *x, size_t count);
HaFmiStatus ha_fmu_get_states(HaFmu *fmu, double *x, size_t count);
HaFmiStatus ha_fmu_get_rates(HaFmu *fmu, double *rates, size_t count);
HaFmiStatus ha_fmu_get_indicators(HaFmu *fmu, double *indicators, size_t count);
HaFmiStatus ha_fmu_get_nominals(HaFmu *fmu, double *nominals, size_t count);

/* report.c: each gives HA_FMI_ERROR. A refused call leaves the instance as it was. */
HaFmiStatus ha_fmu_refuse(const HaFmu *fmu, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
HaFmiStatus ha_fmu_fail(HaFmu *fmu, HaLiveResult result);
/* False, after a refusal, unless the instance is in one of the phases. */
bool ha_fmu_is_in(const HaFmu *fmu, HaFmuPhase phases);
/* For the functions of types that no variable has. */
HaFmiStatus ha_fmu_refuse_any(const HaFmu *fmu, size_t count);
