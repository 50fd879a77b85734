/* Entry points that every FMU must have, for types and abilities that these FMUs do not declare. */
#include "fmu/instance.h"

#define ENTRY(name, ...)                                                                           \
  HA_FMI_CALL name(__VA_ARGS__);                                                                   \
  HaFmiStatus name(__VA_ARGS__)

#define NO_SUCH_TYPE(name, ...)                                                                    \
  ENTRY(name, void *c, const uint32_t *refs, size_t count, __VA_ARGS__) {                          \
    return ha_fmu_refuse_any(c, count);                                                            \
  }

#define NO_SUCH_TYPE_3(type)                                                                       \
  NO_SUCH_TYPE(fmi3Get##type, void *values, size_t n_values)                                       \
  NO_SUCH_TYPE(fmi3Set##type, const void *values, size_t n_values)

#define NO_SUCH_ABILITY(name, ...)                                                                 \
  ENTRY(name, __VA_ARGS__) {                                                                       \
    return ha_fmu_refuse(c, "This FMU does not offer " #name ".");                                 \
  }

/* Only a step that was discarded or is pending has a status, and none ever is. */
#define NO_SUCH_STATUS(name)                                                                       \
  ENTRY(name, void *c, int kind, void *value) {                                                    \
    return HA_FMI_DISCARD;                                                                         \
  }

NO_SUCH_TYPE(fmi2GetInteger, int *values)
NO_SUCH_TYPE(fmi2GetBoolean, int *values)
NO_SUCH_TYPE(fmi2GetString, const char **values)
NO_SUCH_TYPE(fmi2SetInteger, const int *values)
NO_SUCH_TYPE(fmi2SetBoolean, const int *values)
NO_SUCH_TYPE(fmi2SetString, const char *const *values)
NO_SUCH_ABILITY(fmi2SerializedFMUstateSize, void *c, void *state, size_t *size)
NO_SUCH_ABILITY(fmi2SerializeFMUstate, void *c, void *state, char *bytes, size_t size)
NO_SUCH_ABILITY(fmi2DeSerializeFMUstate, void *c, const char *bytes, size_t size, void **state)
NO_SUCH_ABILITY(fmi2GetDirectionalDerivative, void *c, const unsigned *unknowns, size_t n_unknowns,
                const unsigned *knowns, size_t n_knowns, const double *seed, double *changes)
NO_SUCH_ABILITY(fmi2SetRealInputDerivatives, void *c, const unsigned *refs, size_t count,
                const int *orders, const double *values)
NO_SUCH_ABILITY(fmi2GetRealOutputDerivatives, void *c, const unsigned *refs, size_t count,
                const int *orders, double *values)
NO_SUCH_ABILITY(fmi2CancelStep, void *c)
NO_SUCH_STATUS(fmi2GetStatus)
NO_SUCH_STATUS(fmi2GetIntegerStatus)
NO_SUCH_STATUS(fmi2GetStringStatus)

NO_SUCH_TYPE_3(Float32)
NO_SUCH_TYPE_3(Int8)
NO_SUCH_TYPE_3(UInt8)
NO_SUCH_TYPE_3(Int16)
NO_SUCH_TYPE_3(UInt16)
NO_SUCH_TYPE_3(Int32)
NO_SUCH_TYPE_3(UInt32)
NO_SUCH_TYPE_3(Int64)
NO_SUCH_TYPE_3(UInt64)
NO_SUCH_TYPE_3(Boolean)
NO_SUCH_TYPE_3(String)
NO_SUCH_TYPE(fmi3GetBinary, size_t *sizes, void *values, size_t n_values)
NO_SUCH_TYPE(fmi3SetBinary, const size_t *sizes, const void *values, size_t n_values)
NO_SUCH_TYPE(fmi3GetClock, bool *values)
NO_SUCH_TYPE(fmi3SetClock, const bool *values)
NO_SUCH_TYPE(fmi3GetIntervalDecimal, double *intervals, int *qualifiers)
NO_SUCH_TYPE(fmi3GetIntervalFraction, uint64_t *counters, uint64_t *resolutions, int *qualifiers)
NO_SUCH_TYPE(fmi3GetShiftDecimal, double *shifts)
NO_SUCH_TYPE(fmi3GetShiftFraction, uint64_t *counters, uint64_t *resolutions)
NO_SUCH_TYPE(fmi3SetIntervalDecimal, const double *intervals)
NO_SUCH_TYPE(fmi3SetIntervalFraction, const uint64_t *counters, const uint64_t *resolutions)
NO_SUCH_TYPE(fmi3SetShiftDecimal, const double *shifts)
NO_SUCH_TYPE(fmi3SetShiftFraction, const uint64_t *counters, const uint64_t *resolutions)
NO_SUCH_ABILITY(fmi3GetNumberOfVariableDependencies, void *c, uint32_t ref, size_t *count)
NO_SUCH_ABILITY(fmi3GetVariableDependencies, void *c, uint32_t ref, size_t *own_elements,
                uint32_t *others, size_t *other_elements, int *kinds, size_t count)
NO_SUCH_ABILITY(fmi3SerializedFMUStateSize, void *c, void *state, size_t *size)
NO_SUCH_ABILITY(fmi3SerializeFMUState, void *c, void *state, uint8_t *bytes, size_t size)
NO_SUCH_ABILITY(fmi3DeserializeFMUState, void *c, const uint8_t *bytes, size_t size, void **state)
NO_SUCH_ABILITY(fmi3GetDirectionalDerivative, void *c, const uint32_t *unknowns, size_t n_unknowns,
                const uint32_t *knowns, size_t n_knowns, const double *seed, size_t n_seed,
                double *changes, size_t n_changes)
NO_SUCH_ABILITY(fmi3GetAdjointDerivative, void *c, const uint32_t *unknowns, size_t n_unknowns,
                const uint32_t *knowns, size_t n_knowns, const double *seed, size_t n_seed,
                double *changes, size_t n_changes)
NO_SUCH_ABILITY(fmi3EnterConfigurationMode, void *c)
NO_SUCH_ABILITY(fmi3ExitConfigurationMode, void *c)
NO_SUCH_ABILITY(fmi3EvaluateDiscreteStates, void *c)
NO_SUCH_ABILITY(fmi3EnterStepMode, void *c)
NO_SUCH_ABILITY(fmi3GetOutputDerivatives, void *c, const uint32_t *refs, size_t count,
                const int32_t *orders, double *values, size_t n_values)
NO_SUCH_ABILITY(fmi3ActivateModelPartition, void *c, uint32_t clock, double t)
