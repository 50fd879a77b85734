/* Loading an FMU, and taking it through its modes. */
#include "base/fmi-platform.h"
#include "base/i18n.h"
#include "run/guest-private.h"
#include "run/trust.h"

#include <dlfcn.h>
#include <gio/gio.h>
#include <stdio.h>

enum { LONGEST_MESSAGE = 600 };

bool ha_guest_fail(HaGuest *guest, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (!guest->reason)
    guest->reason = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return false;
}

void *ha_guest_find(HaGuest *guest, const char *name) {
  void *function = g_hash_table_lookup(guest->functions, name);
  if (function)
    return function;
  function = dlsym(guest->library, name);
  if (function)
    g_hash_table_insert(guest->functions, g_strdup(name), function);
  else
    ha_guest_fail(guest, _("Its binary lacks the function %s."), name);
  return function;
}

void ha_guest_enter(HaGuest *guest) {
  guest->outer = uselocale(guest->plain);
}

bool ha_guest_leave(HaGuest *guest, HaFmiStatus status) {
  uselocale(guest->outer);
  guest->worst = MAX(guest->worst, status);
  return status == HA_FMI_OK || status == HA_FMI_WARNING;
}

static void log_3(void *environment, HaFmiStatus status, const char *category,
                  const char *message) {
  HaGuest *guest = environment;
  if (!guest || !message || status == HA_FMI_OK)
    return;
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&guest->lock);
  char **kept = status == HA_FMI_WARNING ? &guest->warning : &guest->error;
  if (*kept)
    return;
  *kept = g_utf8_make_valid(message, (gssize)strnlen(message, LONGEST_MESSAGE));
  for (char *at = *kept; *at; at++)
    *at = g_ascii_iscntrl(*at) ? ' ' : *at;
  g_strstrip(*kept);
}

static G_GNUC_PRINTF(5, 6) void log_2(void *environment, const char *instance, HaFmiStatus status,
                                      const char *category, const char *format, ...) {
  char message[LONGEST_MESSAGE] = "";
  va_list arguments;
  va_start(arguments, format);
  if (format)
    vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  log_3(environment, status, category, message);
}

static bool instantiate(HaGuest *guest, const char *name) {
  const bool is_2 = guest->file->version == 2;
  void *function = ha_guest_find(guest, is_2 ? "fmi2Instantiate" : "fmi3InstantiateCoSimulation");
  if (!function)
    return false;
  g_autofree char *resources = ha_scratch_folder_prepare(guest->folder, "resources/");
  g_autofree char *address = g_filename_to_uri(resources, NULL, NULL);
  guest->callbacks = (HaFmi2Callbacks){log_2, calloc, free, NULL, guest};
  ha_guest_enter(guest);
  if (is_2)
    guest->instance = ((__typeof__(fmi2Instantiate) *)function)(
        name, HA_FMI2_CO_SIMULATION, guest->file->token, address, &guest->callbacks, false, false);
  else
    guest->instance = ((__typeof__(fmi3InstantiateCoSimulation) *)function)(
        name, guest->file->token, resources, false, false, false, false, NULL, 0, guest, log_3,
        NULL);
  return ha_guest_leave(guest, guest->instance ? HA_FMI_OK : HA_FMI_ERROR);
}

static bool load(HaGuest *guest) {
  if (!ha_trust_allows(guest->file))
    return ha_guest_fail(guest, _("It has not been allowed to run."));
  g_autoptr(GError) error = NULL;
  guest->folder = ha_fmu_file_unpack(guest->file, &error);
  if (!guest->folder)
    return ha_guest_fail(guest, "%s", error->message);
  g_autofree char *binary = ha_fmi_binary_path(guest->file->version, guest->file->identifier);
  g_autofree char *path = ha_scratch_folder_prepare(guest->folder, binary);
  guest->library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (guest->library)
    return true;
  g_autoptr(GString) why = g_string_new(dlerror());
  g_string_replace(why, path, binary, 0);
  g_autofree char *valid = g_utf8_make_valid(why->str, -1);
  return ha_guest_fail(guest, _("Its binary cannot be loaded: %s."), valid);
}

HaGuest *ha_guest_new(HaFmuFile *file, const char *name, GError **error) {
  g_autoptr(HaGuest) guest = g_new0(HaGuest, 1);
  guest->file = ha_fmu_file_ref(file);
  guest->functions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  guest->plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  g_mutex_init(&guest->lock);
  if (load(guest) && instantiate(guest, name))
    return g_steal_pointer(&guest);
  g_autofree char *why = ha_guest_explain(guest);
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, why);
  return NULL;
}

