/* Numbers to and from the types and units of an FMU's variables. */
#include "base/i18n.h"
#include "base/number.h"
#include "run/guest-private.h"

#include <math.h>

enum { LONGEST_NAME = 32 };

typedef union {
  double float64;
  float float32;
  gint8 int8;
  guint8 uint8;
  gint16 int16;
  guint16 uint16;
  gint32 int32;
  guint32 uint32;
  gint64 int64;
  guint64 uint64;
} Value;

/* A Boolean is an int in version 2, and a byte in version 3. */
static HaFmuType storage_of(const HaGuest *guest, const HaFmuPort *port) {
  if (port->type != HA_FMU_BOOLEAN)
    return port->type;
  return guest->file->version == 2 ? HA_FMU_INT32 : HA_FMU_UINT8;
}

static double unpack(HaFmuType type, Value value) {
  switch (type) {
  case HA_FMU_FLOAT32:
    return value.float32;
  case HA_FMU_INT8:
    return value.int8;
  case HA_FMU_UINT8:
    return value.uint8;
  case HA_FMU_INT16:
    return value.int16;
  case HA_FMU_UINT16:
    return value.uint16;
  case HA_FMU_INT32:
    return value.int32;
  case HA_FMU_UINT32:
    return value.uint32;
  case HA_FMU_INT64:
    return (double)value.int64;
  case HA_FMU_UINT64:
    return (double)value.uint64;
  default:
    return value.float64;
  }
}

/* False if the type cannot hold it. An integer takes the nearest whole number. */
static bool pack(HaFmuType type, double number, Value *value) {
  if (type == HA_FMU_FLOAT64 || type == HA_FMU_FLOAT32) {
    *value =
        type == HA_FMU_FLOAT64 ? (Value){.float64 = number} : (Value){.float32 = (float)number};
    return !isnan(number);
  }
  number = round(number);
  if (!(fabs(number) < 0x1p63))
    return false;
  const gint64 whole = (gint64)number;
  *value = type <= HA_FMU_UINT8    ? (Value){.uint8 = (guint8)whole}
           : type <= HA_FMU_UINT16 ? (Value){.uint16 = (guint16)whole}
           : type <= HA_FMU_UINT32 ? (Value){.uint32 = (guint32)whole}
                                   : (Value){.int64 = whole};
  return unpack(type, *value) == number;
}

/* Within a version, the functions of all types differ only in what their last pointer is to. */
static bool transfer(HaGuest *guest, const char *verb, const HaFmuPort *port, Value *value) {
  const bool is_2 = guest->file->version == 2;
  const char *type = is_2 && port->type == HA_FMU_FLOAT64 ? "Real"
                     : is_2 && port->type == HA_FMU_INT32 ? "Integer"
                                                          : ha_fmu_type_name(port->type);
  char name[LONGEST_NAME];
  g_stpcpy(g_stpcpy(g_stpcpy(name, is_2 ? "fmi2" : "fmi3"), verb), type);
  return is_2 ? HA_GUEST_CALL_AS(guest, fmi2GetReal, name, &port->ref, 1, &value->float64)
              : HA_GUEST_CALL_AS(guest, fmi3GetFloat64, name, &port->ref, 1, value, 1);
}

bool ha_guest_set(HaGuest *guest, const HaFmuPort *port, double value) {
  double own = port->type == HA_FMU_BOOLEAN ? value != 0 : (value - port->offset) / port->factor;
  Value packed;
  if (pack(storage_of(guest, port), own, &packed))
    return transfer(guest, "Set", port, &packed);
  char text[HA_NUMBER_SIZE];
  ha_number_format(text, value);
  return ha_guest_fail(guest, _("Its variable “%s” cannot take the value %s."), port->name, text);
}

bool ha_guest_get(HaGuest *guest, const HaFmuPort *port, double *value) {
  Value packed = {0};
  if (!transfer(guest, "Get", port, &packed))
    return false;
  double own = unpack(storage_of(guest, port), packed);
  *value = port->type == HA_FMU_BOOLEAN ? own != 0 : own * port->factor + port->offset;
  return isfinite(*value) ||
         ha_guest_fail(guest, _("Its variable “%s” has no finite value."), port->name);
}
