/* What an FMU has to say to its importer. It carries no translations. */
#include "fmu/instance.h"

#include <stdarg.h>
#include <stdio.h>

enum { LONGEST_MESSAGE = 512 };

HaFmiStatus ha_fmu_refuse(const HaFmu *fmu, const char *format, ...) {
  char message[LONGEST_MESSAGE];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  const HaFmuLog *log = &fmu->log;
  if (log->logger2)
    log->logger2(log->environment, fmu->name, HA_FMI_ERROR, "logStatusError", "%s", message);
  if (log->logger3)
    log->logger3(log->environment, HA_FMI_ERROR, "logStatusError", message);
  return HA_FMI_ERROR;
}

static const char *slot_name(int slot) {
  const char *name = slot < 0 ? NULL : ha_fmu_model.slot_names[slot];
  return name ? name : "a condition";
}

static HaFmiStatus explain_fault(const HaFmu *fmu) {
  HaMachineFault fault = ha_machine_fault(fmu->state->machine);
  switch (fault.kind) {
  case HA_FAULT_NONE:
    return ha_fmu_refuse(fmu, "%s",
                         ha_fmu_model.steady ? "No steady state was found to start from."
                                             : "The equations have no value.");
  case HA_FAULT_CONTRADICTION:
    return ha_fmu_refuse(fmu, "Start values or resets contradict the equations at t = %.9g.",
                         fault.time);
  case HA_FAULT_RIVAL_RULES:
    return ha_fmu_refuse(fmu, "Two rules give one variable different values at t = %.9g.",
                         fault.time);
  case HA_FAULT_UNDECIDED:
  case HA_FAULT_CHATTER:
    return ha_fmu_refuse(fmu, "A condition switches without end at t = %.9g.", fault.time);
  default:
    return ha_fmu_refuse(fmu,
                         "\"%s\" has no finite value at t = %.9g. Look for a parameter or an input "
                         "that makes a divisor zero.",
                         slot_name(fault.index), fault.time);
  }
}

HaFmiStatus ha_fmu_fail(HaFmu *fmu, HaLiveResult result) {
  HaFmuState *state = fmu->state;
  if (state->phase & HA_PHASES_RUNNING)
    state->phase = HA_PHASE_FAILED;
  if (result == HA_LIVE_NO_MEMORY)
    return ha_fmu_refuse(fmu, "There is not enough memory.");
  if (result == HA_LIVE_FAULT || ha_live_failure(state->live) == HA_STEP_NO_VALUE)
    return explain_fault(fmu);
  int culprit = ha_integrator_culprit(ha_live_integrator(state->live));
  if (culprit < 0)
    return ha_fmu_refuse(fmu, "The solver gave up at t = %.9g.", ha_fmu_time(fmu));
  return ha_fmu_refuse(fmu, "The solver gave up at t = %.9g, where \"%s\" changes too fast.",
                       ha_fmu_time(fmu), slot_name(ha_machine_state_slot(state->machine, culprit)));
}

bool ha_fmu_is_in(const HaFmu *fmu, HaFmuPhase phases) {
  if (fmu->state->phase & phases)
    return true;
  ha_fmu_refuse(fmu, fmu->state->phase == HA_PHASE_FAILED
                         ? "The instance has failed. Reset it, or set an earlier state."
                         : "That call is not allowed in the instance's present mode.");
  return false;
}

HaFmiStatus ha_fmu_refuse_any(const HaFmu *fmu, size_t count) {
  return count == 0 ? HA_FMI_OK : ha_fmu_refuse(fmu, "All variables of this FMU are reals.");
}