static void end_instance(HaGuest *guest) {
  const bool is_2 = guest->file->version == 2;
  if (guest->saved)
    (void)HA_GUEST_CALL_AS(guest, fmi2FreeFMUstate, is_2 ? "fmi2FreeFMUstate" : "fmi3FreeFMUState",
                           &guest->saved);
  if (guest->started && guest->worst < HA_FMI_ERROR)
    (void)HA_GUEST_CALL_AS(guest, fmi2Terminate, is_2 ? "fmi2Terminate" : "fmi3Terminate");
  void (*release)(void *) = ha_guest_find(guest, is_2 ? "fmi2FreeInstance" : "fmi3FreeInstance");
  if (release)
    release(guest->instance);
}

/* After a fatal error, the standard allows no further call. */
void ha_guest_free(HaGuest *guest) {
  if (!guest)
    return;
  if (guest->instance && guest->worst < HA_FMI_FATAL)
    end_instance(guest);
  if (guest->library && guest->worst < HA_FMI_FATAL)
    dlclose(guest->library);
  ha_scratch_folder_free(guest->folder);
  ha_fmu_file_unref(guest->file);
  g_hash_table_unref(guest->functions);
  if (guest->plain)
    freelocale(guest->plain);
  g_mutex_clear(&guest->lock);
  g_free(guest->error);
  g_free(guest->warning);
  g_free(guest->reason);
  g_free(guest);
}

/* No stop time is given: rounding could take the last step past it, which is an error. */
bool ha_guest_begin_start(HaGuest *guest, double start, double tolerance) {
  if (guest->file->version == 2)
    return HA_GUEST_CALL(guest, fmi2SetupExperiment, true, tolerance, start, false, 0) &&
           HA_GUEST_CALL(guest, fmi2EnterInitializationMode);
  return HA_GUEST_CALL(guest, fmi3EnterInitializationMode, true, tolerance, start, false, 0);
}

bool ha_guest_end_start(HaGuest *guest) {
  guest->started = guest->file->version == 2 ? HA_GUEST_CALL(guest, fmi2ExitInitializationMode)
                                             : HA_GUEST_CALL(guest, fmi3ExitInitializationMode);
  return guest->started;
}

bool ha_guest_step(HaGuest *guest, double t, double step) {
  bool stepped = false, event = false, ends = false, early = false;
  double reached = t;
  if (guest->file->version == 2) {
    int terminated = false;
    stepped = HA_GUEST_CALL(guest, fmi2DoStep, t, step, true);
    ends = !stepped && guest->worst == HA_FMI_DISCARD &&
           HA_GUEST_CALL(guest, fmi2GetBooleanStatus, HA_FMI2_TERMINATED, &terminated) &&
           terminated;
  } else {
    stepped = HA_GUEST_CALL(guest, fmi3DoStep, t, step, true, &event, &ends, &early, &reached);
  }
  if (ends)
    return ha_guest_fail(guest, _("It asks for the run to end there."));
  if (early || (!stepped && guest->worst == HA_FMI_DISCARD))
    return ha_guest_fail(guest, _("It could not finish its step. Try a shorter “step”."));
  return stepped;
}

bool ha_guest_save(HaGuest *guest) {
  return guest->file->version == 2 ? HA_GUEST_CALL(guest, fmi2GetFMUstate, &guest->saved)
                                   : HA_GUEST_CALL(guest, fmi3GetFMUState, &guest->saved);
}

bool ha_guest_restore(HaGuest *guest) {
  return guest->file->version == 2 ? HA_GUEST_CALL(guest, fmi2SetFMUstate, guest->saved)
                                   : HA_GUEST_CALL(guest, fmi3SetFMUState, guest->saved);
}

char *ha_guest_explain(const HaGuest *guest) {
  g_autofree char *quoted = guest->error ? g_strdup_printf(_("It says: “%s”"), guest->error) : NULL;
  if (guest->reason)
    return g_strjoin(" ", guest->reason, quoted, NULL);
  return quoted ? g_steal_pointer(&quoted) : g_strdup(_("It gives no reason."));
}

const char *ha_guest_warning(const HaGuest *guest) {
  return guest->warning;
}
