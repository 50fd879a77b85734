/* Any description of an FMU is refused with a reason, or gives ports that their names find. */
#include "fuzz.h"

#include "model/fmu-reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  g_autoptr(HaArena) arena = ha_arena_new();
  HaFmuFile file = {.arena = arena};
  g_autoptr(GBytes) text = g_bytes_new_static(bytes, length);
  g_autoptr(GError) error = NULL;
  if (!ha_fmu_read_description(&file, text, &error)) {
    check_message(error->message);
    return 0;
  }
  for (guint i = 0; i < file.n_ports; i++)
    g_assert_true(ha_fmu_file_find(&file, file.ports[i].name) == &file.ports[i]);
  return 0;
}
